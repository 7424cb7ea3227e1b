//! What one step of a proof says, cites and shows.

use super::sorted;
use crate::engine::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Deduce,
    Suppose,
    /// Ends the supposition, and states its opposite.
    Refute,
}

/// These cells, in reading order, hold from `min` to `max` mines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub cells: Vec<Cell>,
    pub min: usize,
    pub max: usize,
}

impl Statement {
    pub(super) fn exactly(cells: Vec<Cell>, mines: usize) -> Self {
        Self { cells, min: mines, max: mines }
    }

    pub(super) fn at_least(cells: Vec<Cell>, min: usize) -> Self {
        Self { max: cells.len(), cells, min }
    }

    pub(super) fn at_most(cells: Vec<Cell>, max: usize) -> Self {
        Self { max: max.min(cells.len()), cells, min: 0 }
    }

    /// `Some(true)` if every cell is a mine, and `Some(false)` if none is.
    pub fn settles(&self) -> Option<bool> {
        (self.max == 0 || self.min == self.cells.len()).then_some(self.max > 0)
    }

    pub(super) fn says_nothing(&self) -> bool {
        self.min == 0 && self.max == self.cells.len()
    }
}

/// A cell taken to be a mine, or safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    pub cell: Cell,
    pub is_mine: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProofStep {
    pub kind: StepKind,
    pub statement: Statement,
    pub picture: Picture,
    pub(crate) argument: Argument,
}

impl ProofStep {
    /// The numbers that the step cites, in reading order. These are the ones to outline.
    pub fn numbers(&self) -> Vec<Cell> {
        sorted(self.argument.cited().iter().filter_map(|cited| match cited.source {
            Source::Number(cell) => Some(cell),
            Source::Step(_) => None,
        }))
    }

    /// The indices in the proof of the steps that this step cites.
    pub fn earlier(&self) -> Vec<usize> {
        sorted(self.argument.cited().iter().filter_map(|cited| match cited.source {
            Source::Step(index) => Some(index),
            Source::Number(_) => None,
        }))
    }

    /// `Some` if the step cites the mine count.
    pub fn counter(&self) -> Option<Counter> {
        match self.argument {
            Argument::Sum { counter, .. } => Some(counter),
            _ => None,
        }
    }
}

/// The figures that lead from the counter on the screen to the mines among the unsettled cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    /// Mines minus flags.
    pub shown: i64,
    /// Flags on cells that the proof does not know to be mines.
    pub unproven_flags: usize,
    /// Mines that the proof knows, and that have no flag.
    pub unflagged_mines: usize,
}

impl Counter {
    pub fn left(self) -> i64 {
        self.shown + self.unproven_flags as i64 - self.unflagged_mines as i64
    }
}

/// What to draw for a step, besides outlining its numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// In the order of the legend. A cited set overlaps the sets that are parts of it.
    pub sets: Vec<ShadedSet>,
    /// The supposition in force, from the step that makes it to the one that refutes it.
    pub supposed: Option<Finding>,
    /// Cells that earlier steps settled under that supposition.
    pub following: Vec<Finding>,
    /// Cells that earlier steps settled for good.
    pub settled: Vec<Finding>,
    /// Mines that the step takes for granted, and that have no flag.
    pub unflagged_mines: Vec<Cell>,
    /// Flags on cells that the step's clues cover, but that the step does not count as mines.
    pub ignored_flags: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShadedSet {
    /// A set keeps its letter from the step that concludes it to those that cite it.
    pub letter: char,
    pub role: Role,
    pub statement: Statement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Concluded by an earlier step, or a term of a sum.
    Cited,
    /// Where the two things that the step cites overlap.
    Shared,
    Concluded,
}

/// How a step's statement follows, or for a refutation, what cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Supposition,
    /// One source settles its cells by itself: all are mines, or none is.
    Alone(Cited),
    /// One source's bound gives a bound on some of its cells.
    Part(Cited),
    /// The giver bounds the shared cells, and the taker's other cells get the difference.
    Overlap {
        giver: Cited,
        taker: Cited,
        shared: Statement,
    },
    /// The terms share no cell, and the `elsewhere` other cells hold the rest of the mine count.
    /// The sum adds the terms' lower bounds on mines if `of_mines`, and their upper bounds
    /// otherwise.
    Sum {
        counter: Counter,
        terms: Vec<Cited>,
        of_mines: bool,
        elsewhere: usize,
    },
}

impl Argument {
    pub fn cited(&self) -> Vec<&Cited> {
        match self {
            Self::Supposition => Vec::new(),
            Self::Alone(cited) | Self::Part(cited) => vec![cited],
            Self::Overlap { giver, taker, .. } => vec![giver, taker],
            Self::Sum { terms, .. } => terms.iter().collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Number(Cell),
    Step(usize),
}

/// A number or a statement as it stands once settled cells have dropped out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cited {
    pub source: Source,
    pub cells: Vec<Cell>,
    /// The source's bounds before any cell dropped out. For a number, both are its digit.
    pub stated: (usize, usize),
    /// The mines among the cells that dropped out.
    pub known_mines: usize,
}

impl Cited {
    pub fn min(&self) -> usize {
        self.stated.0.saturating_sub(self.known_mines)
    }

    pub fn max(&self) -> usize {
        self.stated.1.saturating_sub(self.known_mines).min(self.cells.len())
    }

    pub fn is_overfull(&self) -> bool {
        self.known_mines > self.stated.1
    }

    pub(super) fn cannot_hold(&self) -> bool {
        self.is_overfull() || self.min() > self.cells.len()
    }

    pub(super) fn statement(&self) -> Statement {
        Statement { cells: self.cells.clone(), min: self.min(), max: self.max() }
    }
}
