//! A plain search through every sequence of clicks, shortest first. It knows only the rules.

use std::mem;

use saper::engine::Layout;

/// A bit for each cell.
type Cells = usize;

/// Takes too long past some twenty cells.
pub fn fewest_clicks(layout: &Layout) -> usize {
    let grid = layout.grid();
    let mines: Cells = layout.mines().map(|mine| 1 << mine).sum();
    let safe = !mines & ((1 << grid.area()) - 1);
    let around: Vec<Cells> =
        grid.cells().map(|cell| grid.neighbours(cell).map(|near| 1 << near).sum()).collect();
    let opened_by: Vec<Cells> =
        grid.cells().map(|cell| spread(1 << cell, mines, &around)).collect();

    // A position is the cells that are open or flagged.
    let mut is_seen = vec![false; 1 << grid.area()];
    let mut positions: Vec<Cells> = vec![0];
    for clicks in 1.. {
        for done in mem::take(&mut positions) {
            for cell in grid.cells() {
                let (is_done, is_mine) = (done >> cell & 1 == 1, mines >> cell & 1 == 1);
                let changed = match (is_done, is_mine) {
                    (false, true) => 1 << cell,
                    (false, false) => opened_by[cell],
                    (true, false) if around[cell] & mines & !done == 0 => {
                        spread(around[cell] & !done, mines, &around)
                    }
                    _ => 0,
                };
                if (done | changed) & safe == safe {
                    return clicks;
                } else if changed != 0 && !mem::replace(&mut is_seen[done | changed], true) {
                    positions.push(done | changed);
                }
            }
        }
    }
    unreachable!("opening every safe cell clears the board")
}

/// These cells, and all that the zeros among them open.
fn spread(mut open: Cells, mines: Cells, around: &[Cells]) -> Cells {
    let mut pending = open;
    while pending != 0 {
        let cell = pending.trailing_zeros() as usize;
        pending &= !(1 << cell);
        if around[cell] & mines == 0 {
            pending |= around[cell] & !open;
            open |= around[cell];
        }
    }
    open
}
