//! The page on which a finished game is gone through, move by move.

mod playback;
mod timeline;
mod view;

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gio, glib};
use saper::engine::Record;
use saper::formats::Replay;
use saper::review::{self, Review};

use self::playback::Playback;
use self::timeline::MinesTimeline;
use super::actions::{self, Action};
use super::assistant::MinesAssistant;
use super::board::MinesBoard;
use super::task::{Task, Timer};
use super::window::MinesWindow;
use super::{focus, menu};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/review_page/review_page.ui")]
    pub struct MinesReviewPage {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub summary: TemplateChild<gtk::Label>,
        #[template_child]
        pub board: TemplateChild<MinesBoard>,
        #[template_child]
        pub move_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub verdict: TemplateChild<gtk::Label>,
        #[template_child]
        pub assistant: TemplateChild<MinesAssistant>,
        #[template_child]
        pub timeline: TemplateChild<MinesTimeline>,
        #[template_child]
        pub slider: TemplateChild<gtk::Scale>,
        #[template_child]
        pub speed: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub play_button: TemplateChild<gtk::Button>,
        pub actions: gio::SimpleActionGroup,
        pub playback: OnceCell<RefCell<Playback>>,
        pub player: RefCell<Option<String>>,
        pub analysis: OnceCell<Task>,
        pub review: OnceCell<Review>,
        /// Set while the game plays back.
        pub next_move: RefCell<Option<Timer>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesReviewPage {
        const NAME: &str = "MinesReviewPage";
        type Type = super::MinesReviewPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesReviewPage {}

    impl WidgetImpl for MinesReviewPage {}

    impl NavigationPageImpl for MinesReviewPage {
        fn shown(&self) {
            self.slider.grab_focus();
        }

        fn hiding(&self) {
            self.obj().set_playing(false);
        }
    }
}

glib::wrapper! {
    pub struct MinesReviewPage(ObjectSubclass<imp::MinesReviewPage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesReviewPage {
    /// `None` for a record that is no game.
    pub fn new(record: Record, player: Option<String>) -> Option<Self> {
        let playback = Playback::new(record.clone())?;
        let page: Self = glib::Object::new();
        let imp = page.imp();
        imp.slider.set_range(0.0, playback.end() as f64);
        imp.playback.get_or_init(|| RefCell::new(playback));
        imp.player.replace(player);
        imp.assistant.serve(&imp.board, &page);
        focus::keep_across_breakpoints(&page);
        page.set_up_actions();
        page.show_heading();
        page.show_stop();

        imp.slider.connect_value_changed(glib::clone!(
            #[weak]
            page,
            move |slider| page.seek(slider.value().round() as usize)
        ));
        imp.speed.connect_selected_notify(glib::clone!(
            #[weak]
            page,
            move |_| page.seek(page.at())
        ));
        let weak = page.downgrade();
        let analysis = Task::spawn(
            move |cancel| review::review(&record, cancel),
            move |review| {
                if let Some((page, review)) = weak.upgrade().zip(review) {
                    page.show_review(review);
                }
            },
        );
        imp.analysis.get_or_init(|| analysis);
        Some(page)
    }

    pub fn replay(&self) -> Replay {
        let record = self.playback().borrow().record().clone();
        Replay { record, player: self.imp().player.borrow().clone() }
    }

    fn playback(&self) -> &RefCell<Playback> {
        self.imp().playback.get().expect("set in `new`")
    }

    fn set_up_actions(&self) {
        use Action::*;
        let imp = self.imp();
        let add = |action, activate: fn(&Self)| actions::add(&imp.actions, action, self, activate);
        add(PlayBack, |page| page.set_playing(!page.is_playing()));
        add(PreviousMove, |page| page.step_to(page.at().saturating_sub(1)));
        add(NextMove, |page| page.step_to(page.at() + 1));
        add(NextMistake, |page| page.next_mistake().into_iter().for_each(|it| page.step_to(it)));
        add(PlayFromHere, |page| {
            let record = page.playback().borrow().game().record().clone();
            MinesWindow::of(page).inspect(|window| window.play(record));
        });
        self.insert_action_group("review", Some(&imp.actions));
        menu::offer(
            &imp.menu_button,
            &[&[PlayFromHere], &[Probabilities], &[Open, SaveAs, CopyCode]],
        );
    }

    fn at(&self) -> usize {
        self.playback().borrow().at()
    }

    /// The stop of the next mistake, going round to the first after the last.
    fn next_mistake(&self) -> Option<usize> {
        let playback = self.playback().borrow();
        let mistakes = self.imp().review.get()?.steps.iter().filter(|step| step.is_mistake());
        let mut stops = mistakes.map(|step| playback.stop_of(step.index));
        stops.clone().find(|&stop| stop > playback.at()).or_else(|| stops.next())
    }

    fn step_to(&self, stop: usize) {
        self.set_playing(false);
        self.imp().slider.set_value(stop as f64);
    }

    fn seek(&self, stop: usize) {
        self.playback().borrow_mut().seek(stop);
        if self.is_playing() {
            self.wait_for_next_move();
        }
        self.show_stop();
    }

    fn is_playing(&self) -> bool {
        self.imp().next_move.borrow().is_some()
    }

    fn set_playing(&self, playing: bool) {
        if playing == self.is_playing() {
            return;
        }
        self.imp().next_move.take();
        if playing {
            if self.playback().borrow().next_move().is_none() {
                self.imp().slider.set_value(0.0);
            }
            self.wait_for_next_move();
        }
        self.show_stop();
    }

    fn wait_for_next_move(&self) {
        let playback = self.playback().borrow();
        let speed = 1 << self.imp().speed.selected().min(3);
        let page = self.downgrade();
        self.imp().next_move.replace(playback.next_move().map(|_| {
            Timer::after(playback.thinking_time() / speed, move || {
                page.upgrade().inspect(|page| page.imp().slider.set_value((page.at() + 1) as f64));
            })
        }));
    }
}
