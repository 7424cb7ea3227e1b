use super::{Cell, Grid, Params};

/// One cell of a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    Closed,
    Open(u8),
    /// A closed cell that a file gives as a mine. A player's flag is `Closed`, as it may be wrong.
    Mine,
}

/// What a player sees of a board, and so all that the solver may know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    params: Params,
    /// Each square's number, `CLOSED` or `MINE`, as bytes so that the solver can read many at once.
    codes: Vec<u8>,
}

impl Position {
    pub(crate) const CLOSED: u8 = 10;
    pub(crate) const MINE: u8 = 11;

    /// A number above 8 is stored as 9, which is still impossible and clashes with no other code.
    pub fn from_fn(params: Params, square: impl FnMut(Cell) -> Square) -> Self {
        let code = |square| match square {
            Square::Open(number) => number.min(9),
            Square::Closed => Self::CLOSED,
            Square::Mine => Self::MINE,
        };
        Self { params, codes: params.grid().cells().map(square).map(code).collect() }
    }

    pub fn params(&self) -> Params {
        self.params
    }

    pub fn grid(&self) -> Grid {
        self.params.grid()
    }

    pub fn square(&self, cell: Cell) -> Square {
        match self.codes[cell] {
            Self::CLOSED => Square::Closed,
            Self::MINE => Square::Mine,
            number => Square::Open(number),
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.grid().cells().map(|cell| self.square(cell))
    }

    pub(crate) fn codes(&self) -> &[u8] {
        &self.codes
    }
}
