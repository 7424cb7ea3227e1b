//! What the player does on the page, and the work that it sets going.

use adw::subclass::prelude::*;
use saper::engine::{Cell, Help, Input};
use saper::learn::{Exercise, Goal, GuideReply, LearningProgress, Sitting, Stage};
use saper::play::Command;
use saper::text::Worded;

use super::{MinesPracticePage, solution};
use crate::ui::app::dates::today;
use crate::ui::app::games::Games;
use crate::ui::app::task::Task;
use crate::ui::pages::Activity;
use crate::ui::widgets::toast;

impl MinesPracticePage {
    /// Clears the last exercise's help away, and has the next one made.
    pub(super) fn prepare(&self) {
        let imp = self.imp();
        let order = self.change_sitting(|sitting| sitting.order(rand::random())).flatten();
        let task = order.map(|order| {
            Task::spawn(
                move |cancel| order.fill(cancel),
                self,
                // A crash is logged, and the page says that there is no exercise.
                |page, exercise| page.receive(exercise.ok().flatten()),
            )
        });
        imp.work.replace(task);
        imp.assistant.reset();
        self.update_view();
        self.move_focus();
    }

    fn receive(&self, exercise: Option<Exercise>) {
        let is_lesson = self.lesson().is_some();
        let view = exercise.as_ref().map(|exercise| first_view(exercise, is_lesson));
        // A game that was given up may yet be taken back.
        if let Some(layout) = exercise.as_ref().and_then(|exercise| exercise.game().layout())
            && !is_lesson
        {
            Games::get().send(Command::Reveal(layout.clone(), Help::LayoutSeen));
        }
        store(self.change_sitting(|sitting| sitting.receive(exercise, today())).flatten());
        self.update_view();
        if let Some((cells, cursor)) = view {
            self.imp().board.go_to(cursor.unwrap_or_default());
            self.imp().board.bring_into_view(cells, None);
        }
        self.move_focus();
    }

    pub(super) fn go_on(&self) {
        self.change_sitting(Sitting::go_on);
        self.prepare();
    }

    pub(super) fn set_dismissed(&self, is_dismissed: bool) {
        store(self.change_sitting(|sitting| sitting.set_dismissed(is_dismissed)).flatten());
        self.imp().work.take();
        self.imp().assistant.dismiss();
        self.update_view();
        self.move_focus();
    }

    pub(super) fn play(&self, input: Input, cell: Cell) {
        let (imp, Some(before)) = (self.imp(), self.scene().game) else {
            return;
        };
        let action = input.at(cell, &before, false);
        let (reply, progress) = match &mut *imp.activity.borrow_mut() {
            Some(Activity::Guide(guide)) => (Some(guide.play(action)), guide.achievement()),
            Some(Activity::Sitting(sitting)) => (None, sitting.play(action, today())),
            None => return,
        };
        store(progress);
        let after = self.scene();
        // A hint stays while the player makes notes.
        if reply.is_some() || !after.is_playable {
            imp.assistant.dismiss();
        }
        imp.was_not_asked.set(reply == Some(GuideReply::NotAsked));
        imp.refused.take();
        self.update_view();
        if let Some(game) = after.game.filter(|_| after.is_playable) {
            let changed = game.grid().cells().filter(|&cell| game.cell(cell) != before.cell(cell));
            imp.board.tell(action, changed.count());
        }
        if let Some(GuideReply::Refused(attempt, Some(proof))) = reply {
            imp.refused.set(Some(attempt.cell));
            let slides =
                solution::slides(&Goal::OpenSafe, before.grid(), Some(&proof), Some(attempt));
            imp.assistant.teach(slides, 0);
        }
        self.move_focus();
        if let Some(Stage::Wrong(_)) = self.change_sitting(|sitting| sitting.stage()) {
            self.show_proof();
        }
    }

    /// Of the example, or of the answer that was given.
    pub(super) fn show_proof(&self) {
        let state = self.change_sitting(|sitting| (sitting.stage(), sitting.exercise().cloned()));
        let Some((stage, Some(exercise))) = state else {
            return;
        };
        let (attempt, wrong) = match stage {
            Stage::Wrong(attempt) => (Some(attempt), Some(attempt)),
            Stage::Right(_) if matches!(exercise.goal(), Goal::FlagWall { .. }) => (None, None),
            Stage::Right(attempt) => (Some(attempt), None),
            _ => (None, None),
        };
        let (goal, grid) = (exercise.goal().clone(), exercise.game().grid());
        let task = Task::spawn(
            move |cancel| exercise.proof(attempt, cancel),
            self,
            move |page, proof| match proof {
                Ok(Ok(proof)) => {
                    page.imp()
                        .assistant
                        .teach(solution::slides(&goal, grid, proof.as_ref(), wrong), 0);
                    page.move_focus();
                }
                Ok(Err(error)) => toast(page, &error.worded()),
                Err(crash) => toast(page, &crash.worded()),
            },
        );
        self.imp().work.replace(Some(task));
    }
}

pub(super) fn store(progress: Option<LearningProgress>) {
    if let Some(progress) = progress {
        Games::get().send(Command::Learn(progress));
    }
}

/// The cells to have in view, and where the keys start. That is where a move does nothing, so that it
/// neither gives the answer away nor lets a second Enter make one.
fn first_view(exercise: &Exercise, is_lesson: bool) -> (Vec<Cell>, Option<Cell>) {
    let (game, grid) = (exercise.game(), exercise.game().grid());
    let place = exercise.place().first().copied().filter(|_| !is_lesson).unwrap_or(grid.centre());
    let distance = |&cell: &Cell| {
        grid.row(cell).abs_diff(grid.row(place)).max(grid.column(cell).abs_diff(grid.column(place)))
    };
    let idle = grid.cells().filter(|&cell| game.targets(game.click_move(cell)).is_empty());
    (grid.cells().filter(|cell| distance(cell) <= 2).collect(), idle.min_by_key(distance))
}
