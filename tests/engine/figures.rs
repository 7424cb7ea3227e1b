//! The speed player's figures, against their definitions.

use std::collections::BTreeSet;

use rand::RngExt;
use saper::engine::Move::{Chord, Open};
use saper::engine::{Board, Cell, Game, Layout, LayoutFigures, Mark, Move, Record, Status};

use crate::support::*;

/// Its 3BV is 4: one opening, and the lone numbers in cells 1, 5 and 10.
const FIELD: &str = "*.*../...../...../*....";

#[test]
fn each_kind_of_click_is_counted_and_only_some_are_effective() {
    let unflag = |cell| Move::Mark(cell, Mark::None);
    let moves = [
        &[Open(7), Open(7), Chord(7)][..],
        &[flag(2), unflag(2), flag(2), flag(19), unflag(19)],
        &[Chord(7), Open(0)],
    ];
    let metrics = game(FIELD, &moves.concat()).metrics();
    assert_eq!((metrics.left, metrics.right, metrics.chords), (3, 5, 2));
    assert_eq!((metrics.effective_clicks, metrics.no_flag, metrics.bbbv_cleared), (3, false, 2));
    assert_eq!(metrics.efficiency(), Some(0.2));
    assert_eq!((metrics.correctness(), metrics.throughput()), (Some(0.3), Some(2.0 / 3.0)));
    assert_eq!(metrics.estimated_time(), Some(ms(18_000)));
}

#[test]
fn a_fatal_chord_is_effective_and_a_wrong_flag_leaves_a_game_without_flags() {
    let metrics = game("*./..", &[Open(3), flag(1), Chord(3)]).metrics();
    assert_eq!((metrics.effective_clicks, metrics.no_flag), (2, true));
}

#[test]
fn marks_before_the_start_count_only_while_a_flag_stands() {
    let cycle = [flag(0), Move::Mark(0, Mark::Question), Move::Mark(0, Mark::None), Open(19)];
    assert_eq!(game(FIELD, &cycle).metrics().clicks(), 1);
    assert_eq!(game(FIELD, &[flag(0), Open(19)]).metrics().clicks(), 2);
}

#[test]
fn only_the_3bv_that_the_moves_cleared_is_credited() {
    let by_flags = game(FIELD, &[Open(1), flag(0), flag(2), flag(15)]);
    let metrics = by_flags.metrics();
    assert_eq!((by_flags.status(), metrics.bbbv, metrics.bbbv_cleared), (Status::Won, 4, 1));
    assert_eq!((metrics.bbbv_per_second(), metrics.efficiency()), (Some(1.0 / 3.0), Some(0.25)));

    let board = Board { opened: vec![19, 1, 5], ..Board::new(layout(FIELD), None) };
    let mut half_played = Game::new(Record { board: Some(board), ..record(FIELD) }).unwrap();
    play(&mut half_played, &[Open(10)]);
    assert_eq!(
        (half_played.status(), half_played.metrics().efficiency()),
        (Status::Won, Some(1.0))
    );
}

/// The chosen cells that can be reached from one of them.
fn group(layout: &Layout, first: Cell, is_chosen: &dyn Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let mut group = BTreeSet::from([first]);
    loop {
        let around = group.iter().flat_map(|&cell| layout.grid().neighbours(cell));
        let grown: BTreeSet<Cell> =
            around.filter(|&cell| is_chosen(cell)).chain(group.clone()).collect();
        if grown == std::mem::replace(&mut group, grown.clone()) {
            return group;
        }
    }
}

/// Word for word as `docs/figures.md` has them.
fn by_definition(layout: &Layout) -> LayoutFigures {
    let grid = layout.grid();
    let is_zero = |cell| layout.number(cell) == Some(0);
    let is_lone =
        |cell| !layout.is_mine(cell) && !is_zero(cell) && !grid.neighbours(cell).any(is_zero);
    let groups = |cells: &mut dyn Iterator<Item = Cell>, is_chosen: &dyn Fn(Cell) -> bool| {
        let groups =
            cells.filter(|&cell| is_chosen(cell)).map(|cell| group(layout, cell, is_chosen));
        groups.collect::<BTreeSet<_>>().len()
    };
    let mut scan: Vec<Cell> = grid.cells().collect();
    scan.sort_by_key(|&cell| grid.column(cell));
    let (mut closed, mut zini) = (BTreeSet::from_iter(grid.cells()), 0);
    while closed.iter().any(|&cell| !layout.is_mine(cell)) {
        let around = |cell| grid.neighbours(cell).filter(|near| closed.contains(near));
        let mines = |cell| around(cell).filter(|&near| layout.is_mine(near)).count();
        let is_closed = |cell| usize::from(closed.contains(&cell));
        let premium = |cell| {
            let lone = around(cell).filter(|&near| is_lone(near)).count();
            let gain = lone
                + usize::from(is_lone(cell)) * is_closed(cell)
                + groups(&mut around(cell), &is_zero);
            gain as i64 - (mines(cell) + 1 + is_closed(cell)) as i64
        };
        let numbers = scan.iter().copied().filter(|&cell| layout.number(cell) > Some(0));
        let best = numbers.min_by_key(|&cell| -premium(cell)).filter(|&cell| premium(cell) >= 0);
        let (clicks, reached): (usize, Vec<Cell>) = match best {
            Some(cell) => (is_closed(cell) + mines(cell) + 1, around(cell).chain([cell]).collect()),
            None => {
                let is_next =
                    |cell: &Cell| closed.contains(cell) && (is_zero(*cell) || is_lone(*cell));
                (1, scan.iter().copied().find(is_next).into_iter().collect())
            }
        };
        zini += clicks;
        for cell in reached {
            let zeros = if is_zero(cell) { group(layout, cell, &is_zero) } else { BTreeSet::new() };
            for cell in zeros.into_iter().flat_map(|zero| grid.neighbours(zero)).chain([cell]) {
                closed.remove(&cell);
            }
        }
    }
    let (openings, islands) =
        (groups(&mut grid.cells(), &is_zero), groups(&mut grid.cells(), &is_lone));
    LayoutFigures { openings, islands, zini }
}

#[test]
fn openings_islands_and_zini_follow_their_definitions() {
    let mut rng = rng(13);
    for _ in 0..300 {
        let (width, height) = (rng.random_range(2..10), rng.random_range(2..9));
        let mines = rng.random_range(width * height / 8..=width * height / 3);
        let layout = Layout::random(params(&format!("{width}x{height}x{mines}")), 0, &mut rng);
        assert_eq!(LayoutFigures::of(&layout), by_definition(&layout), "{layout:?}");
    }
}
