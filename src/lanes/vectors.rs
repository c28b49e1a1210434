//! The columns of many vectors, and packing lanes from them into one.

use super::columns::CELL_BYTES;
use super::{Column, Columns, Isa, Lanes, Layout, Number, WIDTH};

pub struct Vectors<S: Isa> {
    cells: Vec<Lanes<S>>,
    cells_in_a_vector: usize,
}

/// Where an expedition sits among many vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        self.start(WIDTH)
    }

    /// Where its lane of the first column is, if a vector holds `stride` numbers.
    fn start(self, stride: usize) -> usize {
        usize::from(self.vector) * stride + usize::from(self.lane)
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

    #[inline(always)]
    pub fn each(&mut self) -> impl Iterator<Item = Columns<'_, S>> {
        self.cells.chunks_exact_mut(self.cells_in_a_vector).map(Columns)
    }

    /// Two expeditions change places.
    pub fn swap(&mut self, seats: [Seat; 2], packing: &Packing) {
        fn swap<T>(numbers: &mut [T], [a, b]: [usize; 2], columns: &[u32]) {
            assert!(columns.last().is_none_or(|last| a.max(b) + (*last as usize) < numbers.len()));
            let numbers = numbers.as_mut_ptr();
            for &column in columns {
                // SAFETY: no column is past the last, which the slice holds for both seats.
                unsafe { numbers.add(a + column as usize).swap(numbers.add(b + column as usize)) };
            }
        }
        let stride = self.cells_in_a_vector * WIDTH;
        swap::<i16>(numbers(&mut self.cells), seats.map(|seat| seat.start(stride)), &packing.narrow);
        swap::<i32>(numbers(&mut self.cells), seats.map(|seat| seat.start(stride / 2)), &packing.broad);
    }

    /// Copies the expeditions at `seats` into the lowest lanes of the first vector.
    pub fn gather(&mut self, from: &mut Vectors<S>, seats: &[Seat], packing: &Packing) {
        self.exchange::<true>(from, seats, packing);
    }

    /// Copies the lowest lanes of the first vector back to `seats`.
    pub fn scatter(&mut self, to: &mut Vectors<S>, seats: &[Seat], packing: &Packing) {
        self.exchange::<false>(to, seats, packing);
    }

    #[inline(always)]
    fn exchange<const GATHER: bool>(&mut self, many: &mut Vectors<S>, seats: &[Seat], packing: &Packing) {
        let (cells, packed, many) = (self.cells_in_a_vector, &mut self.cells, &mut many.cells);
        copy::<i16, GATHER>(numbers(packed), numbers(many), cells * WIDTH, &packing.narrow, seats);
        copy::<i32, GATHER>(numbers(packed), numbers(many), cells * WIDTH / 2, &packing.broad, seats);
    }
}

#[inline(always)]
fn numbers<S: Isa, T: Entry>(cells: &mut [Lanes<S>]) -> &mut [T] {
    // SAFETY: a cell is 64 bytes with nothing between them, and any bits are a value of either type.
    unsafe { cells.align_to_mut().1 }
}

/// Copies each seat's lane of `columns`, which rise, to the packed vector or from it.
#[inline(always)]
fn copy<T: Entry, const GATHER: bool>(
    packed: &mut [T],
    many: &mut [T],
    stride: usize,
    columns: &[u32],
    seats: &[Seat],
) {
    let (groups, rest) = seats.as_chunks::<8>();
    for (at, group) in groups.iter().enumerate() {
        copy_together::<T, GATHER, 8>(&mut packed[8 * at..], many, stride, columns, group);
    }
    for (at, seat) in (8 * groups.len()..).zip(rest) {
        copy_together::<T, GATHER, 1>(&mut packed[at..], many, stride, columns, &[*seat]);
    }
}

/// Seats that go together share the work of finding each column.
#[inline(never)]
fn copy_together<T: Entry, const GATHER: bool, const N: usize>(
    packed: &mut [T],
    many: &mut [T],
    stride: usize,
    columns: &[u32],
    seats: &[Seat; N],
) {
    let Some(&last) = columns.last() else { return };
    let starts = seats.map(|seat| seat.start(stride));
    assert!(last as usize + N <= packed.len() && starts.iter().all(|start| start + (last as usize) < many.len()));
    for &column in columns {
        // SAFETY: no column is past the last, which both slices hold for every seat.
        unsafe {
            let (packed, many) = (packed.as_mut_ptr().add(column as usize), many.as_mut_ptr().add(column as usize));
            if GATHER {
                packed.cast::<[T; N]>().write(T::assemble(starts.map(|start| *many.add(start))));
            } else {
                for (start, value) in starts.into_iter().zip(packed.cast::<[T; N]>().read()) {
                    *many.add(start) = value;
                }
            }
        }
    }
}

/// What a lane of a column holds.
trait Entry: bytemuck::Pod {
    /// The same numbers, put together in a register where that lets one write store them all.
    #[inline(always)]
    fn assemble<const N: usize>(numbers: [Self; N]) -> [Self; N] {
        numbers
    }
}

impl Entry for i32 {}

impl Entry for i16 {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn assemble<const N: usize>(numbers: [i16; N]) -> [i16; N] {
        use std::arch::x86_64::{_mm_cvtsi32_si128, _mm_insert_epi16};

        let Ok([a, b, c, d, e, f, g, h]) = <[i16; 8]>::try_from(&numbers[..]) else { return numbers };
        // SAFETY: every x86-64 CPU has SSE2, and the assembly does nothing but keep the vector whole.
        let vector = unsafe {
            let mut vector = _mm_cvtsi32_si128(a.into());
            vector = _mm_insert_epi16::<2>(_mm_insert_epi16::<1>(vector, b.into()), c.into());
            vector = _mm_insert_epi16::<4>(_mm_insert_epi16::<3>(vector, d.into()), e.into());
            vector = _mm_insert_epi16::<6>(_mm_insert_epi16::<5>(vector, f.into()), g.into());
            vector = _mm_insert_epi16::<7>(vector, h.into());
            std::arch::asm!("/* {} */", inout(xmm_reg) vector, options(pure, nomem, nostack, preserves_flags));
            vector
        };
        bytemuck::pod_read_unaligned(bytemuck::bytes_of(&vector))
    }
}
