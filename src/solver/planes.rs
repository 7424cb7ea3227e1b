//! Reads a whole position at once, in straight passes without branches, which the compiler
//! vectorises.

use crate::engine::Position;

/// A cell's index in a grid with a border all round, where neighbours need no bounds check.
pub(super) type Spot = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SpotState {
    Undecided,
    /// Closed, and proven safe.
    Safe,
    Mine,
    Open,
    Border,
}

/// A state and a number for every spot.
pub(super) struct Planes {
    /// The steps to a spot's neighbours. Opposite steps are at `i` and `7 - i`.
    pub steps: [isize; 8],
    pub states: Vec<SpotState>,
    /// 0 where the spot is not open.
    numbers: Vec<u8>,
}

impl Planes {
    pub fn new(position: &Position) -> Self {
        let grid = position.grid();
        let stride = grid.width() + 2;
        let size = stride * (grid.height() + 2);
        let mut numbers = vec![u8::MAX; size];
        let rows = numbers[stride + 1..].chunks_mut(stride);
        for (row, codes) in rows.zip(position.codes().chunks(grid.width())) {
            row[..codes.len()].copy_from_slice(codes);
        }
        let mut states = vec![SpotState::Open; size];
        for (state, number) in states.iter_mut().zip(&mut numbers) {
            // A `match` would compile to a lookup table, which is not vectorised.
            *state = if *number == Position::CLOSED { SpotState::Undecided } else { *state };
            *state = if *number == Position::MINE { SpotState::Mine } else { *state };
            *state = if *number == u8::MAX { SpotState::Border } else { *state };
            *number = if *number < Position::CLOSED { *number } else { 0 };
        }
        let down = stride as isize;
        let steps = [-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1];
        Self { steps, states, numbers }
    }

    /// Marks as mines the closed neighbours of each number that touches exactly as many as it
    /// shows. This one pass makes most of the deductions that `settle` would make one by one.
    pub fn mark_evident_mines(&mut self) {
        let is_closed = |state| matches!(state, SpotState::Undecided | SpotState::Mine);
        let mut is_full = self.neighbour_sums(&self.states, |_, state| u8::from(is_closed(state)));
        for ((closed, &number), &state) in is_full.iter_mut().zip(&self.numbers).zip(&self.states) {
            *closed = u8::from((*closed == number) & (state == SpotState::Open));
        }
        let full_neighbours = self.neighbour_sums(&is_full, |_, is_full| is_full);
        for (state, full_neighbours) in self.states.iter_mut().zip(full_neighbours) {
            let is_mine = (*state == SpotState::Undecided) & (full_neighbours > 0);
            *state = if is_mine { SpotState::Mine } else { *state };
        }
    }

    /// Each spot's number less the mines around it.
    pub fn needs(&self) -> Vec<i8> {
        let mines =
            self.neighbour_sums(&self.states, |_, state| u8::from(state == SpotState::Mine));
        mines
            .into_iter()
            .zip(&self.numbers)
            .map(|(mines, &shown)| shown as i8 - mines as i8)
            .collect()
    }

    /// For each spot, a bit for each step that leads to an undecided cell.
    pub fn undecided_masks(&self) -> Vec<u8> {
        self.neighbour_sums(&self.states, |step, state| {
            u8::from(state == SpotState::Undecided) << step
        })
    }

    /// The numbers that lack a mine or have an undecided neighbour.
    pub fn clues(&self, needs: &[i8], undecided_masks: &[u8]) -> Vec<Spot> {
        let spots = self.states.iter().zip(undecided_masks).zip(needs);
        let is_clue =
            |((&state, &mask), &need)| (state == SpotState::Open) & (mask | need as u8 != 0);
        let mut answers = Vec::with_capacity(undecided_masks.len().next_multiple_of(8));
        answers.extend(spots.map(is_clue).map(u8::from));
        answers.resize(undecided_masks.len().next_multiple_of(8), 0);

        // Scans eight spots at a time, since most spots are not clues.
        let mut clues = Vec::with_capacity(64);
        for (first, &eight) in (0..).step_by(8).zip(answers.as_chunks().0) {
            let mut bits = u64::from_le_bytes(eight);
            while bits != 0 {
                clues.push(first + bits.trailing_zeros() as usize / 8);
                bits &= bits - 1;
            }
        }
        clues
    }

    pub fn count(&self, wanted: SpotState) -> usize {
        let in_run =
            |run: &[SpotState]| run.iter().map(|&state| u8::from(state == wanted)).sum::<u8>();
        self.states.chunks(224).map(in_run).map(usize::from).sum()
    }

    /// For each spot, the sum of `term(step, value)` over the values of its eight neighbours.
    fn neighbour_sums<T: Copy>(&self, values: &[T], term: impl Fn(usize, T) -> u8) -> Vec<u8> {
        let margin = self.steps[7].unsigned_abs();
        let length = values.len() - 2 * margin;
        let shifted = self.steps.map(|step| &values[margin.wrapping_add_signed(step)..][..length]);
        let mut sums = vec![0; values.len()];
        for (spot, sum) in sums[margin..][..length].iter_mut().enumerate() {
            *sum = (0..8).map(|step| term(step, shifted[step][spot])).sum();
        }
        sums
    }
}
