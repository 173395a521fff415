//! How much memory this thread has taken, for stopping a script that hoards it.
//!
//! Rhai's own size limits miss maps that grow by assignment and values that closures capture. The program's allocator
//! reports here. Under any other allocator the count stays at zero.
//!
//! The count drifts when one thread frees another's memory, so only its change during a move means anything.

use std::cell::Cell;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
}

/// Notes that this thread has taken, or given back, some bytes.
#[inline]
pub fn count_memory(bytes: isize) {
    HELD.set(HELD.get().wrapping_add(bytes));
}

#[inline]
pub fn held() -> isize {
    HELD.get()
}
