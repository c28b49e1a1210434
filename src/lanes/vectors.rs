//! The columns of many vectors.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::columns::{self, Columns};
use super::isa::Isa;
use super::numbers::Lanes;
use super::packing::{self, Packing, Seat};
use super::places::CELL;

pub struct Vectors<S: Isa> {
    /// With room after the last vector, so that no place can lie outside them.
    pub(super) cells: Cells<S>,
    pub(super) cells_in_a_vector: usize,
    pub(super) marks: Vec<Cell<u8>>,
}

/// Cells that are aligned within plain memory. The allocator is slow to reuse a block that it had to align, and would
/// hold two or three for each batch.
pub(super) struct Cells<S: Isa>(Vec<u64>, PhantomData<S>);

impl<S: Isa> Cells<S> {
    /// At least so many, all 0.
    fn new(count: usize) -> Self {
        Cells(vec![0; (count + 1) * CELL / size_of::<u64>()], PhantomData)
    }
}

impl<S: Isa> Deref for Cells<S> {
    type Target = [Lanes<S>];

    #[inline(always)]
    fn deref(&self) -> &[Lanes<S>] {
        // SAFETY: any bits are a value of either type.
        unsafe { self.0.align_to().1 }
    }
}

impl<S: Isa> DerefMut for Cells<S> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Lanes<S>] {
        // SAFETY: as for `deref`.
        unsafe { self.0.align_to_mut().1 }
    }
}

impl<S: Isa> Vectors<S> {
    /// `count` vectors of so many `bytes` each.
    pub fn new(bytes: usize, count: usize) -> Self {
        let cells_in_a_vector = bytes / CELL;
        let cells = cells_in_a_vector * count.saturating_sub(1) + columns::reach(cells_in_a_vector);
        Vectors { cells: Cells::new(cells), cells_in_a_vector, marks: vec![Cell::new(0); cells_in_a_vector] }
    }

    #[inline(always)]
    pub fn columns(&mut self, vector: usize) -> Columns<'_, S> {
        Columns::new(&mut self.cells[vector * self.cells_in_a_vector..], self.cells_in_a_vector, &self.marks)
    }

    /// Two expeditions change places.
    pub fn swap(&mut self, seats: [Seat; 2], packing: &Packing) {
        packing::swap(&mut self.cells, self.cells_in_a_vector, seats, packing);
    }
}
