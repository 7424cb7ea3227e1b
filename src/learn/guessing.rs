//! Positions in which nothing is certain, and a person can still tell what to do.

use super::Goal;
use super::find::Find;
use super::sketch::{self, Cells, Clue, Sketch, cells_of, count, set_of};
use crate::engine::Cell;
use crate::solver::{self, Cancel, Chance};

/// Every other cell is riskier than the answer by at least this, both by estimate and exactly.
const MARGIN: f64 = 0.08;
/// Risks that differ by less than this are equal.
const ROUNDING: f64 = 1e-9;

/// A risk as a person reckons it: some mines, shared evenly among some cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// `None` for the mine counter, with all the closed cells.
    pub number: Option<Cell>,
    pub cells: Vec<Cell>,
    pub mines: usize,
}

impl Estimate {
    pub fn risk(&self) -> f64 {
        self.mines as f64 / self.cells.len() as f64
    }

    /// The highest estimate among the cell's numbers, or the mine counter's if it touches none.
    fn of(cell: Cell, sketch: &Sketch, clues: &[Clue]) -> Self {
        let near = clues.iter().filter(|clue| clue.cells >> cell & 1 == 1).map(|clue| Self {
            number: Some(clue.number),
            cells: cells_of(clue.cells).collect(),
            mines: clue.need,
        });
        near.max_by(|one, other| one.risk().total_cmp(&other.risk())).unwrap_or_else(|| Self {
            number: None,
            cells: cells_of(sketch.unsettled()).collect(),
            mines: sketch.mines_left(),
        })
    }
}

pub(super) fn find_safest(sketch: &Sketch, clues: &[Clue]) -> Option<Find> {
    if !is_stuck(clues) {
        return None;
    }
    let estimates: Vec<(Cell, Estimate)> = cells_of(sketch.unsettled())
        .map(|cell| (cell, Estimate::of(cell, sketch, clues)))
        .collect();
    let risks: Vec<_> = estimates.iter().map(|(cell, estimate)| (*cell, estimate.risk())).collect();
    let answers = clearly_safest(&risks)?;
    if exactly_safest(sketch)? != answers {
        return None;
    }
    let estimates = estimates.into_iter().map(|(_, estimate)| estimate);
    let by_risk = |one: &Estimate, other: &Estimate| one.risk().total_cmp(&other.risk());
    let (best, worst) = (estimates.clone().min_by(by_risk)?, estimates.max_by(by_risk)?);
    // The answers must be exactly the cells of the best estimate, which is the explanation shown.
    if best.number.is_some() && set_of(best.cells.iter().copied()) != answers {
        return None;
    }
    let numbers = set_of(best.number.into_iter().chain(worst.number));
    let goal = Goal::OpenSafest { cells: cells_of(answers).collect(), best, worst };
    Some(Find { goal, numbers, answers })
}

pub(super) fn find_fifty_fifty(sketch: &Sketch, clues: &[Clue]) -> Option<Find> {
    let is_sealed = |clue: &&Clue| {
        let sees = cells_of(clue.cells).map(|cell| sketch.around[cell]);
        let sees_just_one = sees.fold(0, |set, around| set ^ around);
        count(clue.cells) == 2 && sees_just_one & !clue.cells & !sketch.flagged() == 0
    };
    let clue = clues.iter().find(is_sealed).filter(|_| is_stuck(clues))?;
    (exactly_safest(sketch)? == clue.cells).then(|| Find {
        goal: Goal::OpenFiftyFifty { pair: cells_of(clue.cells).collect() },
        numbers: 1 << clue.number,
        answers: clue.cells,
    })
}

/// A quick check that no single number, and no pair of numbers, settles a cell.
fn is_stuck(clues: &[Clue]) -> bool {
    sketch::all_mines(clues) | sketch::all_safe(clues) == 0 && sketch::pairs(clues).is_empty()
}

/// `None` if any cell is certain.
fn exactly_safest(sketch: &Sketch) -> Option<Cells> {
    let analysis = solver::analyse(&sketch.position(), &Cancel::default()).ok()?;
    let risk = |cell| match analysis.chance(cell)? {
        Chance::Risk(risk) => Some((cell, risk)),
        Chance::Safe | Chance::Mine => None,
    };
    clearly_safest(&cells_of(sketch.unsettled()).map(risk).collect::<Option<Vec<_>>>()?)
}

fn clearly_safest(risks: &[(Cell, f64)]) -> Option<Cells> {
    let lowest = risks.iter().map(|&(_, risk)| risk).reduce(f64::min)?;
    let within = |margin: f64| {
        set_of(risks.iter().filter(|(_, risk)| *risk < lowest + margin).map(|&(cell, _)| cell))
    };
    Some(within(ROUNDING)).filter(|&safest| safest == within(MARGIN))
}
