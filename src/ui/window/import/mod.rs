//! Import Games: replays in files, folders and archives, and other Sapers' databases.

mod dialogs;
mod summary;

use std::collections::HashSet;
use std::path::PathBuf;

use gettextrs::gettext;
use gtk::gio;
use gtk::prelude::*;
use saper::career::Category;
use saper::import::{self, Batch, FoundGame, Names, Reader};
use saper::store::Import;
use saper::text::{self, Worded, unreadable_import};

use self::dialogs::ProgressDialog;
use self::summary::Summary;
use crate::ui::app::games::{ASSESSED, Games};
use crate::ui::app::task::Crash;
use crate::ui::dialogs::alert;
use crate::ui::widgets::files::{filter, with_path};
use crate::ui::widgets::toast;

/// Empty if nothing was chosen.
pub async fn choose(window: &gtk::Window, folders: bool) -> Vec<gio::File> {
    let dialog = gtk::FileDialog::builder().title(gettext("Import Games")).build();
    let chosen = if folders {
        dialog.select_multiple_folders_future(Some(window)).await
    } else {
        let games = filter(&gettext("Replays, Archives and Saved Games"), &import::EXTENSIONS);
        dialog.set_filters(Some(&gio::ListStore::from_iter([
            games,
            filter(&gettext("All Files"), &[]),
        ])));
        dialog.open_multiple_future(Some(window)).await
    };
    chosen.map(|files| files.iter().flatten().collect()).unwrap_or_default()
}

/// Imports, reports, and offers to undo. `show` is called to show the games that were added, with the
/// board that got most of them.
pub async fn run(
    window: &gtk::Window,
    games: &Games,
    files: Vec<gio::File>,
    show: impl Fn(Option<Category>),
) {
    let (progress, mut summary) = (ProgressDialog::show(window), Summary::default());
    summary.failure = import_all(window, games, &files, &progress, &mut summary).await.err();
    summary.is_cancelled = progress.cancel().is_cancelled();
    progress.close();
    if summary.imported.added > 0 {
        // The start page tells if the games cannot be read.
        let _ = games.restore().await;
        ASSESSED.emit(games, false);
        show(summary.main_category());
    }
    if summary.is_empty() {
        if !summary.is_cancelled {
            let problem = summary.failure.unwrap_or_else(text::nothing_to_import);
            alert(window, &gettext("Could Not Import Games"), &problem);
        }
    } else if dialogs::report(window, &summary).await {
        match games.query(move |store| store.remove_imported(&summary.added_replays)).await {
            Ok(()) => toast(window, &gettext("Import undone")),
            Err(error) => _ = alert(window, &gettext("Could Not Undo Import"), &error.worded()),
        }
        ASSESSED.emit(games, false);
    }
}

async fn import_all(
    window: &gtk::Window,
    games: &Games,
    files: &[gio::File],
    progress: &ProgressDialog,
    summary: &mut Summary,
) -> Result<(), String> {
    let mut paths = Vec::new();
    for file in files {
        let player = games.player();
        let (path, database) = with_path(file, move |path| {
            let read = import::database_in(path).map(|database| Import::read(&database, &player));
            Ok((path.to_owned(), read.transpose().map_err(|error| unreadable_import(&error))?))
        })
        .await?;
        paths.push(path);
        if let Some(database) = database.filter(|_| !progress.cancel().is_cancelled()) {
            if !dialogs::may_join(window).await {
                progress.cancel().cancel();
                return Ok(());
            }
            let joined =
                games.change_store(&games.player(), move |store| store.import(&database)).await;
            summary.add_database(joined.map_err(|error| error.worded())?);
        }
    }

    // The files are read twice, so that whose they are is known before any game is added.
    let mut names = Names::default();
    for_each_batch(&paths, progress, async |batch| {
        for found in &batch.games {
            names.add(&found.player);
        }
        progress.show_found(names.games());
        Ok(())
    })
    .await?;
    let mut chosen: Option<HashSet<String>> = None;
    if names.has_several_people() && !progress.cancel().is_cancelled() {
        chosen = Some(progress.ask_whose(names.likeliest_first(&games.player())).await);
    }
    let is_chosen = |found: &FoundGame| {
        chosen.as_ref().is_none_or(|chosen| chosen.contains(&found.player.comparable()))
    };
    let (player, mut done) = (games.player(), 0);
    for_each_batch(&paths, progress, async |batch| {
        done += batch.games.len();
        summary.add_unreadable(batch.unreadable);
        let found: Vec<_> =
            batch.games.into_iter().filter(is_chosen).map(|found| found.game).collect();
        let (player, count) = (player.clone(), found.len());
        if count > 0 {
            let added = games.query(move |store| store.add_imported(&player, &found)).await;
            summary.add_replays(count, added.map_err(|error| error.worded())?);
        }
        progress.show_done(done, names.games());
        Ok(())
    })
    .await
}

async fn for_each_batch(
    paths: &[PathBuf],
    progress: &ProgressDialog,
    mut take: impl AsyncFnMut(Batch) -> Result<(), String>,
) -> Result<(), String> {
    let mut reader = Reader::start(paths.to_vec(), progress.cancel().clone());
    loop {
        let read = gio::spawn_blocking(move || (reader.next(), reader)).await;
        let batch;
        (batch, reader) = read.map_err(|panic| Crash::from(panic).worded())?;
        match batch.filter(|_| !progress.cancel().is_cancelled()) {
            Some(batch) => take(batch).await?,
            None => return Ok(()),
        }
    }
}
