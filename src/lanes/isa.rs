//! Choosing the instruction set at run time.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x32, u8x32, u16x32};

/// An instruction set that this CPU has. Its types are private, and only [`InstructionSet::run`] hands one out.
pub trait Isa: Simd {
    /// Whether one instruction can look up sixteen bytes.
    const SHUFFLES: bool;
    /// Every CPU of the architecture has it.
    const IS_BASELINE: bool = true;

    fn proof() -> Self;

    #[inline(always)]
    fn splat_saturating(value: i32) -> i16x32<Self> {
        i16x32::splat(Self::proof(), value.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    /// The same vector, with its origin hidden from the optimizer.
    #[inline(always)]
    fn opaque(vector: i16x32<Self>) -> i16x32<Self> {
        vector
    }

    /// The same vector, which the optimizer must have ready by this point.
    #[inline(always)]
    fn pin(vector: u8x32<Self>) -> u8x32<Self> {
        vector
    }

    /// The upper 16 bits of each product.
    #[inline(always)]
    fn multiply_high(a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
        u16x32::from_fn(Self::proof(), |lane| ((u32::from(a[lane]) * u32::from(b[lane])) >> 16) as u16)
    }

    /// Saturates to bytes, in whatever order `join` undoes.
    #[inline(always)]
    fn pack(vector: i16x32<Self>) -> i8x32<Self> {
        let (low, high) = Self::proof().split_i16x32(vector);
        Self::proof().saturating_narrow_i16x16(low, high)
    }

    /// Each lane from its low byte and its high byte.
    #[inline(always)]
    fn join(low: u8x32<Self>, high: u8x32<Self>) -> i16x32<Self> {
        let ((a, b), (c, d)) = (Self::proof().widen_u8x32(low), Self::proof().widen_u8x32(high));
        Self::proof().combine_u16x16(a | (c << 8), b | (d << 8)).bitcast()
    }

    /// The byte of the table at each index's lowest four bits, or 0 where its top bit is set.
    #[inline(always)]
    fn shuffle(table: &[u8; 16], indices: u8x32<Self>) -> u8x32<Self> {
        let table = u8x32::block_splat((*table).simd_into(Self::proof()));
        indices.simd_lt(128).select(table.swizzle_dyn_within_blocks(indices & 15), u8x32::splat(Self::proof(), 0))
    }
}

/// Work that is written once and compiled for every instruction set.
pub trait Job {
    type Output;
    fn run<S: Isa>(self) -> Self::Output;
}

/// The instruction sets that are compiled in. A value exists only for one that this CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstructionSet {
    newest: bool,
}

impl InstructionSet {
    /// What every CPU of this architecture has.
    pub const BASELINE: InstructionSet = InstructionSet { newest: false };

    pub fn best() -> InstructionSet {
        InstructionSet { newest: arch::has_newest() }
    }

    /// The best, unless `PROVENDER_SIMD` asks for another.
    pub fn chosen() -> Result<InstructionSet, String> {
        static CHOSEN: LazyLock<Result<InstructionSet, String>> = LazyLock::new(|| {
            let wish = std::env::var_os("PROVENDER_SIMD").unwrap_or_default();
            match wish.to_string_lossy().trim().to_lowercase().as_str() {
                "" | "best" => Ok(InstructionSet::best()),
                "baseline" => Ok(InstructionSet::BASELINE),
                other => Err(format!("PROVENDER_SIMD is {other:?}, but it can only be \"baseline\" or \"best\"")),
            }
        });
        CHOSEN.clone()
    }

    pub fn name(self) -> &'static str {
        arch::NAMES[usize::from(self.newest)]
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        if self.newest { job.run::<arch::Newest>() } else { job.run::<arch::Baseline>() }
    }
}

#[cfg(target_arch = "x86_64")]
mod arch {
    use std::arch::asm;
    use std::arch::x86_64::{
        __m128i, __m256i, _mm_mulhi_epu16, _mm256_packs_epi16, _mm256_packs_epi32, _mm256_set1_epi32,
        _mm256_shuffle_epi8, _mm256_unpackhi_epi8, _mm256_unpacklo_epi8,
    };

    use bytemuck::cast;
    use fearless_simd::prelude::*;
    pub use fearless_simd::x86::{Avx2 as Newest, Sse2 as Baseline};
    use fearless_simd::{Level, i8x32, i16x32, u8x32, u16x32};

    use super::Isa;

    pub const NAMES: [&str; 2] = ["sse2", "avx2"];

    pub fn has_newest() -> bool {
        Level::new().as_avx2().is_some()
    }

    impl Isa for Baseline {
        const SHUFFLES: bool = false;

        #[inline(always)]
        fn proof() -> Self {
            // SAFETY: every x86-64 CPU has SSE2.
            unsafe { Self::assume_supported() }
        }

