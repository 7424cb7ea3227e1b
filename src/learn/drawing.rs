//! Boards drawn as rows of characters: `.` is open and `#` closed, `*` is a closed mine and `F` a
//! flagged one. `m` and `s` are the closed mine or safe cell that an example proves.

use crate::engine::{Cell, Layout, Params, SizeLimit};

#[derive(Clone, Copy)]
pub(super) struct Drawing(pub &'static [&'static str]);

impl Drawing {
    pub fn layout(self) -> Layout {
        let (width, height) = (self.0[0].len() as i64, self.0.len() as i64);
        let params = Params::new(width, height, 0, SizeLimit::Standard).expect("it is a board");
        Layout::new(params.grid(), self.cells("*Fm")).expect("its rows are equally long")
    }

    /// The cells that are drawn with any of these characters.
    pub fn cells(self, signs: &str) -> impl Iterator<Item = Cell> {
        let drawn = self.0.iter().flat_map(|row| row.chars()).enumerate();
        drawn.filter(|&(_, sign)| signs.contains(sign)).map(|(cell, _)| cell)
    }
}
