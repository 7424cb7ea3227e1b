//! Judges the position after a guess by the risks that it leaves.

use super::prospect::Prospect;
use crate::solver::Chance;
use crate::solver::knowledge::{Spot, SpotState};

/// More safe cells than these make no difference.
const ENOUGH_SAFE_CELLS: usize = 12;

/// With no safe cell to learn from: the cost of the lowest risk,
const LOWEST_RISK: f64 = 0.68;
/// of the gap to the next lowest,
const LACK_OF_CHOICE: f64 = 0.39;
/// and of how far the best next guess falls short of sure progress.
const POOR_NEXT_GUESS: f64 = 0.42;
/// What that next guess loses if it survives and settles nothing.
const FRUITLESS: f64 = 0.15;
/// With safe cells: the cost of the chance that none settles anything,
const STALLING: f64 = 0.052;
/// of the lowest risk if there is only one,
const ONE_SAFE_CELL: f64 = 0.37;
/// and of there being only two.
const TWO_SAFE_CELLS: f64 = 0.017;

#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// How many safe cells can tell something new.
    pub informative: usize,
    /// The chance that none of them settles anything.
    pub stall: f64,
    pub lowest_risk: f64,
    pub second_risk: f64,
    /// The share of wins that is lost against a position with plenty of safe cells.
    pub cost: f64,
}

impl Outlook {
    pub fn of(prospect: &Prospect) -> Self {
        let safe = prospect.knowledge.safe().iter();
        let (informative, stall) = safe
            .filter_map(|&spot| chance_to_settle(prospect, spot))
            .take(ENOUGH_SAFE_CELLS)
            .fold((0, 1.0), |(count, stall), chance| (count + 1, stall * (1.0 - chance)));
        let (lowest_risk, second_risk) = two_lowest_risks(prospect);
        let cost = match informative {
            _ if prospect.knowledge.undecided() == 0 => 0.0,
            0 => {
                LOWEST_RISK * lowest_risk
                    + LACK_OF_CHOICE * (second_risk - lowest_risk)
                    + POOR_NEXT_GUESS * (1.0 - best_step(prospect, lowest_risk))
            }
            1 => STALLING * stall + ONE_SAFE_CELL * lowest_risk,
            2 => STALLING * stall + TWO_SAFE_CELLS,
            _ => STALLING * stall,
        };
        Self { informative, stall, lowest_risk, second_risk, cost }
    }
}

fn two_lowest_risks(prospect: &Prospect) -> (f64, f64) {
    let (mut lowest, mut second) = (1.0, 1.0);
    // The interior counts twice, as it is seldom a single cell.
    for chance in prospect.odds.chances().chain(prospect.odds.interior) {
        if let Chance::Risk(risk) = chance
            && risk < second
        {
            (lowest, second) = (risk.min(lowest), risk.max(lowest));
        }
    }
    (lowest, second)
}

/// A guess's chance of surviving, less a share if it may settle nothing.
pub(super) fn step(risk: f64, chance_to_settle: f64) -> f64 {
    (1.0 - risk) * (1.0 - FRUITLESS * (1.0 - chance_to_settle))
}

fn best_step(prospect: &Prospect, lowest_risk: f64) -> f64 {
    let mut best = step(lowest_risk, 0.0);
    if let Some(Chance::Risk(risk)) = prospect.odds.interior {
        // Somewhere there is a cell with about four closed neighbours.
        let both_safe = (1.0 - risk) * (1.0 - risk);
        best = best.max(step(risk, both_safe * both_safe));
    }
    for (spot, risk) in prospect.frontier() {
        if 1.0 - risk > best {
            best = best.max(step(risk, chance_to_settle(prospect, spot).unwrap_or(0.0)));
        }
    }
    best
}

/// Roughly, the chance that a cell's number settles its neighbours: those whose mines no number has
/// counted yet are all safe, or all mines. `None` if there are none, so that it tells nothing.
pub(super) fn chance_to_settle(prospect: &Prospect, spot: Spot) -> Option<f64> {
    let knowledge = &prospect.knowledge;
    let around = knowledge.around(spot);
    let bit = |cell| around.iter().position(|&near| near == cell).map(|place| 1u8 << place);
    let mut uncounted: u8 = knowledge.undecided_around(spot).filter_map(bit).sum();
    for near in knowledge.undecided_around(spot).filter(|&near| !prospect.is_interior(near)) {
        for clue in knowledge.around_in(near, SpotState::Open) {
            let others = knowledge.undecided_around(clue).filter(|&cell| cell != spot);
            let counted: Option<u8> = others.map(bit).sum();
            if let Some(counted) = counted.filter(|counted| counted & !uncounted == 0) {
                uncounted ^= counted;
            }
        }
    }
    let places = (0..8).filter(|place| uncounted >> place & 1 == 1);
    let (safe, mined) = places
        .map(|place| prospect.risk(around[place]))
        .fold((1.0, 1.0), |(safe, mined), risk| (safe * (1.0 - risk), mined * risk));
    (uncounted != 0).then_some(safe + mined)
}
