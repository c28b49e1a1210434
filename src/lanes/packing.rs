//! Copying single lanes between vectors.

use std::hint::black_box;

use super::isa::Isa;
use super::numbers::{Lanes, Mask, WIDTH};
use super::places::{CELL, Column};

/// Where an expedition sits among many vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub vector: u16,
    pub lane: u8,
}

/// The columns that move with a lane: for each width, the bytes at which they start, in rising order.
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

    /// The lanes of a mask, as seats in a vector.
    #[inline(always)]
    pub fn all<S: Isa>(mask: Mask<S>, vector: usize) -> impl Iterator<Item = Seat> + use<S> {
        mask.lanes().map(move |lane| Seat { vector: vector as u16, lane: lane as u8 })
    }

    /// Where its lane of the first cell is, counted in `T`, if a vector has so many cells.
    #[inline(always)]
    fn start<T: Entry>(self, cells: usize) -> usize {
        usize::from(self.vector) * cells * T::IN_A_CELL + usize::from(self.lane)
    }
}

impl FromIterator<Column> for Packing {
    fn from_iter<T: IntoIterator<Item = Column>>(columns: T) -> Packing {
        let mut packing = Packing::default();
        for column in columns {
            let list = if matches!(column, Column::Narrow(_)) { &mut packing.narrow } else { &mut packing.broad };
            list.push((column.cell() * CELL) as u32);
        }
        packing.narrow.sort_unstable();
        packing.broad.sort_unstable();
        packing
    }
}

impl Packing {
    /// One past its last cell.
    #[inline(always)]
    fn end(&self) -> usize {
        let end = |columns: &[u32], cells: usize| columns.last().map_or(0, |last| *last as usize / CELL + cells);
        end(&self.narrow, 1).max(end(&self.broad, 2))
    }

    /// Every cell of every column.
    #[inline(always)]
    pub(super) fn each_cell(&self, mut visit: impl FnMut(usize)) {
        for &column in &self.narrow {
            visit(column as usize / CELL);
        }
        for &column in &self.broad {
            visit(column as usize / CELL);
            visit(column as usize / CELL + 1);
        }
    }
}

pub(super) fn swap<S: Isa>(cells: &mut [Lanes<S>], stride: usize, seats: [Seat; 2], packing: &Packing) {
    fn swap<T: Entry>(numbers: &mut [T], stride: usize, seats: [Seat; 2], columns: &[u32]) {
        let [a, b] = seats.map(|seat| seat.start::<T>(stride));
        assert!(columns.last().is_none_or(|last| a.max(b) + *last as usize / size_of::<T>() < numbers.len()));
        for &column in columns {
            // SAFETY: no column is past the last, which the slice holds for both seats.
            unsafe {
                let column = numbers.as_mut_ptr().byte_add(column as usize);
                column.add(a).swap(column.add(b));
            }
        }
    }
    swap::<i16>(numbers_mut(cells), stride, seats, &packing.narrow);
    swap::<i32>(numbers_mut(cells), stride, seats, &packing.broad);
}

/// Copies the expeditions at `seats`, among vectors of `stride` cells, into the lowest lanes of `packed`.
#[inline(always)]
pub(super) fn gather<S: Isa>(
    packed: &mut [Lanes<S>],
    many: &[Lanes<S>],
    stride: usize,
    seats: &[Seat],
    packing: &Packing,
) {
    if let Some(vector) = whole_vector(seats) {
        let many = &many[vector * stride..];
        return packing.each_cell(
            #[inline(always)]
            |cell| packed[cell] = many[cell],
        );
    }
    let route = Route::new(packed, many, stride, seats, packing);
    let (packed, many) = (packed.as_mut_ptr().cast::<u8>(), many.as_ptr().cast::<u8>().cast_mut());
    // SAFETY: the route has checked that both hold every column of its seats.
    unsafe {
        route.gather::<i16>(packed, many, &packing.narrow);
        route.gather::<i32>(packed, many, &packing.broad);
    }
}

