//! Positions to test on.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saper::engine::{Cell, Layout, Params, Position, SizeLimit, Square};

pub fn params(width: usize, height: usize, mines: usize) -> Params {
    Params::new(width as i64, height as i64, mines as i64, SizeLimit::Large).unwrap()
}

/// A size, then rows of digits, `H` for a closed cell and `F` for a given mine.
pub fn drawn(text: &str) -> Position {
    let mut words = text.split_whitespace();
    let params = Params::parse(words.next().unwrap(), SizeLimit::Large).unwrap();
    let squares = words.collect::<String>().into_bytes();
    assert_eq!(squares.len(), params.grid().area());
    Position::from_fn(params, |cell| match squares[cell] {
        b'H' => Square::Closed,
        b'F' => Square::Mine,
        digit => Square::Open(digit - b'0'),
    })
}

/// A layout with the chosen safe cells open.
pub fn showing(layout: &Layout, mut is_open: impl FnMut(Cell) -> bool) -> Position {
    Position::from_fn(layout.params(), |cell| {
        layout.number(cell).filter(|_| is_open(cell)).map_or(Square::Closed, Square::Open)
    })
}

/// A board of up to 20 cells with some open here and there, and now and then a given mine.
pub fn small(seed: u64) -> Position {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (width, height) = (rng.random_range(2..=5), rng.random_range(2..=4));
    let params = params(width, height, rng.random_range(0..=width * height * 3 / 5));
    let layout = Layout::random(params, rng.random_range(params.grid().cells()), rng);
    let openness = rng.random_range(0.15..0.8);
    Position::from_fn(params, |cell| match layout.number(cell) {
        Some(number) if rng.random_bool(openness) => Square::Open(number),
        None if rng.random_bool(0.05) => Square::Mine,
        _ => Square::Closed,
    })
}

/// 100×100 with a number in every other row and column, which no exact method can count.
pub fn lattice() -> Position {
    Position::from_fn(params(100, 100, 2800), |cell| match (cell % 100 % 2, cell / 100 % 2) {
        (1, 1) if cell % 100 < 99 && cell / 100 < 99 => Square::Open(3),
        _ => Square::Closed,
    })
}
