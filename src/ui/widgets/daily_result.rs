//! A daily board's result as a few lines for a chat. They name no cell, and so spoil nothing.

use std::time::Duration;

use gettextrs::{gettext, ngettext};
use gtk::gio;
use gtk::prelude::*;
use saper::career::Outcome;
use saper::engine::{Day, Record};
use saper::review;
use saper::solver::Cancel;
use saper::text::{self, Fill, Worded};

use crate::ui::app::dates;
use crate::ui::app::task::Crash;
use crate::ui::app::words;

pub struct DailyResult {
    pub day: Day,
    pub outcome: Outcome,
    pub time: Duration,
    pub is_attempt: bool,
    pub is_helped: bool,
    pub streak: usize,
    /// `None` if the game is no longer in the history.
    pub record: Option<Record>,
}

impl DailyResult {
    /// Puts the lines on the clipboard, and returns what to tell the player.
    pub async fn copy(self, widget: &impl IsA<gtk::Widget>) -> String {
        match self.lines().await {
            Ok(lines) => {
                widget.clipboard().set_text(&lines.join("\n"));
                gettext("Result copied")
            }
            Err(problem) => problem,
        }
    }

    async fn lines(self) -> Result<Vec<String>, String> {
        let streak = self.streak;
        let mistakes = gio::spawn_blocking(move || {
            Some(review::review(&self.record?, &Cancel::default())?.mistakes())
        });
        let mistakes = mistakes.await.map_err(|panic| Crash::from(panic).worded())?;

        let mut result = vec![words::ending(self.outcome, self.time)];
        result.extend(self.is_helped.then(|| gettext("With help")));
        result.extend((!self.is_attempt).then(|| gettext("Not the day’s attempt")));
        let mut lines = vec![
            gettext("Saper’s daily board of {date}").fill(&[("date", &dates::long_date(self.day))]),
            text::list(&result),
        ];
        lines.extend(
            mistakes.map(|count| words::named_value(&gettext("Mistakes"), &count.to_string())),
        );
        let days = ngettext("Streak: {count} day", "Streak: {count} days", streak as u32);
        lines.push(days.fill(&[("count", &streak)]));
        Ok(lines)
    }
}
