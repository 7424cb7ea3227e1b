//! The one window. It moves between pages, and routes keys and actions to them.

mod files;
mod games;
mod keys;

use std::cell::OnceCell;
use std::path::Path;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::{gio, glib};
use saper::engine::Record;
use saper::store::Category;
use saper::text::Fill;

use super::actions::{self, Action};
use super::application::MinesApplication;
use super::game_page::MinesGamePage;
use super::review_page::MinesReviewPage;
use super::settings::Settings;
use super::start_page::MinesStartPage;
use super::statistics_page::MinesStatisticsPage;
use super::widgets::set_css_class;
use super::{dialogs, focus};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/window/window.ui")]
    pub struct MinesWindow {
        #[template_child]
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub navigation: TemplateChild<adw::NavigationView>,
        #[template_child]
        pub start_page: TemplateChild<MinesStartPage>,
        /// Made for the first game, and then kept.
        pub game_page: OnceCell<MinesGamePage>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesWindow {
        const NAME: &str = "MinesWindow";
        type Type = super::MinesWindow;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesWindow {
        fn constructed(&self) {
            self.parent_constructed();
            let window = self.obj();
            Settings::get().restore_size(&*window);
            window.set_up_actions();
            window.follow_style();
            window.follow_attention();
            focus::keep_in(&*window);
            window.add_controller(window.key_controller());
            window.add_controller(window.drop_target());
            self.navigation.connect_visible_page_notify(glib::clone!(
                #[weak]
                window,
                move |_| window.page_changed()
            ));
            window.page_changed();
        }
    }

    impl WidgetImpl for MinesWindow {}

    impl WindowImpl for MinesWindow {
        fn close_request(&self) -> glib::Propagation {
            self.obj().save_state();
            self.parent_close_request()
        }
    }

    impl ApplicationWindowImpl for MinesWindow {}
    impl AdwApplicationWindowImpl for MinesWindow {}
}

glib::wrapper! {
    pub struct MinesWindow(ObjectSubclass<imp::MinesWindow>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl MinesWindow {
    pub fn new(application: &MinesApplication) -> Self {
        glib::Object::builder().property("application", application).build()
    }

    pub fn of(widget: &impl IsA<gtk::Widget>) -> Option<Self> {
        widget.root().and_downcast()
    }

    pub fn save_state(&self) {
        Settings::get().remember_size(self);
        self.imp().game_page.get().inspect(|page| page.save());
    }

    pub fn toast(&self, message: &str) {
        self.show_toast(adw::Toast::builder().use_markup(false).title(message).timeout(3).build());
    }

    pub fn dismiss_toasts(&self) {
        self.imp().toasts.dismiss_all();
    }

    pub fn review(&self, record: Record, player: Option<String>) {
        if let Some(page) = MinesReviewPage::new(record, player) {
            self.push(&page);
        }
    }

    pub fn show_statistics(&self, category: Category) {
        self.push(&MinesStatisticsPage::new(category));
    }

    pub fn report_damaged_database(&self, moved_to: &Path) {
        let body = gettext("Saper has started a new history. The damaged file was kept as {path}.")
            .fill(&[("path", &moved_to.display())]);
        dialogs::alert(self, &gettext("History Was Damaged"), &body);
    }

    fn show_toast(&self, toast: adw::Toast) {
        self.dismiss_toasts();
        self.imp().toasts.add_toast(toast);
    }

    /// Shows a page over the present one, or in its place if it is of the same kind.
    fn push(&self, page: &impl IsA<adw::NavigationPage>) {
        let navigation = &self.imp().navigation;
        if navigation.visible_page().is_some_and(|it| it.type_() == page.as_ref().type_()) {
            navigation.pop();
        }
        navigation.push(page);
    }

    /// Leaves only the start page behind it. `replace` would do that at once, but in libadwaita 1.7
    /// it leaks a page that is still sliding in.
    fn go_to_game_page(&self, page: &MinesGamePage) {
        let imp = self.imp();
        if imp.navigation.previous_page(page).is_some() {
            imp.navigation.pop_to_page(page);
        } else {
            imp.navigation.pop_to_page(&*imp.start_page);
            imp.navigation.push(page);
        }
    }

    fn visible<Page: IsA<adw::NavigationPage>>(&self) -> Option<Page> {
        self.imp().navigation.visible_page().and_downcast()
    }

    fn is_in_popover(&self) -> bool {
        GtkWindowExt::focus(self)
            .is_some_and(|it| it.ancestor(gtk::Popover::static_type()).is_some())
    }

    fn page_changed(&self) {
        self.update_file_actions();
        self.refresh_start_page();
        if let Some(page) = self.visible::<MinesStartPage>() {
            page.show_category(Settings::get().last_played());
        }
    }

    fn set_up_actions(&self) {
        let add = |action, activate: fn(&Self)| actions::add(self, action, self, activate);
        add(Action::Close, |window| match window.visible_dialog() {
            Some(dialog) => drop(dialog.close()),
            None => window.close(),
        });
        add(Action::Preferences, |window| dialogs::present(&dialogs::preferences(), window));
        add(Action::Shortcuts, |window| dialogs::present(&dialogs::shortcuts(), window));
        add(Action::HowToPlay, |window| dialogs::present(&dialogs::how_to_play(), window));
        add(Action::About, |window| dialogs::present(&dialogs::about(), window));
        add(Action::Statistics, |window| {
            let on_start_page = window.visible::<MinesStartPage>().map(|page| page.category());
            let category = on_start_page.or_else(|| window.category_in_play());
            window.show_statistics(category.unwrap_or_else(|| Settings::get().last_played()));
        });
        add(Action::NewGame, Self::new_game);
        add(Action::Setup, Self::set_up_game);
        add(Action::Continue, Self::continue_latest);
        add(Action::Daily, Self::play_daily);
        add(Action::Open, Self::choose_file);
        add(Action::SaveAs, Self::save_as);
        add(Action::CopyCode, Self::copy_code);
        add(Action::PasteCode, Self::paste_code);
    }

    /// The style sheet's way of knowing, since GTK 4.18 has no media queries.
    fn follow_style(&self) {
        let style = adw::StyleManager::default();
        for property in ["dark", "high-contrast"] {
            set_css_class(self, property, style.property(property));
            let window = self.downgrade();
            style.connect_notify_local(Some(property), move |style, _| {
                window
                    .upgrade()
                    .inspect(|it| set_css_class(it, property, style.property(property)));
            });
        }
    }

    /// Pauses when the player's attention leaves the board.
    fn follow_attention(&self) {
        let pause_if = |window: &Self, left: bool| {
            window.imp().game_page.get().filter(|_| left).inspect(|page| page.set_paused(true));
        };
        self.connect_suspended_notify(move |window| pause_if(window, window.is_suspended()));
        self.connect_visible_dialog_notify(move |window| match window.visible_dialog() {
            Some(_) => pause_if(window, true),
            None => window.visible().iter().for_each(MinesGamePage::focus_resume_button),
        });
        self.connect_is_active_notify(move |window| {
            if window.is_active() {
                // Midnight may have passed.
                return window.refresh_start_page();
            }
            // On X11 a menu takes the keyboard from its window while it is open, and once more
            // for an instant as it closes. The server's word on that is awaited.
            WidgetExt::display(window).sync();
            let window = window.clone();
            glib::idle_add_local_once(move || {
                pause_if(&window, !window.is_active() && !window.is_in_popover());
            });
        });
    }
}
