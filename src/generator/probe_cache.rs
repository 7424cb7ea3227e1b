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
        if let Some(area) = Area::of::<R>(probe) {
            move_to_front(entries, ENTRIES_PER_CELL - 1);
            let entry = Entry::new(probe, field, area, result);
            match &mut entries[0] {
                Some(oldest) => **oldest = entry,
                unused => *unused = Some(Box::new(entry)),
            }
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

/// The rows and columns that a probe read.
#[derive(Clone, Copy)]
struct Area {
    top: u8,
    left: u8,
    height: u8,
}

impl Area {
    /// That of the probe's last search, unless it is too large for an entry.
    fn of<R: RowBits>(probe: &Probe) -> Option<Self> {
        let (mut rows, mut columns) = (R::NONE, R::NONE);
        for (_, centre) in probe.reads() {
            rows |= R::from(1) << centre.row();
            columns |= R::from(1) << centre.column();
        }
        // Neither set has gaps, because a search only steps to neighbours.
        let (height, width) = (rows.count() as usize + 2, columns.count() as usize + 2);
        let (top, left) = (rows.pop_lowest()? - 1, columns.pop_lowest()? - 1);
        (height <= HEIGHT && width <= WIDTH).then_some(Self {
            top: top as u8,
            left: left as u8,
            height: height as u8,
        })
    }

    /// The address's row and column within the area.
    fn locate(self, address: Address) -> (usize, usize) {
        (address.row() - usize::from(self.top), address.column() - usize::from(self.left))
    }

    /// One of its rows, with `WIDTH` bits for each layer.
    fn cells<R: RowBits>(self, field: &Field<R>, down: usize) -> u64 {
        let (row, left) = (usize::from(self.top) + down, usize::from(self.left));
        Layer::ALL.into_iter().fold(0, |cells, layer| {
            let bits = (field.layer(layer)[row] >> left).low_bits();
            cells | u64::from(bits) << (layer as usize * WIDTH)
        })
    }
}

struct Entry {
    area: Area,
    rows: [Row; HEIGHT],
    flipped: [u16; HEIGHT],
    work: u64,
    result: ProbeResult,
}

/// A row of an area as [`Area::cells`] gave it, and the bits of it that the probe read.
#[derive(Clone, Copy, Default)]
struct Row {
    cells: u64,
    read: u64,
}

impl Entry {
    /// The entry for the probe's last search.
    fn new<R: RowBits>(probe: &Probe, field: &Field<R>, area: Area, result: ProbeResult) -> Self {
        let mut rows = [Row::default(); HEIGHT];
        for &(layer, centre) in probe.reads() {
            let (down, across) = area.locate(centre);
            for row in &mut rows[down - 1..down + 2] {
                row.read |= 0b111 << (layer as usize * WIDTH + across - 1);
            }
        }
        for (down, row) in rows[..area.height.into()].iter_mut().enumerate() {
            row.cells = area.cells(field, down);
        }
        let mut flipped = [0; HEIGHT];
        for &address in probe.flipped() {
            let (down, across) = area.locate(address);
            flipped[down] |= 1 << across;
        }
        Self { area, rows, flipped, work: probe.work(), result }
    }

    fn holds<R: RowBits>(&self, field: &Field<R>) -> bool {
        let differs =
            |(down, row): (usize, &Row)| (self.area.cells(field, down) ^ row.cells) & row.read;
        self.rows[..self.area.height.into()].iter().enumerate().all(|row| differs(row) == 0)
    }

    fn apply<R: RowBits>(&self, field: &mut Field<R>, undecided: &mut Bitboard<R>) -> ProbeResult {
        field.work += self.work;
        if let ProbeResult::MayDiffer { .. } = self.result {
            let (top, left) = (usize::from(self.area.top), usize::from(self.area.left));
            for (down, &flipped) in self.flipped.iter().enumerate() {
                undecided[top + down] |= R::from(flipped) << left;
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
