//! Proofs from several numbers, with the total of mines if they need it.

use std::collections::BTreeSet;

use super::{Proof, Reason};
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, State};
use crate::solver::odds::{Odds, Total};
use crate::solver::{Chance, SolveError};

/// How many safe cells are tried for the one with the smallest proof.
const MOST_TARGETS: usize = 32;

/// Numbers that prove a cell safe, and all that they say.
struct Witnesses {
    target: Spot,
    clues: Vec<Spot>,
    odds: Odds,
}

struct Search<'a, 'b> {
    knowledge: &'a Knowledge,
    total: Total,
    budget: &'a mut Budget<'b>,
}

/// `odds` are those from all the evidence, and have a safe cell. If the budget runs out, the proof
/// is still sound but may cite more numbers than it needs.
pub(super) fn smallest_proof(
    knowledge: &Knowledge,
    odds: &Odds,
    budget: &mut Budget,
) -> Result<Proof, SolveError> {
    let all = knowledge.clues();
    let by_numbers = if_affordable(Odds::from_clues(knowledge, all, Total::Ignored, budget))?;
    let (total, odds) = match &by_numbers {
        Some(odds) if odds.chances().any(|chance| chance == Chance::Safe) => (Total::Ignored, odds),
        _ => (Total::Used, odds),
    };

    // One cell stands for all those that no number touches.
    let interior =
        safe_cells(knowledge, odds).into_iter().find(|&spot| knowledge.is_interior(spot));
    let frontier =
        odds.frontier.iter().filter(|(_, chance)| *chance == Chance::Safe).map(|&(spot, _)| spot);
    let mut search = Search { knowledge, total, budget };
    let targets: Vec<Spot> = interior.into_iter().chain(frontier).take(MOST_TARGETS).collect();
    let mut best = Witnesses { target: targets[0], clues: all.to_vec(), odds: odds.clone() };
    for target in targets {
        if let Some(group) = search.minimal_group(target)? {
            best = std::cmp::min_by_key(best, group, |group| group.clues.len());
        }
    }
    search.proof(best)
}

impl Search<'_, '_> {
    /// Widens a circle of numbers around the target until they prove it, then drops the needless.
    fn minimal_group(&mut self, target: Spot) -> Result<Option<Witnesses>, SolveError> {
        let mut clues = Vec::new();
        let mut group = loop {
            if !self.widen(target, &mut clues) {
                return self.prove(target, clues);
            }
            if let Some(group) = self.prove(target, clues.clone())? {
                break group;
            }
        };
        for index in (0..group.clues.len()).rev() {
            let mut fewer = group.clues.clone();
            fewer.remove(index);
            group = self.prove(target, fewer)?.unwrap_or(group);
        }
        Ok(Some(group))
    }

    /// Adds the next nearest numbers, and returns whether there were any.
    fn widen(&self, target: Spot, clues: &mut Vec<Spot>) -> bool {
        let knowledge = self.knowledge;
        let cells = clues.iter().flat_map(|&clue| knowledge.undecided_around(clue)).chain([target]);
        let mut ring: BTreeSet<Spot> = match self.total {
            Total::Ignored => {
                cells.flat_map(|spot| knowledge.around_in(spot, State::Open)).collect()
            }
            Total::Used => knowledge.clues().iter().copied().collect(),
        };
        for clue in clues.iter() {
            ring.remove(clue);
        }
        clues.extend(&ring);
        !ring.is_empty()
    }

    fn prove(&mut self, target: Spot, clues: Vec<Spot>) -> Result<Option<Witnesses>, SolveError> {
        let odds = Odds::from_clues(self.knowledge, &clues, self.total, self.budget);
        let odds = if_affordable(odds)?.filter(|odds| odds.chance(target) == Some(Chance::Safe));
        Ok(odds.map(|odds| Witnesses { target, clues, odds }))
    }

    fn proof(&self, Witnesses { target, clues, odds }: Witnesses) -> Result<Proof, SolveError> {
        let knowledge = self.knowledge;
        let mut cells = safe_cells(knowledge, &odds);
        let left = knowledge.mines_left()?;
        let touched: BTreeSet<Spot> =
            clues.iter().flat_map(|&clue| knowledge.around(clue)).collect();
        let mut mines: Vec<Spot> = knowledge.spots_in(State::Mine).collect();
        let reason = if self.total == Total::Ignored {
            mines.retain(|mine| touched.contains(mine));
            Reason::Group
        } else if touched.contains(&target) {
            Reason::MineCount { left }
        } else {
            cells.retain(|cell| !touched.contains(cell));
            Reason::MinesUsedUp { left }
        };
        Ok(Proof { cells, clues, mines, reason })
    }
}

fn safe_cells(knowledge: &Knowledge, odds: &Odds) -> Vec<Spot> {
    odds.cells(knowledge)
        .into_iter()
        .filter(|(_, chance)| *chance == Chance::Safe)
        .map(|(spot, _)| spot)
        .collect()
}
