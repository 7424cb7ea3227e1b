//! One cell of the board.

use std::cell::{self, OnceCell};

use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, graphene};
use saper::engine::{Cell, ShownGrid};

use super::glyph::Glyph;
use super::look::{Face, Look};
use crate::ui::app::words;
use crate::ui::widgets::set_accessible_name;

/// No style gives a cell a wider border, in pixels.
const WIDEST_GAP: f64 = 4.0;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MineButton {
        pub place: OnceCell<(ShownGrid, Cell)>,
        pub look: cell::Cell<Look>,
        pub has_controllers: cell::Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MineButton {
        const NAME: &str = "MineButton";
        type Type = super::MineButton;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("minebutton");
            class.set_accessible_role(gtk::AccessibleRole::GridCell);
        }
    }

    impl ObjectImpl for MineButton {}

    impl WidgetImpl for MineButton {
        /// The whole square: GTK would leave out the rounded corners, and a click there with them.
        fn contains(&self, x: f64, y: f64) -> bool {
            let button = self.obj();
            // GTK asks every cell in turn, and most are ruled out before their bounds are known.
            let is_near =
                |at: f64| (-WIDEST_GAP..f64::from(button.width()) + WIDEST_GAP).contains(&at);
            let point = graphene::Point::new(x as f32, y as f32);
            is_near(x)
                && is_near(y)
                && button
                    .compute_bounds(&*button)
                    .is_some_and(|bounds| bounds.contains_point(&point))
        }

        fn system_setting_changed(&self, setting: &gtk::SystemSetting) {
            self.parent_system_setting_changed(setting);
            // The font, its rendering or the icon theme.
            Glyph::forget_drawings();
            self.obj().queue_draw();
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            for glyph in self.look.get().glyphs().into_iter().flatten() {
                glyph.snapshot(self.obj().upcast_ref(), snapshot);
            }
        }
    }
}

glib::wrapper! {
    pub struct MineButton(ObjectSubclass<imp::MineButton>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MineButton {
    pub fn new(grid: ShownGrid, cell: Cell) -> Self {
        let button: Self = glib::Object::new();
        button.imp().place.get_or_init(|| (grid, cell));
        // Set later, it would have the whole grid laid out again.
        button.set_focusable(true);
        button.update_name();
        button
    }

    /// A cell that is only a picture.
    pub fn illustration() -> Self {
        glib::Object::builder()
            .property("accessible-role", gtk::AccessibleRole::Presentation)
            .property("can-target", false)
            .build()
    }

    pub fn face(&self) -> Face {
        self.imp().look.get().face
    }

    /// Touches the widget only where the look differs. A new state also needs [`Self::update_name`].
    pub fn set_look(&self, new: Look) {
        let old = self.imp().look.replace(new);
        if new == old {
            return;
        }
        let lacks = |look: Look, class| look.css_classes().all(|other| other != class);
        for class in old.css_classes().filter(|class| lacks(new, *class)) {
            self.remove_css_class(class);
        }
        for class in new.css_classes().filter(|class| lacks(old, *class)) {
            self.add_css_class(class);
        }
        let description = new.description();
        if description != old.description() {
            self.update_property(&[Property::Description(&description)]);
        }
        self.queue_draw();
    }

    /// Gives the button its controllers when a finger first reaches it. Making them for every
    /// cell at once would take longer than all the rest of starting a large game.
    pub fn ensure_controllers(&self, make: impl FnOnce() -> Vec<gtk::EventController>) {
        if !self.imp().has_controllers.replace(true) {
            for controller in make() {
                self.add_controller(controller);
            }
        }
    }

    pub fn update_name(&self) {
        if let Some(&(grid, cell)) = self.imp().place.get() {
            set_accessible_name(self, &words::cell_name(self.face().state, grid, cell));
        }
    }
}
