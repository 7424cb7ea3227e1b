//! Makes the assistant and its board show its state.

use std::collections::BTreeMap;

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::{Answer, MinesAssistant, Slide, legend};
use crate::ui::board::actions::{HINT, NEXT_STEP, PREVIOUS_STEP, PROBABILITIES, WHY};
use crate::ui::widgets::{announce, holds_focus, say};

impl MinesAssistant {
    /// Shows an answer that the player asked for: it is spoken, and the keys and the view go to it.
    pub(super) fn present(&self, answer: Option<Answer>) {
        self.set_answer(answer.clone());
        let (imp, Some(answer), Some(board)) = (self.imp(), answer, self.imp().board.upgrade())
        else {
            return;
        };
        let slide = answer.slide();
        let cells = board.shape().map(|grid| slide.needed_cells(grid));
        board.bring_into_view(cells.unwrap_or_default(), slide.focus);
        imp.slide.scroll_to_top();
        announce(self, &slide.spoken);
        if self.unranks() {
            announce(self, &imp.cost.label());
        }
    }

    pub(super) fn set_answer(&self, answer: Option<Answer>) {
        let imp = self.imp();
        let before = imp.answer.replace(answer.clone());
        match (imp.board.upgrade(), answer) {
            (Some(board), Some(answer)) => {
                self.show_words(answer.slide());
                board.set_markings(&answer.slide().markings);
            }
            (Some(board), None) if before.is_some() => {
                board.set_markings(&BTreeMap::new());
                self.show_words(&Slide::default());
                imp.why_button.set_active(false);
                if holds_focus(self) {
                    board.grab_focus();
                }
            }
            _ => {}
        }
        self.update_view();
    }

    /// Why there are no probabilities, in place of their legend; or nothing.
    pub(super) fn show_scale_problem(&self, problem: &str) {
        let imp = self.imp();
        say(&imp.scale_problem, problem);
        imp.scale_problem.set_visible(!problem.is_empty());
        imp.scale_legend.set_visible(problem.is_empty());
    }

    pub(super) fn update_view(&self) {
        let imp = self.imp();
        let Some(board) = imp.board.upgrade() else {
            return;
        };
        let (at, slides) = self.answer().map_or((0, 0), |answer| (answer.at, answer.slides.len()));
        let (has_subject, is_explaining) = (imp.subject.borrow().is_some(), slides > 0);
        // Where a click is a move, it asks only while the switch is on.
        let has_switch = is_explaining && board.playable();
        board.set_asking(has_subject && (!board.playable() || imp.why_button.is_active()));
        board.set_chances_colourless(is_explaining);
        for (action, enabled) in [
            (HINT, has_subject),
            (PROBABILITIES, has_subject),
            (WHY, has_subject && (is_explaining || !board.playable())),
            (PREVIOUS_STEP, at > 0),
            (NEXT_STEP, at + 1 < slides),
        ] {
            action.set_enabled_in(&imp.actions, enabled);
        }

        let has_scale = has_subject && self.probabilities() && !is_explaining;
        if has_scale != imp.scale_legend.first_child().is_some() {
            fill(&imp.scale_legend, None, has_scale.then(legend::chances).into_iter().flatten());
        }
        imp.why_button.set_visible(has_switch);
        imp.steps.set_visible(slides > 1);
        imp.slide.set_visible(is_explaining);
        imp.scale.set_visible(has_scale);
        self.set_visible(is_explaining || has_scale);
        if imp.explaining.replace(is_explaining) != is_explaining {
            self.notify_explaining();
        }
    }

    fn show_words(&self, slide: &Slide) {
        let imp = self.imp();
        for (label, text) in
            [(&imp.lead, &slide.lead), (&imp.caption, &slide.caption), (&imp.message, &slide.text)]
        {
            label.set_label(text);
            label.set_visible(!text.is_empty());
        }
        fill(&imp.legend, Some(imp.caption.upcast_ref()), legend::sets(slide));
        imp.legend.set_visible(!slide.caption.is_empty() || !slide.legend.is_empty());
        imp.cost.set_visible(self.unranks());
    }
}

/// Replaces a legend's entries, which come after its heading if it has one.
fn fill(
    legend: &adw::WrapBox,
    heading: Option<&gtk::Widget>,
    entries: impl Iterator<Item = gtk::Box>,
) {
    while let Some(entry) = legend.last_child().filter(|last| Some(last) != heading) {
        legend.remove(&entry);
    }
    for entry in entries {
        legend.append(&entry);
    }
}
