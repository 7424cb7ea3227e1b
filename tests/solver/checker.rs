//! Checks a proof by trying every way to fill its cells. It shares no code with the prover.

use std::collections::{BTreeMap, BTreeSet};

use saper::engine::{Cell, Position, Square};
use saper::solver::proof::{Proof, StepKind};

/// A proof as `saper-cli explain --json` gives it.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub cell: Cell,
    pub is_mine: bool,
    pub taken_as_mines: Vec<Cell>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub kind: StepKind,
    pub numbers: Vec<Cell>,
    pub count: bool,
    pub earlier: Vec<usize>,
    pub cells: Vec<Cell>,
    pub min: usize,
    pub max: usize,
}

impl Transcript {
    pub fn of(cell: Cell, proof: &Proof) -> Self {
        let lines = proof.steps.iter().map(|step| Line {
            kind: step.kind,
            numbers: step.numbers(),
            count: step.counter().is_some(),
            earlier: step.earlier(),
            cells: step.statement.cells.clone(),
            min: step.statement.min,
            max: step.statement.max,
        });
        let taken_as_mines = proof.taken_as_mines.clone();
        Self { cell, is_mine: proof.is_mine, taken_as_mines, lines: lines.collect() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    TakesItsOwnCell,
    TakesTooMuch,
    TooLong,
    CitesTooMuch,
    CitesNoNumber,
    CitesOutOfScope,
    StatesSettledCells,
    DoesNotFollow,
    BadSupposition,
    BadRefutation,
    WrongConclusion,
}

/// Unsettled cells, and the least and the most mines among them.
type Bound = (BTreeSet<Cell>, i64, i64);
/// Whether each settled cell is a mine.
type Settled = BTreeMap<Cell, bool>;

/// `may_take` are the mines that a proof may start from.
pub fn check(
    position: &Position,
    may_take: &BTreeSet<Cell>,
    proof: &Transcript,
) -> Result<(), Flaw> {
    require(!proof.taken_as_mines.contains(&proof.cell), Flaw::TakesItsOwnCell)?;
    require(proof.taken_as_mines.iter().all(|mine| may_take.contains(mine)), Flaw::TakesTooMuch)?;
    require(proof.lines.len() <= 12, Flaw::TooLong)?;
    let mut settled: Settled = proof.taken_as_mines.iter().map(|&mine| (mine, true)).collect();
    let mut suppositions: Vec<(usize, Settled)> = Vec::new();
    let mut citable: Vec<usize> = Vec::new();
    for (index, line) in proof.lines.iter().enumerate() {
        require(line.earlier.iter().all(|step| citable.contains(step)), Flaw::CitesOutOfScope)?;
        let cells: BTreeSet<Cell> = line.cells.iter().copied().collect();
        let outcomes = outcomes(position, &settled, proof, line, &cells)?;
        let is_one_cell = cells.len() == 1 && line.min == line.max && line.max <= 1;
        match line.kind {
            StepKind::Deduce => {
                let is_within = |&mines: &i64| (line.min as i64..=line.max as i64).contains(&mines);
                require(
                    !outcomes.is_empty() && outcomes.iter().all(is_within),
                    Flaw::DoesNotFollow,
                )?;
            }
            StepKind::Suppose => {
                let cites_nothing =
                    line.numbers.is_empty() && line.earlier.is_empty() && !line.count;
                require(is_one_cell && cites_nothing, Flaw::BadSupposition)?;
                suppositions.push((index, settled.clone()));
            }
            StepKind::Refute => {
                let (start, before) = suppositions.pop().ok_or(Flaw::BadRefutation)?;
                let supposed = &proof.lines[start];
                let is_opposite =
                    is_one_cell && line.cells == supposed.cells && line.min != supposed.min;
                require(outcomes.is_empty() && is_opposite, Flaw::BadRefutation)?;
                settled = before;
                citable.retain(|&step| step < start);
            }
        }
        let is_unsettled = |&cell: &Cell| is_closed(position, cell) && !settled.contains_key(&cell);
        require(!cells.is_empty() && cells.iter().all(is_unsettled), Flaw::StatesSettledCells)?;
        if line.max == 0 || line.min == cells.len() {
            settled.extend(cells.iter().map(|&cell| (cell, line.max > 0)));
        }
        citable.push(index);
    }
    let ends_on_it = proof.lines.last().is_some_and(|line| line.cells.contains(&proof.cell));
    let is_shown = suppositions.is_empty() && settled.get(&proof.cell) == Some(&proof.is_mine);
    require(ends_on_it && is_shown, Flaw::WrongConclusion)
}

fn require(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(flaw) }
}

fn is_closed(position: &Position, cell: Cell) -> bool {
    cell < position.grid().area() && !matches!(position.square(cell), Square::Open(_))
}

/// The numbers of mines that what a line cites allows in `asked`. None, if it cannot all hold.
fn outcomes(
    position: &Position,
    settled: &Settled,
    proof: &Transcript,
    line: &Line,
    asked: &BTreeSet<Cell>,
) -> Result<BTreeSet<i64>, Flaw> {
    let reduced = |mut cells: BTreeSet<Cell>, min: usize, max: usize| -> Bound {
        let mines = cells.iter().filter(|cell| settled.get(cell) == Some(&true)).count() as i64;
        cells.retain(|&cell| is_closed(position, cell) && !settled.contains_key(&cell));
        (cells, min as i64 - mines, max as i64 - mines)
    };
    let mut bounds = Vec::new();
    for &number in &line.numbers {
        let Some(Square::Open(digit)) = position.squares().nth(number) else {
            return Err(Flaw::CitesNoNumber);
        };
        bounds.push(reduced(
            position.grid().neighbours(number).collect(),
            digit.into(),
            digit.into(),
        ));
    }
    for cited in line.earlier.iter().map(|&step| &proof.lines[step]) {
        bounds.push(reduced(cited.cells.iter().copied().collect(), cited.min, cited.max));
    }
    let mines = position.params().mines();
    let count = line.count.then(|| reduced(position.grid().cells().collect(), mines, mines));

    let covered: BTreeSet<Cell> = bounds.iter().flat_map(|bound| bound.0.clone()).collect();
    let ways = match &bounds[..] {
        _ if covered.len() == bounds.iter().map(|bound| bound.0.len()).sum::<usize>() => {
            side_by_side(&bounds, asked)
        }
        [one, other] if !line.count => overlapping(one, other, asked),
        _ => return Err(Flaw::CitesTooMuch),
    };
    let free_asked = asked.difference(&covered).count() as i64;
    let spread = |(inside, used): (i64, i64)| match &count {
        None => inside..=inside + free_asked,
        Some((all, left, _)) => {
            let (rest, free) = (left - used, (all.len() - covered.len()) as i64);
            inside + (rest - (free - free_asked)).max(0)..=inside + rest.min(free_asked)
        }
    };
    Ok(ways.into_iter().flat_map(spread).collect())
}

/// Every way to fill bounds that share no cell, as its mines in `asked` and its mines in all.
fn side_by_side(bounds: &[Bound], asked: &BTreeSet<Cell>) -> BTreeSet<(i64, i64)> {
    let mut ways = BTreeSet::from([(0, 0)]);
    for (cells, min, max) in bounds {
        let inside = cells.intersection(asked).count() as i64;
        let mut next = BTreeSet::new();
        for mines_in in 0..=inside {
            for mines in mines_in..=mines_in + cells.len() as i64 - inside {
                if (*min..=*max).contains(&mines) {
                    next.extend(ways.iter().map(|way| (way.0 + mines_in, way.1 + mines)));
                }
            }
        }
        ways = next;
    }
    ways
}

fn overlapping(one: &Bound, other: &Bound, asked: &BTreeSet<Cell>) -> BTreeSet<(i64, i64)> {
    let shared = &one.0 & &other.0;
    let with = |mines: i64| {
        let rest = |bound: &Bound| (&bound.0 - &shared, bound.1 - mines, bound.2 - mines);
        side_by_side(&[(shared.clone(), mines, mines), rest(one), rest(other)], asked)
    };
    (0..=shared.len() as i64).flat_map(with).collect()
}

/// The mines that a file gives, and those that follow from one number at a time.
pub fn simple_mines(position: &Position) -> BTreeSet<Cell> {
    let (grid, squares) = (position.grid(), Vec::from_iter(position.squares()));
    let mut known: Vec<Option<bool>> = (squares.iter())
        .map(|&square| (square != Square::Closed).then_some(square == Square::Mine))
        .collect();
    let mut pending: Vec<Cell> = grid.cells().collect();
    while let Some(number) = pending.pop() {
        let Square::Open(digit) = squares[number] else { continue };
        let free: Vec<Cell> =
            grid.neighbours(number).filter(|&near| known[near].is_none()).collect();
        let mines = grid.neighbours(number).filter(|&near| known[near] == Some(true)).count();
        if [mines, mines + free.len()].contains(&digit.into()) {
            for cell in free {
                known[cell] = Some(mines < digit.into());
                pending.extend(grid.neighbours(cell));
            }
        }
    }
    grid.cells().filter(|&cell| known[cell] == Some(true)).collect()
}
