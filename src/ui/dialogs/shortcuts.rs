//! Lists every key. GTK's shortcuts window is deprecated, and libadwaita has one only from 1.8.

use adw::prelude::*;
use gettextrs::gettext;

use crate::ui::app::actions::{
    Action, CLOSE, HOW_TO_PLAY, PREFERENCES, QUIT, SHORTCUTS, STATISTICS,
};

type Row = (String, Vec<String>);

/// Lists the groups, each under its heading, between the keys of the board and the general ones.
pub fn shortcuts(groups: &[(String, Vec<Action>)]) -> adw::Dialog {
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
    let mut general = rows(&[STATISTICS, PREFERENCES, SHORTCUTS, HOW_TO_PLAY, CLOSE, QUIT]);
    general.splice(
        0..0,
        [keys(gettext("Main Menu"), &["F10"]), keys(gettext("Go Back"), &["Escape"])],
    );
    let mut sections = vec![(gettext("Board"), board)];
    sections.extend(groups.iter().map(|(title, actions)| (title.clone(), rows(actions))));
    sections.push((gettext("General"), general));
    for (title, shortcuts) in sections {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for shortcut in &shortcuts {
            group.add(&row(shortcut));
        }
        page.add(&group);
    }
    super::reading_dialog(&gettext("Keyboard Shortcuts"), &page)
}

fn rows(actions: &[Action]) -> Vec<Row> {
    let row = |action: &Action| {
        // Their twins on the keypad and without Shift go without saying.
        let keys = action.keys.iter().filter(|key| !key.contains("KP_") && !key.ends_with("equal"));
        ((action.label)().replace(['_', '…'], ""), keys.map(|key| key_label(key)).collect())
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

fn key_label(accelerator: &str) -> String {
    let (key, modifiers) = gtk::accelerator_parse(accelerator).expect("an accelerator of our own");
    gtk::accelerator_get_label(key, modifiers).into()
}
