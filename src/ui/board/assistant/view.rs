//! Makes the assistant and its board show its state.

use std::collections::BTreeMap;

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::{MinesAssistant, Slide, State, legend};
use crate::ui::board::actions::{HINT, NEXT_STEP, PREVIOUS_STEP, PROBABILITIES, WHY};
use crate::ui::widgets::{announce, holds_focus, set_css_class};

impl MinesAssistant {
    /// Also draws and speaks the slide, which `update_view` alone does not do again.
    pub(super) fn set_state(&self, state: State) {
        let imp = self.imp();
        let was_idle = matches!(imp.state.replace(state.clone()), State::Idle);
        if let Some(board) = imp.board.upgrade() {
            match state {
                State::Showing { slides, at, .. } => {
                    let slide = &slides[at];
                    self.show_words(slide, at == 0 && self.unranks());
                    board.set_markings(&slide.markings);
                    let cells = board.shape().map(|grid| slide.needed_cells(grid));
                    board.bring_into_view(cells.unwrap_or_default(), slide.focus);
                }
                State::Idle if was_idle => {}
                State::Idle => {
                    board.set_markings(&BTreeMap::new());
                    imp.why_button.set_active(false);
                    if holds_focus(self) {
                        board.grab_focus();
                    }
                }
            }
        }
        self.update_view();
    }

    pub(super) fn update_view(&self) {
        let imp = self.imp();
        let Some(board) = imp.board.upgrade() else {
            return;
        };
        let (at, slides) = match self.state() {
            State::Idle => (0, 0),
            State::Showing { slides, at, .. } => (at, slides.len()),
        };
        let (has_subject, is_explaining) = (imp.subject.borrow().is_some(), slides > 0);
        // Where a click is a move, it asks only while the switch is on.
        let has_switch = is_explaining && board.playable();
        board.set_asking(has_subject && (!board.playable() || imp.why_button.is_active()));
        set_css_class(&board, "explained", is_explaining);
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
        if has_scale && imp.scale_legend.first_child().is_none() {
            for entry in legend::chances() {
                imp.scale_legend.append(&entry);
            }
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

    fn show_words(&self, slide: &Slide, tells_cost: bool) {
        let imp = self.imp();
        for (label, text) in
            [(&imp.lead, &slide.lead), (&imp.caption, &slide.caption), (&imp.message, &slide.text)]
        {
            label.set_label(text);
            label.set_visible(!text.is_empty());
        }
        while let Some(entry) = imp.caption.next_sibling() {
            imp.legend.remove(&entry);
        }
        for entry in legend::sets(slide) {
            imp.legend.append(&entry);
        }
        imp.legend.set_visible(!slide.caption.is_empty() || !slide.legend.is_empty());
        imp.cost.set_visible(tells_cost);
        imp.slide.scroll_to_top();
        announce(self, &slide.spoken);
        if tells_cost {
            announce(self, &imp.cost.label());
        }
    }
}
