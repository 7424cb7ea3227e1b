//! Players who each have one habit, or none. They reason without the coach's help.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saper::coach::Habit;
use saper::engine::{
    Board, Cell, CellState, Game, Layout, Mark, Mode, Move, Origin, Preset, Record,
};
use saper::solver::{self, Cancel, Conclusion};

#[derive(Clone, Copy, Debug)]
pub struct Script {
    pub habit: Option<Habit>,
    pub chords: bool,
}

struct Player {
    script: Script,
    game: Game,
    layout: Layout,
    mines: BTreeSet<Cell>,
    safe: BTreeSet<Cell>,
    rng: ChaCha8Rng,
}

/// A won game. At a forced guess the player is always lucky.
pub fn play(script: Script, preset: Preset, seed: u64) -> Record {
    let (params, mut rng) = (preset.params(), ChaCha8Rng::seed_from_u64(seed));
    let start = params.grid().centre();
    let layout = Layout::random_with_opening(params, start, &mut rng);
    let record =
        Record::on_board(Board::new(layout.clone(), Some(start)), Mode::Classic, Origin::Random);
    let game = Game::new(Record { win_by_flagging: false, ..record }).unwrap();
    let mut player =
        Player { script, game, layout, mines: BTreeSet::new(), safe: BTreeSet::new(), rng };
    player.click(Move::Open(start), 0);
    while !player.game.status().is_over() {
        player.take_turn();
    }
    player.game.into_record()
}

impl Player {
    fn has(&self, habit: Habit) -> bool {
        self.script.habit == Some(habit)
    }

    fn click(&mut self, action: Move, extra_milliseconds: u64) {
        let taken = self.rng.random_range(200..400) + extra_milliseconds;
        self.game.play(action, self.game.record().time() + Duration::from_millis(taken));
    }

    fn is_closed(&self, cell: Cell) -> bool {
        !matches!(self.game.cell(cell), CellState::Open(_))
    }

    fn take_turn(&mut self) {
        self.follow_single_numbers();
        let (grid, last) =
            (self.game.grid(), self.game.record().moves.last().unwrap().action.cell());
        let distance = |cell: &Cell| grid.distance(*cell, last);
        let safe = self.safe.iter().copied().filter(|&cell| self.is_closed(cell));
        let (Some(nearest), Some(farthest)) =
            (safe.clone().min_by_key(distance), safe.max_by_key(distance))
        else {
            return self.think();
        };
        let is_tempted = self.rng.random_bool(0.3);
        if is_tempted && self.has(Habit::Jumps) && distance(&farthest) > 5 {
            self.click(Move::Open(farthest), 600);
        } else if is_tempted && self.has(Habit::IdleClicks) {
            self.click(Move::Open(last), 0);
        } else if let Some(mine) = self.finished_mine().filter(|_| self.has(Habit::UnusedFlags)) {
            self.click(Move::Mark(mine, Mark::Flag), 0);
        } else if !(self.script.chords && self.chord_over(nearest)) {
            self.click(Move::Open(nearest), 0);
        }
    }

    fn follow_single_numbers(&mut self) {
        let grid = self.game.grid();
        loop {
            let known = self.mines.len() + self.safe.len();
            for number in grid.cells() {
                let CellState::Open(count @ 1..) = self.game.cell(number) else { continue };
                let closed = grid.neighbours(number).filter(|&near| self.is_closed(near));
                let (mines, mut rest): (Vec<_>, Vec<_>) =
                    closed.partition(|near| self.mines.contains(near));
                rest.retain(|near| !self.safe.contains(near));
                match usize::from(count) - mines.len() {
                    0 => self.safe.extend(rest),
                    missing if missing == rest.len() => self.mines.extend(rest),
                    _ => {}
                }
            }
            if self.mines.len() + self.safe.len() == known {
                return;
            }
        }
    }

    fn think(&mut self) {
        let mines = Vec::from_iter(self.mines.iter().copied());
        let hint =
            solver::hint(&self.game.position(), &mines, &Cancel::default()).unwrap().unwrap();
        let (cell, habit) = match &hint.answer {
            Conclusion::Proven(proof) => {
                self.safe.extend(proof.cells());
                (hint.cell, proof.pattern.map(Habit::Pattern))
            }
            Conclusion::BestGuess { .. } => {
                let is_lucky = |&cell: &Cell| self.is_closed(cell) && !self.layout.is_mine(cell);
                let lucky = [hint.cell].into_iter().chain(self.game.grid().cells()).find(is_lucky);
                (lucky.unwrap(), Some(Habit::Guessing))
            }
            _ => (hint.cell, None),
        };
        self.click(
            Move::Open(cell),
            if habit.is_some_and(|habit| self.has(habit)) { 5000 } else { 0 },
        );
    }

    /// A known mine without a flag, around which all is cleared.
    fn finished_mine(&self) -> Option<Cell> {
        let grid = self.game.grid();
        let is_cleared = |cell| !self.is_closed(cell) || self.layout.is_mine(cell);
        let is_finished = |&mine: &Cell| {
            self.game.cell(mine) == CellState::Hidden
                && grid.neighbours(mine).flat_map(|near| grid.neighbours(near)).all(is_cleared)
        };
        self.mines.iter().copied().find(is_finished)
    }

    /// Opens the cell by a chord that needs one more flag at most, if there is one.
    fn chord_over(&mut self, cell: Cell) -> bool {
        let grid = self.game.grid();
        let missing_flags = |number: Cell| {
            let mines: Vec<_> =
                grid.neighbours(number).filter(|near| self.mines.contains(near)).collect();
            let unflagged =
                mines.iter().copied().filter(|&mine| self.game.cell(mine) != CellState::Flag);
            (self.game.cell(number) == CellState::Open(mines.len() as u8))
                .then(|| (number, unflagged.collect::<Vec<_>>()))
        };
        match grid.neighbours(cell).filter_map(missing_flags).min_by_key(|(_, flags)| flags.len()) {
            Some((_, flags)) if flags.is_empty() && self.has(Habit::MissedChords) => false,
            Some((number, flags)) if flags.len() <= 1 => {
                for mine in flags {
                    self.click(Move::Mark(mine, Mark::Flag), 0);
                }
                self.click(Move::Chord(number), 0);
                true
            }
            _ => false,
        }
    }
}