/// Copies the lowest lanes of `packed` back to `seats`.
#[inline(always)]
pub(super) fn scatter<S: Isa>(
    packed: &[Lanes<S>],
    many: &mut [Lanes<S>],
    stride: usize,
    seats: &[Seat],
    packing: &Packing,
) {
    if let Some(vector) = whole_vector(seats) {
        let many = &mut many[vector * stride..];
        return packing.each_cell(
            #[inline(always)]
            |cell| many[cell] = packed[cell],
        );
    }
    let route = Route::new(packed, many, stride, seats, packing);
    let (packed, many) = (packed.as_ptr().cast::<u8>(), many.as_mut_ptr().cast::<u8>());
    // SAFETY: as for `gather`.
    unsafe {
        route.scatter::<S, i16>(packed, many, &packing.narrow);
        route.scatter::<S, i32>(packed, many, &packing.broad);
    }
}

/// The vector, if the seats are all of its own in their order.
#[inline(always)]
pub fn whole_vector(seats: &[Seat]) -> Option<usize> {
    let vector = usize::from(seats.first()?.vector);
    seats.iter().map(|seat| seat.place()).eq(vector * WIDTH..(vector + 1) * WIDTH).then_some(vector)
}

/// Seats that go together share the work of finding each column.
const GROUP: usize = 8;

/// Where each packed lane has its home. A short last group repeats its first seat.
struct Route {
    /// Where its vector starts, in bytes.
    vectors: [u32; WIDTH],
    lanes: [u32; WIDTH],
    groups: usize,
}

impl Route {
    #[inline(always)]
    fn new<S: Isa>(packed: &[Lanes<S>], many: &[Lanes<S>], stride: usize, seats: &[Seat], packing: &Packing) -> Route {
        let groups = seats.len().div_ceil(GROUP);
        let mut all = [seats[(groups - 1) * GROUP]; WIDTH];
        all[..seats.len()].copy_from_slice(seats);
        let (mut route, mut last) = (Route { vectors: [0; WIDTH], lanes: [0; WIDTH], groups }, 0);
        for (at, seat) in all.iter().enumerate() {
            last = last.max(u32::from(seat.vector));
            route.vectors[at] = u32::from(seat.vector).wrapping_mul((stride * CELL) as u32);
            route.lanes[at] = u32::from(seat.lane) % WIDTH as u32;
        }
        let reach = last as usize * stride + packing.end();
        assert!(packing.end() <= packed.len() && reach <= many.len() && reach <= u32::MAX as usize / CELL);
        route
    }

    /// A group's lanes of the first cell.
    #[inline(always)]
    fn homes<T>(&self, many: *mut u8, group: usize) -> [*mut T; GROUP] {
        let mut homes = [many.cast::<T>(); GROUP];
        for (at, home) in homes.iter_mut().enumerate() {
            let at = (group * GROUP + at) % WIDTH;
            *home = home.wrapping_byte_add(self.vectors[at] as usize).wrapping_add(self.lanes[at] as usize);
        }
        // If the optimizer saw the base that they share, it would keep that too, and run out of registers.
        black_box(homes)
    }

    #[inline(always)]
    unsafe fn gather<T: Entry>(&self, packed: *mut u8, many: *mut u8, columns: &[u32]) {
        for group in 0..self.groups {
            let (packed, homes) = (packed.cast::<[T; GROUP]>().wrapping_add(group), self.homes::<T>(many, group));
            for &column in columns {
                let column = column as usize;
                // SAFETY: the caller's.
                unsafe { packed.byte_add(column).write(T::assemble(homes.map(|home| *home.byte_add(column)))) };
            }
        }
    }

