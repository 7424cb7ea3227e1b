//! Finds the coin flips that may arise later. A few cells become a coin flip if all the cells that
//! could tell their two layouts apart turn out to be mines. Guessing among those few cells takes a
//! risk that might have to be taken anyway, so it earns a bonus. So does a guess that, if safe,
//! makes the coin flip less likely.

use super::prospect::Prospect;
use crate::solver::SolveError;
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, SpotState};

/// A flip that seems less likely than this is not worth an analysis.
const LEAST_CHANCE: f64 = 0.004;
/// The share of safe cells that [`Traps::exposure`] takes to be of no help.
const OUT_OF_REACH: f64 = 0.25;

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

    /// The chance of the flip if the cells were independent, or 0 if that is below `least`.
    fn rough_chance(
        &self,
        first: Spot,
        knowledge: &Knowledge,
        risk: impl Fn(Spot) -> f64,
        least: f64,
    ) -> f64 {
        let is_undecided = |spot| knowledge.states().get(spot) == Some(&SpotState::Undecided);
        if !self.sides.iter().all(|side| at(first, side).all(is_undecided)) {
            return 0.0;
        }
        let [one, other] = [0, 1].map(|side| risk(first.wrapping_add_signed(self.sides[side][0])));
        let split = one * (1.0 - other) + other * (1.0 - one);
        let split = if self.sides[0].len() == 1 { split } else { split * split / 2.0 };
        let times_risk = |chance, spot| Some(chance * risk(spot)).filter(|&chance| chance >= least);
        at(first, &self.distinguishing).try_fold(split, times_risk).unwrap_or(0.0)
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

pub(super) struct Traps {
    shapes: Vec<CoinFlipShape>,
    /// For each undecided spot, how much safer a guess there is once the layouts that lose a coin
    /// flip are left out.
    pub relief: Vec<f64>,
    /// For each spot, the chance of losing a coin flip that it is part of.
    pub own_loss: Vec<f64>,
    /// The chance of losing none.
    pub survival: f64,
}

impl Traps {
    /// If the budget runs out, only the coin flips found so far count.
    pub fn new(now: &Prospect, budget: &mut Budget) -> Result<Self, SolveError> {
        let (knowledge, shapes) = (&now.knowledge, CoinFlipShape::all(&now.knowledge));
        let risks = now.odds.risks(knowledge);
        let (mut relief, mut own_loss) = (vec![0.0; risks.len()], vec![0.0; risks.len()]);
        let mut survival = 1.0;
        // A shape has too many cells around it there to be likely.
        let is_in_the_open = |first| {
            [first, knowledge.around(first)[7]].iter().all(|&spot| knowledge.room(spot) == 8)
        };
        let firsts = knowledge.spots_in(SpotState::Undecided);
        'cells: for first in firsts.filter(|&first| !is_in_the_open(first)) {
            for shape in &shapes {
                if shape.rough_chance(first, knowledge, |spot| risks[spot], LEAST_CHANCE) == 0.0 {
                    continue;
                }
                let assumed = match Prospect::new(shape.assume_coin_flip(first, knowledge), budget)
                {
                    Err(SolveError::Impossible) => continue,
                    assumed => if_affordable(assumed)?,
                };
                let Some(assumed) = assumed else {
                    break 'cells;
                };
                // One side's share of the layouts is the chance of losing the flip.
                let loss = assumed.odds.layouts.share_of(now.odds.layouts).min(0.5);
                let mut assumed_risks = assumed.odds.risks(&assumed.knowledge);
                // A safe guess inside the coin flip has won it, so none of those layouts is lost.
                for spot in shape.sides.iter().flat_map(|side| at(first, side)) {
                    assumed_risks[spot] = 1.0;
                    own_loss[spot] += loss;
                }
                let odds_of_loss = loss / (1.0 - loss);
                for ((relief, risk), assumed) in relief.iter_mut().zip(&risks).zip(assumed_risks) {
                    *relief += odds_of_loss * (assumed - risk);
                }
                survival *= 1.0 - loss;
            }
        }
        Ok(Self { shapes, relief, own_loss, survival })
    }

    /// Roughly, how many coin flips will begin at these cells.
    pub fn expected_among(&self, spots: &[Spot], prospect: &Prospect) -> f64 {
        let (knowledge, risk) = (&prospect.knowledge, |spot| prospect.risk(spot));
        let undecided = spots.iter().filter(|&&spot| prospect.is_undecided(spot));
        let flips =
            undecided.flat_map(|&first| self.shapes.iter().map(move |shape| (shape, first)));
        flips.map(|(shape, first)| shape.rough_chance(first, knowledge, risk, LEAST_CHANCE)).sum()
    }

    /// Roughly, how many coin flips a cell will be part of, if some of the safe cells that could
    /// settle them stay out of reach.
    pub fn exposure(&self, spot: Spot, now: &Prospect) -> f64 {
        let risk = |near| match now.risk(near) {
            risk if now.is_undecided(near) => risk + OUT_OF_REACH * (1.0 - risk),
            risk => risk,
        };
        let mut flips = 0.0;
        for shape in &self.shapes {
            for &step in shape.sides.iter().flatten() {
                if let Some(first) = spot.checked_add_signed(-step) {
                    flips += shape.rough_chance(first, &now.knowledge, risk, LEAST_CHANCE);
                }
            }
        }
        flips
    }
}
