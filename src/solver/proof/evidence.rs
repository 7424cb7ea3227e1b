//! What is certain in a position, and which of its mines a proof may take for granted.

use super::sorted;
use crate::engine::{Cell, Grid, Position, Square};
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, State};
use crate::solver::odds::{Odds, Total};
use crate::solver::{Analysis, Cancel, Chance, SolveError, analyse};

/// The wave of a cell that one or two numbers at a time never reach.
const UNREACHED: usize = usize::MAX;

pub(in crate::solver) struct Evidence {
    /// A mine that a file gives counts as a flag here, unless nothing else proves it.
    position: Position,
    is_flagged: Vec<bool>,
    /// `None` for an open cell, and for one that the budget left unknown.
    chances: Vec<Option<Chance>>,
    /// The order in which the cells follow. Mines lean only on earlier ones, so never in a circle.
    waves: Vec<usize>,
    /// The last wave that single numbers reach by themselves.
    last_simple_wave: usize,
    /// The certain cells that the numbers do not settle without the mine count.
    needs_count: Vec<bool>,
    pub is_exact: bool,
}

impl Evidence {
    pub fn new(position: &Position, flags: &[Cell], cancel: &Cancel) -> Result<Self, SolveError> {
        let grid = position.grid();
        let mut is_flagged: Vec<bool> =
            position.squares().map(|square| square == Square::Mine).collect();
        for &flag in flags {
            if flag < grid.area() && position.square(flag) == Square::Closed {
                is_flagged[flag] = true;
            }
        }
        let position = without_provable_givens(position, cancel)?;
        let knowledge = Knowledge::settled(&position)?;
        let odds = if_affordable(Odds::new(&knowledge, &mut Budget::full(cancel)))?;
        let mut evidence = Self {
            position,
            is_flagged,
            chances: vec![None; grid.area()],
            waves: vec![UNREACHED; grid.area()],
            last_simple_wave: UNREACHED,
            needs_count: vec![false; grid.area()],
            is_exact: odds.is_some(),
        };
        evidence.follow_waves();
        if let Some(odds) = odds {
            let analysis = Analysis::new(&knowledge, &odds);
            evidence.chances = grid.cells().map(|cell| analysis.chance(cell)).collect();
            let budget = &mut Budget::full(cancel);
            let apart = Odds::from_clues(&knowledge, knowledge.clues(), Total::Ignored, budget);
            if let Some(apart) = if_affordable(apart)? {
                let apart = Analysis::new(&knowledge, &apart);
                let is_open_question = |cell| certainty(apart.chance(cell)).is_none();
                evidence.needs_count = grid.cells().map(is_open_question).collect();
            }
        }
        Ok(evidence)
    }

    /// Applies single numbers in waves, and pairs of numbers whenever those are stuck.
    fn follow_waves(&mut self) {
        let mut knowledge = Knowledge::new(&self.position);
        for given in knowledge.spots_in(State::Mine) {
            self.waves[knowledge.cell(given)] = 0;
            self.chances[knowledge.cell(given)] = Some(Chance::Mine);
        }
        let mut changed = knowledge.clues().to_vec();
        let mut unpaired = Vec::new();
        for wave in 1.. {
            let mut found = by_single_numbers(&knowledge, &changed);
            unpaired.append(&mut changed);
            if found.is_empty() {
                self.last_simple_wave = self.last_simple_wave.min(wave - 1);
                found = by_pairs(&knowledge, &sorted(unpaired.drain(..)));
            }
            if found.is_empty() {
                return;
            }
            for (spot, state) in found {
                if knowledge.state(spot) == State::Undecided {
                    knowledge.decide(spot, state);
                    let chance = if state == State::Mine { Chance::Mine } else { Chance::Safe };
                    self.waves[knowledge.cell(spot)] = wave;
                    self.chances[knowledge.cell(spot)] = Some(chance);
                    changed.extend(knowledge.around_in(spot, State::Open));
                }
            }
        }
    }

    pub fn grid(&self) -> Grid {
        self.position.grid()
    }

