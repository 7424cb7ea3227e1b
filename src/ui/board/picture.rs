//! All that is drawn on the board at one moment.

use std::collections::BTreeMap;
use std::rc::Rc;

use saper::engine::{Cell, CellState, Game, Grid, Position, Square, Status, Trace};
use saper::solver::Analysis;
use saper::text::marking::Marking;

use super::look::{Aids, Face, Look};
use super::time_map::TimeMap;

#[derive(Clone, Default)]
pub struct Picture {
    /// With `None`, the cells stay as they are.
    pub shape: Option<Grid>,
    pub faces: Rc<[Face]>,
    /// That of the game, if the cells are a game's.
    pub status: Option<Status>,
    pub markings: BTreeMap<Cell, Marking>,
    pub chances: Option<Rc<Analysis>>,
    /// Whether the markings are a proof's, which has the colours to itself.
    pub is_proof: bool,
    /// The cell of the move that the page's words are about.
    pub played: Option<Cell>,
    /// A replay's pointer.
    pub trace: Trace,
    pub times: TimeMap,
}

impl Picture {
    pub fn of_game(game: &Game, aids: Aids) -> Self {
        let faces = game.grid().cells().map(|cell| Face::of(game, cell, aids)).collect();
        Self { shape: Some(game.grid()), faces, status: Some(game.status()), ..Self::default() }
    }

    pub fn of_position(position: &Position) -> Self {
        let faces = position.grid().cells().map(|cell| match position.square(cell) {
            Square::Closed => CellState::Hidden.into(),
            Square::Open(number) => CellState::Open(number).into(),
            Square::Mine => CellState::Flag.into(),
        });
        Self { shape: Some(position.grid()), faces: faces.collect(), ..Self::default() }
    }

    pub(super) fn look(&self, cell: Cell, with_chance: bool) -> Look {
        let chance = self.chances.as_ref().filter(|_| with_chance).and_then(|all| all.chance(cell));
        Look {
            face: self.faces[cell],
            marking: self.markings.get(&cell).copied().unwrap_or_default(),
            chance,
            is_colourless: chance.is_some() && self.is_proof,
            played: self.played == Some(cell),
            spent: self.times.at(cell),
        }
    }
}
