//! Spreads numbered pieces of work over threads, and hands their results back in order.

use super::{Crosscheck, Peers, peers};
use pack::{Job, Platform, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::{sync::mpsc, time::Duration};

/// Roughly how long a thread works before it sends a result. It affects only how the work is split, never the results.
const STRETCH: Duration = Duration::from_millis(25);

/// How the caller follows a run and ends it early.
#[derive(Clone, Copy)]
pub struct RunControl<'a> {
    /// Once it is set, the run ends with what it has.
    pub stop: &'a AtomicBool,
    /// Called with the number of games finished since the last call.
    pub progress: &'a dyn Fn(u64),
    pub crosscheck: &'a Crosscheck,
    /// Those who share the work in place of threads. Only they make a run wait: without them, `block_on` will do.
    pub peers: Option<&'a dyn Peers>,
}

impl RunControl<'_> {
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// As [`in_order`], among the peers if there are any.
    pub(super) async fn spread<T: Send + Serialize + DeserializeOwned, Worker: FnMut(&mut Pieces) -> Result<T>>(
        self,
        (platform, jobs): (&dyn Platform, usize),
        count: u64,
        make_worker: impl Fn() -> Result<Worker> + Sync,
        collect: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()> {
        match self.peers {
            Some(peers) => peers::in_rounds(peers, platform, count, self, make_worker(), collect).await,
            None => in_order((platform, jobs), count, self.stop, make_worker, collect),
        }
    }
}

/// The pieces that a thread has been given. They run out early if the run is stopped.
pub struct Pieces<'a> {
    pub(super) left: Range<u64>,
    pub(super) stops: [&'a AtomicBool; 2],
}

impl Pieces<'_> {
    fn is_spent(&self) -> bool {
        self.left.is_empty() || self.stops.iter().any(|stop| stop.load(Relaxed))
    }
}

impl Iterator for Pieces<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        if self.is_spent() { None } else { self.left.next() }
    }
}

/// Does the pieces `0..count` on up to `jobs` threads. One job needs no thread but the caller's.
///
/// Each thread calls `make_worker` once. A worker takes one or more pieces and returns one result for them.
/// `collect` gets the results in order with no gap, up to the first error, so what it sees never depends on `jobs`.
pub fn in_order<T: Send, Worker: FnMut(&mut Pieces) -> Result<T>>(
    (platform, jobs): (&dyn Platform, usize),
    count: u64,
    stop: &AtomicBool,
    make_worker: impl Fn() -> Result<Worker> + Sync,
    mut collect: impl FnMut(T) -> ControlFlow<()>,
) -> Result<()> {
    let jobs = count.min(jobs as u64);
    let (unclaimed, has_enough) = (AtomicU64::new(0), AtomicBool::new(false));
    let work = |deliver: &mut dyn FnMut(Range<u64>, Result<T>)| {
        let (mut worker, mut size) = (make_worker(), 1);
        loop {
            let (first, began) = (unclaimed.fetch_add(size, Relaxed), platform.elapsed());
            let mut pieces = Pieces { left: first..count.min(first + size), stops: [stop, &has_enough] };
            if pieces.is_spent() {
                return;
            }
            while !pieces.is_spent() {
                let from = pieces.left.start;
                let result = match &mut worker {
                    Ok(worker) => worker(&mut pieces),
                    Err(error) => return deliver(from..from, Err(error.clone())),
                };
                deliver(from..pieces.left.start, result);
            }
            // Shares shrink towards the end, so that the threads finish together.
            let fair = count.saturating_sub(unclaimed.load(Relaxed)) / (2 * jobs);
            size = if platform.elapsed() - began < STRETCH { size * 2 } else { size - size / 4 }.min(fair).max(1);
        }
    };
    let (mut early, mut due, mut outcome) = (BTreeMap::new(), 0, Ok(()));
    let mut receive = |pieces: Range<u64>, result: Result<T>| {
        early.insert(pieces.start, (pieces.end, result));
        while let Some((end, result)) = early.remove(&due).filter(|_| !has_enough.load(Relaxed)) {
            let flow = result.map(&mut collect);
            has_enough.store(!matches!(flow, Ok(ControlFlow::Continue(()))), Relaxed);
            (due, outcome) = (end, flow.map(drop));
        }
    };
    if jobs <= 1 {
        work(&mut receive);
        return outcome;
    }
    let ((sender, results), work) = (mpsc::channel(), &work);
    let job = |sender: mpsc::Sender<_>| -> Job {
        Box::new(move || work(&mut |pieces, result| drop(sender.send((pieces, result)))))
    };
    let receive_all = || results.into_iter().for_each(|(pieces, result)| receive(pieces, result));
    platform.run_beside(std::iter::repeat_n(sender, jobs as usize).map(job).collect(), Box::new(receive_all))?;
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;
    use pack::Error;

    fn collected(jobs: usize, stop_at: u64, fail_at: u64) -> (Vec<u64>, Result<()>) {
        let (stop, mut seen) = (AtomicBool::new(false), Vec::new());
        let do_piece = |piece| {
            stop.fetch_or(piece == stop_at, Relaxed);
            if piece >= fail_at { Err(Error::input(format!("piece {piece}"))) } else { Ok(piece) }
        };
        let make_worker = || Ok(|pieces: &mut Pieces| pieces.take(7).map(do_piece).collect::<Result<Vec<_>>>());
        let result = in_order((system::SYSTEM, jobs), 5000, &stop, make_worker, |pieces| {
            seen.extend(pieces);
            ControlFlow::Continue(())
        });
        (seen, result)
    }

    #[test]
    fn every_piece_comes_once_and_in_order() {
        for jobs in [1, 2, 9] {
            assert!(collected(jobs, u64::MAX, u64::MAX).0.into_iter().eq(0..5000));
        }
    }

    #[test]
    fn a_stopped_run_gives_an_unbroken_beginning() {
        let (seen, result) = collected(4, 1000, u64::MAX);
        assert!(result.is_ok() && seen.len() < 5000);
        assert!(seen.iter().copied().eq(0..seen.len() as u64));
    }

    #[test]
    fn the_error_is_that_of_the_earliest_piece() {
        assert_eq!(collected(4, u64::MAX, 1234).1.unwrap_err().to_string(), "piece 1234");
    }
}
