//! The one window. It moves between pages, and brings them keys and the events of play.

mod actions;
mod events;
mod files;
mod keys;
mod quitting;
mod sizing;
mod toasts;
mod waiting;

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::RangeInclusive;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gio, glib};
use saper::play::Command;

use super::app::arguments::Request;
use super::app::games::Games;
use super::app::settings::Settings;
use super::app::task;
use super::board::MinesStage;
use super::pages::{
    self, Activity, MinesGamePage, MinesPracticePage, MinesReviewPage, MinesStartPage, Page,
    Reviewed,
};
use super::widgets::caption::MinesCaption;
use super::widgets::{TOAST, device, presses, workarounds};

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
        /// Whether the toast that is showing offers to take a game back.
        pub offers_take_back: Cell<bool>,
        /// The widths and heights that are of Saper's making, until the player gives it a size.
        pub own_size: RefCell<Option<[RangeInclusive<i32>; 2]>>,
        pub is_cramped: Cell<bool>,
        /// The code of the key that was pressed last, while it is down.
        pub held_key: Cell<Option<u32>>,
        pub damage_alert: glib::WeakRef<adw::Dialog>,
        pub is_quitting: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesWindow {
        const NAME: &str = "MinesWindow";
        type Type = super::MinesWindow;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            // The pages' templates name these, though not all their code does.
            MinesStage::ensure_type();
            MinesCaption::ensure_type();
            class.bind_template();
            class.install_action(TOAST, Some(glib::VariantTy::STRING), |window, _, message| {
                window.toast(message.and_then(glib::Variant::str).unwrap_or_default());
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesWindow {
        fn constructed(&self) {
            self.parent_constructed();
            let window = self.obj();
            window.restore_size();
            window.follow_theme();
            workarounds::allow_for_frame(&*window);
            workarounds::follow_style(&*window);
            workarounds::keep_focus_in(&*window);
            presses::watch(&*window);
            window.set_up_actions();
            window.set_up_keys();
            // The controller that is added last is the first to hear an event.
            device::watch(&*window);
            window.follow_games();
            window.follow_attention();
            window.add_controller(window.drop_target());
            self.navigation.connect_visible_page_notify(glib::clone!(
                #[weak]
                window,
                move |_| window.page_changed()
            ));
            window.page_changed();
            task::spawn(&Games::get(), Games::check_saving);
        }
    }

    impl WidgetImpl for MinesWindow {}

    impl WindowImpl for MinesWindow {
        fn close_request(&self) -> glib::Propagation {
            // With a dialog open, it is the dialog that closes.
            if self.obj().visible_dialog().is_some() {
                return self.parent_close_request();
            }
            self.obj().quit();
            glib::Propagation::Stop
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
    pub fn new(application: &impl IsA<gtk::Application>) -> Self {
        glib::Object::builder().property("application", application).build()
    }

    pub fn serve(&self, request: Request) {
        match request {
            Request::Quit => return self.quit(),
            Request::Present => {}
            Request::Play(record) => Games::get().send(Command::Start(record)),
            Request::Show(document) => self.show_document(document),
            Request::Open(file) => self.open_file(file),
            Request::Refused(problem) => self.toast(&problem),
        }
        // Saper was launched again while its last saves were being awaited.
        self.imp().is_quitting.set(false);
        self.present();
    }

    /// The page that is showing.
    fn page(&self) -> Box<dyn Page> {
        let imp = self.imp();
        let visible = imp.navigation.visible_page().and_then(pages::interface);
        visible.unwrap_or_else(|| Box::new(imp.start_page.get()))
    }

    fn review(&self, reviewed: Reviewed) {
        self.make_room_for(reviewed.replay.record.params.grid());
        if let Some(page) = MinesReviewPage::new(reviewed) {
            MinesReviewPage::PRACTISE.connect(&page, self, Self::practise);
            self.push(&page);
        }
    }

    fn practise(&self, activity: Activity) {
        self.push(&MinesPracticePage::new(activity));
    }

    /// Shows a page over the present one, or in its place if it is of the same kind.
    fn push(&self, page: &impl IsA<adw::NavigationPage>) {
        let navigation = &self.imp().navigation;
        if navigation.visible_page().is_some_and(|shown| shown.type_() == page.as_ref().type_()) {
            navigation.pop();
        }
        navigation.push(page);
    }

    /// Makes way for another page. Word of lost games stays until it is read.
    fn close_dialog(&self) {
        let damage_alert = self.imp().damage_alert.upgrade();
        if let Some(dialog) =
            self.visible_dialog().filter(|dialog| Some(dialog) != damage_alert.as_ref())
        {
            dialog.force_close();
        }
    }

    fn page_changed(&self) {
        self.withdraw_take_back();
        self.update_file_actions();
        self.page().enter();
    }

    fn follow_theme(&self) {
        Settings::get().theme().apply(self);
        Settings::get().connect_changed(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move || Settings::get().theme().apply(&window)
        ));
    }

    /// Pauses when the player's attention leaves the board.
    fn follow_attention(&self) {
        let pause = || Games::get().send(Command::Pause);
        self.connect_suspended_notify(move |window| {
            if window.is_suspended() { pause() } else { window.page().refresh() }
        });
        self.connect_visible_dialog_notify(move |window| {
            if window.visible_dialog().is_some() { pause() } else { window.page().take_keys_back() }
        });
        self.connect_is_active_notify(move |window| {
            if window.is_active() {
                window.page().refresh();
            } else {
                workarounds::if_still_inactive(window, pause);
            }
        });
    }
}
