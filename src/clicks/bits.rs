//! Sets of up to 64 things, as the bits of a number.

use std::iter;

pub(super) type Bits = u64;

pub(super) const CAPACITY: usize = Bits::BITS as usize;

/// The positions of the set bits, lowest first.
pub(super) fn positions(mut bits: Bits) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}

pub(super) fn is_subset(part: Bits, whole: Bits) -> bool {
    part & !whole == 0
}
