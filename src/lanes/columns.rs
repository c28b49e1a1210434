//! State as uniform columns.

use std::ops::{Index, IndexMut};

use super::{Isa, Lanes, Mask, Number, WIDTH, Wide};

/// The size of a 16-bit column in one vector. A 32-bit column takes two such cells.
pub(super) const CELL_BYTES: u32 = 2 * WIDTH as u32;

/// The place of a 16-bit column, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Narrow(pub(super) u32);

/// The place of a 32-bit column, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Broad(pub(super) u32);

/// The place of a mask, among the 16-bit columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag(Narrow);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Narrow(Narrow),
    Broad(Broad),
}

/// Hands out the places of columns.
#[derive(Clone, Debug)]
pub struct Layout {
    columns: Vec<Column>,
    bytes: u32,
}

/// Everything about one vector of expeditions.
///
/// It must be indexed only with places from the layout that it was made for. A plan has one layout and a batch one
/// plan, so the engine cannot mix them. Only debug builds check, because checking is a tenth of all the work.
pub struct Columns<'a, S: Isa>(pub(super) &'a mut [Lanes<S>]);

impl Narrow {
    /// In every layout, a column that holds 0. Nothing may write to it.
    pub const ZERO: Narrow = Narrow(0);
}

impl Default for Layout {
    fn default() -> Layout {
        Layout { columns: Vec::new(), bytes: CELL_BYTES }
    }
}

impl Layout {
    pub fn add_narrow(&mut self) -> Narrow {
        self.add(Narrow, 1)
    }

    pub fn add_broad(&mut self) -> Broad {
        self.add(Broad, 2)
    }

    pub fn add_flag(&mut self) -> Flag {
        Flag(self.add_narrow())
    }

    fn add<Place: Copy + Into<Column>>(&mut self, place: fn(u32) -> Place, cells: u32) -> Place {
        let place = place(self.bytes);
        self.bytes += cells * CELL_BYTES;
        self.columns.push(place.into());
        place
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.columns.iter().copied()
    }

    /// The size of one vector's columns.
    pub fn bytes(&self) -> usize {
        self.bytes as usize
    }
}

impl From<Narrow> for Column {
    fn from(column: Narrow) -> Column {
        Column::Narrow(column)
    }
}

impl From<Flag> for Column {
    fn from(column: Flag) -> Column {
        Column::Narrow(column.0)
    }
}

impl From<Broad> for Column {
    fn from(column: Broad) -> Column {
        Column::Broad(column)
    }
}

impl<S: Isa> Columns<'_, S> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.fill(Lanes::zero());
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Columns<'_, S> {
        Columns(self.0)
    }

    /// Reads a column of either width; narrowing saturates.
    #[inline(always)]
    pub fn read<N: Number<S>>(&self, column: Column) -> N {
        match column {
            Column::Narrow(column) => self[column].into(),
            Column::Broad(column) => N::from_wide(self[column]),
        }
    }

    /// The column must have the width of `N`. As with its place, only debug builds check.
    #[inline(always)]
    pub fn exactly<N: Number<S>>(&mut self, column: Column) -> &mut N {
        let (Column::Narrow(Narrow(at)) | Column::Broad(Broad(at))) = column;
        debug_assert_eq!(matches!(column, Column::Narrow(_)), size_of::<N>() == CELL_BYTES as usize);
        debug_assert!(at > 0 && at as usize + size_of::<N>() <= size_of_val(self.0));
        // SAFETY: as for `index`, given that the plan chose the column's width and `N` together.
        unsafe { &mut *self.0.as_mut_ptr().byte_add(at as usize).cast() }
    }

    /// Writes a column of either width; narrowing saturates.
    #[inline(always)]
    pub fn write<N: Number<S>>(&mut self, column: Column, value: N) {
        match column {
            Column::Narrow(column) => self[column] = value.narrow(),
            Column::Broad(column) => self[column] = value.wide(),
        }
    }
}

macro_rules! indexing {
    ($($place:ty: $pattern:pat => $at:ident, $value:ident;)*) => {
        $(impl<S: Isa> Index<$place> for Columns<'_, S> {
            type Output = $value<S>;

            #[inline(always)]
            fn index(&self, $pattern: $place) -> &$value<S> {
                debug_assert!($at as usize + size_of::<$value<S>>() <= size_of_val(self.0));
                // SAFETY: the layout put the place on a cell within bounds, and any bits are a value of the type.
                unsafe { &*self.0.as_ptr().byte_add($at as usize).cast() }
            }
        }

        impl<S: Isa> IndexMut<$place> for Columns<'_, S> {
            #[inline(always)]
            fn index_mut(&mut self, $pattern: $place) -> &mut $value<S> {
                debug_assert!($at > 0 && $at as usize + size_of::<$value<S>>() <= size_of_val(self.0));
                // SAFETY: as for `index`.
                unsafe { &mut *self.0.as_mut_ptr().byte_add($at as usize).cast() }
            }
        })*
    };
}

indexing! {
    Narrow: Narrow(at) => at, Lanes;
    Broad: Broad(at) => at, Wide;
    Flag: Flag(Narrow(at)) => at, Mask;
}
