//! Joins other Sapers' databases to this one's.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use gettextrs::gettext;
use saper::career::Player;
use saper::store::{Import, Store, StoreError};
use saper::text::{Worded, unreadable_import};

use crate::failure::Failure;
use crate::files::{data_folder, unreadable};

/// Every file is read before any is joined, so that a bad one changes nothing.
pub fn run(paths: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
    // The window's settings, which name the player, are out of reach.
    let playing = Player::default();
    let read = |path: &PathBuf| {
        fs::metadata(path).map_err(|error| unreadable(path, error.into()))?;
        Import::read(path, &playing)
            .map_err(|error| Failure::in_file(path, &unreadable_import(&error)))
    };
    let imports: Vec<Import> = paths.iter().map(read).collect::<Result<_, _>>()?;

    let folder = data_folder()?;
    let failure = |error: StoreError| {
        let advice = gettext("Quit it first, or use Import Games in its Statistics.");
        match error {
            StoreError::InUse(holder) => Failure::Work(format!("{} {advice}", holder.worded())),
            error => Failure::in_file(&folder, &error.worded()),
        }
    };
    let mut store = Store::open(&folder, &playing).map_err(failure)?;
    let mut is_partial = false;
    for (path, import) in paths.iter().zip(&imports) {
        let imported = store.import(import);
        if let Some(recovery) = store.take_recovery() {
            let damage = gettext("The saved games were damaged.");
            Failure::in_file(
                &folder,
                &format!("{damage} {}", recovery.worded().replace("\n\n", " ")),
            )
            .print_message();
        }
        let imported = imported.map_err(failure)?;
        is_partial |= imported.is_partial;
        let name = path.display().to_string().replace(char::is_control, "\u{fffd}");
        writeln!(out, "{name}: {}", imported.worded())?;
    }
    out.flush()?;
    if is_partial { Err(Failure::AlreadyPrinted { is_sandbox_error: false }) } else { Ok(()) }
}
