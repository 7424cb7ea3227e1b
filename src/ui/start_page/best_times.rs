//! The five best results on a board.

use std::cell::RefCell;

use gettextrs::gettext;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, pango};
use saper::store::{Category, Entry};
use saper::text::{self, Fill};

use crate::ui::category_chooser::MinesCategoryChooser;
use crate::ui::storage::Storage;
use crate::ui::widgets::set_accessible_name;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/start_page/best_times.ui")]
    pub struct MinesBestTimes {
        #[template_child]
        pub chooser: TemplateChild<MinesCategoryChooser>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        pub entries: RefCell<Vec<Entry>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesBestTimes {
        const NAME: &str = "MinesBestTimes";
        type Type = super::MinesBestTimes;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesBestTimes {
        fn constructed(&self) {
            self.parent_constructed();
            let times = self.obj();
            self.chooser.connect_chosen(glib::clone!(
                #[weak]
                times,
                move |category| {
                    Storage::get().read(
                        move |store| store.best_times(category),
                        move |entries| times.fill(entries.unwrap_or_default()),
                    );
                }
            ));
        }
    }

    impl WidgetImpl for MinesBestTimes {}
    impl BoxImpl for MinesBestTimes {}
}

glib::wrapper! {
    pub struct MinesBestTimes(ObjectSubclass<imp::MinesBestTimes>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl MinesBestTimes {
    pub fn category(&self) -> Option<Category> {
        self.imp().chooser.chosen()
    }

    pub fn show(&self, category: Category) {
        self.imp().chooser.choose(category);
    }

    fn fill(&self, entries: Vec<Entry>) {
        let imp = self.imp();
        if entries == *imp.entries.borrow() {
            return;
        }
        // `remove_all` would take the placeholder too.
        while let Some(row) = imp.list.row_at_index(0) {
            imp.list.remove(&row);
        }
        (1..).zip(&entries).for_each(|(place, entry)| imp.list.append(&row(place, entry)));
        imp.entries.replace(entries);
    }
}

fn row(place: usize, entry: &Entry) -> gtk::ListBoxRow {
    let time = text::seconds(entry.metrics.time);
    let name = gtk::Label::builder()
        .label(&entry.player)
        .xalign(0.0)
        .hexpand(true)
        .ellipsize(pango::EllipsizeMode::End);
    let figure =
        |text: &str, class| gtk::Label::builder().label(text).css_classes(["numeric", class]);
    let columns = gtk::Box::new(gtk::Orientation::Horizontal, 12);
    columns.append(&figure(&place.to_string(), "dimmed").build());
    columns.append(&name.build());
    columns.append(&figure(&time, "heading").build());
    let row = gtk::ListBoxRow::builder().child(&columns).activatable(false).build();
    // Translators: a screen reader says this for a row of the best times.
    let spoken = gettext("{place}. {name}, {time}");
    set_accessible_name(
        &row,
        &spoken.fill(&[("place", &place), ("name", &entry.player), ("time", &time)]),
    );
    row
}
