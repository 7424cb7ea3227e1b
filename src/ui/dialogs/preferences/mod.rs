//! The preferences, with a preview of each theme.

mod keys;

use adw::prelude::*;
use gtk::glib;

use crate::ui::app::settings::Settings;
use crate::ui::app::theme::Theme;
use crate::ui::board::{CELL_SIZES, illustration};
use crate::ui::widgets::set_accessible_name;

const PREVIEW: [&str; 3] = ["1F#", "13m", "02s"];
const PREVIEW_CELL: i32 = 27;
/// In pixels, when the size is first fixed.
const USUAL_CELL: i32 = 32;

pub fn preferences() -> adw::Dialog {
    let builder = gtk::Builder::from_resource(
        "/io/github/saper_game/Saper/dialogs/preferences/preferences.ui",
    );
    let fixed_size: adw::SwitchRow = part(&builder, "fixed_size");
    let switches = builder.objects().into_iter().filter_map(|object| object.downcast().ok());
    for row in switches.filter(|row: &adw::SwitchRow| *row != fixed_size) {
        Settings::get().bind(&row.widget_name(), &row, "active");
    }
    for theme in Theme::ALL {
        part::<gtk::Box>(&builder, "themes").append(&choice(theme));
    }
    offer_cell_size(&fixed_size, &part(&builder, "cell_size"));
    keys::fill(&part(&builder, "board_keys"), &part(&builder, "reset_keys"));
    part(&builder, "dialog")
}

fn part<T: IsA<glib::Object>>(builder: &gtk::Builder, id: &str) -> T {
    builder.object(id).expect("the template has it")
}

/// Both rows stand for one setting, which zooming changes too.
fn offer_cell_size(is_fixed: &adw::SwitchRow, pixels: &gtk::SpinButton) {
    let size = Some(Settings::get().cell_size()).filter(|size| CELL_SIZES.contains(size));
    let [value, least, most] =
        [size.unwrap_or(USUAL_CELL), *CELL_SIZES.start(), *CELL_SIZES.end()].map(f64::from);
    let adjustment = gtk::Adjustment::new(value, least, most, 1.0, 8.0, 0.0);
    pixels.set_adjustment(&adjustment);
    is_fixed.set_active(size.is_some());
    adjustment.connect_value_changed(|pixels| Settings::get().set_cell_size(pixels.value()));
    is_fixed.connect_active_notify(move |is_fixed| {
        Settings::get().set_cell_size(if is_fixed.is_active() { adjustment.value() } else { 0.0 });
    });
}

fn choice(theme: Theme) -> gtk::ToggleButton {
    let preview = illustration(&PREVIEW, PREVIEW_CELL);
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
