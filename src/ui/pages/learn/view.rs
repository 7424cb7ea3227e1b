//! Makes the page show where the player stands.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, ngettext};
use saper::learn::{Lesson, Overview, Weaknesses};
use saper::text::{self, Fill, Worded};

use super::rows::LessonRow;
use super::{MinesLearnPage, State};
use crate::ui::app::games::Games;
use crate::ui::app::{dates, words};

impl MinesLearnPage {
    pub(super) fn update_view(&self) {
        let (imp, entries, overview) = (self.imp(), self.entries(), self.overview());
        let player = Games::get().players().playing_among_others().map(words::player);
        imp.heading.set_subtitle(&player.unwrap_or_default());
        let invitation = gettext("Never played? Two minutes, a step at a time");
        entries.guide.show(&invitation, overview.has_played_guide());
        let state = imp.state.borrow().clone();
        let drills = match state {
            State::Reading => String::new(),
            State::Read(overview) => drills(&overview),
            State::Unreadable(error) => error.worded(),
        };
        entries.mistakes.show(&drills, false);
        for row in &entries.lessons {
            row.show(overview.solved(row.lesson));
        }
    }

    pub(super) fn show_weaknesses(&self, weaknesses: Weaknesses) {
        let imp = self.imp();
        // New rows would lose the focus.
        if imp.shown_weaknesses.replace(weaknesses.clone()) == weaknesses {
            return;
        }
        let missed = weaknesses.missed.iter().map(|weakness| {
            let times = weakness.times as u32;
            // Translators: it is about a pattern, such as “1-2-1”.
            let line = ngettext("Missed in {count} position", "Missed in {count} positions", times);
            (weakness.pattern, line.fill(&[("count", &times)]))
        });
        let slow = weaknesses.slow.iter().map(|weakness| {
            let seconds = text::decimal(weakness.pause.as_secs_f64(), 0);
            // Translators: it is about a pattern, such as “1-2-1”.
            let line = gettext("It held you up for about {seconds} s");
            (weakness.pattern, line.fill(&[("seconds", &seconds)]))
        });
        imp.weakness_list.remove_all();
        for (pattern, line) in missed.chain(slow) {
            imp.weakness_list.append(&LessonRow::new(Lesson::Pattern(pattern), &line).row);
        }
        imp.weaknesses.set_visible(weaknesses != Weaknesses::default());
    }
}

fn drills(overview: &Overview) -> String {
    match (overview.due.len() as u32, overview.next_day) {
        (0, None) => gettext("Positions that you get wrong in your games come back here"),
        (0, Some(day)) => {
            gettext("All done for today. More on {date}").fill(&[("date", &dates::short_date(day))])
        }
        (count, _) => {
            ngettext("{count} position to practise now", "{count} positions to practise now", count)
                .fill(&[("count", &count)])
        }
    }
}
