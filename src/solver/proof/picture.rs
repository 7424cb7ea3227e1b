//! Gives each step what its picture needs: lettered sets, and the cells that it takes as known.

use super::known_cells::KnownCells;
use super::{Argument, Cited, Finding, Picture, Proof, ProofStep, Role, ShadedSet, Source};
use super::{Statement, StepKind, pattern, sorted};
use crate::engine::Cell;

/// Without I and O, which look like digits.
const LETTERS: &[u8] = b"ABCDEFGHJKLMNPQRSTUVWXYZ";
/// If a sum has more numbers than this, all their cells are shaded as one set.
const MOST_SEPARATE_TERMS: usize = 3;

pub(super) fn illustrate(
    known_cells: &KnownCells,
    mut steps: Vec<ProofStep>,
    is_mine: bool,
) -> Proof {
    let evidence = known_cells.evidence;
    let (mut letters_used, mut taken_as_mines) = (0, Vec::new());
    let mut known = Picture::default();
    for index in 0..steps.len() {
        let step = &steps[index];
        let findings = findings(&step.statement);
        if step.kind == StepKind::Suppose {
            known.supposed = findings.first().copied();
        }
        let covered_cells = covered_cells(known_cells, step);
        let premises: Vec<Cell> =
            covered_cells.iter().copied().filter(|&cell| known_cells.is_premise(cell)).collect();
        let is_counted = |cell| {
            let mut found = known.supposed.iter().chain(&known.following).chain(&known.settled);
            known_cells.is_premise(cell)
                || found.any(|&found| found == Finding { cell, is_mine: true })
        };
        let picture = Picture {
            sets: shaded_sets(step, &steps[..index], &mut letters_used),
            unflagged_mines: premises
                .iter()
                .copied()
                .filter(|&cell| !evidence.is_flagged(cell))
                .collect(),
            ignored_flags: (covered_cells.into_iter())
                .filter(|&cell| evidence.is_flagged(cell) && !is_counted(cell))
                .collect(),
            ..known.clone()
        };
        taken_as_mines.extend(premises);
        match step.kind {
            StepKind::Suppose => {}
            StepKind::Deduce if known.supposed.is_some() => known.following.extend(findings),
            StepKind::Deduce | StepKind::Refute => {
                (known.supposed, known.following) = (None, Vec::new());
                known.settled.extend(findings);
            }
        }
        steps[index].picture = picture;
    }
    let pattern = pattern::recognise(known_cells, &steps);
    Proof { is_mine, pattern, taken_as_mines: sorted(taken_as_mines), steps }
}

fn findings(statement: &Statement) -> Vec<Finding> {
    let Some(is_mine) = statement.settles() else {
        return Vec::new();
    };
    statement.cells.iter().map(|&cell| Finding { cell, is_mine }).collect()
}

/// The cells that a step's citations cover, settled or not.
fn covered_cells(known_cells: &KnownCells, step: &ProofStep) -> Vec<Cell> {
    let grid = known_cells.evidence.grid();
    if step.counter().is_some() {
        return grid.cells().collect();
    }
    let around = step.numbers().into_iter().flat_map(|number| grid.neighbours(number));
    sorted(around.chain(step.argument.cited().into_iter().flat_map(|cited| cited.cells.clone())))
}

fn shaded_sets(
    step: &ProofStep,
    earlier: &[ProofStep],
    letters_used: &mut usize,
) -> Vec<ShadedSet> {
    let mut sets = Vec::new();
    for cited in step.argument.cited() {
        if let Source::Step(index) = cited.source
            && let Some(concluded) = earlier[index].picture.sets.last()
        {
            sets.push(ShadedSet { role: Role::Cited, ..concluded.clone() });
        }
    }
    let mut new_sets = match &step.argument {
        Argument::Overlap { shared, .. } => vec![(Role::Shared, shared.clone())],
        Argument::Sum { terms, .. } => {
            number_terms(terms).into_iter().map(|term| (Role::Cited, term)).collect()
        }
        Argument::Supposition | Argument::Alone(_) | Argument::Part(_) => Vec::new(),
    };
    new_sets.retain(|(_, new)| sets.iter().all(|set| set.statement != *new));
    if step.kind == StepKind::Deduce {
        new_sets.push((Role::Concluded, step.statement.clone()));
    }
    for (role, statement) in new_sets {
        let letter = std::iter::repeat_with(|| {
            *letters_used += 1;
            char::from(LETTERS[(*letters_used - 1) % LETTERS.len()])
        })
        .take(LETTERS.len())
        .find(|&letter| sets.iter().all(|set| set.letter != letter));
        sets.push(ShadedSet { letter: letter.unwrap_or('?'), role, statement });
    }
    sets
}

fn number_terms(terms: &[Cited]) -> Vec<Statement> {
    let numbers = terms.iter().filter(|term| matches!(term.source, Source::Number(_)));
    if numbers.clone().count() <= MOST_SEPARATE_TERMS {
        return numbers.map(Cited::statement).collect();
    }
    let cells = sorted(numbers.clone().flat_map(|term| term.cells.iter().copied()));
    vec![Statement::exactly(cells, numbers.map(Cited::min).sum())]
}
