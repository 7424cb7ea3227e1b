//! Corrects a guess's rating with a small neural network. `benches/core/fitting.rs` makes its
//! weights. It only adds and multiplies, so it gives the same on every machine.

use std::sync::LazyLock;

use super::features::{GUESS_FEATURES, GuessFeatures, OUTCOME_FEATURES};

const UNITS: usize = 64;

type Units = [f32; UNITS];

#[derive(Clone, Debug)]
pub struct GuessNetwork {
    /// A weight for each hidden unit in every row. The rows are one for each feature of the guess,
    /// one for each of the outcome, the biases, and what the units add to the rating.
    pub rows: Vec<Units>,
}

impl GuessNetwork {
    pub const UNITS: usize = UNITS;
    pub const BIASES: usize = GUESS_FEATURES + OUTCOME_FEATURES;
    pub const OUTPUT: usize = Self::BIASES + 1;

    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<GuessNetwork> = LazyLock::new(|| {
            let weights = include_bytes!("weights.bin").as_chunks().0;
            let rows = weights.as_chunks::<UNITS>().0.iter();
            GuessNetwork { rows: rows.map(|row| row.map(f32::from_le_bytes)).collect() }
        });
        &FITTED
    }

    /// The guess's rating, corrected for each outcome by that outcome's chance.
    pub fn rate(&self, guess: &GuessFeatures) -> f64 {
        let corrections = self.activations(guess).zip(&guess.outcomes).map(|(units, outcome)| {
            let terms = units.iter().zip(&self.rows[Self::OUTPUT]);
            outcome.chance * terms.map(|(unit, weight)| unit * weight).sum::<f32>()
        });
        guess.rating + f64::from(corrections.sum::<f32>())
    }

    /// The hidden units for each outcome.
    pub fn activations(&self, guess: &GuessFeatures) -> impl Iterator<Item = Units> {
        let (of_guess, of_outcome) = self.rows.split_at(GUESS_FEATURES);
        let shared = add_weighted(self.rows[Self::BIASES], &guess.shared, of_guess);
        guess.outcomes.iter().map(move |outcome| {
            add_weighted(shared, &outcome.own, of_outcome).map(|sum| sum.max(0.0))
        })
    }
}

fn add_weighted(mut sums: Units, features: &[f32], rows: &[Units]) -> Units {
    for (feature, row) in features.iter().zip(rows) {
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum += feature * weight;
        }
    }
    sums
}
