//! What the window does about the events of play.

use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::career::Category;
use saper::engine::{Help, Origin};
use saper::play::{Command, Event};
use saper::store::{RecoveredFrom, Recovery};
use saper::text::{Fill, Worded};

use super::MinesWindow;
use crate::ui::app::games::{Games, HAPPENED, RECOVERED};
use crate::ui::app::settings::Settings;
use crate::ui::dialogs;
use crate::ui::pages::MinesGamePage;
use crate::ui::widgets::workarounds;

/// The window comes first.
const BEFORE_ASSESSING: Duration = Duration::from_secs(1);

impl MinesWindow {
    pub(super) fn follow_games(&self) {
        let games = Games::get();
        HAPPENED.connect(&games, self, Self::hear);
        RECOVERED.connect(&games, self, Self::report_recovery);
        games.connect_waiting_for_notify(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.follow_waiting()
        ));
        glib::timeout_add_local_once(BEFORE_ASSESSING, move || games.assess());
    }

    fn hear(&self, events: Rc<[Event]>) {
        let imp = self.imp();
        let has_begun = events.contains(&Event::Began);
        let game_page = if has_begun { Some(self.game_page()) } else { imp.game_page.get() };
        if let Some(page) = game_page {
            page.follow(&events);
        }
        if has_begun {
            self.show_game();
        } else if imp.navigation.visible_page().as_ref() == Some(imp.start_page.upcast_ref()) {
            imp.start_page.update_view();
        }
        self.update_file_actions();
        if events.contains(&Event::TakeBackOffered) && !has_begun {
            self.offer_take_back();
        }
        for event in events.iter() {
            self.report(event);
        }
        // Each of these stops the clock, for which the job had made way.
        if events
            .iter()
            .any(|event| matches!(event, Event::Ended | Event::Discarded | Event::PhaseChanged))
        {
            Games::get().assess();
        }
    }

    fn game_page(&self) -> &MinesGamePage {
        self.imp().game_page.get_or_init(|| {
            let page = MinesGamePage::default();
            MinesGamePage::REVIEW.connect(&page, self, Self::review);
            self.imp().navigation.add(&page);
            page
        })
    }

    fn show_game(&self) {
        if let Some(session) = Games::get().current() {
            self.make_room_for(session.game().grid());
            if matches!(session.record().origin, Origin::Random | Origin::Seeded(_)) {
                Settings::get().set_last_played(Category::of(session.record()));
            }
        }
        let (imp, page) = (self.imp(), self.game_page());
        workarounds::show_over(&imp.navigation, &*imp.start_page, page);
        self.close_dialog();
        if self.visible_dialog().is_some() {
            Games::get().send(Command::Pause);
        } else {
            page.focus_board();
        }
    }

    /// Any pages over it stay.
    fn leave_game_page(&self) {
        let navigation = &self.imp().navigation;
        let mut pages: Vec<_> = navigation.navigation_stack().iter().flatten().collect();
        let count = pages.len();
        pages.retain(|page: &adw::NavigationPage| !page.is::<MinesGamePage>());
        if pages.len() < count {
            navigation.replace(&pages);
        }
    }

    fn report(&self, event: &Event) {
        match *event {
            // A toast would cover the result, or the hint, whose bar tells of its cost.
            Event::Ended | Event::Helped { help: Help::Hint, .. } => self.dismiss_toasts(),
            Event::BoardEmptied => self.leave_game_page(),
            Event::TakeBackLapsed => self.withdraw_take_back(),
            // The export's own toast tells of it.
            Event::Helped { help: Help::Export, .. } => {}
            Event::Helped { lost_rank: true, .. } => {
                self.toast(&gettext("This game is now unranked"))
            }
            Event::StartFirst(_) => self.toast(&gettext("Open the marked cell first")),
            Event::DayMarked => self.toast(&gettext("The daily board is now unranked")),
            Event::EndedElsewhere => {
                dialogs::alert(
                    self,
                    &gettext("Game Already Over"),
                    &gettext(
                        "This game has ended in another Saper, and that result stands. You can play on here, but it will not be saved.",
                    ),
                );
            }
            Event::Unreadable(count) => self.toast(
                &ngettext(
                    "{count} game could not be read",
                    "{count} games could not be read",
                    count as u32,
                )
                .fill(&[("count", &count)]),
            ),
            _ => {}
        }
    }

    fn report_recovery(&self, recovery: Recovery) {
        if recovery.from != RecoveredFrom::WholeFile {
            let alert = dialogs::alert(self, &gettext("History Was Damaged"), &recovery.worded());
            self.imp().damage_alert.set(Some(alert.upcast_ref()));
        } else {
            self.toast(&gettext("Saved games were repaired, and none was lost"));
        }
    }
}
