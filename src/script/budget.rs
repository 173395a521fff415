//! What the scripts of one move may spend.
//!
//! Rhai's own count of operations misses work inside closures, and scripts can catch its error. This count is
//! checked again after every call, so a script that catches it is still stopped.

use crate::base::{limits, memory};
use std::cell::Cell;

#[derive(Clone, Default)]
pub struct Budget {
    /// Below zero once anything has stopped the script.
    operations: Cell<i64>,
    /// How much memory the thread may hold.
    ceiling: Cell<isize>,
    ran_out_of_memory: Cell<bool>,
}

impl Budget {
    pub fn renew(&self) {
        self.operations.set(limits::OPERATIONS);
        self.ceiling.set(memory::held().saturating_add(limits::MOVE_MEMORY).min(limits::GAME_MEMORY));
        self.ran_out_of_memory.set(false);
    }

    /// Puts back what was left before a [`Budget::renew`].
    pub fn restore(&self, earlier: &Budget) {
        self.operations.set(earlier.operations.get());
        self.ceiling.set(earlier.ceiling.get());
    }

    /// Counts one operation. False if the script must stop.
    #[inline]
    pub fn spend(&self) -> bool {
        self.operations.set(self.operations.get() - 1);
        if memory::held() > self.ceiling.get() {
            self.ran_out_of_memory.set(true);
            self.exhaust();
        }
        !self.is_spent()
    }

    pub fn exhaust(&self) {
        self.operations.set(-1);
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.operations.get() < 0
    }

    /// Which limit was passed.
    pub fn problem(&self) -> String {
        if self.ran_out_of_memory.get() {
            let (each, all) = (limits::MOVE_MEMORY >> 20, limits::GAME_MEMORY >> 20);
            return format!(
                "the script ran away: it passed the memory limit of {each} MB in a move or {all} MB in all"
            );
        }
        format!(
            "the script ran away: it passed the limit of {} operations. Is there an endless loop?",
            limits::OPERATIONS
        )
    }
}
