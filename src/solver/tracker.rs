use super::budget::Budget;
use super::knowledge::{Knowledge, SpotState};
use super::odds::Odds;
use super::{Analysis, Chance, SolveError, sealed};
use crate::engine::{Cell, Position};

/// Follows a game as its cells open. What was proven stays proven, so most moves need no analysis.
#[derive(Clone)]
pub(crate) struct Tracker(Knowledge);

impl Tracker {
    pub fn new(position: &Position) -> Result<Self, SolveError> {
        Knowledge::settled(position).map(Self)
    }

    pub fn open(&mut self, cells: impl Iterator<Item = (Cell, u8)>) -> Result<(), SolveError> {
        for (cell, number) in cells {
            self.0.open(self.0.spot(cell), number);
        }
        self.0.settle()
    }

    /// Records a cell as safe without a proof, as for a marked start.
    pub fn promise(&mut self, cell: Cell) -> Result<(), SolveError> {
        self.0.decide(self.0.spot(cell), SpotState::Safe);
        self.0.settle()
    }

    /// A cell's chance, if it is known to be certain.
    pub fn proven(&self, cell: Cell) -> Option<Chance> {
        match self.0.state(self.0.spot(cell)) {
            SpotState::Safe => Some(Chance::Safe),
            SpotState::Mine => Some(Chance::Mine),
            _ => None,
        }
    }

    pub fn analyse(&mut self, budget: &mut Budget) -> Result<Analysis, SolveError> {
        let odds = Odds::new(&self.0, budget)?;
        odds.decide_certain(&mut self.0)?;
        Ok(Analysis::new(&self.0, &odds))
    }

    /// The sealed group of an undecided cell, if it has one: cells whose layouts no outside cell
    /// could ever tell apart. Call [`Self::analyse`] first.
    pub fn sealed_group(
        &self,
        cell: Cell,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Cell>>, SolveError> {
        let group = sealed::group_of(&self.0, self.0.spot(cell), budget)?;
        Ok(group.map(|mut spots| {
            spots.sort_unstable();
            spots.into_iter().map(|spot| self.0.cell(spot)).collect()
        }))
    }
}
