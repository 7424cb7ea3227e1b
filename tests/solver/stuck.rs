//! The points in a no-guess game at which no single number settles anything. The benchmark shares
//! this file.

use std::collections::{BTreeMap, BTreeSet};

use saper::engine::{Cell, Layout, Mode, Params, Position, Square};
use saper::generator::{Progress, generate};
use saper::solver::{Cancel, Chance, analyse};

pub struct StuckPoint {
    pub position: Position,
    /// Every mine found so far.
    pub flags: Vec<Cell>,
    /// The cells that follow from up to three numbers.
    pub easy_cells: Vec<Cell>,
}

/// A number's unsettled cells, and the mines among them.
type Clue = (Vec<Cell>, usize);

/// Clears a board from its centre, always by as few clues at once as will do.
pub fn stuck_points(params: Params, seed: u64) -> Vec<StuckPoint> {
    let (grid, cancel) = (params.grid(), Cancel::default());
    let layout =
        generate(params, Mode::NoGuess(None), grid.centre(), seed, &cancel, &Progress::default());
    let layout = layout.expect("a no-guess board");
    let mut is_known = vec![false; grid.area()];
    let (mut found, mut points) = (BTreeSet::from([grid.centre()]), Vec::new());
    loop {
        for &cell in &found {
            is_known[cell] = true;
        }
        if grid.cells().all(|cell| is_known[cell] || layout.is_mine(cell)) {
            return points;
        }
        let clues = clues(&layout, &is_known);
        let is_decisive = |(cells, mines): &&Clue| [0, cells.len()].contains(mines);
        found = clues.iter().filter(is_decisive).flat_map(|(cells, _)| cells.clone()).collect();
        if !found.is_empty() {
            continue;
        }
        let position = Position::from_fn(params, |cell| {
            layout.number(cell).filter(|_| is_known[cell]).map_or(Square::Closed, Square::Open)
        });
        let analysis = analyse(&position, &cancel).expect("an analysis");
        let is_certain = |cell| matches!(analysis.chance(cell), Some(Chance::Safe | Chance::Mine));
        let certain = grid.cells().filter(|&cell| !is_known[cell] && is_certain(cell)).collect();
        let [by_two, by_three] = settled_by_few(&clues);
        let easy_cells = by_two.union(&by_three).copied().collect();
        found = [by_two, by_three].into_iter().find(|cells| !cells.is_empty()).unwrap_or(certain);
        let flags = layout.mines().filter(|&mine| is_known[mine]).collect();
        points.push(StuckPoint { position, flags, easy_cells });
    }
}

fn clues(layout: &Layout, is_known: &[bool]) -> Vec<Clue> {
    let grid = layout.grid();
    let numbers = grid.cells().filter(|&cell| is_known[cell] && !layout.is_mine(cell));
    let around = numbers.map(|number| grid.neighbours(number).filter(|&near| !is_known[near]));
    (around.map(Vec::from_iter).filter(|cells| !cells.is_empty()))
        .map(|cells| (cells.clone(), cells.iter().filter(|&&cell| layout.is_mine(cell)).count()))
        .collect()
}

/// The cells that two clues settle together, and those that three do.
fn settled_by_few(clues: &[Clue]) -> [BTreeSet<Cell>; 2] {
    let [mut by_two, mut by_three] = [BTreeSet::new(), BTreeSet::new()];
    for middle in clues {
        let overlaps = |other: &&Clue| other.0.iter().any(|cell| middle.0.contains(cell));
        let near: Vec<&Clue> =
            clues.iter().filter(overlaps).filter(|&other| other != middle).collect();
        for (index, &one) in near.iter().enumerate() {
            by_two.extend(settled_by(&[middle, one]));
            for &other in &near[..index] {
                by_three.extend(settled_by(&[middle, one, other]));
            }
        }
    }
    [by_two, by_three]
}

fn settled_by(clues: &[&Clue]) -> Vec<Cell> {
    let mut groups: BTreeMap<Vec<bool>, BTreeSet<Cell>> = BTreeMap::new();
    for &cell in clues.iter().flat_map(|clue| &clue.0) {
        let members = clues.iter().map(|clue| clue.0.contains(&cell)).collect();
        groups.entry(members).or_default().insert(cell);
    }
    // Each way to fill the groups so far, with what the clues then lack.
    let mut ways = vec![(Vec::new(), clues.iter().map(|clue| clue.1).collect::<Vec<_>>())];
    for (members, cells) in &groups {
        let extend = |(counts, needs): &(Vec<usize>, Vec<usize>), mines: usize| {
            let left = needs
                .iter()
                .zip(members)
                .map(|(need, &is_in)| need.checked_sub(mines * usize::from(is_in)));
            Some(([&counts[..], &[mines]].concat(), left.collect::<Option<_>>()?))
        };
        ways = ways
            .iter()
            .flat_map(|way| (0..=cells.len()).map_while(|mines| extend(way, mines)))
            .collect();
    }
    ways.retain(|(_, needs)| needs.iter().all(|&need| need == 0));
    let always = |group: usize, mines| ways.iter().all(|(counts, _)| counts[group] == mines);
    let settled = groups
        .values()
        .enumerate()
        .filter(|&(group, cells)| always(group, 0) || always(group, cells.len()));
    settled.flat_map(|(_, cells)| cells.iter().copied()).collect()
}
