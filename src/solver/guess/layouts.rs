//! Lists every layout of the undecided cells.

use crate::solver::SolveError;
use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, Spot};

/// A set of undecided cells, with one bit for each index in the list of spots.
pub(super) type CellBits = u64;

pub(super) fn all(spots: &[Spot]) -> CellBits {
    (0..spots.len()).map(|index| 1 << index).sum()
}

/// The `spots` that touch a spot.
pub(super) fn around(knowledge: &Knowledge, spots: &[Spot], spot: Spot) -> CellBits {
    let index = |near| spots.iter().position(|&other| other == near);
    knowledge.undecided_around(spot).filter_map(index).map(|index| 1 << index).sum()
}

/// The mines of every layout that fits the clues. `spots` must hold all the undecided cells.
pub(super) fn list(
    knowledge: &Knowledge,
    spots: &[Spot],
    budget: &mut Budget,
) -> Result<Vec<CellBits>, SolveError> {
    let everywhere = all(spots);
    let clue = |&clue: &Spot| (around(knowledge, spots, clue), knowledge.need(clue) as u32);
    let mut clues = vec![(everywhere, knowledge.mines_left()? as u32)];
    clues.extend(knowledge.clues().iter().map(clue));
    let frontier = clues[1..].iter().fold(0, |all, &(cells, _)| all | cells);
    let mut lister = Lister { clues, frontier, layouts: Vec::new(), budget };
    lister.fill(everywhere, 0)?;
    Ok(lister.layouts)
}

struct Lister<'a, 'b> {
    /// Cells, and how many mines they hold. The first is the mine count.
    clues: Vec<(CellBits, u32)>,
    /// The cells that touch a number.
    frontier: CellBits,
    layouts: Vec<CellBits>,
    budget: &'a mut Budget<'b>,
}

impl Lister<'_, '_> {
    /// Adds mines among the `unassigned` cells in every way that fits the clues.
    fn fill(&mut self, unassigned: CellBits, layout: CellBits) -> Result<(), SolveError> {
        self.budget.spend(4 * self.clues.len())?;
        let (mut safe, mut mined) = (0, 0);
        for &(cells, number) in &self.clues {
            let (placed, room) = ((cells & layout).count_ones(), (cells & unassigned).count_ones());
            if placed > number || placed + room < number {
                return Ok(());
            } else if placed == number {
                safe |= cells & unassigned;
            } else if placed + room == number {
                mined |= cells & unassigned;
            }
        }
        if unassigned & self.frontier == 0 {
            self.fill_interior(unassigned, self.clues[0].1 - layout.count_ones(), layout);
            Ok(())
        } else if safe | mined != 0 {
            self.fill(unassigned & !(safe | mined), layout | mined)
        } else {
            let index = (unassigned & self.frontier).trailing_zeros() as usize;
            self.fill(unassigned ^ 1 << index, layout)?;
            self.fill(unassigned ^ 1 << index, layout | 1 << index)
        }
    }

    /// Adds `mines` mines among cells that no number touches, in every way.
    fn fill_interior(&mut self, mut unassigned: CellBits, mines: u32, layout: CellBits) {
        if mines == 0 {
            return self.layouts.push(layout);
        }
        for index in indices(unassigned).take((unassigned.count_ones() + 1 - mines) as usize) {
            unassigned ^= 1 << index;
            self.fill_interior(unassigned, mines - 1, layout | 1 << index);
        }
    }
}

/// A hash of a set of layouts that ignores their order. A collision can only make a guess worse.
pub(super) fn fingerprint(layouts: &[CellBits]) -> u64 {
    let mix = |value: u64| {
        let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    layouts.iter().map(|&layout| mix(mix(layout))).fold(0, u64::wrapping_add)
}

pub(super) fn indices(mut cells: CellBits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(index)
    })
}

/// For each cell, how many of the layouts have a mine there.
pub(super) fn mines_by_cell(layouts: &[CellBits]) -> [u32; CellBits::BITS as usize] {
    let mut mines = [0; _];
    // Eight cells are counted at once, in a byte each.
    for run in layouts.chunks(usize::from(u8::MAX)) {
        for bit in 0..8 {
            let sums: u64 = run.iter().map(|layout| layout >> bit & 0x0101_0101_0101_0101).sum();
            for (byte, sum) in sums.to_le_bytes().into_iter().enumerate() {
                mines[8 * byte + bit] += u32::from(sum);
            }
        }
    }
    mines
}
