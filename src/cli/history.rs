//! Prints the finished games. It reads a copy, so the game may be running meanwhile.

use std::io::Write;

use gettextrs::gettext;
use saper::statistics::{Export, ExportFormat};
use saper::store::{Store, StoreError};
use saper::text::{Worded, damaged_games};

use crate::failure::Failure;
use crate::files::data_folder;

pub fn run(json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let folder = data_folder()?;
    let failure = |error: StoreError| {
        let cause = match error {
            StoreError::Damaged => {
                gettext("The file of saved games is damaged. Start Saper to have it repaired.")
            }
            StoreError::Unwritable => gettext("The file of saved games cannot be read."),
            error => error.worded(),
        };
        Failure::in_file(&folder, &cause)
    };
    let mut store = Store::copy_of(&folder).map_err(failure)?;
    let mut export = Export::begin(out, if json { ExportFormat::Json } else { ExportFormat::Csv })?;
    let mut from = None;
    loop {
        let chunk = store.history_chunk(from).map_err(failure)?;
        export.add(&chunk)?;
        from = chunk.next;
        if from.is_none() {
            break;
        }
    }
    let (out, damaged) = export.end()?;
    out.flush()?;
    if damaged == 0 {
        return Ok(());
    }
    Err(Failure::in_file(&folder, &damaged_games(damaged)))
}
