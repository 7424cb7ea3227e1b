//! The names that players give to the shapes of proofs.

use super::known_cells::KnownCells;
use super::{Argument, Cited, ProofStep, Source, StepKind, sorted};
use crate::engine::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pattern {
    AllMines,
    AllSafe,
    OneOne,
    OneTwo,
    OneTwoOne,
    OneTwoTwoOne,
    /// A 1-1, 1-2, 1-2-1 or 1-2-2-1 that appears once known mines are subtracted.
    Reduction,
    Hole,
    Corner,
    Chain,
    Counting,
}

impl Pattern {
    /// Ordered from the simplest to the hardest.
    pub const ALL: [Self; 11] = [
        Self::AllMines,
        Self::AllSafe,
        Self::OneOne,
        Self::OneTwo,
        Self::OneTwoOne,
        Self::OneTwoTwoOne,
        Self::Reduction,
        Self::Hole,
        Self::Corner,
        Self::Chain,
        Self::Counting,
    ];

    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::AllMines => "all-mines",
            Self::AllSafe => "all-safe",
            Self::OneOne => "1-1",
            Self::OneTwo => "1-2",
            Self::OneTwoOne => "1-2-1",
            Self::OneTwoTwoOne => "1-2-2-1",
            Self::Reduction => "reduction",
            Self::Hole => "hole",
            Self::Corner => "corner",
            Self::Chain => "chain",
            Self::Counting => "counting",
        }
    }
}

/// Names a proof. If several steps settle cells, the one that rests on the most numbers decides.
pub(super) fn recognise(known_cells: &KnownCells, steps: &[ProofStep]) -> Option<Pattern> {
    if steps.iter().any(|step| step.counter().is_some()) {
        return Some(Pattern::Counting);
    } else if steps.iter().any(|step| step.kind == StepKind::Suppose) {
        return None;
    }
    let settling = steps.iter().filter(|step| step.statement.settles().is_some());
    let (step, numbers) = settling
        .map(|step| (step, numbers_behind(step, steps)))
        .max_by_key(|(_, all)| all.len())?;
    if numbers.len() > 1
        && let Some(pattern) =
            along_a_wall(known_cells, &sorted(steps.iter().flat_map(ProofStep::numbers)))
    {
        return Some(pattern);
    }
    match numbers[..] {
        [_] if step.statement.max == 0 => Some(Pattern::AllSafe),
        [_] => Some(Pattern::AllMines),
        [one, other] => matches!(step.argument, Argument::Overlap { .. })
            .then(|| pattern_of_two(known_cells, one, other)),
        [first, second, third] => {
            [(first, second, third), (second, first, third), (third, first, second)]
                .into_iter()
                .any(|(middle, one, other)| overlaps_both_separately(middle, one, other))
                .then_some(Pattern::Corner)
        }
        _ => Some(Pattern::Chain),
    }
}

/// The numbers that a step cites, and those that pass a bound on to it.
fn numbers_behind<'a>(step: &'a ProofStep, steps: &'a [ProofStep]) -> Vec<&'a Cited> {
    let mut numbers: Vec<&Cited> = Vec::new();
    let mut pending = step.argument.cited();
    while let Some(cited) = pending.pop() {
        match cited.source {
            Source::Step(index) => pending.extend(steps[index].argument.cited()),
            Source::Number(_) if numbers.iter().any(|seen| seen.source == cited.source) => {}
            Source::Number(_) => numbers.push(cited),
        }
    }
    numbers
}

fn pattern_of_two(known_cells: &KnownCells, one: &Cited, other: &Cited) -> Pattern {
    let have_equal_needs = one.min() == other.min();
    if have_equal_needs
        && (sits_in_gap(known_cells, one, other) || sits_in_gap(known_cells, other, one))
    {
        Pattern::Hole
    } else if one.known_mines + other.known_mines > 0 {
        Pattern::Reduction
    } else if have_equal_needs {
        Pattern::OneOne
    } else {
        Pattern::OneTwo
    }
}

/// Whether two cells on opposite sides of `number` are both among the cells of `other`.
fn sits_in_gap(known_cells: &KnownCells, number: &Cited, other: &Cited) -> bool {
    let Source::Number(cell) = number.source else {
        return false;
    };
    let is_shared = |columns, rows| {
        let side = known_cells.evidence.grid().offset(cell, columns, rows);
        side.is_some_and(|side| other.cells.contains(&side))
    };
    (is_shared(-1, 0) && is_shared(1, 0)) || (is_shared(0, -1) && is_shared(0, 1))
}

fn overlaps_both_separately(middle: &Cited, one: &Cited, other: &Cited) -> bool {
    let shared = |with: &Cited| {
        sorted(with.cells.iter().copied().filter(|cell| middle.cells.contains(cell)))
    };
    let (first, second) = (shared(one), shared(other));
    !first.is_empty() && !second.is_empty() && !first.iter().any(|cell| second.contains(cell))
}

/// Whether three or more numbers are, from end to end, a 1-2-1 or a 1-2-2-1 beside a flat wall.
fn along_a_wall(known_cells: &KnownCells, numbers: &[Cell]) -> Option<Pattern> {
    let (evidence, grid) = (known_cells.evidence, known_cells.evidence.grid());
    let &[first, _, .., last] = numbers else {
        return None;
    };
    let is_horizontal = grid.row(first) == grid.row(last);
    let row_or_column = |cell| if is_horizontal { grid.row(cell) } else { grid.column(cell) };
    if numbers.iter().any(|&number| row_or_column(number) != row_or_column(first)) {
        return None;
    }
    let line: Vec<Cell> =
        (first..=last).step_by(if is_horizontal { 1 } else { grid.width() }).collect();
    let need = |&cell: &Cell| evidence.digit(cell)?.checked_sub(known_cells.mines_around(cell));
    let pattern = match line.iter().map(need).collect::<Option<Vec<_>>>()?[..] {
        [1, 2, 1] => Pattern::OneTwoOne,
        [1, 2, 2, 1] => Pattern::OneTwoTwoOne,
        _ => return None,
    };
    let around = line.iter().flat_map(|&cell| grid.neighbours(cell));
    let closed_lines =
        sorted(around.filter(|&cell| known_cells.is_unsettled(cell)).map(row_or_column));
    let is_reduced = line.iter().any(|&cell| known_cells.mines_around(cell) > 0);
    (closed_lines.len() == 1).then_some(if is_reduced { Pattern::Reduction } else { pattern })
}
