//! The columns of many vectors, and packing lanes from them into one.

use super::columns::CELL_BYTES;
use super::{Column, Columns, Isa, Lanes, Layout, Number, WIDTH};

pub struct Vectors<S: Isa> {
    cells: Vec<Lanes<S>>,
    cells_in_a_vector: usize,
}

/// Where an expedition sits among many vectors.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub vector: u16,
    pub lane: u8,
}

/// The columns that move with a lane: for each width, where they start, counted in numbers of that width and rising.
#[derive(Clone, Debug, Default)]
pub struct Packing {
    narrow: Vec<u32>,
    broad: Vec<u32>,
}

impl Seat {
    pub fn at(place: usize) -> Seat {
        Seat { vector: (place / WIDTH) as u16, lane: (place % WIDTH) as u8 }
    }

    pub fn place(self) -> usize {
        usize::from(self.vector) * WIDTH + usize::from(self.lane)
    }
}

impl FromIterator<Column> for Packing {
    fn from_iter<T: IntoIterator<Item = Column>>(columns: T) -> Packing {
        let mut columns: Vec<Column> = columns.into_iter().collect();
        columns.sort_unstable();
        columns.dedup();
        let mut packing = Packing::default();
        for column in columns {
            match column {
                Column::Narrow(column) => packing.narrow.push(column.0 / 2),
                Column::Broad(column) => packing.broad.push(column.0 / 4),
            }
        }
        packing
    }
}

impl<S: Isa> Vectors<S> {
    pub fn new(layout: &Layout, count: usize) -> Self {
        let cells_in_a_vector = layout.bytes() / CELL_BYTES as usize;
        Vectors { cells: vec![Lanes::zero(); cells_in_a_vector * count], cells_in_a_vector }
    }

    #[inline(always)]
    pub fn columns(&mut self, vector: usize) -> Columns<'_, S> {
        Columns(&mut self.cells[vector * self.cells_in_a_vector..][..self.cells_in_a_vector])
    }

    /// Copies the expeditions at `seats` into the lowest lanes of the first vector.
    pub fn gather(&mut self, from: &Vectors<S>, seats: &[Seat], packing: &Packing) {
        self.copy_lanes(from, packing, (0..).map(Seat::at).zip(seats.iter().copied()));
    }

    /// Copies the lowest lanes of the first vector back to `seats`.
    pub fn scatter(&self, to: &mut Vectors<S>, seats: &[Seat], packing: &Packing) {
        to.copy_lanes(self, packing, seats.iter().copied().zip((0..).map(Seat::at)));
    }

    #[inline(always)]
    fn copy_lanes(
        &mut self,
        source: &Vectors<S>,
        packing: &Packing,
        moves: impl Clone + Iterator<Item = (Seat, Seat)>,
    ) {
        let (cells, target, source) = (self.cells_in_a_vector, &mut self.cells, &source.cells);
        // SAFETY: a cell is 32 `i16`s or 16 `i32`s, with nothing between them.
        unsafe {
            copy::<i16>(target.align_to_mut().1, source.align_to().1, cells * WIDTH, &packing.narrow, moves.clone());
            copy::<i32>(target.align_to_mut().1, source.align_to().1, cells * WIDTH / 2, &packing.broad, moves);
        }
    }
}

/// For each move to one seat from another, copies that lane of each of `columns`, which rise.
#[inline(always)]
fn copy<T: Copy>(
    target: &mut [T],
    source: &[T],
    stride: usize,
    columns: &[u32],
    moves: impl Iterator<Item = (Seat, Seat)>,
) {
    let Some(&last) = columns.last() else { return };
    let start = |seat: Seat| usize::from(seat.vector) * stride + usize::from(seat.lane);
    for (to, from) in moves {
        let (target, source) = (&mut target[start(to)..][..=last as usize], &source[start(from)..][..=last as usize]);
        for &column in columns {
            // SAFETY: no column is past the last, which both slices hold.
            unsafe { *target.get_unchecked_mut(column as usize) = *source.get_unchecked(column as usize) };
        }
    }
}
