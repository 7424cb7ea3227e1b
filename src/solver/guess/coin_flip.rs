//! Finds a guess that no later number can settle. It costs the same now as at the end, and what it
//! reveals may spare another guess.

use super::IsFlagged;
use crate::solver::knowledge::{Knowledge, Spot, SpotState};
use crate::solver::odds::Odds;

pub(super) fn unavoidable(
    knowledge: &Knowledge,
    odds: &Odds,
    is_flagged: IsFlagged,
) -> Option<Spot> {
    let flips = odds.frontier.iter().filter_map(|&(spot, _)| {
        lookalike_pair(knowledge, spot).or_else(|| closed_chain(knowledge, spot))
    });
    let mut cells = flips.flatten().peekable();
    let first = cells.peek().copied();
    cells.find(|&spot| !is_flagged(spot)).or(first)
}

/// The cell and a partner that no other cell can tell from it, with at most one mine between the
/// two. Either both are safe or they are a coin flip, so waiting gains nothing.
fn lookalike_pair(knowledge: &Knowledge, spot: Spot) -> Option<Vec<Spot>> {
    let lacks_one = |&clue: &Spot| knowledge.need(clue) == 1;
    let clue = knowledge.around_in(spot, SpotState::Open).find(lacks_one)?;
    let mut others = knowledge.undecided_around(clue).filter(|&other| other != spot);
    let partner = others.find(|&other| look_alike(knowledge, &[vec![spot], vec![other]]))?;
    Some(vec![spot, partner])
}

/// Follows the numbers that have one mine in two cells, which split the cells into two sides: the
/// mines are all of one side or all of the other.
fn closed_chain(knowledge: &Knowledge, first: Spot) -> Option<Vec<Spot>> {
    let mut sides = [vec![first], Vec::new()];
    let mut pending = vec![(first, 0)];
    while let Some((spot, side)) = pending.pop() {
        let links =
            knowledge.around_in(spot, SpotState::Open).filter(|&clue| knowledge.room(clue) == 2);
        for other in links.flat_map(|link| knowledge.undecided_around(link)) {
            if other < first {
                // The chain is followed once, from its first cell.
                return None;
            } else if other != spot && !sides[1 - side].contains(&other) {
                sides[1 - side].push(other);
                pending.push((other, 1 - side));
            }
        }
    }
    (sides[0].len() == sides[1].len() && look_alike(knowledge, &sides)).then(|| sides.concat())
}

/// Whether every outside cell that is or may be opened touches equally many cells of each side.
fn look_alike(knowledge: &Knowledge, sides: &[Vec<Spot>; 2]) -> bool {
    let touching =
        |near, side: &[Spot]| side.iter().filter(|&&spot| knowledge.touches(spot, near)).count();
    sides.iter().flatten().flat_map(|&spot| knowledge.around(spot)).all(|near| {
        matches!(knowledge.state(near), SpotState::Mine | SpotState::Border)
            || sides.iter().any(|side| side.contains(&near))
            || touching(near, &sides[0]) == touching(near, &sides[1])
    })
}
