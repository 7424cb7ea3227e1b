//! How boards made by repair differ from sampled ones, at densities that both reach and beyond.

use saper::engine::{Cell, Grid, Layout};
use saper::generator::{GenerateError, generate_by_repair};

use crate::generating::no_guess;
use crate::{Outcome, board};

const BOARDS: u64 = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Region {
    Corner,
    Edge,
    NearStart,
    Elsewhere,
}

pub fn compare() -> Outcome {
    print!("\n| Board | Method | Mean 3BV | Corners | Edges | Near the start | Elsewhere ");
    println!("| Emptiest line | Fullest line |");
    println!("|{}", " --- |".repeat(9));
    for (text, can_sample) in [("30x16x99", true), ("30x16x130", true), ("30x16x170", false)] {
        let params = board(text);
        let start = params.grid().centre();
        if can_sample {
            let sampled = describe(start, |seed| no_guess(params, start, seed))?;
            println!("| {params} | sampled | {sampled} |");
        }
        let repaired = describe(start, |seed| generate_by_repair(params, start, BOARDS + seed))?;
        println!("| {params} | repaired | {repaired} |");
    }
    Ok(())
}

fn describe(start: Cell, make: impl Fn(u64) -> Result<Layout, GenerateError>) -> Outcome<String> {
    let layouts = (0..BOARDS).map(make).collect::<Result<Vec<_>, _>>()?;
    let grid = layouts[0].grid();
    // The percentage of these cells that are mines, and its margin; the opening is left out.
    let mined = |belongs: &dyn Fn(Cell) -> bool| {
        let in_play = |&cell: &Cell| distance(grid, cell, start) > 1 && belongs(cell);
        let cells: Vec<Cell> = grid.cells().filter(in_play).collect();
        estimate(&layouts, |layout| {
            100.0 * cells.iter().filter(|&&cell| layout.is_mine(cell)).count() as f64
                / cells.len() as f64
        })
    };
    let region = |cell: Cell| match grid.neighbours(cell).count() {
        3 => Region::Corner,
        5 => Region::Edge,
        _ if distance(grid, cell, start) <= 3 => Region::NearStart,
        _ => Region::Elsewhere,
    };
    let rows = (0..grid.height()).map(|row| mined(&|cell| grid.row(cell) == row).0);
    let columns = (0..grid.width()).map(|column| mined(&|cell| grid.column(cell) == column).0);
    let mut lines: Vec<f64> = rows.chain(columns).collect();
    lines.sort_by(f64::total_cmp);

    let (bbbv, margin) = estimate(&layouts, |layout| layout.bbbv() as f64);
    let mut figures = vec![format!("{bbbv:.1} ± {margin:.1}")];
    let regions = [Region::Corner, Region::Edge, Region::NearStart, Region::Elsewhere]
        .map(|wanted| mined(&|cell| region(cell) == wanted));
    figures.extend(regions.map(|(share, margin)| format!("{share:.1}% ± {margin:.1}")));
    figures.extend([lines[0], lines[lines.len() - 1]].map(|share| format!("{share:.1}%")));
    Ok(figures.join(" | "))
}

fn distance(grid: Grid, one: Cell, other: Cell) -> usize {
    grid.row(one).abs_diff(grid.row(other)).max(grid.column(one).abs_diff(grid.column(other)))
}

/// The mean over the layouts, and half the width of its 95% confidence interval.
fn estimate(layouts: &[Layout], measure: impl Fn(&Layout) -> f64) -> (f64, f64) {
    let values: Vec<f64> = layouts.iter().map(measure).collect();
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}
