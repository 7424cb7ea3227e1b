//! `review`: the figures and verdicts of many replays, in the order of their files.

mod json;
mod words;

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::batches;
use crate::failure::{Failure, printable};
use crate::reviewed_replay::ReviewedReplay;

/// A file that fails is reported, and the others go on.
pub fn run(files: &[PathBuf], json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let report = |index: usize, file: &Path| -> Result<Vec<u8>, Failure> {
        let (reviewed, mut report) = (ReviewedReplay::read(file)?, Vec::new());
        if json {
            writeln!(report, "{}", json::of(file, &reviewed))?;
        } else {
            if files.len() > 1 {
                let name = printable(&file.to_string_lossy());
                writeln!(report, "{}== {name}", if index > 0 { "\n" } else { "" })?;
            }
            words::describe(&reviewed, &mut report)?;
        }
        Ok(report)
    };
    batches::for_each_file(files, report, |report| {
        out.write_all(&report)?;
        // Flush before the progress bar is redrawn or another file's error is printed.
        Ok(out.flush()?)
    })
}