        #[inline(always)]
        fn multiply_high(a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
            let (mut a, b): ([__m128i; 4], [__m128i; 4]) = (cast(a.to_array()), cast(b.to_array()));
            for part in 0..4 {
                // SAFETY: every x86-64 CPU has SSE2.
                a[part] = unsafe { _mm_mulhi_epu16(a[part], b[part]) };
            }
            u16x32::load_array(Self::proof(), cast(a))
        }
    }

    /// Written as the intrinsic, it is taken apart in loops and comes back at three times the cost.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn multiply_high(a: __m256i, b: __m256i) -> __m256i {
        let high;
        // SAFETY: it touches only these registers.
        unsafe {
            asm!("vpmulhuw {}, {}, {}", lateout(ymm_reg) high, in(ymm_reg) a, in(ymm_reg) b, options(pure, nomem, nostack, preserves_flags))
        };
        high
    }

    /// LLVM squeezes a comparison's result to bytes wherever it outlives a branch, and then widens it again.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn opaque(mut vector: __m256i) -> __m256i {
        // SAFETY: it does nothing.
        unsafe { asm!("/* {} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags)) };
        vector
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn pin(mut vector: __m256i) -> __m256i {
        // SAFETY: it does nothing. Since it is not `pure`, it stays where it is.
        unsafe { asm!("/* {} */", inout(ymm_reg) vector, options(nomem, nostack, preserves_flags)) };
        vector
    }

    impl Isa for Newest {
        const IS_BASELINE: bool = false;
        const SHUFFLES: bool = true;

        #[inline(always)]
        fn proof() -> Self {
            // SAFETY: only `InstructionSet::run` names this type, and only after `has_newest`.
            unsafe { Self::assume_supported() }
        }

        #[inline(always)]
        fn multiply_high(a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
            let (a, b): ([__m256i; 2], [__m256i; 2]) = (cast(a.to_array()), cast(b.to_array()));
            // SAFETY: as for `proof`.
            let high = unsafe { [multiply_high(a[0], b[0]), multiply_high(a[1], b[1])] };
            u16x32::load_array(Self::proof(), cast(high))
        }

        #[inline(always)]
        fn splat_saturating(value: i32) -> i16x32<Self> {
            // SAFETY: as for `proof`.
            let half = unsafe { _mm256_packs_epi32(_mm256_set1_epi32(value), _mm256_set1_epi32(value)) };
            i16x32::load_array(Self::proof(), cast([half; 2]))
        }

        #[inline(always)]
        fn opaque(vector: i16x32<Self>) -> i16x32<Self> {
            let [low, high]: [__m256i; 2] = cast(vector.to_array());
            // SAFETY: as for `proof`.
            i16x32::load_array(Self::proof(), cast(unsafe { [opaque(low), opaque(high)] }))
        }

        #[inline(always)]
        fn pin(vector: u8x32<Self>) -> u8x32<Self> {
            // SAFETY: as for `proof`.
            unsafe { pin(vector.into()) }.simd_into(Self::proof())
        }

        /// Keeping the lanes in order would cost a shuffle each way.
        #[inline(always)]
        fn pack(vector: i16x32<Self>) -> i8x32<Self> {
            let [low, high]: [__m256i; 2] = cast(vector.to_array());
            // SAFETY: as for `proof`.
            unsafe { _mm256_packs_epi16(low, high) }.simd_into(Self::proof())
        }

        #[inline(always)]
        fn join(low: u8x32<Self>, high: u8x32<Self>) -> i16x32<Self> {
            let (low, high): (__m256i, __m256i) = (low.into(), high.into());
            // SAFETY: as for `proof`.
            let halves = unsafe { [_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)] };
            i16x32::load_array(Self::proof(), cast(halves))
        }

        #[inline(always)]
        fn shuffle(table: &[u8; 16], indices: u8x32<Self>) -> u8x32<Self> {
            let table = u8x32::block_splat((*table).simd_into(Self::proof()));
            // SAFETY: as for `proof`.
            unsafe { _mm256_shuffle_epi8(table.into(), indices.into()) }.simd_into(Self::proof())
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod arch {
    pub use fearless_simd::aarch64::{Neon as Baseline, Neon as Newest};

    pub const NAMES: [&str; 2] = ["neon", "neon"];

    pub fn has_newest() -> bool {
        false
    }

    impl super::Isa for Baseline {
        const SHUFFLES: bool = true;

        #[inline(always)]
        fn proof() -> Self {
            // SAFETY: every 64-bit Arm CPU has NEON.
            unsafe { Self::assume_supported() }
        }
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod arch {
    pub use fearless_simd::{Fallback as Baseline, Fallback as Newest};

    pub const NAMES: [&str; 2] = ["portable", "portable"];

    pub fn has_newest() -> bool {
        false
    }

    impl super::Isa for Baseline {
        const SHUFFLES: bool = false;

        #[inline(always)]
        fn proof() -> Self {
            Self::new()
        }
    }
}
