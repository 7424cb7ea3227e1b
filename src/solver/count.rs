use std::ops::{AddAssign, Mul};

use rand::{Rng, RngExt};

/// A number of layouts.
///
/// Counts are only added and multiplied, and none lies between 0 and 1. Nothing can cancel out or
/// underflow, so although a large count is rounded, it is zero exactly when there is no layout.
pub(super) trait Count: Copy + AddAssign + Mul<Output = Self> + Into<Wide> {
    const ZERO: Self;

    /// `value` is 0, or from 1 to 2²⁵⁶.
    fn of(value: f64) -> Self;

    fn is_zero(self) -> bool;
}

/// This many cells have at most 2¹⁰⁰⁰ layouts, which fits an `f64` with room for small factors.
pub(super) const MOST_CELLS_FOR_F64: usize = 1000;

impl Count for f64 {
    const ZERO: Self = 0.0;

    fn of(value: f64) -> Self {
        value
    }

    fn is_zero(self) -> bool {
        self == 0.0
    }
}

/// A count that cannot overflow: `digits` × `BASE` to the power of `scale`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wide {
    /// From 1 up to `BASE`, or 0 with a scale of 0.
    digits: f64,
    scale: i32,
}

/// 2²⁵⁶
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

impl Wide {
    fn normalised(mut self) -> Self {
        while self.digits >= BASE {
            self = Self { digits: self.digits / BASE, scale: self.scale + 1 };
        }
        self
    }

    /// This count divided by one that is not zero.
    pub fn share_of(self, whole: Self) -> f64 {
        match self.scale - whole.scale {
            0 => self.digits / whole.digits,
            gap => self.digits / whole.digits * BASE.powi(gap),
        }
    }

    pub fn is_at_most(self, limit: usize) -> bool {
        self.scale == 0 && self.digits.round() <= limit as f64
    }
}

impl From<f64> for Wide {
    fn from(digits: f64) -> Self {
        Self { digits, scale: 0 }.normalised()
    }
}

impl Count for Wide {
    const ZERO: Self = Self { digits: 0.0, scale: 0 };

    fn of(value: f64) -> Self {
        value.into()
    }

    fn is_zero(self) -> bool {
        self.digits == 0.0
    }
}

impl AddAssign for Wide {
    fn add_assign(&mut self, other: Self) {
        let (large, small) = if self.scale < other.scale { (other, *self) } else { (*self, other) };
        let addend = match large.scale - small.scale {
            0 => small.digits,
            1 => small.digits / BASE,
            _ => 0.0,
        };
        *self = Self { digits: large.digits + addend, ..large }.normalised();
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = Self { digits: self.digits * other.digits, scale: self.scale + other.scale };
        if product.is_zero() { Self::ZERO } else { product.normalised() }
    }
}

/// The ways to put up to `most` mines in `cells` cells, as a function of the number of mines.
pub(super) fn binomials<C: Count>(cells: usize, most: usize) -> impl Fn(usize) -> C {
    // Only the rising half of the row is computed, so that no factor is below 1.
    let length = most.min(cells / 2);
    let mut ways = C::of(1.0);
    let mut row = vec![ways; length + 1];
    for (entry, mines) in row[1..].iter_mut().zip(0..) {
        ways = ways * C::of(f64::from(cells as i32 - mines) / f64::from(mines + 1));
        *entry = ways;
    }
    move |mines| cells.checked_sub(mines).map_or(C::ZERO, |free| row[mines.min(free)])
}

pub(super) fn dot<C: Count>(left: &[C], right: &[C]) -> C {
    let mut sum = C::ZERO;
    for (&left, &right) in left.iter().zip(right) {
        sum += left * right;
    }
    sum
}

/// An index, with a chance in proportion to its count. `None` if all are zero.
pub(super) fn pick(counts: impl Iterator<Item = Wide>, rng: &mut impl Rng) -> Option<usize> {
    let (mut picked, mut sum) = (None, Wide::ZERO);
    for (index, count) in counts.enumerate().filter(|(_, count)| !count.is_zero()) {
        sum += count;
        if rng.random::<f64>() < count.share_of(sum) {
            picked = Some(index);
        }
    }
    picked
}

/// Adds `factor * terms[i]` to each `sums[i]`.
pub(super) fn add_scaled<C: Count>(sums: &mut [C], terms: &[C], factor: C) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_binomials_obey_pascals_rule_far_beyond_f64() {
        let (upper, lower) = (binomials::<Wide>(9_999, 9_999), binomials::<Wide>(10_000, 10_000));
        for mines in 1..=10_000 {
            let mut sum = upper(mines - 1);
            sum += upper(mines);
            assert!((sum.share_of(lower(mines)) - 1.0).abs() < 1e-11, "{mines} mines");
        }
        assert!(lower(5_000).scale > 4);
        assert!((lower(5_000) * Wide::ZERO).is_zero());
    }
}
