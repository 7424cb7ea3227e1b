//! Who the players are. The one who is playing is a setting.

use gtk::subclass::prelude::*;
use saper::play::Command;
use saper::store::{Players, Store, StoreError};

use super::games::Games;
use super::settings::Settings;
use super::task;

impl Games {
    /// The stored players and the one who is playing, in alphabetical order.
    pub fn players(&self) -> Vec<String> {
        let mut names = self.imp().players.borrow().clone().unwrap_or_default();
        let playing = Settings::get().player();
        if !names.contains(&playing) {
            names.push(playing);
        }
        names.sort_by_cached_key(|name| name.to_lowercase());
        names
    }

    /// The player's name, if there is anyone to tell them from.
    pub fn player_among_others(&self) -> Option<String> {
        (self.players().len() > 1).then(|| Settings::get().player())
    }

    pub fn switch_player(&self, name: &str) {
        let settings = Settings::get();
        let leaving = settings.player();
        let is_stored = self.imp().players.borrow().iter().flatten().any(|name| *name == leaving);
        // Someone who has given a name and made no move yet would drop out of the list.
        if !is_stored && !settings.lacks_player() {
            self.imp().players.borrow_mut().get_or_insert_default().push(leaving.clone());
            task::spawn(self, async |games| {
                // They have no game to lose, and the banner tells if nothing can be saved.
                let _ = games.query(move |store| store.add_player(&leaving)).await;
                let _ = games.restore().await;
            });
        }
        settings.set_player(name);
        self.dispatch(Command::PlayersChanged);
    }

    /// Someone who was playing without a name has now given one. Learn never asks for it.
    pub fn note_first_name(&self, unnamed: String) {
        let name = Settings::get().player();
        if self.imp().players.borrow().iter().flatten().any(|known| *known == name) {
            return;
        }
        task::spawn(self, async |games| {
            // If it fails the lessons stay under the account's name, and the banner tells why.
            let _ = games.query(move |store| store.name_learner(&unnamed, &name)).await;
            let _ = games.restore().await;
        });
    }

    /// Changes the players in the store. `playing` is the one who plays from then on.
    pub async fn change_players<T: Send + 'static>(
        &self,
        playing: &str,
        change: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let value = self.query(change).await?;
        Settings::get().set_player(playing);
        self.dispatch(Command::PlayersChanged);
        // The change is made, and the start page tells if the games cannot be read.
        let _ = self.restore().await;
        Ok(value)
    }

    /// Games that have come without their settings, as from a backup, are still their player's.
    pub(super) fn note_players(&self, players: &Players) {
        let settings = Settings::get();
        let is_first_sight = self.imp().players.replace(Some(players.names.clone())).is_none();
        if is_first_sight
            && self.current().is_none()
            && settings.lacks_player()
            && !players.names.contains(&settings.player())
            && let Some(last) = &players.last
        {
            settings.set_player(last);
        }
    }
}
