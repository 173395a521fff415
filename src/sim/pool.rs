//! Spreads numbered pieces of work over threads, and hands their results back in order.

use super::Crosscheck;
use crate::base::{Error, Result, limits, msg};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{sync::mpsc, thread};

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
}

impl RunControl<'_> {
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

/// The pieces that a thread has been given. They run out early if the run is stopped.
pub struct Pieces<'a> {
    left: Range<u64>,
    stops: [&'a AtomicBool; 2],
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

/// Does the pieces `0..count` on up to `jobs` threads.
///
/// Each thread calls `hire` once to make its worker. A worker takes one or more pieces and returns one result for them.
/// `collect` gets the results in order with no gap, up to the first error, so what it sees never depends on `jobs`.
pub fn in_order<T: Send, Worker: FnMut(&mut Pieces) -> Result<T>>(
    count: u64,
    jobs: usize,
    stop: &AtomicBool,
    make_worker: impl Fn() -> Result<Worker> + Sync,
    mut collect: impl FnMut(T) -> ControlFlow<()>,
) -> Result<()> {
    let jobs = count.min(jobs as u64);
    let (unclaimed, has_enough) = (AtomicU64::new(0), AtomicBool::new(false));
    let work = |results: mpsc::Sender<(Range<u64>, Result<T>)>| -> Result<()> {
        let (mut worker, mut size) = (make_worker()?, 1);
        loop {
            let (first, began) = (unclaimed.fetch_add(size, Relaxed), Instant::now());
            let mut pieces = Pieces { left: first..count.min(first + size), stops: [stop, &has_enough] };
            if pieces.is_spent() {
                return Ok(());
            }
            while !pieces.is_spent() {
                let from = pieces.left.start;
                let result = worker(&mut pieces);
                if results.send((from..pieces.left.start, result)).is_err() {
                    return Ok(());
                }
            }
            // Shares shrink towards the end, so that the threads finish together.
            let fair = count.saturating_sub(unclaimed.load(Relaxed)) / (2 * jobs);
            size = if began.elapsed() < STRETCH { size * 2 } else { size - size / 4 }.min(fair).max(1);
        }
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let mut threads = Vec::new();
        for sender in std::iter::repeat_n(sender, jobs as usize) {
            match thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, || work(sender)) {
                Ok(thread) => threads.push(thread),
                Err(cause) if threads.is_empty() => {
                    let problem = msg!("cannot start a thread: {cause}", "no se puede iniciar un hilo: {cause}");
                    return Err(Error::input(problem));
                }
                Err(_) => break,
            }
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        let flow = results.into_iter().try_for_each(|(pieces, result)| {
            early.insert(pieces.start, (pieces.end, result));
            while let Some((end, result)) = early.remove(&due) {
                due = end;
                match result {
                    Ok(result) => collect(result).map_break(Ok)?,
                    Err(error) => return ControlFlow::Break(Err(error)),
                }
            }
            ControlFlow::Continue(())
        });
        has_enough.store(true, Relaxed);
        for thread in threads {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        flow.break_value().unwrap_or(Ok(()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn collected(jobs: usize, stop_at: u64, fail_at: u64) -> (Vec<u64>, Result<()>) {
        let (stop, mut seen) = (AtomicBool::new(false), Vec::new());
        let do_piece = |piece| {
            stop.fetch_or(piece == stop_at, Relaxed);
            if piece >= fail_at { Err(Error::input(format!("piece {piece}"))) } else { Ok(piece) }
        };
        let make_worker = || Ok(|pieces: &mut Pieces| pieces.take(7).map(do_piece).collect::<Result<Vec<_>>>());
        let result = in_order(5000, jobs, &stop, make_worker, |pieces| {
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
