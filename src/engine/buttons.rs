//! Turns presses and releases of mouse buttons into moves, for the board and for replays.

use super::{Cell, Game, Move};

/// What a player does to a cell, by any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Opens a closed cell, chords on an open one.
    Click,
    /// A click that never chords.
    Open,
    Chord,
    Mark,
}

impl Input {
    /// The move that this input makes on a cell of the game.
    pub fn at(self, cell: Cell, game: &Game, question_marks: bool) -> Move {
        match self {
            Self::Click => game.click_move(cell),
            Self::Open => Move::Open(cell),
            Self::Chord => Move::Chord(cell),
            Self::Mark => game.mark_move(cell, question_marks),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// What releasing the left button will do, unless the right one is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum LeftState {
    #[default]
    Up,
    WillClick,
    WillChord,
    /// The press has already had its effect, so the release does not click.
    Spent,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Buttons {
    left: LeftState,
    is_middle_held: bool,
    is_right_held: bool,
}

impl Buttons {
    pub fn is_held(self, button: Button) -> bool {
        match button {
            Button::Left => self.left != LeftState::Up,
            Button::Middle => self.is_middle_held,
            Button::Right => self.is_right_held,
        }
    }

    pub fn press(&mut self, button: Button) -> Option<Input> {
        match button {
            Button::Left => self.left = LeftState::WillClick,
            Button::Middle => self.is_middle_held = true,
            Button::Right => self.is_right_held = true,
        }
        (button == Button::Right && self.left == LeftState::Up).then_some(Input::Mark)
    }

    /// Presses the left button so that its release will chord.
    pub fn press_to_chord(&mut self) {
        self.left = LeftState::WillChord;
    }

    /// Keeps the left button, if it is held, from opening anything when it is released.
    pub fn spend_left(&mut self) {
        if self.left != LeftState::Up {
            self.left = LeftState::Spent;
        }
    }

    /// Marks a button as released, without making an input.
    pub fn forget(&mut self, button: Button) {
        match button {
            Button::Left => self.left = LeftState::Up,
            Button::Middle => self.is_middle_held = false,
            Button::Right => self.is_right_held = false,
        }
    }

    /// A release needs no earlier press, since a recording may begin in the middle of a click.
    pub fn release(&mut self, button: Button) -> Option<Input> {
        let left = self.left;
        self.forget(button);
        match (button, left) {
            (Button::Middle, _) | (Button::Left, LeftState::WillChord) => Some(Input::Chord),
            (Button::Left, _) if self.is_right_held => Some(Input::Chord),
            (Button::Left, LeftState::Spent) | (Button::Right, LeftState::Up) => None,
            (Button::Left, _) => Some(Input::Click),
            (Button::Right, _) => {
                self.spend_left();
                Some(Input::Chord)
            }
        }
    }

    /// What a release would do now.
    pub fn pending(mut self) -> Option<Input> {
        let held = [Button::Middle, Button::Left].into_iter().find(|&button| self.is_held(button));
        self.release(held?)
    }
}
