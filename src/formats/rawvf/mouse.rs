use super::event::{Event, Kind};
use super::header::Header;
use crate::engine::{Cell, Game, Grid, Move};

/// What releasing the left button will do, unless the right one is held.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Left {
    Up,
    Opens,
    Chords,
    /// This press has chorded already.
    Spent,
}

/// Turns presses and releases into moves, as the programs that record them do.
pub struct Mouse {
    left: Left,
    right_held: bool,
    question_marks: bool,
    left_chords: bool,
    square_size: i64,
}

impl Mouse {
    pub fn new(header: &Header) -> Self {
        let &Header { question_marks, left_chords, square_size, .. } = header;
        Self { left: Left::Up, right_held: false, question_marks, left_chords, square_size }
    }

    /// The move that an event makes, if any. Off the board it only changes the buttons' state.
    pub fn follow(&mut self, event: &Event, game: &Game) -> Option<Move> {
        let cell = event.pointer.and_then(|pointer| self.cell_at(pointer, game.grid()));
        match event.kind {
            Kind::LeftPress => self.left = Left::Opens,
            Kind::ShiftPress => self.left = Left::Chords,
            Kind::LeftRelease => {
                return match (std::mem::replace(&mut self.left, Left::Up), self.right_held) {
                    (_, true) | (Left::Chords, _) => cell.map(Move::Chord),
                    (Left::Spent, _) => None,
                    _ if self.left_chords => cell.map(|cell| game.click_move(cell)),
                    _ => cell.map(Move::Open),
                };
            }
            Kind::RightPress => {
                self.right_held = true;
                if self.left == Left::Up {
                    return cell.map(|cell| game.mark_move(cell, self.question_marks));
                }
            }
            Kind::RightRelease => {
                self.right_held = false;
                if self.left != Left::Up {
                    self.left = Left::Spent;
                    return cell.map(Move::Chord);
                }
            }
            Kind::MiddleRelease => return cell.map(Move::Chord),
            Kind::ToggleMarks => self.question_marks = !self.question_marks,
            Kind::MiddlePress | Kind::Motion => {}
        }
        None
    }

    fn cell_at(&self, (x, y): (i64, i64), grid: Grid) -> Option<Cell> {
        let index = |pixels: i64| usize::try_from(pixels.div_euclid(self.square_size)).ok();
        grid.cell(index(x)?, index(y)?)
    }
}
