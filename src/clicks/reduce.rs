//! Drops the candidates that some best solution does without.

use smallvec::SmallVec;

use super::bits::{self, Bits};
use super::budget::{Budget, Stop};
use super::problem::{Indices, Kind, Problem};

const STEPS_PER_CANDIDATE: usize = 200;

/// Returns the candidates that are left.
pub(super) fn drop_needless(
    problem: &mut Problem,
    budget: &mut Budget,
) -> Result<Vec<usize>, Stop> {
    let mut kept: Vec<usize> = (0..problem.candidates.len()).collect();
    // Dropping one candidate can make its neighbours needless in turn.
    loop {
        let before = kept.len();
        budget.spend(before * STEPS_PER_CANDIDATE)?;
        kept.retain(|&candidate| {
            let is_needless = never_pays(problem, candidate) || has_substitute(problem, candidate);
            if is_needless {
                problem.remove(candidate);
            }
            !is_needless
        });
        if kept.len() == before {
            return Ok(kept);
        }
    }
}

/// How many mines only this candidate touches.
fn own_mines(problem: &Problem, candidate: usize) -> usize {
    let mines = problem.touched(candidate, Kind::Mine);
    mines.filter(|&mine| problem.features[mine].candidates.len() == 1).count()
}

/// What a chord on a neighbour does in a candidate's place.
struct Neighbour {
    /// Which of the candidate's lone numbers it opens.
    opens: Bits,
    /// Which of the other neighbours it is joined to.
    joined: Bits,
}

/// Whether leaving this chord out of any solution costs no more than it saves.
fn never_pays(problem: &Problem, candidate: usize) -> bool {
    let lone_numbers: Indices = problem.touched(candidate, Kind::LoneNumber).collect();
    let hubs = problem.touched(candidate, Kind::Hub).count();
    // The chord, its own flags, and the click that starts its group.
    let saved = 2 + own_mines(problem, candidate);
    let Some(allowed) = saved.checked_sub(hubs).filter(|&left| left >= lone_numbers.len()) else {
        return false;
    };
    // A neighbour on one of the hubs stays in that hub's group.
    let others = problem.candidates[candidate].neighbours.iter().copied();
    let others: Indices = others.filter(|&near| !problem.share_a_hub(candidate, near)).collect();
    let neighbours: SmallVec<[Neighbour; 8]> = (others.iter())
        .map(|&near| Neighbour {
            opens: matching(&lone_numbers, |lone| problem.touches(near, lone)),
            joined: matching(&others, |other| problem.are_joined(near, other)),
        })
        .collect();
    let closed = (1 << lone_numbers.len()) - 1;
    most_clicks_without(&neighbours, (1 << others.len()) - 1, closed) <= allowed
}

fn matching(indices: &[usize], is_match: impl Fn(usize) -> bool) -> Bits {
    indices.iter().enumerate().map(|(bit, &index)| Bits::from(is_match(index)) << bit).sum()
}

/// The most separate groups and closed lone numbers that chords on the free neighbours can leave.
fn most_clicks_without(neighbours: &[Neighbour], mut free: Bits, closed: Bits) -> usize {
    let mut most = closed.count_ones() as usize;
    for position in bits::positions(free) {
        let Neighbour { opens, joined } = neighbours[position];
        free &= !(1 << position);
        most = most.max(1 + most_clicks_without(neighbours, free & !joined, closed & !opens));
    }
    most
}

/// Whether a chord on some neighbour is at least as good in any solution.
fn has_substitute(problem: &Problem, candidate: usize) -> bool {
    let neighbours = &problem.candidates[candidate].neighbours;
    let saved = own_mines(problem, candidate);
    neighbours.iter().any(|&substitute| {
        // Each of these may cost a click.
        let more_flags = (problem.touched(substitute, Kind::Mine))
            .filter(|&mine| !problem.touches(candidate, mine));
        let left_closed = (problem.candidates[candidate].features.iter().copied())
            .filter(|&feature| problem.features[feature].kind != Kind::Mine)
            .filter(|&feature| !problem.touches(substitute, feature));
        let cut_off = (neighbours.iter().copied())
            .filter(|&near| near != substitute && !problem.are_joined(substitute, near));
        left_closed.chain(more_flags).chain(cut_off).nth(saved).is_none()
    })
}
