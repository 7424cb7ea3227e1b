use std::time::Instant;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::career::Category;
use saper::engine::{Day, Input, Mode, Status};
use saper::play::{Command, Context, Event, NextGame, Play, Replacing};
use saper::solver::{self, Cancel};

use crate::measure::Times;
use crate::{Outcome, board, table};

/// At 60 frames a second, in milliseconds.
const FRAME: f64 = 16.0;

/// Times every click of Fair games in which the safest cell is opened, as the main loop feels it.
pub fn clicks() -> Outcome {
    for (name, size, games) in [("Expert", "expert", 300), ("100×100/2200", "100x100x2200", 1)] {
        let (mut times, mut on_worker) = (Vec::new(), 0);
        for seed in 0..games {
            on_worker += play(size, seed, &mut times)?;
        }
        times.sort_by(f64::total_cmp);
        let (work, count) = (format!("A Fair click on {name}"), times.len());
        table::within(&format!("{work}, median"), times[count / 2], FRAME);
        table::within(&format!("{work}, slowest of {count}"), times[count - 1], FRAME);
        let is_met = on_worker == 0 || size != "expert";
        let target = if size == "expert" { "none" } else { "" };
        table::alone(&format!("{work}, left to a worker"), &on_worker.to_string(), target, is_met);
    }
    Ok(())
}

/// Returns how many clicks were left to a worker.
fn play(size: &str, seed: u64, times: &mut Vec<f64>) -> Outcome<usize> {
    let context = &Context {
        now: Instant::now(),
        timestamp: 0,
        today: Day(0),
        win_by_flagging: false,
        question_marks: false,
        flag_from_numbers: false,
    };
    let (params, cancel) = (board(size), &Cancel::default());
    let mut play = Play::new(&"Ada".into(), ChaCha8Rng::seed_from_u64(seed));
    play.handle(
        Command::NewGame(
            NextGame { category: Category { params, mode: Mode::Fair }, strict: true },
            Replacing::Nothing,
        ),
        context,
    );
    let (mut cell, mut on_worker) = (params.grid().centre(), 0);
    loop {
        let mut events = Vec::new();
        let click = Times::of([Command::Input(Input::Click, cell)], |click| {
            events = play.handle(click, context);
            Ok(())
        });
        times.push(click?.longest());
        if let Some(Event::RulingRequested(request)) = events.pop() {
            on_worker += 1;
            let ruling = request.rule(cancel);
            play.handle(Command::Ruled(request, ruling), context);
        }
        let session = play.current().ok_or("the game is gone")?;
        match session.game().status() {
            Status::Won => return Ok(on_worker),
            Status::Lost => return Err("a perfect game of Fair was lost".into()),
            Status::Ready | Status::Playing => {}
        }
        let analysis = solver::analyse(&session.game().position(), cancel)?;
        let risks = params
            .grid()
            .cells()
            .filter_map(|cell| Some((cell, analysis.chance(cell)?.probability())));
        cell = risks.min_by(|one, other| one.1.total_cmp(&other.1)).ok_or("no cell is closed")?.0;
    }
}
