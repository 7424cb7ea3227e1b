//! A game's main figures, or all of them with their meanings. They are open while the setting is on.

mod readout;

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::accessible::Property;
use gtk::{glib, pango};
use saper::engine::LayoutFigures;

use self::readout::Figure;
pub use self::readout::Readout;
use crate::ui::app::actions::Action;
use crate::ui::app::settings::Settings;
use crate::ui::app::signal::weak;
use crate::ui::app::words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/widgets/figures/figures.ui")]
    pub struct MinesFigures {
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub all_button: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub list: TemplateChild<gtk::FlowBox>,
        /// Each figure's place in the list, and the label of its value.
        pub items: RefCell<Vec<(gtk::FlowBoxChild, gtk::Label)>>,
        pub readout: RefCell<Readout>,
        /// Those of the readout's layout, once they have been shown.
        pub layout_figures: Cell<Option<LayoutFigures>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesFigures {
        const NAME: &str = "MinesFigures";
        type Type = super::MinesFigures;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("figures.close", None, |figures, _, _| {
                let _ = figures.activate_action(Action::Figures.name(), None);
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesFigures {
        fn constructed(&self) {
            self.parent_constructed();
            self.all_button.connect_toggled(weak(&*self.obj(), Self::Type::update_view));
            self.obj().connect_visible_notify(Self::Type::update_view);
            Settings::get().bind(Action::Figures.short_name(), &*self.obj(), "visible");
        }
    }

    impl WidgetImpl for MinesFigures {}
    impl BinImpl for MinesFigures {}
}

glib::wrapper! {
    pub struct MinesFigures(ObjectSubclass<imp::MinesFigures>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesFigures {
    /// The heading says which game, or which part of it, the figures are of.
    pub fn set_heading(&self, heading: &str) {
        self.imp().heading.set_label(heading);
    }

    pub fn show(&self, readout: Readout) {
        let before = self.imp().readout.replace(readout.clone());
        if before.layout != readout.layout {
            self.imp().layout_figures.take();
        }
        if before != readout {
            self.update_view();
        }
    }

    pub fn has_values(&self) -> bool {
        self.imp().readout.borrow().metrics.is_some()
    }

    fn figures(&self) -> Vec<Figure> {
        let (imp, readout) = (self.imp(), self.imp().readout.borrow());
        let mut figures = readout.main_figures();
        if imp.all_button.is_active() {
            let work_out = || readout.layout.as_ref().map(LayoutFigures::of);
            imp.layout_figures.set(imp.layout_figures.get().or_else(work_out));
            figures.extend(readout.other_figures(imp.layout_figures.get()));
        }
        figures
    }

    fn update_view(&self) {
        if !self.get_visible() {
            return;
        }
        let (imp, figures) = (self.imp(), self.figures());
        if imp.items.borrow().len() != figures.len() {
            self.make_items(&figures);
        }
        let items = imp.items.borrow().clone();
        for ((item, label), figure) in items.into_iter().zip(figures) {
            let value = words::or_dash(figure.value);
            if label.label() != value {
                label.set_label(&value);
                item.update_property(&[Property::Label(&words::named_value(&figure.name, &value))]);
            }
        }
    }

    fn make_items(&self, figures: &[Figure]) {
        let (list, shows_all) = (&self.imp().list, self.imp().all_button.is_active());
        list.remove_all();
        list.set_homogeneous(!shows_all);
        list.set_max_children_per_line(if shows_all { 1 } else { 3 });
        let items = figures.iter().map(|figure| {
            let value = gtk::Label::builder().css_classes(["heading", "numeric"]).build();
            let content = if shows_all { row(figure, &value) } else { tile(figure, &value) };
            let item = gtk::FlowBoxChild::builder().child(&content).focus_on_click(false).build();
            item.update_property(&[Property::Description(&figure.meaning)]);
            list.append(&item);
            (item, value)
        });
        self.imp().items.replace(items.collect());
    }
}

/// Its width does not depend on its value, so that the board beneath it never moves.
fn tile(figure: &Figure, value: &gtk::Label) -> gtk::Grid {
    value.set_ellipsize(pango::EllipsizeMode::End);
    value.set_max_width_chars(1);
    value.set_hexpand(true);
    let name = gtk::Label::builder().label(&figure.name).css_classes(["caption", "dimmed"]).build();
    let tile = gtk::Grid::new();
    tile.attach(value, 0, 0, 1, 1);
    tile.attach(&name, 0, 1, 1, 1);
    tile
}

fn row(figure: &Figure, value: &gtk::Label) -> gtk::Grid {
    let text = |text: &str| {
        gtk::Label::builder()
            .label(text)
            .xalign(0.0)
            .wrap(true)
            .wrap_mode(pango::WrapMode::WordChar)
    };
    let row = gtk::Grid::builder().column_spacing(6).margin_start(6).margin_end(6).build();
    row.attach(&text(&figure.name).hexpand(true).build(), 0, 0, 1, 1);
    row.attach(value, 1, 0, 1, 1);
    row.attach(&text(&figure.meaning).css_classes(["caption", "dimmed"]).build(), 0, 1, 2, 1);
    row
}
