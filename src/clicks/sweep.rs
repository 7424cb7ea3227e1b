//! Decides the candidates in order, keeping every state that could still lead to the best solution.

use std::mem;

use super::budget::{Budget, Stop};
use super::frontier::Frontier;
use super::problem::Problem;
use super::prune::Pruner;
use super::states::{Origin, States};

/// The most that the states after one candidate may take. The buffers take several times as much.
const MAX_STATE_BYTES: usize = 6_000_000;
/// The most states after all candidates together, whose origins are kept to the end.
const MAX_ORIGINS: usize = 8_000_000;

const STEPS_PER_CANDIDATE: usize = 300;

/// The candidates that a best solution chords.
pub(super) fn best_chords(
    problem: &Problem,
    order: &[usize],
    budget: &mut Budget,
) -> Result<Vec<usize>, Stop> {
    let mut frontier = Frontier::new(problem);
    let mut pruner = Pruner::default();
    let (mut states, mut parents) = (States::first(), States::default());
    let mut history: Vec<Vec<Origin>> = Vec::with_capacity(order.len());
    let mut origins = 0;
    for &candidate in order {
        let bytes = states.bytes();
        if bytes > MAX_STATE_BYTES || origins > MAX_ORIGINS {
            return Err(Stop::OverBudget);
        }
        // Following and sorting the states takes about a step for each of their bytes.
        budget.spend(STEPS_PER_CANDIDATE + bytes)?;
        let step = frontier.advance(candidate)?;
        mem::swap(&mut states, &mut parents);
        states.follow(&parents, &step);
        pruner.prune(&mut states, &frontier, &step, budget)?;
        origins += states.all.len();
        history.push(states.all.iter().map(|state| state.origin).collect());
    }

    // Nothing is undecided now, so the cheapest state has pruned all the others.
    debug_assert_eq!(states.all.len(), 1);
    let (mut chords, mut state) = (Vec::new(), 0);
    for (&candidate, origins) in order.iter().zip(&history).rev() {
        if origins[state].is_chord() {
            chords.push(candidate);
        }
        state = origins[state].parent();
    }
    Ok(chords)
}
