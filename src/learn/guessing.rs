//! Positions in which nothing is certain, and a person can still tell what to do.

use super::Goal;
use super::bitboard::{self, BitboardGame, CellBits, NumberClue, cells_of, count, set_of};
use super::found_exercise::FoundExercise;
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
    fn of(cell: Cell, game: &BitboardGame, clues: &[NumberClue]) -> Self {
        let near = clues.iter().filter(|clue| clue.cells >> cell & 1 == 1).map(|clue| Self {
            number: Some(clue.number),
            cells: cells_of(clue.cells).collect(),
            mines: clue.mines_needed,
        });
        near.max_by(|one, other| one.risk().total_cmp(&other.risk())).unwrap_or_else(|| Self {
            number: None,
            cells: cells_of(game.unsettled()).collect(),
            mines: game.mines_left(),
        })
    }
}

pub(super) fn find_safest(game: &BitboardGame, clues: &[NumberClue]) -> Option<FoundExercise> {
    if !is_stuck(clues) {
        return None;
    }
    let estimates: Vec<(Cell, Estimate)> =
        cells_of(game.unsettled()).map(|cell| (cell, Estimate::of(cell, game, clues))).collect();
    let risks: Vec<_> = estimates.iter().map(|(cell, estimate)| (*cell, estimate.risk())).collect();
    let answers = clearly_safest(&risks)?;
    if exactly_safest(game)? != answers {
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
    Some(FoundExercise { goal, numbers, answers })
}

pub(super) fn find_fifty_fifty(game: &BitboardGame, clues: &[NumberClue]) -> Option<FoundExercise> {
    let is_sealed = |clue: &&NumberClue| {
        let sees = cells_of(clue.cells).map(|cell| game.neighbours[cell]);
        let sees_just_one = sees.fold(0, |set, neighbours| set ^ neighbours);
        count(clue.cells) == 2 && sees_just_one & !clue.cells & !game.flagged() == 0
    };
    let clue = clues.iter().find(is_sealed).filter(|_| is_stuck(clues))?;
    (exactly_safest(game)? == clue.cells).then(|| FoundExercise {
        goal: Goal::OpenFiftyFifty { pair: cells_of(clue.cells).collect() },
        numbers: 1 << clue.number,
        answers: clue.cells,
    })
}

/// A quick check that no single number, and no pair of numbers, settles a cell.
fn is_stuck(clues: &[NumberClue]) -> bool {
    bitboard::all_mines(clues) | bitboard::all_safe(clues) == 0 && bitboard::pairs(clues).is_empty()
}

/// `None` if any cell is certain.
fn exactly_safest(game: &BitboardGame) -> Option<CellBits> {
    let analysis = solver::analyse(&game.position(), &Cancel::default()).ok()?;
    let risk = |cell| match analysis.chance(cell)? {
        Chance::Risk(risk) => Some((cell, risk)),
        Chance::Safe | Chance::Mine => None,
    };
    clearly_safest(&cells_of(game.unsettled()).map(risk).collect::<Option<Vec<_>>>()?)
}

fn clearly_safest(risks: &[(Cell, f64)]) -> Option<CellBits> {
    let lowest = risks.iter().map(|&(_, risk)| risk).reduce(f64::min)?;
    let within = |margin: f64| {
        set_of(risks.iter().filter(|(_, risk)| *risk < lowest + margin).map(|&(cell, _)| cell))
    };
    Some(within(ROUNDING)).filter(|&safest| safest == within(MARGIN))
}
