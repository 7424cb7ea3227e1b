//! Remembers what probes found, for a search that plays nearly the same layout again and again.
//!
//! A result is used again only if every cell that its probe read is as it was, and it is charged
//! the same work. So the cache changes no seed's board.

use super::bitboard::{Address, Bitboard};
use super::field::{Field, Layer};
use super::probe::{Probe, ProbeResult};
use super::row_bits::RowBits;
use crate::engine::Grid;

/// One play may probe a cell several times, as more opens around it.
const ENTRIES_PER_CELL: usize = 4;
/// The few probes that read a larger area are not remembered.
const HEIGHT: usize = 12;
const WIDTH: usize = u16::BITS as usize;

pub(super) struct ProbeCache {
    grid: Grid,
    /// For each cell, with the one that was used last in front.
    entries: Vec<[Option<Box<Entry>>; ENTRIES_PER_CELL]>,
}

impl ProbeCache {
    pub fn new(grid: Grid) -> Self {
        Self { grid, entries: grid.cells().map(|_| Default::default()).collect() }
    }

    /// Does what [`Probe::ask`] does, for a cell that touches a number.
    pub fn ask<R: RowBits>(
        &mut self,
        probe: &mut Probe,
        field: &mut Field<R>,
        address: Address,
        undecided: &mut Bitboard<R>,
    ) -> ProbeResult {
        let entries = &mut self.entries[address.cell(self.grid)];
        for index in 0..ENTRIES_PER_CELL {
            if let Some(entry) = &entries[index]
                && entry.holds(field)
            {
                let result = entry.apply(field, undecided);
                move_to_front(entries, index);
                return result;
            }
        }
        let result = probe.ask(field, address, undecided);
        if let Some(entry) = Entry::of(probe, field, result) {
            move_to_front(entries, ENTRIES_PER_CELL - 1);
            entries[0] = Some(entry);
        }
        result
    }
}

fn move_to_front<T>(items: &mut [T], index: usize) {
    // `rotate_right` is slower for so few.
    for place in (0..index).rev() {
        items.swap(place, place + 1);
    }
}

/// A probe, and the area of the field that it read.
struct Entry {
    top: usize,
    left: usize,
    height: usize,
    work: u64,
    result: ProbeResult,
    flipped: [u16; HEIGHT],
    rows: [Row; HEIGHT],
}

/// A row of the area, with `WIDTH` bits for each layer.
#[derive(Clone, Copy, Default)]
struct Row {
    read: u64,
    cells: u64,
}

impl Entry {
    /// The entry for the probe's last search, unless that went too far.
    fn of<R: RowBits>(probe: &Probe, field: &Field<R>, result: ProbeResult) -> Option<Box<Self>> {
        let (mut top, mut left, mut bottom, mut right) = (usize::MAX, usize::MAX, 0, 0);
        for (_, centre) in probe.reads() {
            (top, bottom) = (top.min(centre.row() - 1), bottom.max(centre.row() + 2));
            (left, right) = (left.min(centre.column() - 1), right.max(centre.column() + 2));
        }
        if bottom - top > HEIGHT || right - left > WIDTH {
            return None;
        }
        let mut entry = Box::new(Self {
            top,
            left,
            height: bottom - top,
            work: probe.work(),
            result,
            flipped: [0; HEIGHT],
            rows: [Row::default(); HEIGHT],
        });
        for &(layer, centre) in probe.reads() {
            for row in &mut entry.rows[centre.row() - 1 - top..][..3] {
                row.read |= 0b111 << (layer as usize * WIDTH + centre.column() - 1 - left);
            }
        }
        for down in 0..entry.height {
            entry.rows[down].cells = entry.cells(field, down);
        }
        for address in probe.flipped() {
            entry.flipped[address.row() - top] |= 1 << (address.column() - left);
        }
        Some(entry)
    }

    fn cells<R: RowBits>(&self, field: &Field<R>, down: usize) -> u64 {
        Layer::ALL.into_iter().fold(0, |cells, layer| {
            let bits = (field.layer(layer)[self.top + down] >> self.left).low_bits();
            cells | u64::from(bits) << (layer as usize * WIDTH)
        })
    }

    fn holds<R: RowBits>(&self, field: &Field<R>) -> bool {
        let mut rows = self.rows[..self.height].iter().enumerate();
        rows.all(|(down, row)| (self.cells(field, down) ^ row.cells) & row.read == 0)
    }

    fn apply<R: RowBits>(&self, field: &mut Field<R>, undecided: &mut Bitboard<R>) -> ProbeResult {
        field.work += self.work;
        if let ProbeResult::MayDiffer { .. } = self.result {
            for (down, &flipped) in self.flipped.iter().enumerate() {
                undecided[self.top + down] |= R::from(flipped) << self.left;
            }
        }
        self.result
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_chacha::ChaCha8Rng;

    use super::super::judge::Judge;
    use super::super::sample::MinePlacer;
    use crate::engine::{Params, SizeLimit};

    #[test]
    fn the_cache_changes_neither_the_play_nor_its_work() {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        for (board, start) in [("6x6x10", 0), ("3x20x12", 31), ("16x16x60", 136), ("expert", 479)] {
            let params = Params::parse(board, SizeLimit::Large).unwrap();
            let mut placer = MinePlacer::<u64>::new(params, start);
            let [mut plain, mut cached] = [(); 2].map(|()| Judge::new(params, start));
            cached.cache_probes();
            placer.place_mines(&mut plain.field, rng);
            for _ in 0..2000 {
                let [from, to] = placer.addresses.sample_array(rng).unwrap();
                if plain.field.mines.has(from) != plain.field.mines.has(to) {
                    plain.field.mines.toggle(from);
                    plain.field.mines.toggle(to);
                }
                cached.field.mines = plain.field.mines.clone();
                let [expected, found] = [&mut plain, &mut cached].map(|judge| {
                    judge.field.work = 0;
                    judge.restart();
                    (judge.advance(), judge.take_work(), judge.field.count(&judge.field.open))
                });
                assert_eq!(found, expected, "{board}");
            }
        }
    }
}
