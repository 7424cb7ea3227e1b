use std::time::Duration;

use saper::engine::{Board, Cell, Game, Layout, Mode, Move, Origin};
use saper::engine::{Position, Record, Square, Status};
use saper::generator::{Progress, generate};
use saper::solver::{Cancel, analyse, autoplay, hint};

use crate::measure::Times;
use crate::wilson::wilson_interval;
use crate::{Outcome, board, table};

const CORNER: Cell = 0;

pub fn probabilities() -> Outcome {
    let positions = stuck_positions()?;
    let cancel = Cancel::default();
    let ours = Times::of(&positions, |position| Ok(analyse(position, &cancel)?))?;
    let mines = board("expert").mines() as f64;
    let theirs = Times::of(positions.iter().map(toollib_board), |mut board| {
        let refused = |code| format!("ms_toollib refused a position with code {code}");
        ms_toollib::mark_board(&mut board, false).map_err(refused)?;
        Ok(ms_toollib::cal_probability_enum(&board, mines).map_err(refused)?)
    })?;
    for (name, percent) in [("median", 50), ("p99", 99)] {
        let work = format!("Probabilities, {} positions, {name}", positions.len());
        table::race(
            &work,
            ours.percentile(percent),
            ("ms_toollib", theirs.percentile(percent)),
            10.0,
        );
    }
    Ok(())
}

pub fn review() -> Outcome {
    // Won games, since they are the longest.
    let mut records = Vec::new();
    for seed in 0..500 {
        let (game, _) = play(seed)?;
        if game.status() == Status::Won {
            records.push(game.record().clone());
        }
    }
    let times = Times::of(&records, |record| {
        Ok(saper::review::review(record, &Cancel::default()).ok_or("a record was refused")?)
    })?;
    table::within("Review of a won Expert game, median", times.median(), 100.0);
    let work = format!("Review of a won Expert game, slowest of {}", records.len());
    table::within(&work, times.longest(), 100.0);
    Ok(())
}

/// The board, the mode, the first click's column and row, and the best published rate in per cent.
const RECORDS: [(&str, Mode, usize, f64); 4] = [
    ("expert", Mode::Classic, 1, 41.132),
    ("expert", Mode::Opening, 4, 54.3),
    ("intermediate", Mode::Opening, 3, 89.08),
    ("beginner", Mode::Opening, 3, 97.17),
];

pub fn win_rate(games: u64) -> Outcome {
    let (cancel, progress) = (Cancel::default(), Progress::default());
    for (name, mode, place, published) in RECORDS {
        let params = board(name);
        let start = (place - 1) * (params.grid().width() + 1);
        let mut wins = 0;
        let times = Times::of(0..games, |seed| {
            let layout = generate(params, mode, start, seed, &cancel, &progress)?;
            wins += u64::from(autoplay(&layout, start));
            Ok(())
        })?;
        let rate = 100.0 * wins as f64 / games as f64;
        let [low, high] = wilson_interval(wins, games).map(|bound| 100.0 * bound);
        table::alone(
            &format!("Won of {games}: {name}, {mode:?}, from {place},{place}"),
            &format!("{rate:.2}% (95%: {low:.2}% to {high:.2}%)"),
            &format!("over {published}%"),
            rate > published,
        );
        table::within("Mean time of such a game", times.mean(), 5.0);
    }
    guess_times()
}

fn guess_times() -> Outcome {
    let positions = stuck_positions()?;
    let times = Times::of(&positions, |position| Ok(hint(position, &[], &Cancel::default())?))?;
    table::within("Hint's guess on Expert, median", times.median(), 100.0);
    let work = format!("Hint's guess on Expert, slowest of {}", positions.len());
    table::within(&work, times.longest(), 100.0);
    Ok(())
}

fn stuck_positions() -> Outcome<Vec<Position>> {
    let mut positions = Vec::new();
    for seed in 0..2000 {
        positions.extend(play(seed)?.1);
    }
    Ok(positions)
}

fn classic_expert(seed: u64) -> Outcome<Layout> {
    let (cancel, progress) = (Cancel::default(), Progress::default());
    Ok(generate(board("expert"), Mode::Classic, CORNER, seed, &cancel, &progress)?)
}

/// Plays Classic Expert from a corner, always clicking the safest cell, one click a move. Returns
/// the finished game and each position after the first click in which no cell was safe.
fn play(seed: u64) -> Outcome<(Game, Vec<Position>)> {
    let board = Board::new(classic_expert(seed)?, Some(CORNER));
    let mut game = Game::new(Record::on_board(board, Mode::Classic, Origin::Seeded(seed)))?;
    let (mut clicks, mut stuck) = (vec![CORNER], Vec::new());
    loop {
        for cell in clicks {
            if game.cell(cell).can_open() {
                game.play(Move::Open(cell), game.record().time() + Duration::from_millis(300));
            }
        }
        if game.status().is_over() {
            return Ok((game, stuck));
        }
        let position = game.position();
        let analysis = analyse(&position, &Cancel::default())?;
        clicks = analysis.safe_cells().collect();
        if clicks.is_empty() {
            let risk = |cell| Some((analysis.chance(cell)?.probability(), cell));
            let risks = game.grid().cells().filter_map(risk);
            clicks
                .extend(risks.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, cell)| cell));
            stuck.push(position);
        }
    }
}

fn toollib_board(position: &Position) -> Vec<Vec<i32>> {
    const CLOSED: i32 = 10;
    let code = |square| if let Square::Open(number) = square { number.into() } else { CLOSED };
    let codes: Vec<i32> = position.squares().map(code).collect();
    codes.chunks(position.grid().width()).map(<[i32]>::to_vec).collect()
}
