//! Processes many boards or files on all cores, and delivers the results in their original order.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use saper::engine::{Cell, Layout, Mode};
use saper::generator::{self, Progress};
use saper::solver::Cancel;
use saper::text::Worded;

use crate::arguments::BoardOptions;
use crate::failure::Failure;

/// Bounds the results held in memory.
const MAX_BATCH: u64 = 1024;
/// Batches grow until they take this long, so that output flows and a closed pipe is noticed.
const BATCH_TIME: Duration = Duration::from_millis(250);
/// Odd and far from any round number, so that nearby seeds share no boards.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// Generates `count` boards, and passes the result of `work` for each to `consume`, in order. The
/// first board is the one that the window generates from the same seed and first click.
pub fn for_each_board<T: Send>(
    boards: &BoardOptions,
    mode: Mode,
    start: Cell,
    count: u64,
    work: impl Fn(Layout) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let first_seed = boards.seed.unwrap_or_else(rand::random);
    let make = |index: u64| {
        let seed = first_seed.wrapping_add(index.wrapping_mul(SEED_STEP));
        let (cancel, progress) = (Cancel::default(), Progress::default());
        generator::generate(boards.params, mode, start, seed, &cancel, &progress).map(&work)
    };
    in_order(count, MAX_BATCH, make, |made| {
        consume(made.map_err(|error| Failure::Work(error.worded()))?)
    })
}

/// Passes `make(index)` to `consume` for each index in order, holding about `max_batch` results at
/// a time.
pub fn in_order<T: Send>(
    count: u64,
    max_batch: u64,
    make: impl Fn(u64) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let bar = progress_bar(count);
    let make = |index| {
        let made = make(index);
        bar.inc(1);
        made
    };
    let (mut done, mut size) = (0, rayon::current_num_threads() as u64);
    while done < count {
        let (began, end) = (Instant::now(), done + size.min(count - done));
        let results: Vec<_> = (done..end).into_par_iter().map(make).collect();
        if began.elapsed() < BATCH_TIME && size < max_batch {
            size *= 2;
        }
        bar.suspend(|| results.into_iter().try_for_each(&mut consume))?;
        done = end;
    }
    Ok(())
}

/// Drawn on standard error, and only if that is a terminal.
fn progress_bar(count: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {pos}/{len}");
    let bar = ProgressBar::new(count)
        .with_style(style.expect("a valid template"))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(BATCH_TIME);
    }
    bar
}
