//! The columns of many vectors, and packing lanes from them into one.

use super::{Broad, Column, Columns, Flag, Isa, Lanes, Narrow, Number, WIDTH, Wide};

/// How many columns of each width there are. It hands out their places.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub narrow: u32,
    pub broad: u32,
}

pub struct Vectors<S: Isa> {
    layout: Layout,
    narrow: Vec<Lanes<S>>,
    broad: Vec<Wide<S>>,
}

/// Where an expedition sits among many vectors.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub vector: u16,
    pub lane: u8,
}

/// The columns that move with a lane, in rising order.
#[derive(Clone, Debug, Default)]
pub struct Packing {
    narrow: Vec<u32>,
    broad: Vec<u32>,
}

impl Layout {
    pub fn add_narrow(&mut self) -> Narrow {
        self.narrow += 1;
        Narrow(self.narrow - 1)
    }

    pub fn add_broad(&mut self) -> Broad {
        self.broad += 1;
        Broad(self.broad - 1)
    }

    pub fn add_flag(&mut self) -> Flag {
        Flag(self.add_narrow())
    }

    pub fn columns(self) -> impl Iterator<Item = Column> {
        (0..self.narrow).map(|at| Narrow(at).into()).chain((0..self.broad).map(|at| Broad(at).into()))
    }

    /// The size of one vector's columns.
    pub fn bytes(self) -> usize {
        (self.narrow + 2 * self.broad) as usize * 2 * WIDTH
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
                Column::Narrow(column) => packing.narrow.push(column.0),
                Column::Broad(column) => packing.broad.push(column.0),
            }
        }
        packing
    }
}

impl<S: Isa> Vectors<S> {
    pub fn new(layout: Layout, count: usize) -> Self {
        let (narrow, broad) = (layout.narrow as usize * count, layout.broad as usize * count);
        Vectors { layout, narrow: vec![Lanes::zero(); narrow], broad: vec![Wide::zero(); broad] }
    }

    #[inline(always)]
    pub fn columns(&mut self, vector: usize) -> Columns<'_, S> {
        let (narrow, broad) = (self.layout.narrow as usize, self.layout.broad as usize);
        Columns {
            narrow: &mut self.narrow[vector * narrow..][..narrow],
            broad: &mut self.broad[vector * broad..][..broad],
        }
    }

    /// Copies the expeditions at `seats` into the lowest lanes of the first vector.
    pub fn gather(&mut self, from: &Vectors<S>, seats: &[Seat], packing: &Packing) {
        for (lane, seat) in (0..).zip(seats) {
            self.copy_lane(Seat { vector: 0, lane }, from, *seat, packing);
        }
    }

    /// Copies the lowest lanes of the first vector back to `seats`.
    pub fn scatter(&self, to: &mut Vectors<S>, seats: &[Seat], packing: &Packing) {
        for (lane, seat) in (0..).zip(seats) {
            to.copy_lane(*seat, self, Seat { vector: 0, lane }, packing);
        }
    }

    #[inline(always)]
    fn copy_lane(&mut self, to: Seat, source: &Vectors<S>, from: Seat, packing: &Packing) {
        let start =
            |seat: Seat, columns: u32| usize::from(seat.vector) * columns as usize * WIDTH + usize::from(seat.lane);
        let Layout { narrow, broad } = self.layout;
        // SAFETY: `Lanes` is 32 `i16`s and `Wide` is 32 `i32`s, with nothing between them.
        let (target, origin) = unsafe { (self.narrow.align_to_mut::<i16>().1, source.narrow.align_to::<i16>().1) };
        copy(&mut target[start(to, narrow)..], &origin[start(from, narrow)..], &packing.narrow);
        // SAFETY: as above.
        let (target, origin) = unsafe { (self.broad.align_to_mut::<i32>().1, source.broad.align_to::<i32>().1) };
        copy(&mut target[start(to, broad)..], &origin[start(from, broad)..], &packing.broad);
    }
}

/// Copies one lane of each of `columns`, which rise.
#[inline(always)]
fn copy<T: Copy>(target: &mut [T], source: &[T], columns: &[u32]) {
    let Some(&last) = columns.last() else { return };
    assert!(last as usize * WIDTH < target.len().min(source.len()));
    for &column in columns {
        let at = column as usize * WIDTH;
        // SAFETY: no column is past the last, which was checked.
        unsafe { *target.get_unchecked_mut(at) = *source.get_unchecked(at) };
    }
}
