//! Import Games: joins another Saper's database to this one.

use gettextrs::gettext;
use gtk::gio;
use gtk::prelude::*;
use saper::store::{Import, Imported};
use saper::text::{Worded, unreadable_import};

use crate::ui::app::games::Games;
use crate::ui::dialogs;
use crate::ui::widgets::files::{filter, with_path};

/// Tells whether a file was chosen.
pub async fn run(page: &gtk::Widget, games: &Games) -> bool {
    let Some(window) = page.root().and_downcast::<gtk::Window>() else {
        return false;
    };
    let filters =
        [filter(&gettext("Saved Games (saper.db)"), &["db"]), filter(&gettext("All Files"), &[])];
    let dialog = gtk::FileDialog::builder()
        .title(gettext("Import Games"))
        .filters(&gio::ListStore::from_iter(filters))
        .build();
    let Ok(file) = dialog.open_future(Some(&window)).await else {
        return false;
    };
    // The player may have left the page by the end.
    match import(games, &file).await {
        Ok(imported) => dialogs::alert(&window, &gettext("Import Finished"), &imported.worded()),
        Err(problem) => dialogs::alert(&window, &gettext("Could Not Import Games"), &problem),
    };
    true
}

async fn import(games: &Games, file: &gio::File) -> Result<Imported, String> {
    let player = games.player();
    let read =
        move |path: &_| Import::read(path, &player).map_err(|error| unreadable_import(&error));
    let import = with_path(file, read).await?;
    let imported = games.change_store(&games.player(), move |store| store.import(&import)).await;
    imported.map_err(|error| error.worded())
}
