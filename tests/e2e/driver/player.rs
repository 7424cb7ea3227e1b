//! Saper's pages in a player's terms.
//!
//! Boards are drawn as rows of characters: `#` hidden, `F` flag, `?` question mark, `.` empty,
//! `1` to `8`, `*` mine, `X` exploded mine and `W` wrong flag.

use std::fmt::Display;

use saper::engine::Layout;
use saper::store::Store;

use super::files::board_file;
use super::{App, Button, Colour, Node, Point, Rect, Role, Setup, Tree};

/// A cell's row and column, counted from 1 as in its name.
pub type Place = (usize, usize);

const STATES: [(&str, char); 7] = [
    ("hidden", '#'),
    ("flag", 'F'),
    ("question mark", '?'),
    ("empty", '.'),
    ("mine", '*'),
    ("exploded mine", 'X'),
    ("wrong flag", 'W'),
];

impl Setup {
    /// Launches on a board whose mines are drawn as `*`, from a file. Such a game does not rank.
    pub fn play(self, rows: &[&str]) -> App {
        let desktop = self.desktop();
        desktop.write("board.mine", board_file(rows));
        let app = desktop.launch(&["board.mine"]);
        app.wait_for_fresh_board(rows[0].len(), rows.len());
        app
    }
}

impl App {
    /// Types a custom board into the open setup dialog.
    pub fn fill_board(&self, width: impl Display, height: impl Display, mines: impl Display) {
        self.click(Role::Radio, "Custom");
        self.fill("Width", &width.to_string());
        self.fill("Height", &height.to_string());
        self.fill("Mines", &mines.to_string());
    }

    /// Goes to a page of Preferences.
    pub fn open_preferences(&self, page: &str) {
        self.keys("ctrl+comma");
        self.choose_tab(page);
    }

    /// The distance from one cell to the next, in pixels.
    pub fn cell_size(&self) -> i32 {
        self.rect(&self.cell((1, 2))).x - self.rect(&self.cell((1, 1))).x
    }

    /// Goes from the start page to a new game.
    pub fn set_up_game(&self, name: &str, width: usize, height: usize, mines: usize) {
        self.click(Role::Button, "Play");
        self.fill("Name", name);
        self.fill_board(width, height, mines);
        self.click(Role::Button, "Start");
        self.wait_for_fresh_board(width, height);
    }

    #[track_caller]
    pub fn wait_for_fresh_board(&self, width: usize, height: usize) {
        self.wait_eq(|| self.board(), vec!["#".repeat(width); height]);
        self.wait_until("dialogs to close", || self.tree().with_role(Role::Dialog).count() == 0);
    }

    /// The board as the names of its cells tell it; no rows if none is showing.
    pub fn board(&self) -> Vec<String> {
        let states = STATES.map(|(state, symbol)| (self.readings(state), symbol));
        let mut rows = Vec::<String>::new();
        for ((row, _), node) in cells(&self.tree()) {
            let state = node.name.split(", ").next().unwrap_or_default();
            let named = states.iter().find(|(names, _)| names.iter().any(|name| name == state));
            let symbol = named.map(|(_, symbol)| *symbol).or_else(|| state.parse().ok());
            rows.resize(row, String::new());
            rows[row - 1].push(symbol.unwrap_or_else(|| panic!("unknown state: {}", node.name)));
        }
        rows
    }

    #[track_caller]
    pub fn expect_board(&self, rows: &[&str]) {
        self.wait_eq(|| self.board(), rows);
    }

    /// The cells that are drawn with this character now.
    pub fn places_of(&self, symbol: char) -> Vec<Place> {
        let mut places = Vec::new();
        for (row, line) in (1..).zip(self.board()) {
            places.extend(line.match_indices(symbol).map(|(column, _)| (row, column + 1)));
        }
        places
    }

    /// The cells whose description contains the text now.
    pub fn places_described(&self, text: &str) -> Vec<Place> {
        let tree = self.tree();
        let cells = cells(&tree).into_iter().filter(|(_, cell)| cell.description.contains(text));
        cells.map(|(place, _)| place).collect()
    }

    #[track_caller]
    pub fn expect_counters(&self, flags: usize, mines: usize) {
        self.find(Role::Label, &format!("Mines left: {}", mines as i64 - flags as i64));
        self.find(Role::Label, &format!("Flags: {flags} of {mines}"));
    }

