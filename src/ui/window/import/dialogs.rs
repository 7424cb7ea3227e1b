//! An import's progress, its questions, and its report.

use std::cell::Cell;
use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use adw::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::pango;
use saper::career::Player;
use saper::solver::Cancel;
use saper::text::{self, Fill, Worded};

use super::summary::Summary;
use crate::ui::app::words;
use crate::ui::dialogs::{self, GO_AHEAD};
use crate::ui::widgets::set_accessible_name;
use crate::ui::widgets::workarounds::present;

/// Beyond these, people share one row.
const MOST_NAMES: usize = 12;

/// Closing it in any way cancels the import.
pub struct ProgressDialog {
    dialog: adw::AlertDialog,
    bar: gtk::ProgressBar,
    cancel: Cancel,
}

impl ProgressDialog {
    pub fn show(window: &gtk::Window) -> Self {
        let bar =
            gtk::ProgressBar::builder().show_text(true).text(gettext("Looking for games…")).build();
        set_accessible_name(&bar, &gettext("Progress"));
        let dialog = adw::AlertDialog::builder()
            .heading(gettext("Importing Games"))
            .extra_child(&bar)
            .build();
        dialog.add_response("close", &gettext("_Cancel"));
        let cancel = Cancel::default();
        let on_closed = cancel.clone();
        dialog.connect_closed(move |_| on_closed.cancel());
        present(&dialog, window);
        Self { dialog, bar, cancel }
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub fn close(self) {
        if !self.cancel.is_cancelled() {
            self.dialog.force_close();
        }
    }

    pub fn show_found(&self, count: usize) {
        let found = ngettext("{count} game found…", "{count} games found…", count as u32);
        self.bar.set_text(Some(&found.fill(&[("count", &count)])));
        self.bar.pulse();
    }

    pub fn show_done(&self, done: usize, total: usize) {
        // Translators: how many exercises of a lesson are done.
        self.bar.set_text(Some(
            &gettext("{done} of {total}").fill(&[("done", &done), ("total", &total)]),
        ));
        self.bar.set_fraction((done as f64 / total.max(1) as f64).min(1.0));
    }

    /// Takes each name with its number of games, the likeliest first. Returns the chosen names in
    /// their comparable form. Choosing to cancel cancels the import.
    pub async fn ask_whose(&self, names: Vec<(Player, usize)>) -> HashSet<String> {
        let dialog = dialogs::question(
            &gettext("Whose Games?"),
            &gettext("The files name several people. Choose each name whose games are yours."),
            &gettext("_Import"),
        );
        let list = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .css_classes(["boxed-list"])
            .build();
        let (listed, others) = names.split_at(names.len().min(MOST_NAMES));
        let groups = listed.chunks(1).chain((!others.is_empty()).then_some(others));
        let checks: Vec<_> = groups.map(|group| (add_row(&list, group), group)).collect();
        let chosen_count = Rc::new(Cell::new(0_usize));
        for (check, _) in &checks {
            let (dialog, count) = (dialog.downgrade(), chosen_count.clone());
            check.connect_toggled(move |check| {
                count.set(if check.is_active() { count.get() + 1 } else { count.get() - 1 });
                if let Some(dialog) = dialog.upgrade() {
                    dialog.set_response_enabled(GO_AHEAD, count.get() > 0);
                }
            });
        }
        checks[0].0.set_active(true);
        dialog.set_extra_child(Some(&list));
        if !dialogs::ask(dialog, &self.dialog).await && !self.cancel.is_cancelled() {
            self.cancel.cancel();
            self.dialog.force_close();
        }
        let chosen =
            checks.iter().filter(|(check, _)| check.is_active()).flat_map(|(_, group)| *group);
        chosen.map(|(name, _)| name.comparable()).collect()
    }
}

fn add_row(list: &gtk::ListBox, people: &[(Player, usize)]) -> gtk::CheckButton {
    let title = match people {
        [(name, _)] => words::player(name),
        _ => gettext("Everyone Else"),
    };
    let count: usize = people.iter().map(|(_, games)| games).sum();
    let check = gtk::CheckButton::builder().valign(gtk::Align::Center).build();
    let row = adw::ActionRow::builder()
        .use_markup(false)
        .title_lines(1)
        .activatable_widget(&check)
        .build();
    row.set_title(&title);
    row.set_subtitle(
        &ngettext("{count} game", "{count} games", count as u32).fill(&[("count", &count)]),
    );
    row.add_prefix(&check);
    list.append(&row);
    check
}

/// Tells whether the player wants the import undone.
pub async fn report(window: &gtk::Window, summary: &Summary) -> bool {
    let is_whole = !summary.is_cancelled && summary.failure.is_none();
    let heading = if is_whole { gettext("Import Finished") } else { gettext("Import Stopped") };
    let mut sentences = Vec::from_iter(summary.failure.clone());
    sentences.push(summary.imported.worded());
    sentences.extend((summary.unreadable > 0).then(|| text::unreadable_files(summary.unreadable)));
    let dialog = adw::AlertDialog::new(Some(&heading), Some(&sentences.join(" ")));
    if summary.can_undo() {
        dialog.add_response(GO_AHEAD, &gettext("_Undo Import"));
    }
    dialog.add_response("close", &gettext("_Close"));
    dialog.set_default_response(Some("close"));
    let reasons = summary.first_unreadable.iter().map(|file| {
        let name = Path::new(&file.name)
            .file_name()
            .map_or(file.name.as_str().into(), |name| name.to_string_lossy());
        let name = name.replace(char::is_control, " ");
        // Translators: {problem} is a whole sentence.
        gettext("“{file}”: {problem}").fill(&[("file", &name), ("problem", &file.problem.worded())])
    });
    if summary.unreadable > 0 {
        let label =
            gtk::Label::builder().label(reasons.collect::<Vec<_>>().join("\n\n")).xalign(0.0);
        let label = label.wrap(true).wrap_mode(pango::WrapMode::WordChar).css_classes(["caption"]);
        dialog.set_extra_child(Some(&label.build()));
    }
    dialogs::ask(dialog, window).await
}

pub async fn may_join(window: &gtk::Window) -> bool {
    let body = gettext(
        "The games and players of another Saper will be added to yours. This cannot be undone.",
    );
    dialogs::ask(dialogs::question(&gettext("Join Saved Games?"), &body, &gettext("_Join")), window)
        .await
}
