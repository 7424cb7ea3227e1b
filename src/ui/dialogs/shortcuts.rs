//! Lists every key. GTK's shortcuts window is deprecated, and libadwaita 1.7 has none.

use adw::prelude::*;
use gettextrs::{gettext, pgettext};

use crate::ui::actions::Action::{self, *};

type Row = (String, Vec<String>);

pub fn shortcuts() -> adw::Dialog {
    let page = adw::PreferencesPage::new();
    let keys = |title, keys: &[&str]| (title, keys.iter().map(|key| key_label(key)).collect());
    let board = vec![
        (gettext("Move"), vec!["← ↑ ↓ →".to_owned(), "W A S D".to_owned()]),
        keys(gettext("Open or Chord"), &["space", "Return"]),
        keys(gettext("Mark"), &["f", "<Shift>Return"]),
        keys(gettext("Start or End of Row"), &["Home", "End"]),
        keys(gettext("Top or Bottom of Column"), &["Page_Up", "Page_Down"]),
        keys(gettext("First or Last Cell"), &["<Control>Home", "<Control>End"]),
    ];
    let mut general = rows(&[Statistics, Preferences, Shortcuts, HowToPlay, Close, Quit]);
    general.splice(
        0..0,
        [keys(gettext("Main Menu"), &["F10"]), keys(gettext("Go Back"), &["Escape"])],
    );
    for (title, rows) in [
        (gettext("Board"), board),
        (gettext("Game"), rows(&[NewGame, Setup, Daily, Pause, Undo, Retry, Hint, Probabilities])),
        (gettext("Screen Reader"), rows(&[ReadNeighbours, ReadCounters])),
        (gettext("View"), rows(&[ZoomIn, ZoomOut, ZoomToFit])),
        (
            gettext("Review"),
            rows(&[Review, PlayBack, PreviousMove, NextMove, NextMistake, PlayFromHere]),
        ),
        (gettext("Files and Codes"), rows(&[Open, SaveAs, CopyCode, PasteCode])),
        (gettext("General"), general),
    ] {
        let group = adw::PreferencesGroup::builder().title(title).build();
        rows.iter().for_each(|it| group.add(&row(it)));
        page.add(&group);
    }
    super::reading_dialog(&gettext("Keyboard Shortcuts"), &page)
}

fn rows(actions: &[Action]) -> Vec<Row> {
    let row = |action: &Action| {
        // Their twins on the keypad and without Shift go without saying.
        let keys =
            action.keys().iter().filter(|key| !key.contains("KP_") && !key.ends_with("equal"));
        (action.label().replace(['_', '…'], ""), keys.map(|key| key_label(key)).collect())
    };
    actions.iter().map(row).collect()
}

fn row((title, keys): &Row) -> adw::ActionRow {
    let row = adw::ActionRow::builder().title(title).build();
    let caps = gtk::Box::builder().spacing(6).valign(gtk::Align::Center).build();
    for key in keys {
        caps.append(&gtk::Label::builder().label(key).css_classes(["keycap"]).build());
    }
    row.add_suffix(&caps);
    // The row's empty subtitle would otherwise count as its description.
    let widget = row.upcast_ref::<gtk::Widget>();
    widget.reset_relation(gtk::AccessibleRelation::DescribedBy);
    widget.update_property(&[gtk::accessible::Property::Description(&keys.join(", "))]);
    row
}

/// As printed on a keyboard, which for most keys is the same in every language.
fn key_label(accelerator: &str) -> String {
    let (modifiers, key) = accelerator.rsplit_once('>').unwrap_or(("", accelerator));
    let modifiers = [("Control", "Ctrl+"), ("Shift", "Shift+")]
        .into_iter()
        .filter_map(|(name, label)| modifiers.contains(name).then_some(label));
    let key = match key {
        "space" => pgettext("key", "Space"),
        "Return" => "Enter".to_owned(),
        "Escape" => "Esc".to_owned(),
        "Page_Up" => "PgUp".to_owned(),
        "Page_Down" => "PgDn".to_owned(),
        name => gtk::gdk::Key::from_name(name)
            .and_then(|key| key.to_upper().to_unicode())
            .map_or_else(|| name.to_owned(), String::from),
    };
    modifiers.collect::<String>() + &key
}
