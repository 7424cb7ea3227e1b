//! The word that holds a row of a bitboard. A `u128` holds a row of any board, but a `u64` is much
//! faster, and gives the same results where it is wide enough.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

pub(super) trait RowBits:
    Copy
    + Eq
    + From<u16>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const BITS: usize;
    const NONE: Self;

    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    fn count(self) -> u32;

    fn low_bits(self) -> u16;

    /// Clears the lowest bit that is set, and returns its index.
    fn pop_lowest(&mut self) -> Option<usize>;
}

macro_rules! impl_row_bits {
    ($word:ty) => {
        impl RowBits for $word {
            const BITS: usize = <$word>::BITS as usize;
            const NONE: Self = 0;

            fn count(self) -> u32 {
                self.count_ones()
            }

            fn low_bits(self) -> u16 {
                self as u16
            }

            fn pop_lowest(&mut self) -> Option<usize> {
                (*self != 0).then(|| {
                    let lowest = self.trailing_zeros() as usize;
                    *self &= *self - 1;
                    lowest
                })
            }
        }
    };
}

impl_row_bits!(u64);
impl_row_bits!(u128);
