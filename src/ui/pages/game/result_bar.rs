//! How a game ended. It stands in the panel, and never over the board.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::time::Duration;

use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use gtk::prelude::*;
use saper::career::{Rank, Ranking, WhyUnranked};
use saper::coach::{Advice, Habit};
use saper::engine::{Game, Grade, Record, Turn};
use saper::play::WinResult;
use saper::text::slides::Slide;
use saper::text::{self, Fill, Worded};

use crate::ui::app::signal::{Signal, signals};
use crate::ui::app::words;
use crate::ui::widgets::{advice_links, announce, say};

/// The verdict on a loss, or the rank of a win.
#[derive(Default)]
pub struct Remark {
    shown: String,
    /// A second sentence.
    detail: String,
    spoken: String,
    /// Whether there is a proof to step through.
    has_proof: bool,
}

impl Remark {
    pub fn plain(text: String) -> Self {
        Self { shown: text.clone(), spoken: text, ..Self::default() }
    }

    pub fn with_detail(text: String, detail: String) -> Self {
        Self { detail, ..Self::plain(text) }
    }

    pub fn of_win(result: WinResult, record: &Record) -> Self {
        let (shown, detail) = match result {
            WinResult::Ranked(rank) => (place(rank), margin(rank, record).unwrap_or_default()),
            WinResult::Streak(days) => (words::streak(days), String::new()),
            WinResult::Unranked => (gettext("This game is unranked."), why_unranked(record)),
        };
        Self::with_detail(shown, detail)
    }

    /// A proof of one step is given at once. Of a longer one only the verdict is.
    pub fn of_loss(slides: &[Slide]) -> Self {
        match slides {
            [only] => Self {
                shown: format!("{} {}", only.lead, only.text).trim_end().into(),
                spoken: only.spoken.clone(),
                has_proof: only.is_step(),
                ..Self::default()
            },
            [first, ..] => Self { has_proof: true, ..Self::plain(first.lead.clone()) },
            [] => Self::default(),
        }
    }
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/game/result_bar.ui")]
    pub struct MinesResultBar {
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub time: TemplateChild<gtk::Label>,
        #[template_child]
        pub grade: TemplateChild<gtk::Label>,
        #[template_child]
        pub remark: TemplateChild<gtk::Label>,
        #[template_child]
        pub detail: TemplateChild<gtk::Label>,
        #[template_child]
        pub rescues: TemplateChild<gtk::Label>,
        #[template_child]
        pub copy: TemplateChild<gtk::Button>,
        #[template_child]
        pub why: TemplateChild<gtk::Button>,
        #[template_child]
        pub undo: TemplateChild<gtk::Button>,
        #[template_child]
        pub records: TemplateChild<gtk::Label>,
        #[template_child]
        pub links: TemplateChild<adw::WrapBox>,
        pub advice: RefCell<Vec<Advice>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesResultBar {
        const NAME: &str = "MinesResultBar";
        type Type = super::MinesResultBar;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesResultBar {
        signals!(super::MinesResultBar::HABIT);
    }

    impl WidgetImpl for MinesResultBar {}
    impl BinImpl for MinesResultBar {}
}

glib::wrapper! {
    pub struct MinesResultBar(ObjectSubclass<imp::MinesResultBar>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesResultBar {
    /// The player wants to see the moves of this habit.
    pub const HABIT: Signal<Self, Habit> = Signal::new("habit");

    pub fn show_afterword(&self, advice: Vec<Advice>, records: &str) {
        say(&self.imp().records, records);
        self.imp().records.set_visible(!records.is_empty());
        if self.imp().advice.replace(advice.clone()) != advice {
            advice_links::show(&self.imp().links, &advice, self, |bar, habit| {
                Self::HABIT.emit(bar, habit)
            });
        }
    }

    pub fn show(&self, result: Option<(&Game, Remark)>, grade: Option<Grade>, turn: Turn) {
        let imp = self.imp();
        self.set_visible(result.is_some());
        let Some((game, remark)) = result else {
            imp.detail.set_label("");
            imp.rescues.set_label("");
            return imp.remark.set_label("");
        };
        if imp.remark.label() != remark.shown {
            imp.remark.set_label(&remark.shown);
            announce(self, &remark.spoken);
        }
        imp.why.set_visible(remark.has_proof);
        say(&imp.detail, &remark.detail);
        imp.detail.set_visible(!remark.detail.is_empty());
        self.show_rescues(game.record(), turn);
        imp.heading.set_label(&words::outcome(game.status()));
        imp.time.set_label(&text::seconds(game.record().time()));
        imp.grade.set_visible(grade.is_some());
        if let Some(grade) = grade {
            // Translators: {grade} is a difficulty, such as “Hard”.
            imp.grade.set_label(&gettext("{grade} board").fill(&[("grade", &grade.worded())]));
        }
        imp.undo.set_visible(game.can_undo());
        imp.copy.set_visible(game.record().origin.day().is_some());
    }

    /// The board marks the cells with the same shield. The tooltip and a screen reader name them.
    fn show_rescues(&self, record: &Record, turn: Turn) {
        let (label, count) = (&self.imp().rescues, text::rescues(record).unwrap_or_default());
        label.set_visible(!count.is_empty());
        say(label, &count);
        label.set_tooltip_text(text::rescued_cells(record, turn).as_deref());
    }
}

fn place(rank: Rank) -> String {
    match rank.place {
        1 => gettext("A new best time!"),
        place => gettext("Place {place} among the wins on this board.").fill(&[("place", &place)]),
    }
}

/// Between the two times as they are shown, which is to the hundredth. A first win has none.
fn margin(rank: Rank, record: &Record) -> Option<String> {
    let lead = rank.lead(record.time())?;
    let sentence = match 0.cmp(&lead) {
        Ordering::Less => gettext("You beat your best by {time}."),
        Ordering::Equal => gettext("You matched your best."),
        Ordering::Greater => gettext("You were {time} behind your best."),
    };
    Some(
        sentence.fill(&[("time", &text::seconds(Duration::from_millis(lead.unsigned_abs() * 10)))]),
    )
}

fn why_unranked(record: &Record) -> String {
    match Ranking::of(record).why_unranked {
        Some(WhyUnranked::TriedFlags) => gettext(
            "Your flags fitted every number but did not win, so you tried a guess at no risk.",
        ),
        Some(WhyUnranked::NotTheDaysAttempt) => {
            gettext("Only a day’s own attempt counts for the streak.")
        }
        Some(WhyUnranked::BoardWasSeen) => gettext("Its mines could have been seen elsewhere."),
        Some(WhyUnranked::Helped) => gettext("It was won with help."),
        None => String::new(),
    }
}
