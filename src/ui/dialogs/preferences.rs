//! The preferences, with a preview of each theme.

use adw::prelude::*;

use crate::ui::app::settings::Settings;
use crate::ui::app::theme::Theme;
use crate::ui::board::illustration;
use crate::ui::widgets::set_accessible_name;

const PREVIEW: [&str; 3] = ["1F#", "13m", "02s"];
const CELL_SIZE: i32 = 27;

pub fn preferences() -> adw::Dialog {
    let builder = gtk::Builder::from_resource("/io/github/saper_game/Saper/dialogs/preferences.ui");
    for row in builder.objects().iter().filter_map(|object| object.downcast_ref::<adw::SwitchRow>())
    {
        Settings::get().bind(&row.widget_name(), row, "active");
    }
    let themes: gtk::Box = builder.object("themes").expect("the template has a place for them");
    for theme in Theme::ALL {
        themes.append(&choice(theme));
    }
    builder.object("dialog").expect("the template has a dialog")
}

fn choice(theme: Theme) -> gtk::ToggleButton {
    let preview = illustration(&PREVIEW, CELL_SIZE);
    preview.set_halign(gtk::Align::Center);
    theme.apply(&preview);
    let content = gtk::Box::new(gtk::Orientation::Vertical, 6);
    content.append(&preview);
    let title =
        gtk::Label::builder().label(theme.title()).ellipsize(gtk::pango::EllipsizeMode::End);
    content.append(&title.build());
    let button = gtk::ToggleButton::builder().child(&content).css_classes(["card", "tile"]).build();
    button.set_detailed_action_name(&format!("win.{}::{}", Theme::KEY, theme.name()));
    set_accessible_name(&button, &theme.title());
    button
}
