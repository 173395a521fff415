//! What the scripts of one move may spend: operations, time and memory.
//!
//! Rhai's own count of operations misses work inside closures, and scripts can catch its error. This count is
//! checked again after every call, so a script that catches it is still stopped.
//!
//! One operation can sort, copy or search thousands of items, and Rhai does not say when it does. A clock covers that.
//! It is the thread's processor time, so a busy or suspended machine costs a script nothing.

use super::memory;
use pack::{Platform, Text, limits, msg};
use std::cell::Cell;
use std::time::Duration;

/// How many calls of [`Budget::spend`] pass between checks of the clock.
const COUNTS_PER_LOOK: u32 = 32;

/// Reading the processor time is a system call, so it is done only this often. Most moves end before the first reading.
const BETWEEN_READINGS: Duration = Duration::from_millis(20);

/// The fast path's time and memory limits are divided by this, since Rhai needs several times more of both.
const FAST_FRACTION: u32 = 10;

/// On the fast path, the limit on a move's operations times the number of items in its largest value. Rhai walks a
/// value each time that it calls a function on it, and the fast path does not, so this stands in for that cost.
const FAST_ITEMS: i64 = 100_000_000;

thread_local! {
    static IS_REPLAY: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` as a replay: of moves that these rules have accepted before, which get a longer time limit.
pub fn replaying<T>(work: impl FnOnce() -> T) -> T {
    let outer = IS_REPLAY.replace(true);
    let result = work();
    IS_REPLAY.set(outer);
    result
}

pub fn is_replay() -> bool {
    IS_REPLAY.get()
}

/// A limit that stops a script, and that the script cannot catch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Operations,
    Time,
    MoveMemory,
    GameMemory,
}

impl Limit {
    pub fn problem(self) -> Text {
        let exceeded = match self {
            Limit::Operations => msg!(
                "the limit of {} operations. Is there an endless loop?",
                "el límite de {} operaciones. ¿Hay un bucle sin fin?",
                limits::OPERATIONS
            ),
            Limit::Time => msg!(
                "the limit of {} seconds of processor time in a move. Is there an endless loop?",
                "el límite de {} segundos de procesador en una jugada. ¿Hay un bucle sin fin?",
                limits::MOVE_TIME.as_secs_f32()
            ),
            Limit::MoveMemory => msg!(
                "the memory limit of {} MB in a move",
                "el límite de {} MB de memoria en una jugada",
                limits::MOVE_MEMORY >> 20
            ),
            Limit::GameMemory => msg!(
                "the memory limit of {} MB written in a game",
                "el límite de {} MB de memoria escritos en una partida",
                limits::GAME_MEMORY >> 20
            ),
        };
        msg!(
            "the script ran away: it passed {exceeded}",
            "el script se descontroló: pasó {exceeded}",
            exceeded = exceeded
        )
    }
}

#[derive(Clone, Default)]
pub struct Budget {
    /// The operations left. It is set below zero when anything stops the script.
    operations: Cell<i64>,
    counts: Cell<u32>,
    terms: Cell<Terms>,
}

/// The rest of a budget, which most operations only read.
#[derive(Clone, Copy, Default)]
struct Terms {
    /// Whose clock it goes by, from the first move on.
    clock: Option<&'static dyn Platform>,
    /// The script is stopped when fewer operations than this are left. [`Budget::allow_for_items`] raises it.
    reserve: i64,
    /// When to read the processor time next, and its first reading.
    next_reading: Option<Duration>,
    began: Option<Duration>,
    /// The thread's memory count when the move began, and how far it may rise.
    baseline: isize,
    memory: isize,
    exceeded: Option<Limit>,
    is_fast: bool,
}

impl Budget {
    #[inline]
    pub fn renew(&self, platform: &'static dyn Platform, is_fast: bool) {
        let memory = if is_fast { limits::MOVE_MEMORY / FAST_FRACTION as isize } else { limits::MOVE_MEMORY };
        self.operations.set(limits::OPERATIONS);
        self.counts.set(0);
        self.terms.set(Terms { clock: Some(platform), baseline: memory::held(), memory, is_fast, ..Terms::default() });
    }

    /// Puts back what was left before a [`Budget::renew`].
    #[inline]
    pub fn restore(&self, Budget { operations, counts, terms }: Budget) {
        self.operations.set(operations.get());
        self.counts.set(counts.get());
        self.terms.set(terms.get());
    }

    /// Counts operations. False if the script must stop.
    #[inline]
    pub fn spend(&self, operations: i64) -> bool {
        let (left, counts) = (self.operations.get(), self.counts.get().wrapping_add(1));
        self.operations.set(left - operations);
        self.counts.set(counts);
        if left - operations < self.terms.get().reserve {
            // If `left` was already negative, something else stopped the script, and this limit is not the cause.
            if left >= 0 {
                self.stop_at(Limit::Operations);
            }
        } else if memory::held().wrapping_sub(self.terms.get().baseline) > self.terms.get().memory {
            self.stop_at(Limit::MoveMemory);
        } else if counts % COUNTS_PER_LOOK == 0 {
            self.look_at_clock();
        }
        !self.is_spent()
    }

    #[inline(never)]
    pub fn look_at_clock(&self) {
        let Terms { clock: Some(clock), next_reading: due, began, is_fast, .. } = self.terms.get() else { return };
        let now = clock.elapsed();
        if due.is_some_and(|due| now < due) {
            return;
        }
        self.terms.update(|it| Terms { next_reading: Some(now + BETWEEN_READINGS), ..it });
        let allowed = match (is_fast, is_replay()) {
            (true, _) => limits::MOVE_TIME / FAST_FRACTION,
            (_, true) => limits::REPLAYED_MOVE_TIME,
            _ => limits::MOVE_TIME,
        };
        match began {
            Some(began) if clock.processor_time().saturating_sub(began) > allowed => self.stop_at(Limit::Time),
            None if due.is_some() => self.terms.update(|it| Terms { began: Some(clock.processor_time()), ..it }),
            _ => {}
        }
    }

    /// Lowers the operations allowed, because the fast path holds a value of this many items. See [`FAST_ITEMS`].
    #[inline]
    pub fn allow_for_items(&self, items: usize) {
        if items as i64 > FAST_ITEMS / limits::OPERATIONS {
            let reserve = limits::OPERATIONS - FAST_ITEMS / items as i64;
            self.terms.update(|it| Terms { reserve: it.reserve.max(reserve), ..it });
        }
    }

    /// On the fast path, charges the memory that notes for `why` would take under Rhai. The fast path makes no notes.
    #[inline]
    pub fn allow_for_notes(&self, bytes: usize) {
        if self.terms.get().is_fast {
            self.terms.update(|it| Terms { memory: it.memory - bytes as isize, ..it });
        }
    }

    #[cold]
    pub fn stop_at(&self, limit: Limit) {
        self.terms.update(|it| Terms { exceeded: it.exceeded.or(Some(limit)), ..it });
        self.stop();
    }

    pub fn stop(&self) {
        self.operations.set(-1);
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.operations.get() < 0
    }

    /// The limit that stopped the script, if one did.
    pub fn exceeded(&self) -> Option<Limit> {
        self.terms.get().exceeded
    }

    #[cfg(test)]
    pub fn operations_spent(&self) -> i64 {
        limits::OPERATIONS - self.operations.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_the_thread_took_before_the_move_does_not_count() {
        let budget = Budget::default();
        memory::count_memory(100 * limits::MOVE_MEMORY);
        budget.renew(system::SYSTEM, false);
        memory::count_memory(limits::MOVE_MEMORY);
        assert!(budget.spend(1));
        memory::count_memory(1);
        assert!(!budget.spend(1));
        assert_eq!(budget.exceeded(), Some(Limit::MoveMemory));
    }

    #[test]
    fn time_spent_waiting_does_not_count() {
        let budget = Budget::default();
        budget.renew(system::SYSTEM, true);
        for _ in 0..4 {
            assert!((0..COUNTS_PER_LOOK).all(|_| budget.spend(1)));
            #[expect(clippy::disallowed_methods)]
            std::thread::sleep(limits::MOVE_TIME / FAST_FRACTION);
        }
        assert!(budget.terms.get().began.is_some());
    }
}
