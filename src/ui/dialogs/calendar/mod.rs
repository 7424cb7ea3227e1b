//! A month of daily boards: how each went, and a way to play it.

mod marks;

use std::cell::{Cell, OnceCell, RefCell};
use std::iter::successors;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, pgettext};
use gtk::glib;
use saper::career::DayResult;
use saper::engine::Day;
use saper::store::StoreError;
use saper::text::{self, Fill, Worded};

use self::marks::{DayMark, Days};
use crate::ui::app::dates::{self, today};
use crate::ui::app::games::Games;
use crate::ui::app::signal::{Signal, signals, weak};
use crate::ui::app::{task, words};
use crate::ui::widgets::daily_result::DailyResult;
use crate::ui::widgets::{midnight, say, set_accessible_name, set_css_class, workarounds};

const WEEK: i32 = 7;
/// Every month has as many rows, so that the buttons above them stay under the pointer.
const WEEKS: i32 = 6;
const NEXT: &str = "calendar.next";

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesCalendarDialog)]
    #[template(resource = "/io/github/saper_game/Saper/dialogs/calendar/calendar.ui")]
    pub struct MinesCalendarDialog {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[template_child]
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub month: TemplateChild<gtk::Label>,
        #[template_child]
        pub days: TemplateChild<gtk::Grid>,
        #[template_child]
        pub legend: TemplateChild<adw::WrapBox>,
        #[template_child]
        pub note: TemplateChild<gtk::Label>,
        #[template_child]
        pub copy_bar: TemplateChild<adw::Bin>,
        pub months_back: Cell<i32>,
        /// From 1 for Monday.
        pub first_weekday: Cell<i32>,
        pub(super) played: RefCell<Rc<Days>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesCalendarDialog {
        const NAME: &str = "MinesCalendarDialog";
        type Type = super::MinesCalendarDialog;
        type ParentType = adw::Dialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            for (action, step) in [("calendar.previous", 1), (NEXT, -1)] {
                class.install_action(action, None, move |dialog, _, _| {
                    dialog.imp().months_back.update(|back| back + step);
                    dialog.update_view();
                });
            }
            class.install_action_async("calendar.copy", None, async |dialog, _, _| {
                dialog.copy_result().await;
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesCalendarDialog {
        signals!(super::MinesCalendarDialog::CHOSEN);
    }

    impl WidgetImpl for MinesCalendarDialog {}
    impl AdwDialogImpl for MinesCalendarDialog {}
}

glib::wrapper! {
    pub struct MinesCalendarDialog(ObjectSubclass<imp::MinesCalendarDialog>)
        @extends adw::Dialog, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::ShortcutManager;
}

impl MinesCalendarDialog {
    pub const CHOSEN: Signal<Self, Day> = Signal::new("chosen");

    pub fn new(games: Games) -> Self {
        let dialog: Self = glib::Object::builder().property("games", games).build();
        let imp = dialog.imp();
        // The dialog takes its height at once, so it must know now whether it has a result to copy.
        imp.played.replace(Days { attempts: dialog.games().attempts(), ..Days::default() }.into());
        imp.first_weekday.set(workarounds::first_weekday());
        imp.note.set_label(&gettext(
            "Choose a day to play its board. Past days leave the streak as it is.",
        ));
        dialog.update_view();
        midnight::watch(&dialog, Self::update_view);
        task::spawn(&dialog, async |dialog| {
            match read_days(dialog.games()).await {
                Ok(days) => drop(dialog.imp().played.replace(days.into())),
                Err(error) => say(&dialog.imp().note, &error.worded()),
            }
            dialog.update_view();
            let mut cells = successors(dialog.imp().days.first_child(), WidgetExt::next_sibling);
            if let Some(today) = cells.find(|cell| cell.has_css_class("today")) {
                // The dialog takes the focus for itself in its first frame.
                today.add_tick_callback(|today, _| {
                    today.grab_focus();
                    glib::ControlFlow::Break
                });
            }
        });
        dialog
    }

    fn update_view(&self) {
        let (imp, today) = (self.imp(), today());
        let played = imp.played.borrow().clone();
        let mut facts =
            Vec::from_iter(self.games().players().playing_among_others().map(words::player));
        let streak = played.attempts.streak(today);
        facts.extend((streak > 0).then(|| words::streak(streak)));
        imp.heading.set_subtitle(&text::list(&facts));
        imp.copy_bar.set_visible(played.attempts.on(today).result().is_some());
        self.action_set_enabled(NEXT, imp.months_back.get() > 0);

        let first_of_month = |date: glib::DateTime| {
            date.add_days(1 - date.day_of_month()).ok()?.add_months(-imp.months_back.get()).ok()
        };
        let Some(first) = dates::date_of(today).and_then(first_of_month) else {
            return;
        };
        // Translators: a pattern of g_date_time_format(), for “December 2026”.
        say(&imp.month, &dates::format(Some(&first), &pgettext("date", "%OB %Y")));
        let marks = self.show_month(&first, &played, today);
        while let Some(child) = imp.legend.first_child() {
            imp.legend.remove(&child);
        }
        let rare = DayMark::RARE.into_iter().filter(|mark| marks.contains(mark));
        for mark in DayMark::USUAL.into_iter().chain(rare) {
            let key = gtk::Box::new(gtk::Orientation::Horizontal, 4);
            key.append(&icon(Some(mark)));
            key.append(&gtk::Label::new(Some(&mark.name())));
            imp.legend.append(&key);
        }
    }

    /// Returns the marks that it has shown.
    fn show_month(&self, first: &glib::DateTime, played: &Days, today: Day) -> Vec<DayMark> {
        let grid = &self.imp().days;
        while let Some(child) = grid.first_child() {
            grid.remove(&child);
        }
        let lead = (first.day_of_week() - self.imp().first_weekday.get()).rem_euclid(WEEK);
        let day_at = |place| Day(dates::day_of(first).0 - lead + place);
        for column in 0..WEEK {
            let name = dates::format(dates::date_of(day_at(column)).as_ref(), "%a");
            let label =
                gtk::Label::builder().label(name).css_classes(["caption-heading", "dimmed"]);
            grid.attach(&label.build(), column, 0, 1, 1);
        }
        let mut marks = Vec::new();
        for place in 0..WEEK * WEEKS {
            let day = day_at(place);
            let cell = match dates::date_of(day).filter(|date| date.month() == first.month()) {
                Some(date) => {
                    let mark = played.mark(day, today);
                    marks.extend(mark);
                    self.day_button(day, date.day_of_month(), mark, today).upcast()
                }
                None => adw::Bin::new().upcast::<gtk::Widget>(),
            };
            grid.attach(&cell, place % WEEK, 1 + place / WEEK, 1, 1);
        }
        marks
    }

    fn day_button(&self, day: Day, number: i32, mark: Option<DayMark>, today: Day) -> gtk::Button {
        let face = gtk::Box::new(gtk::Orientation::Vertical, 1);
        face.append(&gtk::Label::new(Some(&number.to_string())));
        face.append(&icon(mark));
        let button = gtk::Button::builder()
            .child(&face)
            .css_classes(["flat"])
            .sensitive(day <= today)
            .build();
        if let Some(class) = mark.and_then(DayMark::css_class) {
            button.add_css_class(class);
        }
        set_css_class(&button, "today", day == today);
        let state = mark.map_or_else(|| pgettext("day", "Not played"), DayMark::name);
        // Translators: a day of the calendar, such as “29 December 2026: Won”.
        let name =
            gettext("{date}: {state}").fill(&[("date", &dates::long_date(day)), ("state", &state)]);
        set_accessible_name(&button, &name);
        button.set_tooltip_text(Some(&name));
        button.connect_clicked(weak(self, move |dialog| Self::CHOSEN.emit(dialog, day)));
        button
    }

    async fn copy_result(&self) {
        let day = today();
        let result = self.imp().played.borrow().attempts.on(day).result();
        let Some(DayResult { game, outcome, time, helped, .. }) = result else {
            return;
        };
        // A restart is not in the history, and that may have been cleared since.
        let game = self.games().query(move |store| Ok(store.game(game).ok())).await;
        let record = game.ok().flatten().map(|(game, _)| game.record);
        let streak = self.games().attempts().streak(day);
        let result =
            DailyResult { day, outcome, time, is_attempt: true, is_helped: helped, streak, record };
        let report = result.copy(self).await;
        self.imp().toasts.add_toast(adw::Toast::builder().use_markup(false).title(report).build());
    }
}

async fn read_days(games: Games) -> Result<Days, StoreError> {
    games.restore().await?;
    let player = games.player();
    let won_later = games.query(move |store| store.days_won_later(&player)).await?;
    Ok(Days { attempts: games.attempts(), won_later })
}

fn icon(mark: Option<DayMark>) -> gtk::Image {
    let icon = gtk::Image::builder()
        .pixel_size(14)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
    icon.set_icon_name(mark.map(DayMark::icon));
    icon
}
