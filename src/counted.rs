//! The allocator of the program, and of the studio.

use engine::script::count_memory;
use std::alloc::{GlobalAlloc, Layout};

/// An allocator that keeps the count by which scripts' memory is limited.
pub struct Counted<A>(pub A);

// SAFETY: every call goes unchanged to the allocator inside, and counting neither allocates nor panics.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Counted<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_memory(layout.size() as isize);
        unsafe { self.0.alloc(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count_memory(-(layout.size() as isize));
        unsafe { self.0.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count_memory(size as isize - layout.size() as isize);
        unsafe { self.0.realloc(block, layout, size) }
    }
}
