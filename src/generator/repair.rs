//! Makes a no-guess layout out of a random one, by moving mines wherever play gets stuck.

use rand::{Rng, RngExt};

use super::GenerateError;
use super::effort::WorkBudget;
use super::field::Field;
use super::judge::Judge;
use super::plane::{self, Address, Row};
use super::sample::Dealer;

/// The work spent on stirring a repaired layout.
const STIRRING_WORK: u64 = 1_500_000;
/// Stirring tries at most this many moves for each mine.
const STIRS_PER_MINE: usize = 10;
/// One repair in this many may move a mine to or from a cell that is already worked out.
const REWORK_ODDS: u32 = 16;

/// Changes the judge's layout until logic clears it.
pub(super) fn repair(
    judge: &mut Judge,
    dealer: &Dealer,
    rng: &mut impl Rng,
    effort: &mut WorkBudget,
) -> Result<(), GenerateError> {
    // A move can spoil an earlier deduction, so only a game played through without one counts.
    while !judge.accepts_quickly() {
        judge.restart();
        while !judge.advance() {
            if let Some(addresses) = choose_move(&judge.field, dealer, rng) {
                for address in addresses {
                    judge.flip(address);
                }
            }
            effort.spend(judge.take_work() + 2 * judge.field.rows().len() as u64)?;
        }
    }
    stir(judge, dealer, rng, effort)
}

/// A mine and a safe cell to swap, one of them where play is stuck.
fn choose_move(field: &Field, dealer: &Dealer, rng: &mut impl Rng) -> Option<[Address; 2]> {
    let columns = plane::columns(field.grid());
    let allowed = |row: usize| columns & !dealer.opening[row];
    let shore = |row: usize| field.hidden(row) & field.open.reach(row);
    let wall = |row: usize| field.mines[row] & field.open.reach(row);
    let stuck = choose(field, rng, shore).or_else(|| choose(field, rng, wall))?;
    let unlike = |row: usize| {
        allowed(row) & if field.mines.has(stuck) { !field.mines[row] } else { field.mines[row] }
    };
    let hidden = (!rng.random_ratio(1, REWORK_ODDS))
        .then(|| choose(field, rng, |row| unlike(row) & field.hidden(row)));
    Some([stuck, hidden.flatten().or_else(|| choose(field, rng, unlike))?])
}

/// One of the cells that `cells` gives for the board's rows, each as likely as the next.
fn choose(field: &Field, rng: &mut impl Rng, cells: impl Fn(usize) -> Row) -> Option<Address> {
    let count: u32 = field.rows().map(|row| cells(row).count_ones()).sum();
    let mut skip = (count > 0).then(|| rng.random_range(0..count))?;
    for row in field.rows() {
        match skip.checked_sub(cells(row).count_ones()) {
            Some(rest) => skip = rest,
            None => return Address::all_in(row, cells(row)).nth(skip as usize),
        }
    }
    None
}

/// Moves random mines to random cells, keeping each move after which logic still clears the board
/// from scratch. Any move is as likely as its reverse, so this wears down the bias of the repairs.
fn stir(
    judge: &mut Judge,
    dealer: &Dealer,
    rng: &mut impl Rng,
    effort: &mut WorkBudget,
) -> Result<(), GenerateError> {
    let (mut mines, mut safe): (Vec<Address>, Vec<Address>) =
        dealer.addresses.iter().partition(|&&address| judge.field.mines.has(address));
    let enough = effort.spent + STIRRING_WORK;
    for _ in 0..STIRS_PER_MINE * mines.len().min(safe.len()) {
        let (from, to) = (rng.random_range(0..mines.len()), rng.random_range(0..safe.len()));
        let (from, to) = (&mut mines[from], &mut safe[to]);
        let swap = |field: &mut Field| {
            field.mines.toggle(*from);
            field.mines.toggle(*to);
        };
        swap(&mut judge.field);
        if judge.accepts_quickly() {
            std::mem::swap(from, to);
        } else {
            swap(&mut judge.field);
        }
        match effort.spend(judge.take_work()) {
            Err(GenerateError::Cancelled) => return Err(GenerateError::Cancelled),
            Ok(()) if effort.spent < enough => {}
            _ => break,
        }
    }
    Ok(())
}
