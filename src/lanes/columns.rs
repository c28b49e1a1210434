//! State as uniform columns.

use std::ops::{Index, IndexMut};

use super::{Isa, Lanes, Mask, Number, Wide};

/// The place of a 16-bit column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Narrow(pub u32);

/// The place of a 32-bit column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Broad(pub u32);

/// The place of a mask, among the 16-bit columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag(pub Narrow);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Narrow(Narrow),
    Broad(Broad),
}

/// Everything about one vector of expeditions.
pub struct Columns<'a, S: Isa> {
    pub(super) narrow: &'a mut [Lanes<S>],
    pub(super) broad: &'a mut [Wide<S>],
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
        self.narrow.fill(Lanes::zero());
        self.broad.fill(Wide::zero());
    }

    /// Writes a column of either width; narrowing saturates.
    #[inline(always)]
    pub fn write<N: Number<S>>(&mut self, column: Column, value: N) {
        match column {
            Column::Narrow(column) => self[column] = value.narrow(),
            Column::Broad(column) => self[column] = value.wide(),
        }
    }

    /// Reads a column of either width; narrowing saturates.
    #[inline(always)]
    pub fn read<N: Number<S>>(&self, column: Column) -> N {
        match column {
            Column::Narrow(column) => self[column].into(),
            Column::Broad(column) => N::from_wide(self[column]),
        }
    }
}

macro_rules! indexing {
    ($($place:ident $field:ident $value:ident),*) => {
        $(impl<S: Isa> Index<$place> for Columns<'_, S> {
            type Output = $value<S>;

            #[inline(always)]
            fn index(&self, place: $place) -> &$value<S> {
                &self.$field[place.0 as usize]
            }
        }

        impl<S: Isa> IndexMut<$place> for Columns<'_, S> {
            #[inline(always)]
            fn index_mut(&mut self, place: $place) -> &mut $value<S> {
                &mut self.$field[place.0 as usize]
            }
        })*
    };
}
indexing!(Narrow narrow Lanes, Broad broad Wide);

impl<S: Isa> Index<Flag> for Columns<'_, S> {
    type Output = Mask<S>;

    #[inline(always)]
    fn index(&self, place: Flag) -> &Mask<S> {
        // SAFETY: both types are transparent wrappers of the same vector.
        unsafe { &*std::ptr::from_ref(&self[place.0]).cast() }
    }
}

impl<S: Isa> IndexMut<Flag> for Columns<'_, S> {
    #[inline(always)]
    fn index_mut(&mut self, place: Flag) -> &mut Mask<S> {
        // SAFETY: both types are transparent wrappers of the same vector.
        unsafe { &mut *std::ptr::from_mut(&mut self[place.0]).cast() }
    }
}
