//! Lists every layout of the undecided cells, with what each cell would show in it.

use crate::solver::SolveError;
use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, Spot};

/// A set of undecided cells, with one bit for each index in the list of spots.
pub(super) type CellBits = u64;

#[derive(Clone, Copy)]
pub(super) struct PackedLayout {
    pub mines: CellBits,
    /// Each cell's count of neighbouring mines: `count_bits[b]` has the cells whose count has bit
    /// b.
    pub count_bits: [CellBits; 4],
}

impl PackedLayout {
    /// What `shown` returns for a mine.
    pub const MINE: usize = 9;

    pub fn shown(&self, index: usize) -> usize {
        let number = (0..4).map(|bit| (self.count_bits[bit] >> index & 1) << bit).sum::<CellBits>();
        if self.mines >> index & 1 == 1 { Self::MINE } else { number as usize }
    }

    fn with_mine(mut self, index: usize, neighbours: CellBits) -> Self {
        self.mines |= 1 << index;
        let mut carry = neighbours;
        for bit in &mut self.count_bits {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
        }
        self
    }
}

/// Every layout that fits the clues. `spots` must hold all the undecided cells.
pub(super) fn list(
    knowledge: &Knowledge,
    spots: &[Spot],
    budget: &mut Budget,
) -> Result<Vec<PackedLayout>, SolveError> {
    let mut bits = vec![0; knowledge.size()];
    for (index, &spot) in spots.iter().enumerate() {
        bits[spot] = 1 << index;
    }
    let around = |&spot: &Spot| knowledge.undecided_around(spot).map(|near| bits[near]).sum();
    let everywhere = spots.iter().map(|&spot| bits[spot]).sum();
    let mut clues = vec![(everywhere, knowledge.mines_left()? as u32)];
    clues.extend(knowledge.clues().iter().map(|clue| (around(clue), knowledge.need(*clue) as u32)));
    let mut lister = Lister {
        frontier: clues[1..].iter().fold(0, |all, &(cells, _)| all | cells),
        neighbours: spots.iter().map(around).collect(),
        clues,
        layouts: Vec::new(),
        budget,
    };
    lister.fill(everywhere, PackedLayout { mines: 0, count_bits: [0; 4] })?;
    Ok(lister.layouts)
}

struct Lister<'a, 'b> {
    /// Cells, and how many mines they hold. The first is the mine count.
    clues: Vec<(CellBits, u32)>,
    /// The cells that touch a number.
    frontier: CellBits,
    neighbours: Vec<CellBits>,
    layouts: Vec<PackedLayout>,
    budget: &'a mut Budget<'b>,
}

impl Lister<'_, '_> {
    /// Adds mines among the `unassigned` cells in every way that fits the clues.
    fn fill(&mut self, unassigned: CellBits, layout: PackedLayout) -> Result<(), SolveError> {
        self.budget.spend(4 * self.clues.len())?;
        let (mut safe, mut mined) = (0, 0);
        for &(cells, number) in &self.clues {
            let (placed, room) =
                ((cells & layout.mines).count_ones(), (cells & unassigned).count_ones());
            if placed > number || placed + room < number {
                return Ok(());
            } else if placed == number {
                safe |= cells & unassigned;
            } else if placed + room == number {
                mined |= cells & unassigned;
            }
        }
        if unassigned & self.frontier == 0 {
            self.fill_interior(unassigned, self.clues[0].1 - layout.mines.count_ones(), layout);
            Ok(())
        } else if safe | mined != 0 {
            let layout = indices(mined).fold(layout, |layout, index| self.add(layout, index));
            self.fill(unassigned & !(safe | mined), layout)
        } else {
            let index = (unassigned & self.frontier).trailing_zeros() as usize;
            self.fill(unassigned ^ 1 << index, layout)?;
            self.fill(unassigned ^ 1 << index, self.add(layout, index))
        }
    }

    /// Adds `mines` mines among cells that no number touches, in every way.
    fn fill_interior(&mut self, mut unassigned: CellBits, mines: u32, layout: PackedLayout) {
        if mines == 0 {
            return self.layouts.push(layout);
        }
        for index in indices(unassigned).take((unassigned.count_ones() + 1 - mines) as usize) {
            unassigned ^= 1 << index;
            self.fill_interior(unassigned, mines - 1, self.add(layout, index));
        }
    }

    fn add(&self, layout: PackedLayout, index: usize) -> PackedLayout {
        layout.with_mine(index, self.neighbours[index])
    }
}

/// A hash of a set of layouts that ignores their order. A collision can only make a guess worse.
pub(super) fn fingerprint(layouts: &[PackedLayout]) -> u64 {
    let mix = |value: u64| {
        let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    layouts.iter().map(|layout| mix(mix(layout.mines))).fold(0, u64::wrapping_add)
}

pub(super) fn indices(mut cells: CellBits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(index)
    })
}
