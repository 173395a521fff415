//! Spreads pieces of work over programs that share no memory, as a browser's workers do.
//!
//! Every peer runs the whole task. They split each stretch of games among them and swap their results, so all know the
//! same after every round, and all go on in the same way. The results are those that threads would give.

use super::pool::{Pieces, RunControl};
use pack::{Error, Platform, Result};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{ops::ControlFlow, pin::Pin};

/// Roughly how long a round takes, in seconds. A run shows progress, and can be stopped, only between rounds.
const ROUND: f64 = 0.2;

pub trait Peers {
    /// This peer's place from 0, and how many there are.
    fn place(&self) -> (usize, usize);

    /// Gives every peer's message in order of place, once all have sent theirs. The run's `stop` may be set only between
    /// rounds, as in this call, and then for all of them.
    fn swap(&self, message: Vec<u8>) -> Pin<Box<dyn Future<Output = Vec<Vec<u8>>> + '_>>;
}

/// What one peer did in a round.
#[derive(Serialize, Deserialize)]
struct Share<T> {
    /// They end at the first error.
    results: Vec<Result<T>>,
    /// How many pieces it would like next, by how fast it was.
    wish: u64,
    /// The seed of a game that the fast path played wrongly.
    difference: Option<u64>,
}

/// As [`super::pool::in_order`].
pub async fn in_rounds<T: Serialize + DeserializeOwned>(
    peers: &dyn Peers,
    platform: &dyn Platform,
    count: u64,
    control: RunControl<'_>,
    mut worker: Result<impl FnMut(&mut Pieces) -> Result<T>>,
    mut collect: impl FnMut(T) -> ControlFlow<()>,
) -> Result<()> {
    let ((place, all), garbled) = (peers.place(), |cause: postcard::Error| Error::input(cause.to_string()));
    let (mut done, mut wishes) = (0, vec![1; all]);
    while done < count && !control.is_stopped() {
        // If the wishes come to more than is left, each gets its part of that.
        let wished: u64 = wishes.iter().sum();
        let end = |peers: usize| done + wishes[..peers].iter().sum::<u64>() * wished.min(count - done) / wished;
        let (ours, began, mut results) = (end(place)..end(place + 1), platform.elapsed(), Vec::new());
        let mut pieces = Pieces { left: ours.clone(), stops: [control.stop; 2] };
        while !pieces.left.is_empty() && !matches!(results.last(), Some(Err(_))) {
            results.push(worker.as_mut().map_err(|error| error.clone()).and_then(|worker| worker(&mut pieces)));
        }
        let pace = (ours.end - ours.start) as f64 / (platform.elapsed() - began).as_secs_f64();
        let wish = ((pace * ROUND) as u64).clamp(1, 8 * wishes[place]);
        let share = Share { results, wish, difference: control.crosscheck.difference.get().copied() };

        done = end(all);
        let messages = peers.swap(postcard::to_allocvec(&share).map_err(garbled)?).await;
        let shares = messages.iter().map(|message| postcard::from_bytes(message).map_err(garbled));
        let shares: Vec<Share<T>> = shares.collect::<Result<_>>()?;
        shares.iter().filter_map(|share| share.difference).for_each(|seed| _ = control.crosscheck.difference.set(seed));
        wishes = shares.iter().map(|share| share.wish).collect();
        for result in shares.into_iter().flat_map(|share| share.results) {
            if collect(result?).is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}