    pub fn chance(&self, cell: Cell) -> Option<Chance> {
        self.chances[cell]
    }

    pub fn is_flagged(&self, cell: Cell) -> bool {
        self.is_flagged[cell]
    }

    /// Whether only the file says that the cell is a mine.
    pub fn is_given(&self, cell: Cell) -> bool {
        self.position.square(cell) == Square::Mine
    }

    /// Whether the cell is a mine, if that is certain.
    pub(super) fn truth(&self, cell: Cell) -> Option<bool> {
        certainty(self.chances[cell])
    }

    pub(super) fn digit(&self, cell: Cell) -> Option<usize> {
        match self.position.square(cell) {
            Square::Open(digit) => Some(digit.into()),
            Square::Closed | Square::Mine => None,
        }
    }

    pub(super) fn numbers_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.grid().neighbours(cell).filter(|&near| self.digit(near).is_some())
    }

    pub(super) fn needs_count(&self, cell: Cell) -> bool {
        self.needs_count[cell]
    }

    /// Those that follow soonest come first.
    pub fn safe_cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            self.grid().cells().filter(|&cell| self.truth(cell) == Some(false)).collect();
        cells.sort_by_key(|&cell| (self.waves[cell], self.needs_count[cell]));
        cells
    }

    pub(super) fn mines(&self) -> usize {
        self.position.params().mines()
    }

    pub(super) fn follows_before(&self, cell: Cell, other: Cell) -> bool {
        self.waves[cell] < self.waves[other]
    }

    /// Whether it is a proven mine that is flagged, or one that follows from single numbers.
    pub(super) fn can_be_taken(&self, cell: Cell) -> bool {
        self.truth(cell) == Some(true)
            && (self.is_flagged[cell] || self.waves[cell] <= self.last_simple_wave)
    }
}

fn certainty(chance: Option<Chance>) -> Option<bool> {
    match chance? {
        Chance::Safe => Some(false),
        Chance::Mine => Some(true),
        Chance::Risk(_) => None,
    }
}

/// Lets the player ask why of a file's flags, as of their own. The same layouts fit the result.
fn without_provable_givens(position: &Position, cancel: &Cancel) -> Result<Position, SolveError> {
    let without = |is_dropped: &dyn Fn(Cell) -> bool| {
        Position::from_fn(position.params(), |cell| match position.square(cell) {
            Square::Mine if is_dropped(cell) => Square::Closed,
            square => square,
        })
    };
    if position.squares().any(|square| square == Square::Mine)
        && let Some(analysis) = if_affordable(analyse(&without(&|_| true), cancel))?
    {
        return Ok(without(&|cell| analysis.chance(cell) == Some(Chance::Mine)));
    }
    Ok(position.clone())
}

fn by_single_numbers(knowledge: &Knowledge, numbers: &[Spot]) -> Vec<(Spot, State)> {
    let mut found = Vec::new();
    for &number in numbers {
        let state = match knowledge.need(number) {
            0 => State::Safe,
            need if need == knowledge.room(number) => State::Mine,
            _ => continue,
        };
        found.extend(knowledge.undecided_around(number).map(|spot| (spot, state)));
    }
    found
}

fn by_pairs(knowledge: &Knowledge, numbers: &[Spot]) -> Vec<(Spot, State)> {
    let apart = |of: Spot, from: Spot| {
        knowledge.undecided_around(of).filter(move |&spot| !knowledge.touches(spot, from))
    };
    let mut found = Vec::new();
    for &one in numbers {
        let near = knowledge.undecided_around(one);
        for other in sorted(near.flat_map(|spot| knowledge.around_in(spot, State::Open))) {
            for (high, low) in [(one, other), (other, one)] {
                if knowledge.need(high) - knowledge.need(low) == apart(high, low).count() as i8 {
                    found.extend(apart(high, low).map(|spot| (spot, State::Mine)));
                    found.extend(apart(low, high).map(|spot| (spot, State::Safe)));
                }
            }
        }
    }
    found
}
