//! Fits the network by gradient descent (AdamW), so that the differences between rivals' ratings
//! match the differences between their results.
//!
//! A result also depends on which number the guess happened to show. The network's correction for
//! that number, and a second output that is used only here, are taken off, which cuts the noise.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saper::solver::{GuessFeatures, GuessNetwork};

use super::{Rival, Trial};

const EPOCHS: usize = 24;
const BATCH: usize = 128;
const RATE: f32 = 0.004;
const DECAY: f32 = 0.05;
/// Corrections are this much smaller than what the weights that are being fitted add up to.
const OUTPUT_SCALE: f32 = 0.03;

const INPUTS: usize = GuessNetwork::BIASES;
const OUTPUT: usize = GuessNetwork::OUTPUT;
const SECOND_OUTPUT: usize = OUTPUT + 1;

type Units = [f32; GuessNetwork::UNITS];

pub fn train(mut trials: Vec<Trial>) -> GuessNetwork {
    let scales = standardise(&mut trials);
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let mut row = |reach: f32| std::array::from_fn(|_| rng.random_range(-reach..=reach));
    let reaches = [0.12; INPUTS].into_iter().chain([0.0, 0.03, 0.03]);
    let mut network = GuessNetwork { rows: reaches.map(&mut row).collect() };
    let mut moments = vec![(0.0, 0.0); network.rows.as_flattened().len()];
    let (mut step, steps) = (0_i32, EPOCHS * trials.len().div_ceil(BATCH));
    for _ in 0..EPOCHS {
        trials.shuffle(rng);
        for batch in trials.chunks(BATCH) {
            let mut gradient = vec![[0.0; _]; network.rows.len()];
            for trial in batch {
                learn(&network, trial, &mut gradient);
            }
            step += 1;
            let warmth = (step as f32 / 50.0).min(1.0);
            let rate = RATE * warmth * (1.0 - step as f32 / steps as f32).max(0.02);
            let filled = 1.0 - 0.999_f32.powi(step);
            let weights = network.rows.as_flattened_mut().iter_mut().zip(&mut moments);
            for ((weight, (mean, square)), slope) in weights.zip(gradient.as_flattened()) {
                *mean += 0.1 * (slope - *mean);
                *square += 0.001 * (slope * slope - *square);
                *weight -= rate * (*mean / (f32::sqrt(*square / filled) + 1e-6) + DECAY * *weight);
            }
        }
    }
    for_raw_features(network, &scales)
}

/// Adds the slope of one trial's squared error to the gradient.
fn learn(network: &GuessNetwork, trial: &Trial, gradient: &mut [Units]) {
    let units = |rival: &Rival| network.activations(&rival.features).collect();
    let units: Vec<Vec<Units>> = trial.rivals.iter().map(units).collect();
    let error = |(rival, units): (&Rival, &Vec<Units>)| {
        let corrections = units.iter().zip(shares(rival)).map(|(units, [first, second])| {
            first * dot(units, &network.rows[OUTPUT])
                + second * dot(units, &network.rows[SECOND_OUTPUT])
        });
        let rating = rival.features.rating as f32 + OUTPUT_SCALE * corrections.sum::<f32>();
        trial.usual_chance * rating - rival.result
    };
    let errors: Vec<f32> = trial.rivals.iter().zip(&units).map(error).collect();
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;

    for ((rival, units), error) in trial.rivals.iter().zip(&units).zip(errors) {
        let GuessFeatures { shared, outcomes, .. } = &rival.features;
        for ((outcome, units), shares) in outcomes.iter().zip(units).zip(shares(rival)) {
            let mut slopes = [0.0; _];
            for (output, share) in [OUTPUT, SECOND_OUTPUT].into_iter().zip(shares) {
                let slope = (error - mean) * trial.usual_chance * share;
                add_scaled(&mut gradient[output], units, slope);
                add_scaled(&mut slopes, &network.rows[output], slope);
            }
            let slopes = std::array::from_fn(|at| if units[at] > 0.0 { slopes[at] } else { 0.0 });
            let inputs = shared.iter().chain(&outcome.own).chain(&[1.0]);
            for (row, &input) in gradient.iter_mut().zip(inputs) {
                add_scaled(row, &slopes, input);
            }
        }
    }
}

/// How much the two outputs for each outcome count in a rival's expected result. Over all layouts,
/// the first averages to the outcome's chance and the second to nothing.
fn shares(rival: &Rival) -> impl Iterator<Item = [f32; 2]> {
    let outcomes = &rival.features.outcomes;
    let safety: f32 = outcomes.iter().map(|outcome| outcome.chance).sum();
    outcomes.iter().map(move |outcome| {
        let surprise = |shown| f32::from(shown == outcome.number) - outcome.chance / safety;
        let surprise = rival.shown.map_or(0.0, surprise);
        [outcome.chance + surprise, surprise]
    })
}

/// Centres and scales every feature, and returns each one's former mean and its factor.
fn standardise(trials: &mut [Trial]) -> [(f32, f32); INPUTS] {
    let mut sums = [[0.0; 3]; INPUTS];
    for (index, &mut feature) in features(trials) {
        let ([count, sum, squares], feature) = (&mut sums[index], f64::from(feature));
        (*count, *sum, *squares) = (*count + 1.0, *sum + feature, *squares + feature * feature);
    }
    let scales = sums.map(|[count, sum, squares]| {
        let spread = (squares / count - (sum / count).powi(2)).sqrt();
        ((sum / count) as f32, 1.0 / spread.max(0.15) as f32)
    });
    for (index, feature) in features(trials) {
        *feature = (*feature - scales[index].0) * scales[index].1;
    }
    scales
}

/// Every feature of the trials, with its row in the network.
fn features(trials: &mut [Trial]) -> impl Iterator<Item = (usize, &mut f32)> {
    trials.iter_mut().flat_map(|trial| &mut trial.rivals).flat_map(|rival| {
        let GuessFeatures { shared, outcomes, .. } = &mut rival.features;
        let first = shared.len();
        let own = outcomes.iter_mut().flat_map(move |outcome| (first..).zip(&mut outcome.own));
        shared.iter_mut().enumerate().chain(own)
    })
}

/// Moves the scales into the weights, and drops the second output.
fn for_raw_features(mut network: GuessNetwork, scales: &[(f32, f32); INPUTS]) -> GuessNetwork {
    let rows = &mut network.rows;
    for (index, &(mean, factor)) in scales.iter().enumerate() {
        let row = rows[index].map(|weight| weight * factor);
        rows[index] = row;
        add_scaled(&mut rows[GuessNetwork::BIASES], &row, -mean);
    }
    rows[OUTPUT] = rows[OUTPUT].map(|weight| weight * OUTPUT_SCALE);
    rows.truncate(SECOND_OUTPUT);
    network
}

fn dot(left: &Units, right: &Units) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn add_scaled(sums: &mut Units, terms: &Units, factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}
