//! A seed keeps giving the board that it gave in every release.

use saper::engine::{Board, Grade, Layout, Mode};
use saper::formats::encode_code;
use saper::generator::generate_by_repair;

use super::{make, params};

const SEEDS: [u64; 3] = [0, 1, u64::MAX];

/// The CRC-32 of the board's code, which is itself pinned.
fn fingerprint(layout: Layout) -> u32 {
    crc32fast::hash(encode_code(&Board::new(layout, None)).as_bytes())
}

#[test]
fn seeds_keep_their_boards_in_each_mode() {
    let pinned = [
        ("beginner", Mode::Classic, 0, [0xbfc22d0b, 0xf39202a4, 0x621619d7]),
        ("expert", Mode::Classic, 255, [0x0822fc4c, 0xe2bcc82d, 0xecfb392b]),
        ("expert", Mode::Opening, 255, [0x08afa605, 0x95b82e2e, 0x94aeb438]),
        // Too full for the whole opening.
        ("5x5x20", Mode::Opening, 12, [0xb2287902, 0xa421b3d7, 0xa1c3b390]),
        // Sampled.
        ("beginner", Mode::NoGuess(None), 40, [0x80f73695, 0x4fe73a83, 0x417198ff]),
        ("expert", Mode::NoGuess(None), 0, [0x2936e7be, 0x0acb4318, 0x0af3545d]),
        // Too dense for that, and so repaired.
        ("9x9x35", Mode::NoGuess(None), 40, [0xcae57e7d, 0x1e521156, 0xd4625747]),
        ("30x16x150", Mode::NoGuess(None), 255, [0x0bd53d5f, 0x993748b9, 0xb010d84a]),
        ("30x16x170", Mode::NoGuess(None), 0, [0xc27b9f45, 0xbac4030e, 0xa64f5cc5]),
        // The longest sides that 64-bit rows hold, and one more.
        ("60x8x160", Mode::NoGuess(None), 479, [0x8f973c82, 0x5e4e2c4f, 0x0e91ed3e]),
        ("8x60x160", Mode::NoGuess(None), 479, [0x76037cdf, 0x5c4c46cf, 0x43a2bb65]),
        ("61x8x160", Mode::NoGuess(None), 487, [0x953aea10, 0xf8075c39, 0x5a81fa95]),
        ("8x61x160", Mode::NoGuess(None), 487, [0xb0b55a37, 0x4b21e7c2, 0x213d8ad3]),
        ("beginner", Mode::NoGuess(Some(Grade::Hard)), 40, [0xd02e0b44, 0x447bb125, 0xa8955105]),
        (
            "intermediate",
            Mode::NoGuess(Some(Grade::Fiendish)),
            0,
            [0xf9337a7b, 0x570d5a4f, 0x00b15aaf],
        ),
        (
            "beginner",
            Mode::NoGuess(Some(Grade::Diabolical)),
            40,
            [0x835b1381, 0x642962d6, 0xaf1973bb],
        ),
        (
            "intermediate",
            Mode::NoGuess(Some(Grade::Diabolical)),
            0,
            [0x313cf58d, 0xe22a53d1, 0x1675d257],
        ),
    ];
    let found = pinned.map(|(board, mode, start, _)| {
        let boards = SEEDS.map(|seed| fingerprint(make(params(board), mode, start, seed).unwrap()));
        (board, mode, start, boards)
    });
    assert_eq!(found, pinned);
}

#[test]
fn seeds_keep_their_boards_when_repaired_from_the_outset() {
    let found = SEEDS.map(|seed| generate_by_repair(params("expert"), 255, seed).unwrap());
    assert_eq!(found.map(fingerprint), [0x32f31571, 0x6163af50, 0x7bed21dc]);
}
