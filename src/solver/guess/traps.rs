//! The coin flips that may lie ahead. A few cells become one if the cells that could tell their two
//! layouts apart all turn out to be mines. A guess among them risks partly what would be risked
//! anyway, and so does a guess whose being safe makes the flip less likely.

use crate::solver::SolveError;
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, State};
use crate::solver::odds::Odds;

/// A flip that seems less likely than this is not worth an analysis.
const LEAST_CHANCE: f64 = 0.004;

/// Two ways to lay the same number of mines, as steps from the first cell.
struct Shape {
    sides: [Vec<isize>; 2],
    /// The other cells that touch more of one side.
    watchers: Vec<isize>,
}

impl Shape {
    /// Pairs, and the square of four.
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
        let mut watchers: Vec<isize> =
            cells.iter().flat_map(|cell| steps.map(|step| cell + step)).collect();
        watchers.sort_unstable();
        watchers.dedup();
        watchers.retain(|&near| {
            !cells.contains(&near) && touching(near, &sides[0]) != touching(near, &sides[1])
        });
        Self { sides, watchers }
    }

    /// The chance of the flip if the cells were independent.
    fn rough_chance(&self, first: Spot, knowledge: &Knowledge, risks: &[f64]) -> f64 {
        let is_undecided =
            |spot| spot < knowledge.size() && knowledge.state(spot) == State::Undecided;
        if !self.sides.iter().all(|side| at(first, side).all(is_undecided)) {
            return 0.0;
        }
        let [one, other] = [0, 1].map(|side| risks[first.wrapping_add_signed(self.sides[side][0])]);
        let split = one * (1.0 - other) + other * (1.0 - one);
        let split = if self.sides[0].len() == 1 { split } else { split * split / 2.0 };
        at(first, &self.watchers).map(|spot| risks[spot]).product::<f64>() * split
    }

    /// What is known once the flip has come about, with its mines on the first side.
    fn sprung(&self, first: Spot, knowledge: &Knowledge) -> Knowledge {
        let mut sprung = knowledge.clone();
        for spot in at(first, &self.watchers).chain(at(first, &self.sides[0])) {
            sprung.decide(spot, State::Mine);
        }
        for spot in at(first, &self.sides[1]) {
            sprung.decide(spot, State::Safe);
        }
        sprung
    }
}

fn at(first: Spot, steps: &[isize]) -> impl Iterator<Item = Spot> {
    steps.iter().map(move |&step| first.wrapping_add_signed(step))
}

/// For each undecided spot, how much safer a guess there is when the layouts that lose a flip are left out.
/// When the budget runs out, the flips so far count.
pub(super) fn relief(
    knowledge: &Knowledge,
    odds: &Odds,
    budget: &mut Budget,
) -> Result<Vec<f64>, SolveError> {
    let (risks, shapes) = (odds.risks(knowledge), Shape::all(knowledge));
    let cells: Vec<Spot> = knowledge.spots_in(State::Undecided).collect();
    let mut relief = vec![0.0; knowledge.size()];
    for &first in &cells {
        for shape in &shapes {
            if shape.rough_chance(first, knowledge, &risks) < LEAST_CHANCE {
                continue;
            }
            let mut sprung = shape.sprung(first, knowledge);
            let sprung_odds = match sprung.settle().and_then(|()| Odds::new(&sprung, budget)) {
                Err(SolveError::Impossible) => continue,
                sprung_odds => if_affordable(sprung_odds)?,
            };
            let Some(sprung_odds) = sprung_odds else {
                return Ok(relief);
            };
            // One side's share of the layouts is the chance of losing the flip.
            let loss = sprung_odds.layouts.share_of(odds.layouts).min(0.5);
            let mut doomed = sprung_odds.risks(&sprung);
            for chance in &mut doomed {
                *chance = loss * (1.0 - *chance);
            }
            // A guess inside the flip that survives has won it.
            for spot in shape.sides.iter().flat_map(|side| at(first, side)) {
                doomed[spot] = 0.0;
            }
            for &spot in &cells {
                let safety = 1.0 - risks[spot];
                relief[spot] += (safety - doomed[spot]) / (1.0 - loss) - safety;
            }
        }
    }
    Ok(relief)
}
