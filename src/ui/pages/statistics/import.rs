//! Import Games: joins another Saper's database to this one.

use gettextrs::gettext;
use gtk::gio;
use gtk::prelude::*;
use saper::store::{Import, Imported};
use saper::text::{Worded, unreadable_import};

use super::MinesStatisticsPage;
use crate::ui::app::games::Games;
use crate::ui::dialogs;
use crate::ui::widgets::files::{filter, with_path};

pub const ACTION: &str = "statistics.import";

pub async fn run(page: &MinesStatisticsPage) {
    let Some(window) = page.root().and_downcast::<gtk::Window>() else {
        return;
    };
    let filters =
        [filter(&gettext("Saved Games (saper.db)"), &["db"]), filter(&gettext("All Files"), &[])];
    let dialog = gtk::FileDialog::builder()
        .title(gettext("Import Games"))
        .filters(&gio::ListStore::from_iter(filters))
        .build();
    let Ok(file) = dialog.open_future(Some(&window)).await else {
        return;
    };
    page.action_set_enabled(ACTION, false);
    // The player may have left the page by the end.
    match import(&file).await {
        Ok(imported) => dialogs::alert(&window, &gettext("Import Finished"), &imported.worded()),
        Err(problem) => dialogs::alert(&window, &gettext("Could Not Import Games"), &problem),
    };
    page.action_set_enabled(ACTION, true);
    page.read_anew().await;
    Games::get().assess();
}

async fn import(file: &gio::File) -> Result<Imported, String> {
    let (games, player) = (Games::get(), Games::get().player());
    let read =
        move |path: &_| Import::read(path, &player).map_err(|error| unreadable_import(&error));
    let import = with_path(file, read).await?;
    let imported = games.change_store(&games.player(), move |store| store.import(&import)).await;
    imported.map_err(|error| error.worded())
}
