//! Compares two games on one board, area by area.

use crate::engine::{Cell, Grid, Record};

/// Each side is cut into parts of about this many cells, and into two to four of them.
const SIDE: usize = 8;
/// A smaller difference, in seconds, is not worth telling.
const LEAST_DIFFERENCE: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub cells: Vec<Cell>,
    /// How much longer the slower player took there.
    pub seconds: f64,
}

/// The areas in which the player gained most on the rival, and lost most.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Areas {
    pub gained: Option<Area>,
    pub lost: Option<Area>,
}

impl Areas {
    pub(super) fn of(own: &Record, rival: &Record) -> Self {
        let grid = own.params.grid();
        let mut gains = vec![0.0; area_of(grid, grid.area() - 1) + 1];
        for (record, sign) in [(rival, 1.0), (own, -1.0)] {
            for pair in record.moves.windows(2) {
                let time = pair[1].time.saturating_sub(pair[0].time);
                gains[area_of(grid, pair[1].action.cell())] += sign * time.as_secs_f64();
            }
        }
        let most = |sign: f64| {
            let differences = gains.iter().map(|gain| sign * gain).enumerate();
            let (area, seconds) = differences.max_by(|one, other| one.1.total_cmp(&other.1))?;
            let cells = grid.cells().filter(|&cell| area_of(grid, cell) == area).collect();
            (seconds >= LEAST_DIFFERENCE).then_some(Area { cells, seconds })
        };
        Self { gained: most(1.0), lost: most(-1.0) }
    }
}

fn area_of(grid: Grid, cell: Cell) -> usize {
    let parts = |length: usize| length.div_ceil(SIDE).clamp(2, 4);
    let part = |index: usize, length: usize| index * parts(length) / length;
    part(grid.row(cell), grid.height()) * parts(grid.width())
        + part(grid.column(cell), grid.width())
}
