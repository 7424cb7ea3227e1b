//! Export History: everyone's finished games with the fields of `saper-cli history`, for a
//! spreadsheet in the player's language.

use gettextrs::gettext;
use gtk::gio;
use gtk::prelude::*;
use saper::formats;
use saper::statistics::{Export, ExportFormat};
use saper::text::{Worded, damaged_games, has_decimal_comma};

use crate::ui::app::games::Games;
use crate::ui::app::task::Crash;
use crate::ui::dialogs;
use crate::ui::widgets::files::{choose_to_save, filter, with_path};
use crate::ui::widgets::toast;

pub async fn run(page: &gtk::Widget, games: &Games) {
    let Some(window) = page.root().and_downcast::<gtk::Window>() else {
        return;
    };
    let dialog = gtk::FileDialog::builder()
        .title(gettext("Export History"))
        .filters(&gio::ListStore::from_iter([filter(&gettext("Table (.csv)"), &["csv"])]))
        .initial_name("saper-history.csv")
        .build();
    let Some(file) =
        choose_to_save(&dialog, &window, "csv", |name| name.extension().is_some()).await
    else {
        return;
    };
    // The player may have left the page by the end.
    match write(games, &file).await {
        Ok(0) => toast(&window, &gettext("History exported")),
        Ok(damaged) => {
            drop(dialogs::alert(&window, &gettext("History Exported"), &damaged_games(damaged)))
        }
        Err(problem) => {
            drop(dialogs::alert(&window, &gettext("Could Not Export History"), &problem))
        }
    }
}

/// Reads a chunk at a time, so that saves get their turn. Returns how many games are damaged.
async fn write(games: &Games, file: &gio::File) -> Result<usize, String> {
    let format = ExportFormat::Spreadsheet { decimal_comma: has_decimal_comma() };
    let mut export = Export::begin(Vec::new(), format).map_err(|error| error.worded())?;
    let mut from = None;
    loop {
        let chunk = games.query(move |store| store.history_chunk(from)).await;
        let chunk = chunk.map_err(|error| error.worded())?;
        from = chunk.next.clone();
        let added = gio::spawn_blocking(move || export.add(&chunk).map(|()| export)).await;
        export =
            added.map_err(|panic| Crash::from(panic).worded())?.map_err(|error| error.worded())?;
        if from.is_none() {
            let (bytes, damaged) = export.end().map_err(|error| error.worded())?;
            return with_path(file, move |path| {
                formats::replace_file(path, &bytes).map_err(|error| error.worded())
            })
            .await
            .map(|()| damaged);
        }
    }
}
