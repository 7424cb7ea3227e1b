//! Finds the coin flips that may arise later. A few cells become a coin flip if all the cells that
//! could tell their two layouts apart turn out to be mines. Guessing among those few cells takes a
//! risk that might have to be taken anyway, so it earns a bonus. So does a guess that, if safe,
//! makes the coin flip less likely.

use crate::solver::SolveError;
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, SpotState};
use crate::solver::odds::Odds;

/// A flip that seems less likely than this is not worth an analysis.
const LEAST_CHANCE: f64 = 0.004;

/// Two ways to lay the same number of mines, as steps from the first cell.
struct CoinFlipShape {
    sides: [Vec<isize>; 2],
    /// The outside cells that touch more cells of one side, and so could tell the sides apart.
    distinguishing: Vec<isize>,
}

impl CoinFlipShape {
    /// The six pairs of nearby cells, and the 2×2 square with its two diagonals as sides.
    fn all(knowledge: &Knowledge) -> Vec<Self> {
        let down = knowledge.steps()[6];
        let pairs = [1, 2, down - 1, down, down + 1, 2 * down].map(|step| [vec![0], vec![step]]);
        let square = [vec![0, down + 1], vec![1, down]];
        pairs.into_iter().chain([square]).map(|sides| Self::new(sides, knowledge.steps())).collect()
    }

    fn new(sides: [Vec<isize>; 2], steps: [isize; 8]) -> Self {
        let cells = sides.concat();
        let touching = |near: isize, side: &[isize]| {
            side.iter().filter(|&&cell| steps.contains(&(near - cell))).count()
        };
        let mut distinguishing: Vec<isize> =
            cells.iter().flat_map(|cell| steps.map(|step| cell + step)).collect();
        distinguishing.sort_unstable();
        distinguishing.dedup();
        distinguishing.retain(|&near| {
            !cells.contains(&near) && touching(near, &sides[0]) != touching(near, &sides[1])
        });
        Self { sides, distinguishing }
    }

    /// The chance of the flip if the cells were independent.
    fn rough_chance(&self, first: Spot, knowledge: &Knowledge, risks: &[f64]) -> f64 {
        let is_undecided =
            |spot| spot < knowledge.size() && knowledge.state(spot) == SpotState::Undecided;
        if !self.sides.iter().all(|side| at(first, side).all(is_undecided)) {
            return 0.0;
        }
        let [one, other] = [0, 1].map(|side| risks[first.wrapping_add_signed(self.sides[side][0])]);
        let split = one * (1.0 - other) + other * (1.0 - one);
        let split = if self.sides[0].len() == 1 { split } else { split * split / 2.0 };
        at(first, &self.distinguishing).map(|spot| risks[spot]).product::<f64>() * split
    }

    /// The knowledge if the coin flip arises here, with its mines on the first side.
    fn assume_coin_flip(&self, first: Spot, knowledge: &Knowledge) -> Knowledge {
        let mut assumed = knowledge.clone();
        for spot in at(first, &self.distinguishing).chain(at(first, &self.sides[0])) {
            assumed.decide(spot, SpotState::Mine);
        }
        for spot in at(first, &self.sides[1]) {
            assumed.decide(spot, SpotState::Safe);
        }
        assumed
    }
}

fn at(first: Spot, steps: &[isize]) -> impl Iterator<Item = Spot> {
    steps.iter().map(move |&step| first.wrapping_add_signed(step))
}

/// For each undecided spot, how much safer a guess there is once the layouts that lose a coin flip
/// are left out. If the budget runs out, only the coin flips found so far count.
pub(super) fn relief(
    knowledge: &Knowledge,
    odds: &Odds,
    budget: &mut Budget,
) -> Result<Vec<f64>, SolveError> {
    let (risks, shapes) = (odds.risks(knowledge), CoinFlipShape::all(knowledge));
    let cells: Vec<Spot> = knowledge.spots_in(SpotState::Undecided).collect();
    let mut relief = vec![0.0; knowledge.size()];
    for &first in &cells {
        for shape in &shapes {
            if shape.rough_chance(first, knowledge, &risks) < LEAST_CHANCE {
                continue;
            }
            let mut assumed = shape.assume_coin_flip(first, knowledge);
            let assumed_odds = match assumed.settle().and_then(|()| Odds::new(&assumed, budget)) {
                Err(SolveError::Impossible) => continue,
                assumed_odds => if_affordable(assumed_odds)?,
            };
            let Some(assumed_odds) = assumed_odds else {
                return Ok(relief);
            };
            // One side's share of the layouts is the chance of losing the flip.
            let loss = assumed_odds.layouts.share_of(odds.layouts).min(0.5);
            let mut safe_but_lost = assumed_odds.risks(&assumed);
            for chance in &mut safe_but_lost {
                *chance = loss * (1.0 - *chance);
            }
            // A safe guess inside the coin flip has won it, so none of those layouts is lost.
            for spot in shape.sides.iter().flat_map(|side| at(first, side)) {
                safe_but_lost[spot] = 0.0;
            }
            for &spot in &cells {
                let safety = 1.0 - risks[spot];
                relief[spot] += (safety - safe_but_lost[spot]) / (1.0 - loss) - safety;
            }
        }
    }
    Ok(relief)
}
