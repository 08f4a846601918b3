//! Running out of memory is a failure like any other: a message, exit status 2, and nothing left behind.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use super::signals;

/// The system's allocator, for the binary. Not part of the library's API.
pub struct Allocator;

#[inline]
fn checked(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        signals::fail(
            "sudoku-batch: out of memory; allow it more, or use fewer threads or a smaller input\n",
        );
    }
    memory
}

// SAFETY: every call goes to the system's allocator unchanged, and `checked` never unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps this method's contract.
        checked(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps this method's contract.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps this method's contract.
        checked(unsafe { System.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps this method's contract.
        unsafe { System.dealloc(memory, layout) }
    }
}
