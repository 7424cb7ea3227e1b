use super::{Cell, Grid, Params};

/// One cell of a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    Closed,
    Open(u8),
    /// Closed, and given as a mine by a file. A player's flags may be wrong, so they never are.
    Mine,
}

/// What a player sees of a board, and so all that the solver may know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    params: Params,
    squares: Vec<Square>,
}

impl Position {
    pub fn from_fn(params: Params, square: impl FnMut(Cell) -> Square) -> Self {
        Self { params, squares: params.grid().cells().map(square).collect() }
    }

    pub fn params(&self) -> Params {
        self.params
    }

    pub fn grid(&self) -> Grid {
        self.params.grid()
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }
}
