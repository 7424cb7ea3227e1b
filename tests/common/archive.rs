//! Replays and archives as a player from another program would bring them.

// Each test program uses some of these.
#![allow(dead_code)]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

/// No cell is empty, so each of the 15 safe ones takes a click.
const BOARD: &str = "*00*0\n00000\n000*0\n*000*\n";

/// A win without flags on 5×4/5 at an even pace, from the second cell on. `keys` are header lines.
pub fn won_replay(keys: &str, milliseconds: u64) -> String {
    let cells = BOARD.replace('\n', "");
    let click = |(click, (cell, _)): (u64, (usize, &str))| {
        let time = (milliseconds * click / 14) as f64 / 1000.0;
        let place = format!("({} {})", cell % 5 * 16 + 8, cell / 5 * 16 + 8);
        format!("{time:.3} lc {place}\n{time:.3} lr {place}\n")
    };
    let events: String = (0..).zip(cells.match_indices('0')).map(click).collect();
    format!("{keys}\nWidth: 5\nHeight: 4\nMines: 5\nBoard:\n{BOARD}Events:\n{events}")
}

/// Its files are dated noon on 15 June 2011.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let date = DateTime::from_date_and_time(2011, 6, 15, 12, 0, 0).unwrap();
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default().last_modified_time(date)).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Metasweeper's set of EVF files, with checksums of four bytes.
pub fn evfs(files: &[(&str, &[u8])]) -> Vec<u8> {
    let game = |(name, bytes): &(&str, &[u8])| {
        [name.as_bytes(), &[0], &(bytes.len() as u32).to_be_bytes(), bytes, b"sum!"].concat()
    };
    [0, 0, 4].into_iter().chain(files.iter().flat_map(game)).collect()
}
