//! Lists every key. GTK's shortcuts window is deprecated, and libadwaita has one only from 1.8.

use adw::prelude::*;
use gettextrs::gettext;

use super::common::reading_dialog;
use crate::ui::app::actions::{Action, TOPICS};
use crate::ui::app::board_keys::{BoardCommand, BoardKeys};
use crate::ui::app::keyboard::key_label;

/// What the keys do, and their names.
type Shortcut = (String, Vec<String>);

pub fn shortcuts() -> adw::Dialog {
    let page = adw::PreferencesPage::new();
    let keys = |title, keys: &[&str]| (title, keys.iter().map(|key| key_label(key)).collect());
    let mut board = Vec::from_iter(BoardCommand::ALL.into_iter().filter_map(|command| {
        shortcut(command.label(), BoardKeys::present().accelerators(command).iter())
    }));
    board.extend([
        keys(gettext("Start or End of Row"), &["Home", "End"]),
        keys(gettext("Top or Bottom of Column"), &["Page_Up", "Page_Down"]),
        keys(gettext("First or Last Cell"), &["<Control>Home", "<Control>End"]),
    ]);
    let mut sections = vec![(gettext("Board"), board)];
    sections.extend(TOPICS.iter().map(|(title, actions)| (title(), of_actions(actions))));
    if let Some((_, analysis)) =
        sections.iter_mut().find(|(title, _)| *title == gettext("Analysis"))
    {
        let typing = [
            (gettext("Number"), vec!["0 … 8".to_owned()]),
            keys(gettext("Flag"), &["f"]),
            keys(gettext("Closed Cell"), &["Delete"]),
            keys(gettext("Keep the Cell as It Is"), &["Return"]),
        ];
        analysis.splice(1..1, typing);
    }
    if let Some((_, general)) = sections.last_mut() {
        let toolkit = [keys(gettext("Main Menu"), &["F10"]), keys(gettext("Go Back"), &["Escape"])];
        general.splice(0..0, toolkit);
    }
    for (title, shortcuts) in sections {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for shortcut in &shortcuts {
            group.add(&row(shortcut));
        }
        page.add(&group);
    }
    reading_dialog(&gettext("Keyboard Shortcuts"), &page)
}

/// Actions with the same label share a row.
fn of_actions(actions: &[Action]) -> Vec<Shortcut> {
    let rows = actions.chunk_by(|one, next| one.label() == next.label());
    rows.filter_map(|same| shortcut(same[0].title(), same.iter().flat_map(|action| action.keys())))
        .collect()
}

/// `None` if it has no key. The keypad's keys, and “=” for “+”, go without saying.
fn shortcut(title: String, keys: impl Iterator<Item = impl AsRef<str>>) -> Option<Shortcut> {
    let keys = keys.filter(|key| !key.as_ref().contains("KP_") && key.as_ref() != "<Control>equal");
    let mut keys: Vec<_> = keys.map(|key| key_label(key.as_ref())).collect();
    keys.dedup();
    (!keys.is_empty()).then_some((title, keys))
}

fn row((title, keys): &Shortcut) -> adw::ActionRow {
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
