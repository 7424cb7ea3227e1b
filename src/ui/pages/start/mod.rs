//! The page that the app opens on.

mod best_times;
mod other_games;
mod player_button;
mod tile;
mod way;

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::career::{Attempt, Attempts, Category, Outcome};
use saper::engine::{Day, Mode, Preset};
use saper::play::Replacing;
use saper::store::Store;
use saper::text::{self, Fill, Worded};

use self::best_times::MinesBestTimes;
use self::other_games::{MinesOtherGames, progress, title};
use self::player_button::MinesPlayerButton;
use self::tile::Tile;
pub use self::tile::play_preset;
use self::way::MinesWay;
use super::page::{Page, is_in_front};
use crate::ui::app::actions::Scope;
use crate::ui::app::dates::today;
use crate::ui::app::games::Games;
use crate::ui::app::settings::Settings;
use crate::ui::app::signal::weak;
use crate::ui::app::task;
use crate::ui::app::words;
use crate::ui::widgets::{holds_focus, menu, midnight, workarounds};

/// What the page knows of the stored games. Those in progress it has from play.
#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Reading,
    Read,
    Unreadable,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesStartPage)]
    #[template(resource = "/io/github/saper_game/Saper/pages/start/page.ui")]
    pub struct MinesStartPage {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[template_child]
        heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        storage_banner: TemplateChild<adw::Banner>,
        #[template_child(id = "tiles")]
        tile_box: TemplateChild<gtk::Box>,
        #[template_child]
        pub mode: TemplateChild<adw::ToggleGroup>,
        #[template_child]
        pub mode_promise: TemplateChild<gtk::Label>,
        #[template_child]
        lower: TemplateChild<gtk::Grid>,
        #[template_child]
        pub continue_button: TemplateChild<MinesWay>,
        #[template_child]
        pub player_slot: TemplateChild<adw::Bin>,
        #[template_child]
        pub play_button: TemplateChild<MinesWay>,
        #[template_child]
        pub daily_button: TemplateChild<MinesWay>,
        #[template_child]
        pub other_games: TemplateChild<MinesOtherGames>,
        #[template_child]
        pub best_times: TemplateChild<MinesBestTimes>,
        /// The CSS class for the window's size: `narrow`, `vast` or none.
        #[property(get, set = Self::set_scale)]
        scale: RefCell<String>,
        pub(super) tiles: OnceCell<[Tile; 3]>,
        pub(super) state: Cell<State>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesStartPage {
        const NAME: &str = "MinesStartPage";
        type Type = super::MinesStartPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesStartPage {
        fn constructed(&self) {
            self.parent_constructed();
            let page = self.obj();
            workarounds::keep_focus_across_breakpoints(&*page);
            menu::offer(&self.menu_button, Scope::Start);
            self.best_times.read_from(page.games());
            self.other_games.send_to(page.games());
            for tile in
                self.tiles.get_or_init(|| Preset::ALL.map(|preset| Tile::new(page.games(), preset)))
            {
                self.tile_box.append(&tile.button);
            }
            self.heading.set_subtitle(&words::tagline());
            page.offer_modes();
            page.games().show_problems_in(&self.storage_banner);
            page.watch_for_changes();
        }
    }

    impl WidgetImpl for MinesStartPage {
        /// GTK would begin at the first tile.
        fn map(&self) {
            self.parent_map();
            if matches!(self.state.get(), State::Reading) && may_take_focus(&self.obj()) {
                self.play_button.grab_focus();
            }
        }
    }

    impl NavigationPageImpl for MinesStartPage {}

    impl MinesStartPage {
        fn set_scale(&self, scale: String) {
            for class in ["narrow", "vast"] {
                workarounds::set_sizing_class(&*self.obj(), class, scale == class);
            }
            let is_narrow = scale == "narrow";
            let place =
                self.lower.layout_manager().map(|grid| grid.layout_child(&*self.best_times));
            if let Some(place) = place.and_downcast::<gtk::GridLayoutChild>() {
                place.set_column(if is_narrow { 0 } else { 2 });
                place.set_row(is_narrow.into());
                place.set_column_span(if is_narrow { 2 } else { 1 });
            }
            self.heading.set_subtitle(&if is_narrow { String::new() } else { words::tagline() });
            self.best_times.set_narrow(is_narrow);
            for tile in self.obj().tiles() {
                tile.set_narrow(is_narrow);
            }
            self.scale.replace(scale);
        }
    }
}

glib::wrapper! {
    pub struct MinesStartPage(ObjectSubclass<imp::MinesStartPage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesStartPage {
    pub fn new(games: Games) -> Self {
        glib::Object::builder().property("games", games).build()
    }

    /// Continue takes the latest game in progress, and the others are listed.
    pub fn update_view(&self) {
        let imp = self.imp();
        let status = match imp.state.get() {
            State::Reading => return,
            State::Read => daily_status(&self.games().attempts(), today()),
            State::Unreadable => gettext("The saved games could not be read"),
        };
        imp.daily_button.set_caption(status);
        self.show_player();

        let games = self.games().listings();
        let had_focus = holds_focus(&*imp.other_games);
        imp.other_games.show(games.get(1..).unwrap_or_default());
        let first_button = if games.is_empty() { &imp.play_button } else { &imp.continue_button };
        let moves_focus = !holds_focus(self)
            || (had_focus && !holds_focus(&*imp.other_games))
            || imp.continue_button.get_visible() == games.is_empty();
        first_button.set_visible(true);
        if moves_focus && may_take_focus(self) {
            first_button.grab_focus();
        }
        imp.continue_button.set_visible(!games.is_empty());
        let players = self.games().players();
        let owner = players.playing_among_others().filter(|_| !games.is_empty()).map(|name| {
            // Translators: says whose game Continue goes on with.
            gettext("{name}’s game").fill(&[("name", &words::player(name))])
        });
        let facts =
            games.first().map(|game| owner.into_iter().chain([title(game), progress(game)]));
        let summary = facts.map(|facts| text::list(&facts.collect::<Vec<_>>()));
        imp.continue_button.set_caption(summary.unwrap_or_default());
        for tile in self.tiles() {
            tile.show_progress(&games);
        }
    }

    fn tiles(&self) -> &[Tile] {
        self.imp().tiles.get().map_or(&[], |tiles| tiles)
    }

    fn offer_modes(&self) {
        let modes = &self.imp().mode;
        for mode in Mode::ALL {
            let toggle = adw::Toggle::builder().name(mode.name()).label(mode.worded());
            modes.add(toggle.tooltip(words::promise(mode)).build());
        }
        self.show_mode();
        modes.connect_active_notify(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |modes| {
                if let Some(mode) = modes.active_name().as_deref().and_then(Mode::from_name) {
                    Settings::get().set_mode(mode);
                    page.show_mode();
                    page.update_view();
                    task::spawn(&page, Self::read_bests);
                }
            }
        ));
    }

    fn show_mode(&self) {
        let (mode, strict) = (Settings::get().setup().category.mode, Settings::get().strict());
        self.imp().mode.set_active_name(Some(mode.name()));
        let promise = words::promise(mode.with_grade(None));
        self.imp().mode_promise.set_label(&match mode {
            Mode::NoGuess(Some(grade)) => text::list(&[promise, grade.worded()]),
            Mode::Fair if strict => text::list(&[promise, gettext("Strict")]),
            _ => promise,
        });
    }

    async fn read_bests(&self) {
        for tile in self.tiles() {
            tile.read_best().await;
        }
    }

    /// The settings name no board before the first game, or if only the database was brought along.
    async fn show_any_best_times(&self) {
        let played = self.games().query(Store::categories).await.unwrap_or_default();
        let first_tile = Settings::get().on_preset(Preset::Beginner).category;
        self.imp().best_times.show(self.games(), played.first().copied().unwrap_or(first_tile));
    }

    /// The button is made only once there are several players, so that it slows no launch.
    fn show_player(&self) {
        let players = self.games().players();
        let (slot, name) = (&self.imp().player_slot, players.playing_among_others());
        slot.set_visible(name.is_some());
        let Some(name) = name else {
            return;
        };
        let button = slot.child().and_downcast().unwrap_or_else(|| {
            let button = MinesPlayerButton::new(self.games());
            MinesPlayerButton::CHANGED.connect(&button, self, |page, ()| {
                page.update_view();
                page.refresh();
            });
            slot.set_child(Some(&button));
            button
        });
        button.show(name);
    }

    async fn read(&self) {
        let restored = self.games().restore().await;
        self.imp().state.set(if restored.is_ok() { State::Read } else { State::Unreadable });
        self.update_view();
        self.read_bests().await;
    }

    fn watch_for_changes(&self) {
        self.games().connect_problem_notify(weak(self, |page| page.refresh()));
        midnight::watch(self, Self::refresh);
    }
}

impl Page for MinesStartPage {
    fn scope(&self) -> Scope {
        Scope::Start
    }

    fn enter(&self) {
        self.show_mode();
        self.update_view();
        task::spawn(self, Self::read);
        match Settings::get().last_played() {
            Some(category) => self.imp().best_times.show(self.games(), category),
            None => task::spawn(self, Self::show_any_best_times),
        }
    }

    fn refresh(&self) {
        if let Some(category) = self.category().filter(|_| self.is_mapped()) {
            task::spawn(self, Self::read);
            self.imp().best_times.show(self.games(), category);
        }
    }

    fn category(&self) -> Option<Category> {
        self.imp().best_times.category()
    }

    fn replacing(&self) -> Replacing {
        Replacing::SameCategory
    }
}

fn may_take_focus(page: &MinesStartPage) -> bool {
    let window = page.root().and_downcast::<adw::ApplicationWindow>();
    is_in_front(page) && window.is_some_and(|window| window.visible_dialog().is_none())
}

fn daily_status(attempts: &Attempts, today: Day) -> String {
    let status = match attempts.on(today) {
        Attempt::Untouched => gettext("Not played today"),
        Attempt::Seen => gettext("Help used today"),
        Attempt::Started { .. } => gettext("Started today"),
        Attempt::Ended(result) => match result.outcome {
            Outcome::Lost => gettext("Lost today"),
            Outcome::GivenUp => gettext("Given up today"),
            Outcome::Won if result.helped => gettext("Won today with help"),
            Outcome::Won => {
                gettext("Won today in {time}").fill(&[("time", &text::seconds(result.time))])
            }
        },
    };
    match attempts.streak(today) {
        0 => status,
        days => text::list(&[status, words::streak(days)]),
    }
}
