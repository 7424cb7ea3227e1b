//! Judges the position after a guess by the risks that it leaves.

use super::weights::GuessWeights;
use crate::solver::Chance;
use crate::solver::knowledge::{Knowledge, Spot, SpotState};
use crate::solver::odds::Odds;

/// More safe cells than these make no difference.
const ENOUGH_SAFE_CELLS: usize = 12;

/// 1 for a position with plenty of safe cells, and less for worse ones. Every certain cell must be decided.
pub(super) fn value(knowledge: &Knowledge, odds: &Odds, weights: &GuessWeights) -> f64 {
    if knowledge.undecided() == 0 {
        return 1.0;
    }
    let risks = odds.risks(knowledge);
    let chances =
        knowledge.safe().iter().filter_map(|&spot| chance_to_settle(knowledge, &risks, spot));
    let (informative, stall) = chances
        .take(ENOUGH_SAFE_CELLS)
        .fold((0, 1.0), |(count, stall), chance| (count + 1, stall * (1.0 - chance)));
    let (lowest, second) = two_lowest_risks(odds);
    1.0 - match informative {
        0 => {
            let shortfall = 1.0 - best_step(knowledge, odds, &risks, lowest, weights.fruitless);
            weights.lowest_risk * lowest
                + weights.lack_of_choice * (second - lowest)
                + weights.poor_next_guess * shortfall
        }
        1 => weights.stalling * stall + weights.one_safe_cell * lowest,
        2 => weights.stalling * stall + weights.two_safe_cells,
        _ => weights.stalling * stall,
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

/// The best next guess's chance of surviving, less a share if it may settle nothing.
fn best_step(
    knowledge: &Knowledge,
    odds: &Odds,
    risks: &[f64],
    lowest: f64,
    fruitless: f64,
) -> f64 {
    let step = |risk: f64, chance_to_settle: f64| {
        (1.0 - risk) * (1.0 - fruitless * (1.0 - chance_to_settle))
    };
    let mut best = step(lowest, 0.0);
    if let Some(Chance::Risk(risk)) = odds.interior {
        // Somewhere there is a cell with about four closed neighbours.
        best = best.max(step(risk, (1.0 - risk).powi(4)));
    }
    for &(spot, _) in &odds.frontier {
        if knowledge.state(spot) == SpotState::Undecided && 1.0 - risks[spot] > best {
            best = best
                .max(step(risks[spot], chance_to_settle(knowledge, risks, spot).unwrap_or(0.0)));
        }
    }
    best
}

/// Roughly, the chance that a cell's number settles its neighbours: those whose mines no number has
/// counted yet are all safe, or all mines. `None` if there are none, so that it tells nothing.
fn chance_to_settle(knowledge: &Knowledge, risks: &[f64], spot: Spot) -> Option<f64> {
    let around = knowledge.around(spot);
    let bit = |cell| around.iter().position(|&near| near == cell).map(|place| 1u8 << place);
    let mut uncounted: u8 = knowledge.undecided_around(spot).filter_map(bit).sum();
    for near in knowledge.undecided_around(spot) {
        for clue in knowledge.around_in(near, SpotState::Open) {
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
