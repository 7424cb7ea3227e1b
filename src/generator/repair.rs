//! Makes a no-guess layout out of a random one, by moving mines wherever play gets stuck.

use rand::{Rng, RngExt};

use super::GenerateError;
use super::bitboard::{self, Address};
use super::field::Field;
use super::judge::Judge;
use super::row_bits::RowBits;
use super::sample::MinePlacer;
use super::work_budget::WorkBudget;

/// The work spent on stirring a repaired layout.
const STIRRING_WORK: u64 = 1_500_000;
/// Stirring tries at most this many moves for each mine.
const STIRS_PER_MINE: usize = 10;
/// One repair in this many may move a mine to or from a cell that is already worked out.
const ANY_CELL_ONE_IN: u32 = 16;

/// Changes the judge's layout until logic clears it.
pub(super) fn repair<R: RowBits>(
    judge: &mut Judge<R>,
    placer: &MinePlacer<R>,
    rng: &mut impl Rng,
    budget: &mut WorkBudget,
) -> Result<(), GenerateError> {
    // Moving a mine can spoil an earlier deduction, so the layout is then checked from the start.
    while !judge.accepts_quickly() {
        judge.restart();
        while !judge.advance() {
            if let Some(addresses) = choose_move(&judge.field, placer, rng) {
                for address in addresses {
                    judge.flip(address);
                }
            }
            budget.spend(judge.take_work() + 2 * judge.field.rows().len() as u64)?;
        }
    }
    stir(judge, placer, rng, budget)
}

/// A mine and a safe cell to swap, one of them where play is stuck.
fn choose_move<R: RowBits>(
    field: &Field<R>,
    placer: &MinePlacer<R>,
    rng: &mut impl Rng,
) -> Option<[Address; 2]> {
    let columns: R = bitboard::columns(field.grid());
    let allowed = |row: usize| columns & !placer.start_area[row];
    let frontier = |row: usize| field.frontier(row);
    let mines_beside_open = |row: usize| field.mines[row] & field.open.in_or_beside(row);
    let stuck = choose(field, rng, frontier).or_else(|| choose(field, rng, mines_beside_open))?;
    let opposite_kind = |row: usize| {
        allowed(row) & if field.mines.has(stuck) { !field.mines[row] } else { field.mines[row] }
    };
    let hidden = (!rng.random_ratio(1, ANY_CELL_ONE_IN))
        .then(|| choose(field, rng, |row| opposite_kind(row) & field.hidden(row)));
    Some([stuck, hidden.flatten().or_else(|| choose(field, rng, opposite_kind))?])
}

/// One of the cells that `cells` gives for the board's rows, each as likely as the next.
fn choose<R: RowBits>(
    field: &Field<R>,
    rng: &mut impl Rng,
    cells: impl Fn(usize) -> R,
) -> Option<Address> {
    let count: u32 = field.rows().map(|row| cells(row).count()).sum();
    let mut skip = (count > 0).then(|| rng.random_range(0..count))?;
    for row in field.rows() {
        match skip.checked_sub(cells(row).count()) {
            Some(rest) => skip = rest,
            None => return Address::all_in(row, cells(row)).nth(skip as usize),
        }
    }
    None
}

/// Moves random mines to random cells, keeping each move after which logic still clears the board
/// from scratch. Any move is as likely as its reverse, so this reduces the bias of the repairs.
fn stir<R: RowBits>(
    judge: &mut Judge<R>,
    placer: &MinePlacer<R>,
    rng: &mut impl Rng,
    budget: &mut WorkBudget,
) -> Result<(), GenerateError> {
    let (mut mines, mut safe): (Vec<Address>, Vec<Address>) =
        placer.addresses.iter().partition(|&&address| judge.field.mines.has(address));
    judge.cache_probes();
    let enough = budget.spent + STIRRING_WORK;
    for _ in 0..STIRS_PER_MINE * mines.len().min(safe.len()) {
        let (from, to) = (rng.random_range(0..mines.len()), rng.random_range(0..safe.len()));
        let (from, to) = (&mut mines[from], &mut safe[to]);
        let swap = |field: &mut Field<R>| {
            field.mines.toggle(*from);
            field.mines.toggle(*to);
        };
        swap(&mut judge.field);
        if judge.accepts_quickly() {
            std::mem::swap(from, to);
        } else {
            swap(&mut judge.field);
        }
        match budget.spend(judge.take_work()) {
            Err(GenerateError::Cancelled) => return Err(GenerateError::Cancelled),
            Ok(()) if budget.spent < enough => {}
            _ => break,
        }
    }
    Ok(())
}
