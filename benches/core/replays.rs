use std::fs;
use std::hint::black_box;
use std::panic::catch_unwind;
use std::path::Path;

use ms_toollib::videos::NewSomeVideo2;
use ms_toollib::{AvfVideo, BaseVideo, EvfVideo, MvfVideo, RmvVideo};
use saper::engine::LayoutFigures;
use saper::formats::{self, Document, Format};

use crate::measure::Times;
use crate::{Outcome, table};

const ROUNDS: usize = 100;

/// Races on the files that the peer can read too. They are in memory for both.
pub fn read(folder: &Path) -> Outcome {
    let Ok(entries) = fs::read_dir(folder) else {
        eprintln!("no replays are read, since there is no {}", folder.display());
        return Ok(());
    };
    let paths = entries.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    for format in [Format::Avf, Format::Rmv, Format::Mvf, Format::Evf] {
        let paths = paths.iter().filter(|path| Format::from_path(path) == Some(format));
        let mut files = paths.map(fs::read).collect::<Result<Vec<_>, _>>()?;
        let all = files.len();
        files.retain(|file| catch_unwind(|| theirs(file.clone(), format).is_ok()).unwrap_or(false));
        let rounds = || files.iter().cycle().take(ROUNDS * files.len());
        let ours = Times::of(rounds(), |file| ours(file, format))?;
        let theirs = Times::of(rounds().cloned(), |file| theirs(file, format))?;
        let work =
            format!("A replay's figures, {} of {all} .{}, mean", files.len(), format.extension());
        table::race(&work, ours.mean(), ("ms_toollib", theirs.mean()), 3.0);
    }
    Ok(())
}

fn ours(file: &[u8], format: Format) -> Outcome {
    let Document::Replay(replay) = formats::read(file, Some(format))? else {
        return Err("not a replay".into());
    };
    let layout = &replay.record.board.as_ref().ok_or("no board")?.layout;
    black_box((replay.metrics(), replay.path(), LayoutFigures::of(layout)));
    Ok(())
}

fn theirs(file: Vec<u8>, format: Format) -> Outcome {
    let mut video = parsed_by_peer(file, format)?;
    video.analyse();
    black_box(video);
    Ok(())
}

pub fn parsed_by_peer(file: Vec<u8>, format: Format) -> Outcome<BaseVideo<Vec<Vec<i32>>>> {
    macro_rules! parsed {
        ($video:ident) => {{
            let mut video = $video::new(file, "");
            video.parse().map_err(|error| format!("ms_toollib refused a file: {error:?}"))?;
            video.data
        }};
    }
    Ok(match format {
        Format::Avf => parsed!(AvfVideo),
        Format::Rmv => parsed!(RmvVideo),
        Format::Mvf => parsed!(MvfVideo),
        _ => parsed!(EvfVideo),
    })
}
