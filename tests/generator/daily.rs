use std::collections::HashSet;

use saper::engine::Day;
use saper::generator::daily;

use super::{logic_clears, params};

/// These may never change: players of all versions share a day's board.
#[test]
fn dates_keep_their_boards() {
    // The day, the start, and each row's mines with the leftmost cell in the lowest bit.
    let pinned: [(i32, usize, [u16; 15]); 5] = [
        // 1970-01-01
        (0, 160, [227, 129, 1040, 1, 224, 13319, 5, 776, 512, 64, 16, 8217, 6144, 17154, 16544]),
        // 2026-12-25
        (
            20812,
            43,
            [4560, 257, 24, 48, 8848, 2, 737, 256, 256, 9232, 4368, 1032, 2112, 8736, 9346],
        ),
        // 2027-01-01
        (
            20819,
            166,
            [4366, 48, 16408, 4097, 224, 32, 5390, 17, 19520, 640, 2048, 8448, 128, 8263, 1024],
        ),
        // 2028-02-29
        (
            21243,
            213,
            [
                132, 16448, 2570, 4129, 112, 16398, 17409, 2064, 1184, 8232, 16392, 16896, 4481, 0,
                10242,
            ],
        ),
        // 2100-06-30
        (
            47662,
            35,
            [
                2073, 1026, 4480, 2048, 16640, 16465, 192, 8192, 16681, 584, 8210, 16545, 6160,
                128, 4098,
            ],
        ),
    ];
    for (day, start, rows) in pinned {
        let board = daily(Day(day));
        let mut found = [0; 15];
        for cell in board.layout.mines() {
            found[cell / 15] |= 1 << (cell % 15);
        }
        assert_eq!((board.start, found), (Some(start), rows), "day {day}");
    }
}

#[test]
fn every_day_has_its_own_board_that_logic_clears() {
    let mut seen = HashSet::new();
    for day in (20_800..21_000).chain([i32::MIN, -1, i32::MAX]) {
        let board = daily(Day(day));
        let start = board.start.unwrap();
        assert_eq!(board.layout.params(), params("15x15x40"));
        assert_eq!(board.layout.number(start), Some(0), "day {day}");
        assert!(board.opened.is_empty() && board.flagged.is_empty());
        assert!(logic_clears(&board.layout, start), "day {day}");
        assert!(seen.insert(board.layout.mines().collect::<Vec<_>>()), "day {day}");
    }
}
