//! Decides whether logic alone clears a layout, trying the cheapest argument first.

use std::mem;

use super::field::Field;
use super::plane::{Address, Plane, widen};
use super::probe::{Probe, ProbeResult};
use super::twins::has_twin;
use crate::engine::{Cell, Params};
use crate::solver::{self, Cancel};

/// What a call of the exact solver is charged for each cell of the board.
const SOLVER_WORK_PER_CELL: u64 = 8;

pub(super) struct Judge {
    pub field: Field,
    start: Address,
    probe: Probe,
    /// Cells that a probe failed to decide, and near which nothing has changed since.
    doubtful: Plane,
    /// The open cells as of the last sweep.
    swept: Plane,
}

/// What probing the cells beside the numbers brought.
#[derive(Default)]
struct Findings {
    opened: bool,
    gave_up: bool,
    /// The most mines that any layout found takes from the cells that touch no number.
    most_taken: i32,
    /// The most that any gives to them.
    most_given: i32,
}

impl Judge {
    pub fn new(params: Params, start: Cell) -> Self {
        Self {
            field: Field::new(params),
            start: Address::of(params.grid(), start),
            probe: Probe::new(),
            doubtful: Plane::EMPTY,
            swept: Plane::EMPTY,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        mem::take(&mut self.field.work)
    }

    /// Whether the exact solver, mine count included, clears the layout from the start.
    pub fn accepts(&mut self, cancel: &Cancel) -> bool {
        if has_twin(&self.field) {
            return false;
        }
        self.restart();
        while !self.advance() {
            self.doubtful.clear(self.field.rows());
            let findings = self.sweep();
            if !findings.opened && (self.must_guess(&findings) || !self.consult_solver(cancel)) {
                return false;
            }
        }
        true
    }

    /// Like [`Judge::accepts`], but turns down the few layouts that take the hardest reasoning.
    pub fn accepts_quickly(&mut self) -> bool {
        !has_twin(&self.field) && {
            self.restart();
            self.advance()
        }
    }

    /// Forgets all but the first click.
    pub fn restart(&mut self) {
        self.field.close_all();
        self.field.reveal(self.start);
        self.doubtful.clear(self.field.rows());
        self.swept.clear(self.field.rows());
    }

    /// Plays on while a safe cell is easy to find, and tells whether that cleared the board.
    pub fn advance(&mut self) -> bool {
        self.field.settle();
        while !self.field.is_cleared() {
            if !self.sweep().opened {
                return false;
            }
        }
        true
    }

    /// Lays or lifts a mine in the middle of play; see [`Field::flip`].
    pub fn flip(&mut self, address: Address) {
        self.field.flip(address);
        // The next sweep takes it for news.
        if self.swept.has(address) == self.field.open.has(address) {
            self.swept.toggle(address);
        }
    }

    /// Probes the safe cells beside the numbers, except those that are still doubtful.
    fn sweep(&mut self) -> Findings {
        self.review_doubts();
        let (field, mut findings) = (&mut self.field, Findings::default());
        for row in field.rows() {
            let shore = field.hidden_safe[row] & field.open.reach(row) & !self.doubtful[row];
            for address in Address::all_in(row, shore) {
                if self.doubtful.has(address) || field.open.has(address) {
                    continue;
                }
                match self.probe.ask(field, address, &mut self.doubtful) {
                    ProbeResult::Safe => {
                        field.reveal(address);
                        field.settle();
                        findings.opened = true;
                    }
                    ProbeResult::Doubtful { extra_mines } => {
                        findings.most_taken = findings.most_taken.max(extra_mines);
                        findings.most_given = findings.most_given.max(-extra_mines);
                    }
                    ProbeResult::TooHard => {
                        self.doubtful.insert(address);
                        findings.gave_up = true;
                    }
                }
            }
        }
        findings
    }

    /// Drops the doubts within two cells of whatever changed since the last sweep.
    fn review_doubts(&mut self) {
        for row in self.field.rows() {
            let news = self.swept[row] ^ self.field.open[row];
            if news != 0 {
                self.swept[row] ^= news;
                let far = !widen(widen(news));
                for near in row - 2..row + 3 {
                    self.doubtful[near] &= far;
                }
            }
        }
        self.field.work += self.field.rows().len() as u64;
    }

    /// Whether a fruitless sweep of every cell proves that any hidden cell could be a mine. It does
    /// if the cells that touch no number can make up the mine count of each layout that it found.
    fn must_guess(&self, findings: &Findings) -> bool {
        let mines = self.field.count_inland(&self.field.hidden_mines);
        let safe = self.field.count_inland(&self.field.hidden_safe);
        let inland_is_doubtful = safe == 0 || mines > 0 || findings.most_given > 0;
        !findings.gave_up
            && findings.most_taken <= mines
            && findings.most_given <= safe
            && inland_is_doubtful
    }

    /// Opens what the exact solver finds safe, and tells whether there was any.
    fn consult_solver(&mut self, cancel: &Cancel) -> bool {
        let grid = self.field.grid();
        self.field.work += SOLVER_WORK_PER_CELL * grid.area() as u64;
        let Ok(analysis) = solver::analyse(&self.field.position(), cancel) else {
            return false;
        };
        for cell in analysis.safe_cells() {
            self.field.reveal(Address::of(grid, cell));
        }
        analysis.safe_cells().next().is_some()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::super::sample::Dealer;
    use super::*;
    use crate::engine::SizeLimit;

    fn solver_clears(judge: &mut Judge) -> bool {
        judge.restart();
        while judge.consult_solver(&Cancel::default()) {}
        judge.field.rows().all(|row| judge.field.hidden_safe[row] == 0)
    }

    #[test]
    fn the_judge_accepts_exactly_what_the_solver_clears() {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let boards = [
            ("4x4x5", 1000),
            ("5x5x7", 1000),
            ("6x6x10", 1000),
            ("9x2x4", 300),
            ("3x12x7", 300),
            ("9x9x18", 300),
            ("100x4x40", 30),
            ("expert", 60),
        ];
        for (board, deals) in boards {
            let params = Params::parse(board, SizeLimit::Large).unwrap();
            let mut accepted = 0;
            for deal in 0..deals {
                let start = deal * 7 % params.grid().area();
                let mut judge = Judge::new(params, start);
                Dealer::new(params, start).deal(&mut judge.field, rng);
                let expected = solver_clears(&mut judge);
                assert_eq!(judge.accepts(&Cancel::default()), expected, "{board}, deal {deal}");
                assert!(expected || !judge.accepts_quickly(), "{board}, deal {deal}");
                accepted += usize::from(expected);
            }
            assert!(0 < accepted && accepted < deals, "{board} tests only one outcome");
        }
    }
}
