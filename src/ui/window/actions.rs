//! The `win.` actions. They are `GAction`s, which scripts reach over the bus.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use saper::formats;
use saper::play::{Command, Replacing};

use super::MinesWindow;
use crate::ui::app::actions::*;
use crate::ui::app::dates::today;
use crate::ui::app::games::Games;
use crate::ui::app::settings::Settings;
use crate::ui::app::task;
use crate::ui::app::theme::Theme;
use crate::ui::dialogs::{self, MinesCalendarDialog, MinesSetupDialog};
use crate::ui::pages::{self, MinesLearnPage, MinesStatisticsPage, send_when_restored};
use crate::ui::widgets::workarounds::present;

impl MinesWindow {
    pub(super) fn set_up_actions(&self) {
        let add = |action: Action, activate: fn(&Self)| action.add_to(self, self, activate);
        add(CLOSE, |window| match window.visible_dialog() {
            Some(dialog) => drop(dialog.close()),
            None => window.close(),
        });
        add(PREFERENCES, |window| present(&dialogs::preferences(), window));
        add(SHORTCUTS, |window| present(&dialogs::shortcuts(&shortcut_groups()), window));
        add(HOW_TO_PLAY, |window| present(&dialogs::how_to_play(), window));
        add(ABOUT, |window| present(&dialogs::about(), window));
        add(STATISTICS, Self::show_statistics);
        add(LEARN, Self::show_learn);
        add(NEW_GAME, Self::new_game);
        add(SETUP, Self::set_up_game);
        add(CONTINUE, |window| send_when_restored(window, || Command::Continue(None)));
        add(DAILY, |window| send_when_restored(window, || Command::Daily(today())));
        add(CALENDAR, Self::show_calendar);
        self.add_action(&Settings::get().action(FIGURES.short_name()));
        self.add_action(&Settings::get().action(Theme::KEY));
        add(OPEN, |window| task::spawn(window, Self::choose_file));
        add(SAVE_AS, |window| task::spawn(window, Self::save_as));
        add(COPY_CODE, |window| window.copy(formats::encode_code, gettext("Board code copied")));
        add(COPY_TATHAM_ID, |window| {
            window.copy(formats::encode_tatham_id, gettext("Game ID copied"))
        });
        add(PASTE_CODE, |window| task::spawn(window, Self::paste_code));
    }

    fn show_statistics(&self) {
        let category = self.page().category().unwrap_or_else(|| Settings::get().last_played());
        let page = MinesStatisticsPage::new(category);
        MinesStatisticsPage::REVIEW.connect(&page, self, Self::review);
        self.push(&page);
    }

    fn show_learn(&self) {
        let navigation = &self.imp().navigation;
        let mut stack =
            std::iter::successors(navigation.visible_page(), |page| navigation.previous_page(page));
        if let Some(open) = stack.find(|page| page.is::<MinesLearnPage>()) {
            navigation.pop_to_page(&open);
            return;
        }
        let page = MinesLearnPage::default();
        MinesLearnPage::PRACTISE.connect(&page, self, Self::practise);
        self.push(&page);
    }

    fn show_calendar(&self) {
        let dialog = MinesCalendarDialog::new();
        MinesCalendarDialog::CHOSEN.connect(&dialog, self, |window, day| {
            send_when_restored(window, move || Command::Daily(day));
        });
        present(&dialog, self);
    }

    fn new_game(&self) {
        match self.page().next_game() {
            Some(category) => {
                Games::get().send(Command::NewGame(category, self.page().replacing()))
            }
            None => self.set_up_game(),
        }
    }

    fn set_up_game(&self) {
        let dialog = MinesSetupDialog::new();
        let (before, was_unnamed) = (Games::get().player(), Settings::get().lacks_player());
        MinesSetupDialog::STARTED.connect(&dialog, self, move |window, category| {
            Games::get().play_as(&Settings::get().player());
            // The games of someone who has only now given their name were not in view.
            let is_same = Games::get().player() == before;
            if was_unnamed && !is_same {
                Games::get().note_first_name(before.clone());
            }
            let replacing = if is_same { window.page().replacing() } else { Replacing::Nothing };
            Games::get().send(Command::NewGame(category, replacing));
        });
        present(&dialog, self);
    }
}

fn shortcut_groups() -> Vec<(String, Vec<Action>)> {
    let mut groups = pages::shortcut_groups();
    groups.push((gettext("Files and Codes"), vec![OPEN, SAVE_AS, COPY_CODE, PASTE_CODE]));
    groups
}
