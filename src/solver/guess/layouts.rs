//! Lists every layout of the undecided cells, with what each cell would show in it.

use crate::solver::SolveError;
use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, Spot};

/// A set of undecided cells, by their places in the list of them.
pub(super) type Cells = u64;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub mines: Cells,
    /// For each binary digit, the cells that have it in their count of neighbouring mines.
    pub digits: [Cells; 4],
}

impl Layout {
    /// What a mine shows.
    pub const MINE: usize = 9;

    pub fn shown(&self, place: usize) -> usize {
        let number = (0..4).map(|digit| (self.digits[digit] >> place & 1) << digit).sum::<Cells>();
        if self.mines >> place & 1 == 1 { Self::MINE } else { number as usize }
    }

    fn with_mine(mut self, place: usize, neighbours: Cells) -> Self {
        self.mines |= 1 << place;
        let mut carry = neighbours;
        for digit in &mut self.digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self
    }
}

/// `spots` are all the undecided cells.
pub(super) fn list(
    knowledge: &Knowledge,
    spots: &[Spot],
    budget: &mut Budget,
) -> Result<Vec<Layout>, SolveError> {
    let mut bits = vec![0; knowledge.size()];
    for (place, &spot) in spots.iter().enumerate() {
        bits[spot] = 1 << place;
    }
    let around = |&spot: &Spot| knowledge.undecided_around(spot).map(|near| bits[near]).sum();
    let everywhere = spots.iter().map(|&spot| bits[spot]).sum();
    let mut rules = vec![(everywhere, knowledge.mines_left()? as u32)];
    rules.extend(knowledge.clues().iter().map(|clue| (around(clue), knowledge.need(*clue) as u32)));
    let mut lister = Lister {
        numbered: rules[1..].iter().fold(0, |all, &(cells, _)| all | cells),
        neighbours: spots.iter().map(around).collect(),
        rules,
        layouts: Vec::new(),
        budget,
    };
    lister.fill(everywhere, Layout { mines: 0, digits: [0; 4] })?;
    Ok(lister.layouts)
}

struct Lister<'a, 'b> {
    /// Cells, and how many mines they hold. The first is the mine count.
    rules: Vec<(Cells, u32)>,
    /// The cells that touch a number.
    numbered: Cells,
    neighbours: Vec<Cells>,
    layouts: Vec<Layout>,
    budget: &'a mut Budget<'b>,
}

impl Lister<'_, '_> {
    /// Adds mines among the `open` cells in every way that keeps the rules.
    fn fill(&mut self, open: Cells, layout: Layout) -> Result<(), SolveError> {
        self.budget.spend(4 * self.rules.len())?;
        let (mut safe, mut mined) = (0, 0);
        for &(cells, number) in &self.rules {
            let (placed, room) = ((cells & layout.mines).count_ones(), (cells & open).count_ones());
            if placed > number || placed + room < number {
                return Ok(());
            } else if placed == number {
                safe |= cells & open;
            } else if placed + room == number {
                mined |= cells & open;
            }
        }
        if open & self.numbered == 0 {
            self.scatter(open, self.rules[0].1 - layout.mines.count_ones(), layout);
            Ok(())
        } else if safe | mined != 0 {
            let layout = places(mined).fold(layout, |layout, place| self.add(layout, place));
            self.fill(open & !(safe | mined), layout)
        } else {
            let place = (open & self.numbered).trailing_zeros() as usize;
            self.fill(open ^ 1 << place, layout)?;
            self.fill(open ^ 1 << place, self.add(layout, place))
        }
    }

    /// Adds so many mines among cells that no number touches, in every way.
    fn scatter(&mut self, mut open: Cells, mines: u32, layout: Layout) {
        if mines == 0 {
            return self.layouts.push(layout);
        }
        for place in places(open).take((open.count_ones() + 1 - mines) as usize) {
            open ^= 1 << place;
            self.scatter(open, mines - 1, self.add(layout, place));
        }
    }

    fn add(&self, layout: Layout, place: usize) -> Layout {
        layout.with_mine(place, self.neighbours[place])
    }
}

/// The same for the same layouts in any order. Two sets that shared one would cost a good guess,
/// and no more.
pub(super) fn fingerprint(layouts: &[Layout]) -> u64 {
    let mix = |value: u64| {
        let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    layouts.iter().map(|layout| mix(mix(layout.mines))).fold(0, u64::wrapping_add)
}

pub(super) fn places(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(place)
    })
}
