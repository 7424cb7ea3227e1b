//! Chooses the direction of the sweep. Its work grows exponentially with the number of features
//! that lie between decided and undecided candidates.

use super::problem::Problem;
use crate::engine::{Cell, Grid};

/// Roughly the factor by which a feature multiplies the states while it is on the frontier.
const GROWTH: f64 = 1.3;

/// The candidates by columns or by rows, from whichever end promises the least work.
pub(super) fn easiest(problem: &Problem, candidates: &[usize], grid: Grid) -> Vec<usize> {
    let sorted = |key: fn(isize, isize) -> (isize, isize)| {
        let place = |cell: Cell| key(grid.column(cell) as isize, grid.row(cell) as isize);
        let mut order = candidates.to_vec();
        order.sort_by_cached_key(|&candidate| place(problem.candidates[candidate].cell));
        (expected_states(problem, &order), order)
    };
    let first = sorted(|column, row| (column, row));
    let others = [
        sorted(|column, row| (column, -row)),
        sorted(|column, row| (row, column)),
        sorted(|column, row| (row, -column)),
    ];
    others.into_iter().fold(first, |best, other| if other.0 < best.0 { other } else { best }).1
}

/// An estimate of the states at all steps together.
fn expected_states(problem: &Problem, order: &[usize]) -> f64 {
    let mut decided = vec![0; problem.features.len()];
    let (mut states, mut sum) = (1.0, 0.0);
    for &candidate in order {
        for &feature in &problem.candidates[candidate].features {
            decided[feature] += 1;
            if decided[feature] == 1 {
                states *= GROWTH;
            }
            if decided[feature] == problem.features[feature].candidates.len() {
                states /= GROWTH;
            }
        }
        sum += states;
    }
    sum
}
