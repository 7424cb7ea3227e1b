//! Who is playing. Play knows that, and the settings remember it for the next start.

use gtk::subclass::prelude::*;
use saper::career::{Player, Players};
use saper::play::{Command, Snapshot};
use saper::store::{Store, StoreError};

use super::games::Games;
use super::settings::Settings;
use super::task;

impl Games {
    pub fn players(&self) -> Players {
        self.imp().play.borrow().players().clone()
    }

    /// The one who is playing.
    pub fn player(&self) -> Player {
        self.imp().play.borrow().player().clone()
    }

    pub fn play_as(&self, name: &Player) {
        self.dispatch(Command::PlayAs(name.clone()));
        self.remember_player();
    }

    pub fn switch_player(&self, player: &Player) {
        // Someone who has given a name and made no move yet would drop out of the list.
        if !Settings::get().lacks_player() {
            self.send(Command::KeepPlayer);
        }
        self.play_as(player);
    }

    /// Someone who was playing without a name has now given one. Learn never asks for it, so their
    /// lessons go along, unless they have played games without it.
    pub fn note_first_name(&self, unnamed: Player) {
        let (players, name) = (self.players(), self.player());
        if players.stored().contains(&unnamed) && !players.stored().contains(&name) {
            task::spawn(self, async |games| {
                let hand_over = move |store: &mut Store| match store.count_games(&unnamed)? {
                    0 => store.rename_player(&unnamed, &name).map(drop),
                    _ => Ok(()),
                };
                // If it fails the lessons stay under the account's name, and the banner tells why.
                let _ = games.query(hand_over).await;
                let _ = games.restore().await;
            });
        }
    }

    /// Changes players or their games in the store. `playing` is the one who plays from then on.
    pub async fn change_store<T: Send + 'static>(
        &self,
        playing: &Player,
        change: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let value = self.query(change).await?;
        self.dispatch(Command::StoreChanged);
        // The change is made, and the start page tells if the games cannot be read.
        let _ = self.restore().await;
        self.play_as(playing);
        Ok(value)
    }

    /// Games that have come without their settings, as from another computer, are still their player's.
    pub(super) fn adopt_last_player(&self, snapshot: &Snapshot) {
        if !self.imp().has_read_players.replace(true)
            && self.current().is_none()
            && Settings::get().lacks_player()
            && self.player().among(&snapshot.players).is_none()
            && let Some(last) = &snapshot.played_last
        {
            self.play_as(last);
        }
    }

    pub(super) fn remember_player(&self) {
        let (settings, player) = (Settings::get(), self.player());
        if settings.player() != player {
            settings.set_player(&player);
        }
    }
}