    /// What the clock shows, in seconds.
    #[track_caller]
    pub fn clock(&self) -> usize {
        let prefix = self.tr("Time: 0:00").replace("0:00", "");
        let time = self.find_containing(&prefix).name;
        numbers(&time).fold(0, |seconds, part| seconds * 60 + part)
    }

    #[track_caller]
    pub fn cell(&self, place: Place) -> Node {
        self.wait(&format!("cell {place:?}"), || cell_in(&self.tree(), place).cloned())
    }

    /// The middle of a cell, once it is in view and still.
    #[track_caller]
    pub fn cell_point(&self, place: Place) -> Point {
        self.wait(&format!("cell {place:?} to be in view"), || {
            let tree = self.tree();
            self.approach(&tree, cell_in(&tree, place)?)
        })
    }

    /// Where every cell is on the screen, row by row, once the board is still.
    pub fn cell_rects(&self) -> Vec<(Place, Rect)> {
        let first = self.cell((1, 1));
        self.wait_until("the board's layout", || self.rect(&first).width > 0);
        let tree = self.tree();
        let (places, nodes): (Vec<_>, Vec<_>) = cells(&tree).into_iter().unzip();
        places.into_iter().zip(self.rects(&nodes)).collect()
    }

    /// Every cell's background, taken beside its glyph, with the pointer out of the way.
    pub fn cell_colours(&self) -> Vec<(Place, Colour)> {
        self.move_to((0, 0));
        let (rects, image) = (self.cell_rects(), self.screenshot());
        let beside = |rect: Rect| (rect.x + rect.width / 6, rect.centre().1);
        rects.into_iter().map(|(place, rect)| (place, image.pixel(beside(rect)))).collect()
    }

    #[track_caller]
    pub fn open(&self, place: Place) {
        self.click_at(self.cell_point(place), Button::Left);
    }

    #[track_caller]
    pub fn mark(&self, place: Place) {
        self.click_at(self.cell_point(place), Button::Right);
    }

    /// The layout of the game that was saved last, once it has one.
    pub fn saved_layout(&self) -> Layout {
        let folder = self.desktop.data_folder();
        self.wait("a saved game with mines", || {
            let games = Store::copy_of(&folder).ok()?.snapshot().ok()?.unfinished;
            games.into_iter().next()?.record.board.map(|board| board.layout)
        })
    }

    /// Opens every safe cell that is still hidden.
    pub fn win(&self, layout: &Layout) {
        let is_safe = |(row, column): &Place| {
            !layout.is_mine(layout.grid().cell(column - 1, row - 1).expect("the layout fits"))
        };
        while let Some(place) = self.places_of('#').into_iter().find(is_safe) {
            self.open(place);
            self.wait_until("the cell to open", || !self.places_of('#').contains(&place));
        }
        self.find(Role::Label, "You Won");
    }

    /// Opens the first mine.
    pub fn lose(&self, layout: &Layout) {
        let (grid, mine) = (layout.grid(), layout.mines().next().expect("there is a mine"));
        self.open((grid.row(mine) + 1, grid.column(mine) + 1));
        self.find(Role::Label, "Game Over");
    }

    /// The names of the start page's rows of results, such as `1. Ada, 12.34 s`.
    #[track_caller]
    pub fn best_times(&self) -> Vec<String> {
        self.find(Role::Button, "Play");
        let tree = self.tree();
        let Some(list) = self.look_in(&tree, Role::List, "Best Times") else { return Vec::new() };
        let rows = tree.inside(list).filter(|node| node.role == Role::ListItem);
        rows.map(|row| row.name.clone()).collect()
    }
}

fn cells(tree: &Tree) -> Vec<(Place, &Node)> {
    let mut cells: Vec<_> =
        tree.with_role(Role::Cell).filter_map(|node| Some((place_of(node)?, node))).collect();
    cells.sort_by_key(|(place, _)| *place);
    cells
}

fn cell_in(tree: &Tree, place: Place) -> Option<&Node> {
    tree.with_role(Role::Cell).find(|node| place_of(node) == Some(place))
}

fn place_of(cell: &Node) -> Option<Place> {
    let mut numbers = numbers(cell.name.split_once(", ")?.1);
    Some((numbers.next()?, numbers.next()?))
}

fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|sign: char| !sign.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}
