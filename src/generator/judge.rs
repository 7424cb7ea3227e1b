//! Decides whether logic alone clears a layout, trying the cheapest argument first.

use std::mem;

use super::bitboard::{Address, Bitboard, widen};
use super::coin_flips::has_coin_flip;
use super::field::Field;
use super::probe::{Probe, ProbeResult};
use super::probe_cache::ProbeCache;
use super::row_bits::RowBits;
use crate::engine::{Cell, Params};
use crate::solver::{self, Cancel};

/// The work charged for a call of the exact solver, for each cell of the board.
const SOLVER_WORK_PER_CELL: u64 = 8;

pub(super) struct Judge<R> {
    pub field: Field<R>,
    start: Address,
    probe: Probe,
    probe_cache: Option<ProbeCache>,
    /// Cells that a probe failed to decide, and near which nothing has changed since.
    undecided: Bitboard<R>,
    /// The cells that were open at the start of the last `probe_frontier`.
    open_when_probed: Bitboard<R>,
}

/// The result of probing the frontier: the hidden cells that touch a number.
#[derive(Default)]
struct ProbeSummary {
    opened: bool,
    gave_up: bool,
    /// The most mines that a layout found by a probe takes from the interior: the cells that touch
    /// no number.
    most_from_interior: i32,
    /// The most mines that such a layout moves to the interior.
    most_to_interior: i32,
}

impl<R: RowBits> Judge<R> {
    pub fn new(params: Params, start: Cell) -> Self {
        Self {
            field: Field::new(params),
            start: Address::of(params.grid(), start),
            probe: Probe::default(),
            probe_cache: None,
            undecided: Bitboard::EMPTY,
            open_when_probed: Bitboard::EMPTY,
        }
    }

    /// Saves time only if each layout from now on is much like the last.
    pub fn cache_probes(&mut self) {
        self.probe_cache = Some(ProbeCache::new(self.field.grid()));
    }

    pub fn take_work(&mut self) -> u64 {
        mem::take(&mut self.field.work)
    }

    /// Whether the exact solver, mine count included, clears the layout from the start.
    pub fn accepts(&mut self, cancel: &Cancel) -> bool {
        if has_coin_flip(&self.field) {
            return false;
        }
        self.restart();
        while !self.advance() {
            self.undecided.clear(self.field.rows());
            let summary = self.probe_frontier();
            if !summary.opened && (self.must_guess(&summary) || !self.open_by_solver(cancel)) {
                return false;
            }
        }
        true
    }

    /// Like [`Judge::accepts`], but turns down the few layouts that take the hardest reasoning.
    pub fn accepts_quickly(&mut self) -> bool {
        !has_coin_flip(&self.field) && {
            self.restart();
            self.advance()
        }
    }

    /// Forgets all but the first click.
    pub fn restart(&mut self) {
        self.field.close_all();
        self.field.reveal(self.start);
        self.undecided.clear(self.field.rows());
        self.open_when_probed.clear(self.field.rows());
    }

    /// Plays on while a safe cell is easy to find, and tells whether that cleared the board.
    pub fn advance(&mut self) -> bool {
        self.field.settle();
        while !self.field.is_cleared() {
            if !self.probe_frontier().opened {
                return false;
            }
        }
        true
    }

    /// Adds or removes a mine in the middle of play; see [`Field::flip`].
    pub fn flip(&mut self, address: Address) {
        self.field.flip(address);
        // Makes the next `probe_frontier` see this cell as changed.
        if self.open_when_probed.has(address) == self.field.open.has(address) {
            self.open_when_probed.toggle(address);
        }
    }

    /// Probes the safe cells beside the numbers, except those that are still `undecided`.
    fn probe_frontier(&mut self) -> ProbeSummary {
        self.forget_undecided_near_changes();
        let (field, mut summary) = (&mut self.field, ProbeSummary::default());
        for row in field.rows() {
            let frontier =
                field.hidden_safe[row] & field.open.in_or_beside(row) & !self.undecided[row];
            for address in Address::all_in(row, frontier) {
                if self.undecided.has(address) || field.open.has(address) {
                    continue;
                }
                let result = match &mut self.probe_cache {
                    Some(cache) => cache.ask(&mut self.probe, field, address, &mut self.undecided),
                    None => self.probe.ask(field, address, &mut self.undecided),
                };
                match result {
                    ProbeResult::Certain => {
                        field.reveal(address);
                        field.settle();
                        summary.opened = true;
                    }
                    ProbeResult::MayDiffer { extra_mines } => {
                        summary.most_from_interior = summary.most_from_interior.max(extra_mines);
                        summary.most_to_interior = summary.most_to_interior.max(-extra_mines);
                    }
                    ProbeResult::TooHard => {
                        self.undecided.insert(address);
                        summary.gave_up = true;
                    }
                }
            }
        }
        summary
    }

    /// Has the cells within two of any change since the last `probe_frontier` probed again.
    fn forget_undecided_near_changes(&mut self) {
        for row in self.field.rows() {
            let changed = self.open_when_probed[row] ^ self.field.open[row];
            if !changed.is_empty() {
                self.open_when_probed[row] ^= changed;
                let far = !widen(widen(changed));
                for near in row - 2..row + 3 {
                    self.undecided[near] &= far;
                }
            }
        }
        self.field.work += self.field.rows().len() as u64;
    }

    /// Whether probes that opened nothing prove that any hidden cell could be a mine. Probes ignore
    /// the mine count, so the interior must be able to make up the count of each layout found.
    fn must_guess(&self, summary: &ProbeSummary) -> bool {
        let mines = self.field.count_interior(&self.field.hidden_mines);
        let safe = self.field.count_interior(&self.field.hidden_safe);
        let interior_may_be_mined = safe == 0 || mines > 0 || summary.most_to_interior > 0;
        !summary.gave_up
            && summary.most_from_interior <= mines
            && summary.most_to_interior <= safe
            && interior_may_be_mined
    }

    /// Opens what the exact solver finds safe, and tells whether there was any.
    fn open_by_solver(&mut self, cancel: &Cancel) -> bool {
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

    use super::super::sample::MinePlacer;
    use super::*;
    use crate::engine::SizeLimit;

    fn solver_clears(judge: &mut Judge<u128>) -> bool {
        judge.restart();
        while judge.open_by_solver(&Cancel::default()) {}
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
                MinePlacer::new(params, start).place_mines(&mut judge.field, rng);
                let expected = solver_clears(&mut judge);
                assert_eq!(judge.accepts(&Cancel::default()), expected, "{board}, deal {deal}");
                assert!(expected || !judge.accepts_quickly(), "{board}, deal {deal}");
                accepted += usize::from(expected);
            }
            assert!(0 < accepted && accepted < deals, "{board} tests only one outcome");
        }
    }
}
