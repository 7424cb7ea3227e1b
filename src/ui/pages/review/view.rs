//! Makes the page show its place in the game.

use std::collections::BTreeMap;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::accessible::Property;
use saper::career::Player;
use saper::engine::{Mark, Move, Status};
use saper::formats::Replay;
use saper::review::{self, Review, Step, Verdict};
use saper::text::{self, Fill, Worded};

use super::actions::{NEXT_MISTAKE, PLAY_FROM_HERE, PRACTISE};
use super::playback::Playback;
use super::timeline::Moment;
use super::{MinesReviewPage, State};
use crate::ui::app::task::Task;
use crate::ui::app::{dates, words};
use crate::ui::board::{Aids, Subject, slides};
use crate::ui::widgets::{announce, say, toast};

/// Marks of a kind that are closer than this share of the timeline would only cover each other.
const CLOSEST_MARKS: f64 = 0.005;

impl MinesReviewPage {
    pub(super) fn show_heading(&self, player: Option<Player>) {
        let playback = self.playback();
        let record = playback.record();
        let mut facts = vec![words::game_title(record.origin, record.params)];
        facts.extend(self.replay().has_known_end().then(|| text::seconds(record.time())));
        self.imp().heading.set_subtitle(&words::list(&facts));

        let Replay { program, date, .. } = self.replay();
        let credits = [
            player.as_ref().map(words::player),
            program.clone(),
            date.as_ref().map(dates::of_replay),
        ];
        let credits: Vec<_> = credits.into_iter().flatten().collect();
        self.imp().credits.set_label(&words::list(&credits));
        self.imp().credits.set_visible(!credits.is_empty());
    }

    pub(super) fn mark_timeline(&self, review: &Review) {
        let (imp, playback) = (self.imp(), self.playback());
        let pauses = review.longest_pauses.iter().map(|&index| (Moment::LongPause, index));
        let judged = review.steps.iter().filter_map(|step| Some((moment(step)?, step.index)));
        // Where a move is marked twice, its verdict takes the place of the pause.
        let moments: BTreeMap<_, _> =
            pauses.chain(judged).map(|(moment, index)| (index, moment)).collect();
        let mut moments: Vec<_> =
            moments.into_iter().map(|(index, moment)| (moment, index)).collect();
        moments.sort_unstable();
        let place = |index| playback.stop_of(index) as f64 / playback.end().max(1) as f64;
        let mut marks: Vec<_> =
            moments.into_iter().map(|(moment, index)| (moment, place(index))).collect();
        marks.dedup_by(|next, kept| next.0 == kept.0 && next.1 - kept.1 < CLOSEST_MARKS);
        for (moment, place) in marks {
            imp.timeline.mark(place, moment);
        }
    }

    pub(super) fn update_view(&self) {
        let (imp, playback, review) = (self.imp(), self.playback(), self.review());
        let state = imp.state.borrow().clone();
        let summary = match state {
            State::Analysing => gettext("Analysing…"),
            State::Analysed(review) => {
                text::summary(&review, &self.replay().rules, playback.record())
            }
            State::Failed(crash) => crash.worded(),
        };
        say(&imp.summary, &summary);

        let (game, next) = (playback.game(), playback.next_move());
        let over = game.status().is_over();
        let step =
            next.zip(review.as_deref()).and_then(|((index, _), review)| review.step_at(index));
        let cell = next.map(|(_, timed)| timed.action.cell());
        imp.board.show_game(game, Aids::default());
        imp.board.set_played(cell);
        self.show_pointer();
        if let Some(cell) = cell {
            imp.board.go_to(cell);
        }

        let long_pause = next
            .zip(review.as_deref())
            .is_some_and(|((index, _), review)| review.longest_pauses.contains(&index));
        let name = move_name(&playback, long_pause);
        let verdict = match step {
            Some(step) if step.verdict == Verdict::OtherRules => self.replay().rules.worded(),
            Some(step) => step.worded(),
            None if next.is_none() && !self.replay().has_known_end() => {
                gettext("Saper cannot follow this game’s rules to its end.")
            }
            None => plain_account(&playback),
        };
        imp.move_name.set_label(&name);
        imp.verdict.set_label(&verdict);
        let place = cell.map(|cell| words::place(game.grid(), cell)).unwrap_or_default();
        let spoken = format!("{name}. {verdict} {place}");
        imp.slider.update_property(&[Property::ValueText(spoken.trim_end())]);

        imp.invitation.set_visible(game.can_be_helped() && !self.is_playing());
        imp.assistant.set_subject(Subject::of(game));
        let playing = self.is_playing();
        if !playing {
            if !imp.slider.has_focus() {
                announce(self, spoken.trim_end());
            }
            let needs_proof = |step: &&Step| {
                !matches!(step.verdict, Verdict::Start | Verdict::Safe | Verdict::OtherRules)
            };
            if let Some(step) = step.filter(needs_proof) {
                self.explain(step.index);
            }
        }

        let (icon, tooltip) = if playing {
            ("media-playback-pause-symbolic", gettext("Pause"))
        } else {
            ("media-playback-start-symbolic", gettext("Play Back"))
        };
        imp.play_button.set_icon_name(icon);
        imp.play_button.set_tooltip_text(Some(&tooltip));
        self.action_set_enabled(NEXT_MISTAKE.name, self.next_mistake().is_some());
        let can_practise = step.is_some_and(Step::is_mistake) && game.can_be_helped() && !playing;
        self.action_set_enabled(PRACTISE.name, can_practise);
        imp.practise_button.set_visible(can_practise);
        self.action_set_enabled(PLAY_FROM_HERE.name, !over);
    }

    fn explain(&self, index: usize) {
        let record = self.playback().record().clone();
        let task = Task::spawn(
            move |cancel| review::explain_move(&record, index, cancel),
            self,
            |page, explained| match explained {
                // Unless the player has asked something else meanwhile.
                Ok(Some(explained)) if !page.imp().assistant.is_busy() => {
                    page.imp().assistant.teach(slides::of_move(&explained), 0)
                }
                Ok(_) => {}
                Err(crash) => toast(page, &crash.worded()),
            },
        );
        self.imp().lesson.replace(Some(task));
    }
}

fn moment(step: &Step) -> Option<Moment> {
    step.is_mistake()
        .then_some(Moment::Mistake)
        .or(step.is_lucky_guess().then_some(Moment::LuckyGuess))
}

fn move_name(playback: &Playback, long_pause: bool) -> String {
    let name = match playback.next_move() {
        Some(_) => gettext("Move {number} of {total}")
            .fill(&[("number", &(playback.at() + 1)), ("total", &playback.end())]),
        None => gettext("End of the game"),
    };
    let mut facts = vec![name, text::seconds(playback.time())];
    if long_pause {
        let pause = text::seconds(playback.thinking_time());
        facts.push(gettext("After a pause of {time}").fill(&[("time", &pause)]));
    }
    words::list(&facts)
}

/// What happens at a stop that has no verdict.
fn plain_account(playback: &Playback) -> String {
    match (playback.next_move().map(|(_, timed)| timed.action), playback.game().status()) {
        (Some(Move::Mark(_, Mark::Flag)), _) => gettext("A flag is placed."),
        (Some(Move::Mark(_, Mark::Question)), _) => gettext("A question mark is placed."),
        (Some(Move::Mark(_, Mark::None)), _) => gettext("A mark is removed."),
        (Some(_), _) => String::new(),
        (None, Status::Won) => gettext("The game was won."),
        (None, Status::Lost) => gettext("The game was lost."),
        (None, _) => gettext("The game was left unfinished."),
    }
}
