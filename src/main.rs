//! The `moonrule` program.

mod cli;

use engine::script::count_memory;
use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout};

/// A fast allocator that keeps the count by which scripts' memory is limited.
struct Counted;

// SAFETY: every call goes unchanged to `MiMalloc`, and counting neither allocates nor panics.
unsafe impl GlobalAlloc for Counted {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_memory(layout.size() as isize);
        unsafe { MiMalloc.alloc(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count_memory(-(layout.size() as isize));
        unsafe { MiMalloc.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count_memory(size as isize - layout.size() as isize);
        unsafe { MiMalloc.realloc(block, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counted = Counted;

fn main() -> std::process::ExitCode {
    cli::main()
}
