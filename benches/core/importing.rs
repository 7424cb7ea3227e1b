use std::fs;
use std::path::Path;
use std::time::Instant;

use saper::formats::{self, Document, Format};
use saper::import::Reader;
use saper::solver::Cancel;
use saper::store::Store;
use tempfile::TempDir;

use crate::measure::{Times, forget_peak, peak_megabytes};
use crate::replays::parsed_by_peer;
use crate::{Outcome, table};

const SAMPLE: &str = "avf-expert.avf";
const COUNTS: [u16; 2] = [2500, 25_000];

/// Imports copies of a real Expert game, each with another time, into an empty database on disk.
pub fn import(replays: &Path) -> Outcome {
    let Ok(sample) = fs::read(replays.join(SAMPLE)) else {
        eprintln!("nothing is imported, since {} has no {SAMPLE}", replays.display());
        return Ok(());
    };
    let (mut runs, mut races) = (Vec::new(), Vec::new());
    for count in COUNTS {
        let (files, data) = (archive(&sample, count)?, TempDir::new()?);
        forget_peak()?;
        let start = Instant::now();
        let ours = Times::of([()], |()| import_all(files.path(), data.path(), count))?.mean();
        runs.push((start.elapsed().as_secs_f64(), peak_megabytes()?));
        races.push((count, files, ours));
    }
    // The peer runs last, so that its memory is not counted as ours.
    for (count, files, ours) in races {
        let theirs = Times::of([()], |()| {
            let parse = |path| parsed_by_peer(fs::read(path)?, Format::Avf).map(drop);
            fs::read_dir(&files)?.try_for_each(|entry| parse(entry?.path()))
        })?;
        table::race(
            &format!("Importing {count} Expert replays"),
            ours,
            ("ms_toollib", theirs.mean()),
            1.0,
        );
    }
    let [(few_time, few_memory), (many_time, many_memory)] = runs[..] else { unreachable!() };
    let (times, memory) = (
        format!("{few_time:.1} s, {many_time:.1} s"),
        format!("{few_memory:.0} MB, {many_memory:.0} MB"),
    );
    table::alone(
        "The two imports, by the clock",
        &times,
        "11× at most",
        many_time <= 11.0 * few_time,
    );
    table::alone(
        "The two imports, peak memory",
        &memory,
        "1.1× at most",
        many_memory <= 1.1 * few_memory,
    );
    Ok(())
}

fn import_all(files: &Path, data: &Path, count: u16) -> Outcome {
    let (player, mut added) = ("Ada".into(), 0);
    let mut store = Store::open(data, &player).map_err(|error| format!("{error:?}"))?;
    for batch in Reader::start(vec![files.into()], Cancel::default()) {
        let games: Vec<_> = batch.games.into_iter().map(|found| found.game).collect();
        added += store.add_imported(&player, &games).map_err(|error| format!("{error:?}"))?.len();
    }
    if added == usize::from(count) {
        Ok(())
    } else {
        Err(format!("{added} of {count} were added").into())
    }
}

/// In each copy the events of the last moment come a second later than in the one before.
fn archive(sample: &[u8], count: u16) -> Outcome<TempDir> {
    let Document::Replay(replay) = formats::read(sample, Some(Format::Avf))? else {
        return Err("not a replay".into());
    };
    // An event has 8 bytes. Its seconds count from 1, in bytes 6 and 2, and byte 4 has hundredths.
    let (time, folder) = (replay.record.time(), TempDir::new()?);
    let (seconds, hundredths) = (time.as_secs() as u16 + 1, (time.subsec_millis() / 10) as u8);
    let is_last = |at: &usize| {
        ([sample[at + 6], sample[at + 2]], sample[at + 4]) == (seconds.to_be_bytes(), hundredths)
    };
    let last_events: Vec<_> = (0..sample.len() - 8).filter(is_last).collect();
    let mut copy = sample.to_vec();
    for number in 0..count {
        for at in &last_events {
            [copy[at + 6], copy[at + 2]] = (seconds + number).to_be_bytes();
        }
        fs::write(folder.path().join(format!("{number}.avf")), &copy)?;
    }
    Ok(folder)
}
