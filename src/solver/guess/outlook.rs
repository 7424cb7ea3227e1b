//! Judges the position after a guess by the risks that it leaves.
//!
//! The weights come from a regression on games that were played out after rival guesses, which
//! `docs/solver.md` describes.

use crate::solver::Chance;
use crate::solver::knowledge::{Knowledge, Spot, State};
use crate::solver::odds::Odds;

/// With no safe cell to learn from: the weights of the lowest risk, of the gap to the next lowest,
/// and of what the most promising cell falls short of a sure step forward.
const LOWEST_RISK: f64 = 0.68;
const LACK_OF_CHOICE: f64 = 0.39;
const POOR_PROMISE: f64 = 0.42;
/// What a guess that survives loses by settling nothing.
const FRUITLESS: f64 = 0.15;

/// With safe cells: the weight of the chance that none settles anything, that of the lowest risk
/// if there is but one, and the cost of there being but two.
const STALLING: f64 = 0.052;
const ONE_SAFE_CELL: f64 = 0.37;
const TWO_SAFE_CELLS: f64 = 0.017;
/// More safe cells than these make no difference.
const PLENTY: usize = 12;

/// Up to 1, which is that of a position that is open wide. Every certain cell must be decided.
pub(super) fn worth(knowledge: &Knowledge, odds: &Odds) -> f64 {
    if knowledge.undecided() == 0 {
        return 1.0;
    }
    let risks = odds.risks(knowledge);
    let promises = knowledge.safe().iter().filter_map(|&spot| promise(knowledge, &risks, spot));
    let (telling, stall) = promises
        .take(PLENTY)
        .fold((0, 1.0), |(count, stall), chance| (count + 1, stall * (1.0 - chance)));
    let (lowest, second) = two_lowest_risks(odds);
    1.0 - match telling {
        0 => {
            let shortfall = 1.0 - best_step(knowledge, odds, &risks, lowest);
            LOWEST_RISK * lowest + LACK_OF_CHOICE * (second - lowest) + POOR_PROMISE * shortfall
        }
        1 => STALLING * stall + ONE_SAFE_CELL * lowest,
        2 => STALLING * stall + TWO_SAFE_CELLS,
        _ => STALLING * stall,
    }
}

fn two_lowest_risks(odds: &Odds) -> (f64, f64) {
    let (mut lowest, mut second) = (1.0f64, 1.0f64);
    // The interior counts twice, as it is seldom a single cell.
    for chance in odds.chances().chain(odds.interior) {
        if let Chance::Risk(risk) = chance {
            (lowest, second) = (lowest.min(risk), second.min(lowest.max(risk)));
        }
    }
    (lowest, second)
}

/// The most that the next guess offers in safety and promise together.
fn best_step(knowledge: &Knowledge, odds: &Odds, risks: &[f64], lowest: f64) -> f64 {
    let step = |risk: f64, promise: f64| (1.0 - risk) * (1.0 - FRUITLESS * (1.0 - promise));
    let mut best = step(lowest, 0.0);
    if let Some(Chance::Risk(risk)) = odds.interior {
        // Somewhere there is a cell with about four closed neighbours.
        best = best.max(step(risk, (1.0 - risk).powi(4)));
    }
    for &(spot, _) in &odds.frontier {
        if knowledge.state(spot) == State::Undecided && 1.0 - risks[spot] > best {
            best = best.max(step(risks[spot], promise(knowledge, risks, spot).unwrap_or(0.0)));
        }
    }
    best
}

/// Roughly, the chance that a cell's number settles its neighbours: those whose mines no number has
/// counted yet are all safe, or all mines. `None` if there are none, so that it tells nothing.
fn promise(knowledge: &Knowledge, risks: &[f64], spot: Spot) -> Option<f64> {
    let around = knowledge.around(spot);
    let bit = |cell| around.iter().position(|&near| near == cell).map(|place| 1u8 << place);
    let mut uncounted: u8 = knowledge.undecided_around(spot).filter_map(bit).sum();
    for near in knowledge.undecided_around(spot) {
        for clue in knowledge.around_in(near, State::Open) {
            let others = knowledge.undecided_around(clue).filter(|&cell| cell != spot);
            let counted: Option<u8> = others.map(bit).sum();
            if let Some(counted) = counted.filter(|counted| counted & !uncounted == 0) {
                uncounted ^= counted;
            }
        }
    }
    let cells = (0..8).filter(|place| uncounted >> place & 1 == 1).map(|place| around[place]);
    let (safe, mined) = cells
        .fold((1.0, 1.0), |(safe, mined), near| (safe * (1.0 - risks[near]), mined * risks[near]));
    (uncounted != 0).then_some(safe + mined)
}
