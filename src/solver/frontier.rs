//! The undecided cells that touch a number: grouped, split into components and put in order.

use std::ops::Range;

use super::SolveError;
use super::knowledge::{Knowledge, Spot};

/// Up to eight indices, as no cell has more neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct IndexList {
    items: [u16; 8],
    len: u16,
}

impl IndexList {
    fn push(&mut self, item: usize) {
        self.items[usize::from(self.len)] = item as u16;
        self.len += 1;
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.items[..usize::from(self.len)].iter().map(|&item| usize::from(item))
    }
}

/// Cells that touch the same numbers, and so are interchangeable.
struct Group {
    clues: IndexList,
    size: u8,
    is_ordered: bool,
}

struct ClueProgress {
    groups: IndexList,
    need: u8,
    /// How many of the number's cells (`room`) and groups have not had their turn yet.
    room: u8,
    groups_left: u8,
    /// The number's slot in [`Needs`], from its first turn on.
    slot: Option<u8>,
}

/// The mines that each number in progress still lacks, in a slot of four bits each. A number is in
/// progress from the turn of its first group to that of its last.
pub(super) type Needs = u128;

/// A number that a turn touches.
#[derive(Clone, Copy)]
pub(super) struct TouchedClue {
    /// The bit offset of the number's slot in [`Needs`].
    pub shift: u8,
    /// How many of the number's cells come in later turns.
    pub room: u8,
}

/// One step of the counting, which chooses how many mines one group holds.
pub(super) struct Turn {
    pub group: usize,
    pub size: u8,
    /// The needs of the numbers for which this is the first turn.
    pub new_needs: Needs,
    /// What each mine in the group takes off the needs.
    pub per_mine: Needs,
    pub touched_clues: Range<usize>,
}

pub(super) struct Frontier {
    /// Each cell with its group.
    pub cells: Vec<(Spot, usize)>,
    pub turns: Vec<Turn>,
    pub touched_clues: Vec<TouchedClue>,
    /// Runs of turns that share no number with the rest.
    pub components: Vec<Range<usize>>,
}

impl Frontier {
    /// The frontier of the given numbers alone. Each must need from none to all of its cells.
    pub fn new(knowledge: &Knowledge, numbers: &[Spot]) -> Result<Self, SolveError> {
        let mut clues: Vec<ClueProgress> = numbers
            .iter()
            .map(|&spot| ClueProgress {
                groups: IndexList::default(),
                need: knowledge.need(spot) as u8,
                room: knowledge.room(spot) as u8,
                groups_left: 0,
                slot: None,
            })
            .collect();
        let touched = touched_cells(knowledge, numbers);
        let mut groups: Vec<Group> = Vec::with_capacity(touched.len());
        let mut cells = Vec::with_capacity(touched.len());
        for (spot, near) in touched {
            let first = &clues[usize::from(near.items[0])];
            let known = first.groups.iter().find(|&group| groups[group].clues == near);
            let group = known.unwrap_or_else(|| {
                for clue in near.iter() {
                    clues[clue].groups.push(groups.len());
                    clues[clue].groups_left += 1;
                }
                groups.push(Group { clues: near, size: 0, is_ordered: false });
                groups.len() - 1
            });
            groups[group].size += 1;
            cells.push((spot, group));
        }

        let mut frontier = Self {
            cells,
            turns: Vec::with_capacity(groups.len()),
            touched_clues: Vec::with_capacity(3 * groups.len()),
            components: Vec::new(),
        };
        let mut sorter =
            GroupSorter { clues, groups, in_progress: Vec::new(), free_slots: u32::MAX };
        for first in 0..numbers.len() {
            if sorter.clues[first].groups_left > 0 {
                sorter.order_component(first, &mut frontier)?;
            }
        }
        Ok(frontier)
    }
}

/// Each undecided cell beside the numbers, with the indices of the numbers that it touches.
fn touched_cells(knowledge: &Knowledge, numbers: &[Spot]) -> Vec<(Spot, IndexList)> {
    let mut cells: Vec<(Spot, IndexList)> = Vec::with_capacity(3 * numbers.len());
    let mut indices = vec![u16::MAX; knowledge.size()];
    for (clue, &number) in numbers.iter().enumerate() {
        for spot in knowledge.undecided_around(number) {
            if indices[spot] == u16::MAX {
                indices[spot] = cells.len() as u16;
                cells.push((spot, IndexList::default()));
            }
            cells[usize::from(indices[spot])].1.push(clue);
        }
    }
    cells
}

/// Orders the groups to keep few numbers in progress at once, since the cost of counting grows
/// exponentially with that number.
struct GroupSorter {
    clues: Vec<ClueProgress>,
    groups: Vec<Group>,
    in_progress: Vec<usize>,
    free_slots: u32,
}

impl GroupSorter {
    fn order_component(&mut self, first: usize, frontier: &mut Frontier) -> Result<(), SolveError> {
        let start = frontier.turns.len();
        let mut next = Some(first);
        while let Some(clue) = next {
            let groups = self.clues[clue].groups;
            for group in groups.iter() {
                if !std::mem::replace(&mut self.groups[group].is_ordered, true) {
                    self.add_turn(group, frontier)?;
                }
            }
            self.in_progress.retain(|&clue| self.clues[clue].groups_left > 0);
            next =
                self.in_progress.iter().copied().min_by_key(|&clue| self.clues[clue].groups_left);
        }
        frontier.components.push(start..frontier.turns.len());
        Ok(())
    }

    fn add_turn(&mut self, group: usize, frontier: &mut Frontier) -> Result<(), SolveError> {
        let Group { clues, size, .. } = self.groups[group];
        let (mut new_needs, mut per_mine, mut freed) = (0, 0, 0);
        let start = frontier.touched_clues.len();
        for index in clues.iter() {
            let clue = &mut self.clues[index];
            let slot = match clue.slot {
                Some(slot) => slot,
                None if self.free_slots == 0 => return Err(SolveError::OverBudget),
                None => {
                    let slot = self.free_slots.trailing_zeros() as u8;
                    self.free_slots &= !(1 << slot);
                    self.in_progress.push(index);
                    new_needs |= Needs::from(clue.need) << (4 * slot);
                    *clue.slot.insert(slot)
                }
            };
            clue.room -= size;
            clue.groups_left -= 1;
            per_mine |= 1 << (4 * slot);
            freed |= u32::from(clue.room == 0) << slot;
            frontier.touched_clues.push(TouchedClue { shift: 4 * slot, room: clue.room });
        }
        self.free_slots |= freed;
        let touched_clues = start..frontier.touched_clues.len();
        frontier.turns.push(Turn { group, size, new_needs, per_mine, touched_clues });
        Ok(())
    }
}
