//! The five best results on a board.

use gettextrs::gettext;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, pango};
use saper::career::{BestTime, Category};
use saper::text::{self, Fill};

use crate::ui::app::games::Games;
use crate::ui::app::{task, words};
use crate::ui::widgets::category_chooser::MinesCategoryChooser;
use crate::ui::widgets::rows::Rows;
use crate::ui::widgets::{REVIEW_GAME, set_accessible_name};

/// In pixels.
const ROW: i32 = 38;
const NARROW_ROW: i32 = 30;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/start/best_times.ui")]
    pub struct MinesBestTimes {
        #[template_child]
        pub chooser: TemplateChild<MinesCategoryChooser>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub placeholder: TemplateChild<gtk::Label>,
        /// Each with its place.
        pub rows: Rows<(usize, BestTime)>,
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
            self.obj().set_narrow(false);
            self.rows.show_in(&self.list, |(place, entry)| row(place, &entry));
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
    pub fn read_from(&self, games: Games) {
        MinesCategoryChooser::CHOSEN.connect(&self.imp().chooser, self, move |times, category| {
            let games = games.clone();
            task::spawn(times, async move |times| times.read(&games, category).await);
        });
    }

    pub fn category(&self) -> Option<Category> {
        self.imp().chooser.chosen()
    }

    /// The list keeps the room of five rows, so that the page does not shift with them.
    pub fn set_narrow(&self, is_narrow: bool) {
        self.imp().list.set_height_request(5 * if is_narrow { NARROW_ROW } else { ROW });
    }

    pub fn show(&self, games: Games, category: Category) {
        self.imp().chooser.choose(games, category);
    }

    async fn read(&self, games: &Games, category: Category) {
        let entries = games.query(move |store| store.best_times(category)).await;
        if self.category() != Some(category) {
            return;
        }
        self.imp().placeholder.set_label(&match entries {
            Ok(_) => gettext("No wins on this board yet"),
            Err(_) => gettext("The best times could not be read"),
        });
        self.imp().rows.set(&(1..).zip(entries.unwrap_or_default()).collect::<Vec<_>>());
    }
}

fn row(place: usize, entry: &BestTime) -> gtk::ListBoxRow {
    let time = text::seconds(entry.time);
    let player = words::player(&entry.player);
    let name = gtk::Label::builder()
        .label(&player)
        .xalign(0.0)
        .hexpand(true)
        .ellipsize(pango::EllipsizeMode::End);
    let figure =
        |text: &str, class| gtk::Label::builder().label(text).css_classes(["numeric", class]);
    let columns = gtk::Box::new(gtk::Orientation::Horizontal, 12);
    columns.append(&figure(&place.to_string(), "dimmed").build());
    columns.append(&name.build());
    columns.append(&figure(&time, "heading").build());
    let row = gtk::ListBoxRow::builder().child(&columns).build();
    row.set_action_target(Some(entry.id.0));
    row.set_action_name(Some(REVIEW_GAME));
    // Translators: a screen reader says this for a row of the best times.
    let spoken = gettext("{place}. {name}, {time}");
    set_accessible_name(
        &row,
        &spoken.fill(&[("place", &place), ("name", &player), ("time", &time)]),
    );
    row
}
