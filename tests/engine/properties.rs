//! What holds in every game.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::Index;
use saper::engine::{
    Board, Cell, CellState, Game, Layout, Mark, Mode, Move, Origin, Record, Square, Status,
};

use crate::model::Model;
use crate::seeded::seeded;
use crate::support::*;

#[derive(Clone, Debug)]
struct Script {
    layout: Layout,
    win_by_flagging: bool,
    moves: Vec<Move>,
}

impl Script {
    fn game(&self) -> Game {
        let board = Board::new(self.layout.clone(), None);
        let record = Record::on_board(board, Mode::Classic, Origin::Random);
        Game::new(Record { win_by_flagging: self.win_by_flagging, ..record }).unwrap()
    }
}

/// Mostly knows where the mines are, so that games run long and end in every way.
fn choose_move(layout: &Layout, cell: Cell, die: u8) -> Move {
    match die {
        0 => Move::Open(cell),
        1 => flag(cell),
        2 => Move::Mark(cell, Mark::Question),
        3 => Move::Mark(cell, Mark::None),
        _ if layout.is_mine(cell) => flag(cell),
        4..12 => Move::Open(cell),
        _ => Move::Chord(cell),
    }
}

fn any_script() -> impl Strategy<Value = Script> {
    let board = (2..10_usize, 2..10_usize, 0..45_usize, any::<u64>());
    let moves = prop::collection::vec((any::<Index>(), 0..20_u8), 0..150);
    (board, any::<bool>(), moves).prop_map(|(board, win_by_flagging, moves)| {
        let (width, height, percent, seed) = board;
        let area = width * height;
        let params = params(&format!("{width}x{height}x{}", area * percent / 100));
        let layout = Layout::random(params, seed as usize % area, &mut rng(seed));
        let choose = |&(cell, die): &(Index, u8)| choose_move(&layout, cell.index(area), die);
        Script { moves: moves.iter().map(choose).collect(), layout, win_by_flagging }
    })
}

fn state(game: &Game) -> (Vec<CellState>, Status, usize) {
    (cells(game), game.status(), game.flags())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_engine_agrees_with_a_plain_model(script in any_script()) {
        let (mut game, mut model) = (script.game(), Model::new(&script.layout, script.win_by_flagging));
        for &action in &script.moves {
            play(&mut game, &[action]);
            model.play(action);
            prop_assert_eq!((&cells(&game), game.status()), (&model.cells, model.status));
        }
    }

    #[test]
    fn the_counters_follow_the_flags_on_the_board(script in any_script()) {
        let mut game = script.game();
        for &action in &script.moves {
            play(&mut game, &[action]);
            let flags = picture(&game).matches(['F', 'X']).count();
            prop_assert_eq!(game.flags(), flags);
            prop_assert_eq!(game.mines_left(), script.layout.mines().count() as i64 - flags as i64);
        }
    }

    #[test]
    fn a_move_reports_each_cell_that_changed_once_and_no_other(script in any_script()) {
        let mut game = script.game();
        for &action in &script.moves {
            let before = cells(&game);
            let mut reported = game.play(action, ms(0));
            reported.sort_unstable();
            let changed = game.grid().cells().filter(|&cell| game.cell(cell) != before[cell]);
            prop_assert_eq!(reported, changed.collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_record_reproduces_its_game(script in any_script(), undos in 0..3) {
        let mut game = script.game();
        for moves in script.moves.chunks(25) {
            for _ in 0..undos {
game.undo();
}
            play(&mut game, moves);
            let again = Game::new(game.record().clone()).unwrap();
            prop_assert_eq!(state(&again), state(&game));
            prop_assert_eq!((again.record(), again.can_undo()), (game.record(), game.can_undo()));
        }
    }

    #[test]
    fn undo_goes_back_through_every_state(script in any_script()) {
        let mut game = script.game();
        let mut states = vec![state(&game)];
        for &action in &script.moves {
            let mut next = game.clone();
            play(&mut next, &[action]);
            if next.status() != Status::Won {
                game = next;
                states.push(state(&game));
            }
        }
        states.dedup();
        for earlier in states.into_iter().rev().skip(1) {
            prop_assert!(game.can_undo());
            game.undo();
            prop_assert_eq!(state(&game), earlier);
        }
        prop_assert!(!game.can_undo());
    }

    #[test]
    fn the_position_holds_the_open_numbers_and_nothing_else(script in any_script()) {
        let mut game = script.game();
        play(&mut game, &script.moves);
        for (square, state) in game.position().squares().zip(cells(&game)) {
            match state {
                CellState::Open(number) => prop_assert_eq!(square, Square::Open(number)),
                _ => prop_assert_eq!(square, Square::Closed),
            }
        }
    }

    #[test]
    fn each_click_of_a_perfect_game_clears_one_of_the_3bv(Script { layout, .. } in any_script()) {
        let mut safe: Vec<Cell> = layout.grid().cells().filter(|&cell| !layout.is_mine(cell)).collect();
        safe.sort_by_key(|&cell| layout.number(cell));
        let mut game = Script { layout, win_by_flagging: false, moves: Vec::new() }.game();
        for cell in safe {
            if game.cell(cell) == CellState::Hidden {
                play(&mut game, &[Move::Open(cell)]);
                prop_assert_eq!(game.metrics().bbbv_cleared, game.metrics().clicks());
            }
        }
        prop_assert_eq!((game.status(), game.metrics().bbbv), (Status::Won, game.metrics().clicks()));
    }
}

/// Tries every set of clicks, the smaller ones first. A set of cells is a set of bits.
fn fewest_clicks(layout: &Layout) -> usize {
    let (model, all) = (Model::new(layout, false), layout.grid().cells());
    let opened_by = |click| {
        let mut model = model.clone();
        model.click(click);
        all.clone().filter(|&cell| model.is_open(cell)).map(|cell| 1 << cell).sum()
    };
    let clicks: Vec<u32> =
        all.clone().filter(|&cell| !layout.is_mine(cell)).map(opened_by).collect();
    let goal = clicks.iter().fold(0, |open, click| open | click);
    let mut reached = HashSet::from([0]);
    let mut count = 0;
    while !reached.contains(&goal) {
        reached =
            reached.iter().flat_map(|open| clicks.iter().map(move |click| open | click)).collect();
        count += 1;
    }
    count
}

#[test]
fn the_3bv_is_the_fewest_clicks_that_a_search_finds() {
    let mut rng = rng(3);
    for board in ["3x3x2", "4x3x1", "4x3x3", "6x2x2", "7x2x2", "4x4x2"].repeat(10) {
        let layout = Layout::random(params(board), 1, &mut rng);
        assert_eq!(layout.bbbv(), fewest_clicks(&layout), "{layout:?}");
    }
}
