use super::budget::Budget;
use super::count::{Count, Wide};
use super::knowledge::{Knowledge, State};
use super::odds::{Odds, Total};
use super::{Cancel, SolveError};
use crate::engine::{Cell, Position};

/// Whether a closed cell hides a mine, over all layouts that fit the position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    Safe,
    Mine,
    /// Strictly between 0 and 1.
    Risk(f64),
}

impl Chance {
    /// From the counts of the layouts with and without a mine in the cell.
    pub(super) fn of<C: Count>(mined: C, free: C) -> Self {
        if mined.is_zero() {
            return Self::Safe;
        } else if free.is_zero() {
            return Self::Mine;
        }
        let mut all = mined;
        all += free;
        let risk = Wide::share_of(mined.into(), all.into());
        Self::Risk(risk.clamp(f64::MIN_POSITIVE, 1f64.next_down()))
    }

    pub fn probability(self) -> f64 {
        match self {
            Self::Safe => 0.0,
            Self::Mine => 1.0,
            Self::Risk(risk) => risk,
        }
    }
}

/// The exact chance of every closed cell.
#[derive(Clone, Debug)]
pub struct Analysis {
    chances: Vec<Option<Chance>>,
}

impl Analysis {
    /// `None` for an open cell.
    pub fn chance(&self, cell: Cell) -> Option<Chance> {
        self.chances[cell]
    }

    pub fn safe_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.chances.len()).filter(|&cell| self.chances[cell] == Some(Chance::Safe))
    }

    /// The least chance of a mine that any closed cell has.
    pub(crate) fn lowest_risk(&self) -> f64 {
        self.chances.iter().flatten().map(|chance| chance.probability()).fold(1.0, f64::min)
    }

    pub(super) fn new(knowledge: &Knowledge, odds: &Odds) -> Self {
        let grid = knowledge.grid();
        let mut chances = Vec::with_capacity(grid.area());
        for first in grid.cells().step_by(grid.width()) {
            let row = &knowledge.states()[knowledge.spot(first)..][..grid.width()];
            chances.extend(row.iter().map(|state| match state {
                State::Undecided => odds.interior,
                State::Safe => Some(Chance::Safe),
                State::Mine => Some(Chance::Mine),
                State::Open | State::Border => None,
            }));
        }
        for &(spot, chance) in &odds.frontier {
            chances[knowledge.cell(spot)] = Some(chance);
        }
        Self { chances }
    }
}

/// Works out every closed cell's chance from the numbers and the total of mines.
pub fn analyse(position: &Position, cancel: &Cancel) -> Result<Analysis, SolveError> {
    let mut knowledge = Knowledge::new(position);
    knowledge.settle()?;
    let odds = Odds::new(&knowledge, &mut Budget::full(cancel))?;
    Ok(Analysis::new(&knowledge, &odds))
}

/// Tells only which cells the numbers settle by themselves. Its risks mean nothing.
pub(crate) fn analyse_without_count(
    position: &Position,
    cancel: &Cancel,
) -> Result<Analysis, SolveError> {
    let mut knowledge = Knowledge::new(position);
    knowledge.settle()?;
    let budget = &mut Budget::full(cancel);
    let odds = Odds::from_clues(&knowledge, knowledge.clues(), Total::Ignored, budget)?;
    Ok(Analysis::new(&knowledge, &odds))
}
