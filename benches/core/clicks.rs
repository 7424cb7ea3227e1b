use saper::clicks::{FewestClicks, fewest_clicks};
use saper::engine::{Layout, LayoutFigures, Mode};
use saper::generator::{Progress, generate};
use saper::solver::Cancel;

use crate::measure::{Times, peak_megabytes};
use crate::{Outcome, board, table};

const BOARDS: usize = 10_000;
/// The peer is slow, so it gets only the first of the boards.
const PEER_BOARDS: usize = 200;
const PEER_ROUNDS: usize = 1000;
const LARGE_BOARDS: usize = 10;

pub fn fewest() -> Outcome {
    let (ours, found) = solve("expert", BOARDS)?;
    table::within(&format!("Fewest clicks, {BOARDS} Expert boards, mean"), ours.mean(), 9.0);
    table::within("Fewest clicks, slowest", ours.longest(), 1000.0);
    let exact = found.iter().filter(|found| found.is_exact).count();
    table::alone("Fewest clicks, exact", &format!("{exact} of {BOARDS}"), "all", exact == BOARDS);
    peak_memory("Fewest clicks, peak memory")?;

    let layouts: Vec<_> = layouts("expert", PEER_BOARDS).collect::<Outcome<_>>()?;
    let mut estimates = Vec::new();
    let theirs = Times::of(layouts.iter().map(toollib_board), |board| {
        estimates.push(ms_toollib::cal_rzini(&board, PEER_ROUNDS));
        Ok(())
    })?;
    let (ours, _) = solve("expert", PEER_BOARDS)?;
    let work = format!("Fewest clicks, {PEER_BOARDS} of them");
    table::race(&format!("{work}, mean"), ours.mean(), ("cal_rzini", theirs.mean()), 1.0);
    table::race(&format!("{work}, slowest"), ours.longest(), ("cal_rzini", theirs.longest()), 1.0);
    excess("cal_rzini", estimates, &found);
    excess("ZiNi", layouts.iter().map(|layout| LayoutFigures::of(layout).zini), &found);

    let (large, _) = solve("100x100x2000", LARGE_BOARDS)?;
    let work = "Fewest clicks, 100×100/2000";
    table::within(&format!("{work}, slowest of {LARGE_BOARDS}"), large.longest(), 5000.0);
    peak_memory(&format!("{work}, peak memory"))
}

/// What is kept of a solution. Its moves would count towards the peak memory.
struct Found {
    clicks: usize,
    is_exact: bool,
}

fn layouts(size: &str, count: usize) -> impl Iterator<Item = Outcome<Layout>> {
    let (params, cancel, progress) = (board(size), Cancel::default(), Progress::default());
    (0..count).map(move |seed| {
        let start = seed % params.grid().area();
        Ok(generate(params, Mode::Classic, start, seed as u64, &cancel, &progress)?)
    })
}

fn solve(size: &str, count: usize) -> Outcome<(Times, Vec<Found>)> {
    let mut found = Vec::new();
    let times = Times::of(layouts(size, count), |layout| {
        let FewestClicks { moves, is_exact } =
            fewest_clicks(&layout?, &Cancel::default()).ok_or("cancelled")?;
        found.push(Found { clicks: moves.len(), is_exact });
        Ok(())
    })?;
    Ok((times, found))
}

fn peak_memory(work: &str) -> Outcome {
    let peak = peak_megabytes()?;
    table::alone(work, &format!("{peak:.1} MB"), "under 100 MB", peak < 100.0);
    Ok(())
}

/// By how much some estimates are too high. One that is too low would prove Saper wrong.
fn excess(name: &str, estimates: impl IntoIterator<Item = usize>, found: &[Found]) {
    let excesses: Vec<i64> = (estimates.into_iter().zip(found))
        .map(|(estimate, found)| estimate as i64 - found.clicks as i64)
        .collect();
    let mean = excesses.iter().sum::<i64>() as f64 / excesses.len() as f64;
    let most = excesses.iter().max().unwrap_or(&0);
    let too_high = excesses.iter().filter(|&&excess| excess > 0).count();
    table::alone(
        &format!("{name}, too high on {too_high} of {}, by", excesses.len()),
        &format!("mean {mean:.1}, most {most}"),
        "never too low",
        excesses.iter().all(|&excess| excess >= 0),
    );
}

/// Rows of numbers, with −1 for a mine.
fn toollib_board(layout: &Layout) -> Vec<Vec<i32>> {
    let grid = layout.grid();
    let numbers: Vec<i32> =
        grid.cells().map(|cell| layout.number(cell).map_or(-1, i32::from)).collect();
    numbers.chunks(grid.width()).map(<[i32]>::to_vec).collect()
}
