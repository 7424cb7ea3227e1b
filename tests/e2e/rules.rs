//! R8 to R13 and R16, beyond the acceptance scenarios.

use crate::driver::{Role, Setup};

const BOARD: &[&str] = &["...*.", "...*.", "...*."];

#[test]
fn r08_mines_left_goes_below_zero() {
    let app = Setup::default().play(&["*..", "..."]);
    app.mark((1, 2));
    app.mark((1, 3));
    app.find(Role::Label, "Mines left: -1");
    app.find(Role::Label, "Flags: 2 of 1");
}

#[test]
fn r09_the_first_cell_is_never_a_mine() {
    let app = Setup::default().launch(&["--board", "5x5x24"]);
    for place in [(1, 1), (3, 4), (5, 2)] {
        app.wait_for_fresh_board(5, 5);
        app.open(place);
        app.find(Role::Label, "You Won");
        app.click(Role::Button, "Play Again");
    }
}

#[test]
fn r11_a_flag_protects_its_cell_and_a_question_mark_does_not() {
    let app = Setup::default().play(BOARD);
    for place in [(2, 1), (3, 1), (3, 1), (1, 5), (1, 5)] {
        app.mark(place);
    }
    app.open((2, 1));
    assert_eq!(app.board(), ["####?", "F####", "?####"]);
    app.open((1, 1));
    app.open((1, 5));
    app.expect_board(&["..2#2", "F.3##", "..2##"]);
}

#[test]
fn r12_removing_the_last_wrong_flag_wins_and_opens_the_rest() {
    let app = Setup::default().play(BOARD);
    app.open((1, 3));
    for place in [(1, 1), (1, 4), (2, 4), (3, 4)] {
        app.mark(place);
    }
    assert_eq!(app.look(Role::Label, "You Won"), None);
    app.mark((1, 1));
    app.find(Role::Label, "You Won");
    app.expect_board(&["..2F2", "..3F3", "..2F2"]);
}

#[test]
fn r12_flags_cannot_win_before_a_cell_is_opened() {
    let app = Setup::default().play(&["*..", "..."]);
    app.mark((1, 1));
    assert_eq!(app.board(), ["F##", "###"]);
    assert_eq!(app.look(Role::Label, "You Won"), None);
}

#[test]
fn r13_a_loss_shows_everything_and_freezes_the_board() {
    let app = Setup::default().play(BOARD);
    app.open((1, 3));
    app.mark((1, 5));
    app.open((2, 4));
    let message = app.rect(&app.find(Role::Label, "Game Over"));
    let lost = ["##2*W", "###X#", "###*#"];
    app.expect_board(&lost);
    app.open((1, 1));
    app.mark((3, 5));
    assert_eq!(app.board(), lost);
    assert!(app.cell_rects().iter().all(|(_, cell)| cell.intersection(message).is_none()));
    app.click(Role::Button, "Dismiss");
    app.find(Role::Button, "Play");
}

/// The clock of a second game, on a desktop of its own, shows that time has passed.
#[test]
fn r09_r13_the_clock_runs_only_from_the_first_opening_to_the_end() {
    let (app, other) = (Setup::default().play(BOARD), Setup::default().play(BOARD));
    let let_time_pass = || {
        let before = other.clock();
        other.wait_until("two ticks", || other.clock() >= before + 2);
    };
    app.mark((3, 5));
    other.open((1, 3));
    let_time_pass();
    assert_eq!(app.clock(), 0);
    app.open((1, 3));
    app.wait_until("the clock to run", || app.clock() > 0);
    app.open((1, 4));
    app.find(Role::Label, "Game Over");
    let end = app.clock();
    let_time_pass();
    assert_eq!(app.clock(), end);
}

#[test]
fn r16_the_mouse_alone_plays_from_the_start_page_to_a_win_and_a_loss() {
    let app = Setup::default().launch(&[]);
    app.click(Role::Button, "Play");
    app.click(Role::Radio, "Beginner");
    app.click(Role::Button, "Start");
    app.wait_for_fresh_board(9, 9);
    app.open((5, 5));
    app.win(&app.saved_layout());
    app.click(Role::Button, "Play Again");
    app.wait_for_fresh_board(9, 9);
    app.open((5, 5));
    app.lose(&app.saved_layout());
    app.click(Role::Button, "Dismiss");
    app.wait_eq(|| app.best_times().len(), 1);
    app.click(Role::Button, "Quit");
    assert!(app.wait_for_exit().success());
}
