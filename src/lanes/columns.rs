//! Reading and writing one vector's columns.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use super::isa::Isa;
use super::numbers::{Lanes, Mask, Number, Wide};
use super::packing::Packing;
use super::places::{Anywhere, Broad, CELL, Column, Far, Flag, NEAR, Narrow};

/// Marks on a cell that has been touched. Within `Columns::set_on_demand` they are shifted by `ON_DEMAND`.
pub(super) const READ: u8 = 1;
pub(super) const WRITTEN: u8 = 2;
pub(super) const ON_DEMAND: u8 = 2;

/// Everything about one vector of expeditions.
pub struct Columns<'a, S: Isa> {
    /// It may be read and written for `NEAR` bytes, and for a cell more than `bytes`.
    start: *mut Lanes<S>,
    bytes: usize,
    /// By cell. Kept for a survey, and in checked builds.
    marks: &'a [Cell<u8>],
    shift: u8,
    cells: PhantomData<&'a mut [Lanes<S>]>,
}

/// The cells that a vector of so many must have from its start.
pub(super) fn reach(cells: usize) -> usize {
    (cells + 1).max(NEAR / CELL)
}

impl<'a, S: Isa> Columns<'a, S> {
    /// The first `count` of `cells` are the vector's own.
    #[inline(always)]
    pub(super) fn new(cells: &'a mut [Lanes<S>], count: usize, marks: &'a [Cell<u8>]) -> Self {
        assert!(count < cells.len() && cells.len() >= reach(count));
        Columns { start: cells.as_mut_ptr(), bytes: count * CELL, marks, shift: 0, cells: PhantomData }
    }

    #[inline(always)]
    pub(super) fn cells(&mut self) -> &mut [Lanes<S>] {
        // SAFETY: `new` was lent at least these.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.bytes / CELL) }
    }

    #[inline(always)]
    pub fn clear(&mut self, columns: &Packing) {
        let cells = self.cells();
        columns.each_cell(
            #[inline(always)]
            |cell| cells[cell] = Lanes::zero(),
        );
    }

    /// Whether what is touched from now on need only be fetched when it is wanted. Gives what it was.
    #[inline(always)]
    pub fn set_on_demand(&mut self, is_on_demand: bool) -> bool {
        std::mem::replace(&mut self.shift, ON_DEMAND * u8::from(is_on_demand)) > 0
    }

    /// Reads a column of either width; narrowing saturates.
    #[inline(always)]
    pub fn read<N: Number<S>>(&self, column: Column) -> N {
        match column {
            Column::Narrow(column) => self[column].into(),
            Column::Broad(column) => N::from_wide(self[column]),
        }
    }

    /// Writes a column of either width; narrowing saturates.
    #[inline(always)]
    pub fn write<N: Number<S>>(&mut self, column: Column, value: N) {
        match column {
            Column::Narrow(column) => self[column] = value.narrow(),
            Column::Broad(column) => self[column] = value.wide(),
        }
    }

    /// A column that has the width of `N`.
    #[inline(always)]
    pub fn exactly<N: Number<S>>(&mut self, column: Column) -> &mut N {
        let at = match column {
            Column::Narrow(column) => column.offset(),
            Column::Broad(column) => column.offset(),
        };
        debug_assert_eq!(matches!(column, Column::Narrow(_)), size_of::<N>() == CELL);
        // SAFETY: as for a far place. `Number` is sealed, so `N` is `Lanes` or `Wide`.
        unsafe { &mut *self.address(self.checked(at), WRITTEN) }
    }

    #[inline(always)]
    fn checked(&self, at: usize) -> usize {
        if at >= self.bytes {
            out_of_range();
        }
        at
    }

    #[inline(always)]
    fn address<T>(&self, at: usize, mark: u8) -> *mut T {
        debug_assert!(at + size_of::<T>() <= self.bytes && (at > 0 || mark == READ));
        if (S::IS_WATCHED || cfg!(debug_assertions))
            && let Some(marks) = self.marks.get(at / CELL)
        {
            marks.set(marks.get() | (mark << self.shift));
        }
        self.start.wrapping_byte_add(at).cast()
    }
}

#[cold]
#[inline(never)]
fn out_of_range() -> ! {
    panic!("a column of another layout")
}

macro_rules! indexing {
    ($($place:ty => $value:ident, |$columns:pat_param, $at:ident| $offset:expr;)*) => {
        $(impl<S: Isa> Index<$place> for Columns<'_, S> {
            type Output = $value<S>;

            #[inline(always)]
            fn index(&self, $at: $place) -> &$value<S> {
                let $columns = &*self;
                // SAFETY: the place starts a cell. A near one ends within `NEAR`, and a far one has been checked to
                // end within a cell of `bytes`. Any bits are a value of the type.
                unsafe { &*self.address($offset, READ) }
            }
        }

        impl<S: Isa> IndexMut<$place> for Columns<'_, S> {
            #[inline(always)]
            fn index_mut(&mut self, $at: $place) -> &mut $value<S> {
                let $columns = &*self;
                // SAFETY: as for `index`.
                unsafe { &mut *self.address($offset, WRITTEN) }
            }
        })*
    };
}

indexing! {
    Narrow => Lanes, |_, near| near.offset();
    Broad => Wide, |_, near| near.offset();
    Flag => Mask, |_, near| near.offset();
    Far<Narrow> => Lanes, |columns, far| columns.checked(far.offset());
    Far<Broad> => Wide, |columns, far| columns.checked(far.offset());
    Far<Flag> => Mask, |columns, far| columns.checked(far.offset());
    Anywhere<Narrow> => Lanes, |columns, place| match place {
        Anywhere::Near(near) => near.offset(),
        Anywhere::Far(far) => columns.checked(far.offset()),
    };
    Anywhere<Flag> => Mask, |columns, place| match place {
        Anywhere::Near(near) => near.offset(),
        Anywhere::Far(far) => columns.checked(far.offset()),
    };
}
