//! Saper's window. The rules are in the library; see [`ui`] for the widgets.

mod ui;

fn main() -> gtk::glib::ExitCode {
    saper::text::init();
    ui::run()
}
