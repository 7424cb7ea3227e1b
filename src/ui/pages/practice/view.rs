//! Makes the page show its scene.

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::actions::{OFFERED, SHOW_PROOF};
use super::scene::{Help, Scene};
use super::{MinesPracticePage, guide, sitting};
use crate::ui::app::actions::Action;
use crate::ui::app::dates::today;
use crate::ui::board::{Aids, Subject};
use crate::ui::pages::Activity;
use crate::ui::widgets::{announce, device, holds_focus, set_css_class};

impl MinesPracticePage {
    pub(super) fn scene(&self) -> Scene {
        let imp = self.imp();
        match &*imp.activity.borrow() {
            Some(Activity::Guide(guide)) => {
                guide::scene(guide, device::latest(), imp.was_not_asked.get())
            }
            Some(Activity::Sitting(sitting)) => sitting::scene(sitting, device::latest(), today()),
            None => Scene::default(),
        }
    }

    pub(super) fn update_view(&self) {
        let (imp, scene) = (self.imp(), self.scene());
        imp.title.set_title(&scene.title);
        imp.title.set_subtitle(&scene.subtitle);
        imp.progress.set_max_value(scene.progress.1 as f64);
        imp.progress.set_value(scene.progress.0 as f64);
        imp.progress.set_visible(scene.progress.1 > 1);
        if imp.board.playable() != scene.is_playable {
            imp.board.set_playable(scene.is_playable);
        }
        let subject = scene.game.as_ref().and_then(|game| {
            let hint = match &scene.help {
                Help::None => return None,
                Help::EasiestSafeCell => None,
                Help::Slides(slides) => Some(slides.clone()),
            };
            Some(Subject { hint, ..Subject::of(game)? })
        });
        imp.assistant.set_subject(subject);
        self.show_board(&scene);
        self.show_choices(&scene.choices);

        imp.heading.set_label(&scene.words.lead);
        set_css_class(&*imp.heading, "success", scene.is_success);
        imp.message.set_label(&scene.words.text);
        let is_new = imp.spoken.replace(scene.words.spoken.clone()) != scene.words.spoken;
        if is_new && !scene.words.spoken.is_empty() {
            imp.notes.scroll_to_top();
            announce(self, &scene.words.spoken);
        }
    }

    fn show_board(&self, scene: &Scene) {
        let imp = self.imp();
        let is_explaining = imp.assistant.explaining();
        let outcome = scene.outcome.as_ref().filter(|_| !is_explaining);
        if let Some(game) = outcome.or(scene.game.as_ref()) {
            imp.board.show_game(game, Aids::preferred());
            imp.counters.show(game, None);
        }
        imp.board.set_played(imp.refused.get().filter(|_| is_explaining).or(scene.played));
        if !is_explaining {
            imp.board.set_markings(&scene.words.markings);
        }
        if !imp.assistant.probabilities() {
            imp.board.set_chances(scene.chances.clone().filter(|_| !is_explaining));
        }
    }

    /// The last button is the same widget throughout, so that it keeps the focus.
    fn show_choices(&self, choices: &[Action]) {
        let imp = self.imp();
        for action in OFFERED {
            let is_offered = choices.iter().any(|choice| choice.name == action.name);
            self.action_set_enabled(action.name, is_offered);
        }
        let mut rest = choices.iter().rev();
        for button in imp.buttons.iter().rev() {
            self.offer(button, rest.next());
        }
        // A proof's own buttons stand in place of these, with the one that leads on from it.
        let onward = choices.iter().rfind(|choice| choice.name != SHOW_PROOF.name);
        self.offer(&imp.onward, onward.filter(|_| !imp.board.playable()));
        set_css_class(self.main_button(), "suggested-action", !imp.board.playable());
    }

    fn offer(&self, button: &gtk::Button, action: Option<&Action>) {
        if action.is_none() && holds_focus(button) {
            self.imp().board.grab_focus();
        }
        button.set_visible(action.is_some());
        if let Some(action) = action {
            button.set_label(&(action.label)());
            button.set_action_name(Some(action.name));
        }
    }

    fn main_button(&self) -> &gtk::Button {
        let [.., last] = &self.imp().buttons;
        last
    }

    /// Gives the keys to the board while it waits for a move, and else to the button that leads on.
    pub(super) fn move_focus(&self) {
        let imp = self.imp();
        let button = if imp.assistant.explaining() { &imp.onward } else { self.main_button() };
        if !imp.board.playable() && button.get_visible() {
            button.grab_focus();
        } else {
            imp.board.grab_focus();
        }
    }
}