    #[inline(always)]
    unsafe fn scatter<S: Isa, T: Entry>(&self, packed: *const u8, many: *mut u8, columns: &[u32]) {
        for group in 0..self.groups {
            let (packed, homes) = (packed.cast::<[T; GROUP]>().wrapping_add(group), self.homes::<T>(many, group));
            // In a function of its own, the loop has a register for each home.
            S::call_rarely(
                packed,
                &homes,
                columns,
                (),
                (),
                (),
                (),
                #[inline(always)]
                |packed, homes, columns, (), (), (), ()| {
                    let homes = *homes;
                    for &column in columns {
                        // SAFETY: the caller's.
                        unsafe {
                            let numbers = T::in_registers(packed.byte_add(column as usize).read());
                            // Backward, so that a repeated first seat ends with its own lane.
                            for at in (0..GROUP).rev() {
                                *homes[at].byte_add(column as usize) = numbers[at];
                            }
                        }
                    }
                },
            );
        }
    }
}

#[inline(always)]
fn numbers_mut<S: Isa, T: Entry>(cells: &mut [Lanes<S>]) -> &mut [T] {
    // SAFETY: a cell is 64 bytes with nothing between them, and any bits are a value of either type.
    unsafe { std::slice::from_raw_parts_mut(cells.as_mut_ptr().cast(), cells.len() * T::IN_A_CELL) }
}

/// What a lane of a column holds.
trait Entry: bytemuck::Pod {
    const IN_A_CELL: usize = 2 * WIDTH / size_of::<Self>();

    /// The same numbers, held in vector registers where that lets one read or write move many.
    #[inline(always)]
    fn in_registers(numbers: [Self; GROUP]) -> [Self; GROUP] {
        numbers
    }

    /// As `in_registers`, for numbers that are read one by one.
    #[inline(always)]
    fn assemble(numbers: [Self; GROUP]) -> [Self; GROUP] {
        numbers
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl Entry for i16 {}

#[cfg(not(target_arch = "x86_64"))]
impl Entry for i32 {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::asm;
    use std::arch::x86_64::{__m128i, _mm_cvtsi32_si128, _mm_insert_epi16, _mm_setr_epi32};

    use bytemuck::cast;

    use super::{Entry, GROUP};

    #[inline(always)]
    fn whole(mut vector: __m128i) -> __m128i {
        // SAFETY: it does nothing.
        unsafe { asm!("/* {} */", inout(xmm_reg) vector, options(pure, nomem, nostack, preserves_flags)) };
        vector
    }

    impl Entry for i16 {
        #[inline(always)]
        fn in_registers(numbers: [i16; GROUP]) -> [i16; GROUP] {
            cast(whole(cast(numbers)))
        }

        #[inline(always)]
        fn assemble([a, b, c, d, e, f, g, h]: [i16; GROUP]) -> [i16; GROUP] {
            // SAFETY: every x86-64 CPU has SSE2.
            cast(whole(unsafe {
                let mut vector = _mm_cvtsi32_si128(a.cast_unsigned().into());
                vector = _mm_insert_epi16::<2>(_mm_insert_epi16::<1>(vector, b.into()), c.into());
                vector = _mm_insert_epi16::<4>(_mm_insert_epi16::<3>(vector, d.into()), e.into());
                vector = _mm_insert_epi16::<6>(_mm_insert_epi16::<5>(vector, f.into()), g.into());
                _mm_insert_epi16::<7>(vector, h.into())
            }))
        }
    }

    impl Entry for i32 {
        #[inline(always)]
        fn in_registers(numbers: [i32; GROUP]) -> [i32; GROUP] {
            let [low, high]: [__m128i; 2] = cast(numbers);
            cast([whole(low), whole(high)])
        }

        #[inline(always)]
        fn assemble([a, b, c, d, e, f, g, h]: [i32; GROUP]) -> [i32; GROUP] {
            // SAFETY: as for `i16`.
            cast(unsafe { [whole(_mm_setr_epi32(a, b, c, d)), whole(_mm_setr_epi32(e, f, g, h))] })
        }
    }
}
