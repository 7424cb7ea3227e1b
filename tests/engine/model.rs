//! The rules again, written for plainness and sharing no logic with the engine.

use saper::engine::CellState::{self, Exploded, Flag, Hidden, Mine, Open, Question, WrongFlag};
use saper::engine::{Cell, Layout, Mark, Move, Status};

#[derive(Clone)]
pub struct Model {
    mines: Vec<bool>,
    near: Vec<Vec<Cell>>,
    win_by_flagging: bool,
    pub cells: Vec<CellState>,
    pub status: Status,
}

impl Model {
    pub fn new(layout: &Layout, win_by_flagging: bool) -> Self {
        let (width, all) = (layout.grid().width(), layout.grid().cells());
        let touch = |a: Cell, b: Cell| {
            (a % width).abs_diff(b % width).max((a / width).abs_diff(b / width)) == 1
        };
        Self {
            mines: all.clone().map(|cell| layout.is_mine(cell)).collect(),
            near: all.clone().map(|a| all.clone().filter(|&b| touch(a, b)).collect()).collect(),
            win_by_flagging,
            cells: vec![Hidden; all.len()],
            status: Status::Ready,
        }
    }

    fn number(&self, cell: Cell) -> u8 {
        self.near[cell].iter().filter(|&&near| self.mines[near]).count() as u8
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        matches!(self.cells[cell], Open(_))
    }

    pub fn play(&mut self, action: Move) {
        if matches!(self.status, Status::Won | Status::Lost) {
            return;
        }
        match action {
            Move::Open(cell) => self.click(cell),
            Move::Chord(cell) => {
                let flags = self.near[cell].iter().filter(|&&near| self.cells[near] == Flag);
                if self.cells[cell] == Open(flags.count() as u8) {
                    self.click_around(cell);
                }
            }
            Move::Mark(cell, _) if self.is_open(cell) => {}
            Move::Mark(cell, Mark::None) => self.cells[cell] = Hidden,
            Move::Mark(cell, Mark::Flag) => self.cells[cell] = Flag,
            Move::Mark(cell, Mark::Question) => self.cells[cell] = Question,
        }
        self.judge();
    }

    pub fn click(&mut self, cell: Cell) {
        if matches!(self.cells[cell], Hidden | Question) {
            self.cells[cell] = if self.mines[cell] { Exploded } else { Open(self.number(cell)) };
            if self.cells[cell] == Open(0) {
                self.click_around(cell);
            }
        }
    }

    fn click_around(&mut self, cell: Cell) {
        for near in self.near[cell].clone() {
            self.click(near);
        }
    }

    fn judge(&mut self) {
        let all = 0..self.cells.len();
        let begun = all.clone().any(|cell| self.is_open(cell));
        let cleared = all.clone().all(|cell| self.is_open(cell) != self.mines[cell]);
        let flagged = all.clone().all(|cell| (self.cells[cell] == Flag) == self.mines[cell]);
        if self.cells.contains(&Exploded) {
            self.status = Status::Lost;
            for cell in all {
                match (self.cells[cell], self.mines[cell]) {
                    (Flag, false) => self.cells[cell] = WrongFlag,
                    (Hidden | Question, true) => self.cells[cell] = Mine,
                    _ => {}
                }
            }
        } else if cleared || (begun && flagged && self.win_by_flagging) {
            self.status = Status::Won;
            let solved = |cell| if self.mines[cell] { Flag } else { Open(self.number(cell)) };
            self.cells = all.map(solved).collect();
        } else if begun {
            self.status = Status::Playing;
        }
    }
}
