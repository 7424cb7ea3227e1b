//! A position as a file, a picture or the editor gives it. It may be cropped, lack its total of
//! mines, have wrong flags, or fit no layout at all.

use super::{Cell, Game, Grid, Position, Preset, ShownGrid, Square, Turn};

/// What one cell of a [`Sketch`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Closed,
    Flag,
    Open(u8),
    /// A flag that its file discredits, by showing where the other mines are. It is never evidence.
    FaultyFlag(FlagFault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FlagFault {
    Wrong,
    /// One of several that cannot all be right.
    Doubtful,
}

impl Face {
    pub fn is_flag(self) -> bool {
        matches!(self, Self::Flag | Self::FaultyFlag(_))
    }
}

/// A yes or no for each side of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides {
    pub top: bool,
    pub right: bool,
    pub bottom: bool,
    pub left: bool,
}

impl Sides {
    pub const ALL: Self = Self { top: true, right: true, bottom: true, left: true };
    /// In files, in JSON and on the command line.
    const NAMES: [&str; 4] = ["top", "right", "bottom", "left"];

    pub fn any(self) -> bool {
        self != Self::default()
    }

    /// The sides that are not among these.
    pub fn others(self) -> Self {
        Self { top: !self.top, right: !self.right, bottom: !self.bottom, left: !self.left }
    }

    pub fn names(self) -> Vec<&'static str> {
        let sides = Self::NAMES.into_iter().zip([self.top, self.right, self.bottom, self.left]);
        sides.filter_map(|(name, is_chosen)| is_chosen.then_some(name)).collect()
    }

    /// Reads `all`, `none`, or names with commas or spaces between them, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(',', " ");
        let words: Vec<&str> = text.split_whitespace().collect();
        let [top, right, bottom, left] = Self::NAMES.map(|name| words.contains(&name));
        match words[..] {
            [] => None,
            ["all"] => Some(Self::ALL),
            ["none"] => Some(Self::default()),
            _ => (words.iter().all(|word| Self::NAMES.contains(word))).then_some(Self {
                top,
                right,
                bottom,
                left,
            }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub grid: Grid,
    /// One for each cell of the grid.
    pub faces: Vec<Face>,
    /// The total on the whole board, if it is known.
    pub mines: Option<usize>,
    /// The sides past which the board may go on unseen.
    pub goes_on: Sides,
    /// Whether flags are taken as mines.
    pub trusts_flags: bool,
}

impl Sketch {
    /// A whole board with nothing open, and no total.
    pub fn closed(grid: Grid) -> Self {
        let faces = vec![Face::Closed; grid.area()];
        Self { grid, faces, mines: None, goes_on: Sides::default(), trusts_flags: false }
    }

    /// The position's given mines become trusted flags.
    pub fn of_position(position: &Position) -> Self {
        let faces = position.squares().map(|square| match square {
            Square::Closed => Face::Closed,
            Square::Open(number) => Face::Open(number),
            Square::Mine => Face::Flag,
        });
        let (faces, mines) = (faces.collect(), Some(position.params().mines()));
        Self { faces, mines, trusts_flags: true, ..Self::closed(position.grid()) }
    }

    /// What the player sees, whose flags are no evidence.
    pub fn of_game(game: &Game) -> Self {
        let mut sketch = Self { trusts_flags: false, ..Self::of_position(&game.position()) };
        for flag in game.flagged() {
            sketch.faces[flag] = Face::Flag;
        }
        sketch
    }

    /// Whether it may be a screenshot of this game, whose board may have been turned.
    pub fn shows(&self, game: &Game) -> bool {
        /// Fewer could match another board by chance.
        const FEWEST_NUMBERS_IN_CROP: usize = 10;
        let seen = Self::of_game(game);
        let numbers = self.faces.iter().filter(|face| matches!(face, Face::Open(1..))).count();
        let is_whole = self.grid.area() == seen.grid.area();
        let shows_part_at = |board: ShownGrid, corner: Cell| {
            let fits = board.column(corner) + self.grid.width() <= board.width()
                && board.row(corner) + self.grid.height() <= board.height();
            fits && self.grid.cells().all(|cell| {
                let (columns, rows) = (self.grid.column(cell), self.grid.row(cell));
                let there = board.offset(corner, columns as isize, rows as isize);
                there.is_some_and(|there| match (self.faces[cell], seen.faces[there]) {
                    (number @ Face::Open(1..), other) => number == other,
                    // The game may have gone on since. A crop must match in its empty cells too.
                    (face, other) => {
                        is_whole || (face == Face::Open(0)) == (other == Face::Open(0))
                    }
                })
            })
        };
        let boards = [Turn::None, Turn::Quarter].map(|turn| ShownGrid { grid: seen.grid, turn });
        numbers >= if is_whole { 1 } else { FEWEST_NUMBERS_IN_CROP }
            && boards
                .into_iter()
                .any(|board| seen.grid.cells().any(|corner| shows_part_at(board, corner)))
    }

    /// The total, if it tells anything about the cells in sight.
    pub fn usable_total(&self) -> Option<usize> {
        self.mines.filter(|_| !self.goes_on.any())
    }

    /// The total to offer the player, if this is a whole board of a preset's size either way round.
    pub fn preset_total(&self) -> Option<usize> {
        let sides = |grid: Grid| (grid.width().min(grid.height()), grid.width().max(grid.height()));
        let mut presets = Preset::ALL.into_iter().map(Preset::params);
        let preset = presets.find(|preset| sides(preset.grid()) == sides(self.grid))?;
        (!self.goes_on.any()).then_some(preset.mines())
    }

    pub fn cells_showing(&self, face: Face) -> Vec<Cell> {
        self.grid.cells().filter(|&cell| self.faces[cell] == face).collect()
    }
}
