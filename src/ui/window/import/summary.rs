//! What an import has come to.

use std::collections::HashMap;

use saper::career::{Category, GameId};
use saper::import::Unreadable;
use saper::store::Imported;

/// The report names no more unreadable files than this. `saper-cli import` names them all.
const MOST_NAMED: usize = 50;

#[derive(Default)]
pub struct Summary {
    pub imported: Imported,
    pub added_replays: Vec<GameId>,
    added_by_category: HashMap<Category, usize>,
    has_database: bool,
    pub unreadable: usize,
    pub first_unreadable: Vec<Unreadable>,
    pub is_cancelled: bool,
    /// Why it stopped early.
    pub failure: Option<String>,
}

impl Summary {
    pub fn add_database(&mut self, joined: Imported) {
        self.has_database = true;
        self.imported.added += joined.added;
        self.imported.already_here += joined.already_here;
        self.imported.is_partial |= joined.is_partial;
    }

    pub fn add_replays(&mut self, offered: usize, added: Vec<(GameId, Category)>) {
        self.imported.added += added.len();
        self.imported.already_here += offered - added.len();
        for (id, category) in added {
            self.added_replays.push(id);
            *self.added_by_category.entry(category).or_default() += 1;
        }
    }

    pub fn add_unreadable(&mut self, files: Vec<Unreadable>) {
        self.unreadable += files.len();
        self.first_unreadable.extend(files);
        self.first_unreadable.truncate(MOST_NAMED);
    }

    pub fn is_empty(&self) -> bool {
        !self.has_database && self.imported == Imported::default() && self.unreadable == 0
    }

    /// A database is joined to this one for good, since its days and lessons mingle with ours.
    pub fn can_undo(&self) -> bool {
        !self.added_replays.is_empty() && self.added_replays.len() == self.imported.added
    }

    pub fn main_category(&self) -> Option<Category> {
        let most = self
            .added_by_category
            .iter()
            .max_by_key(|(category, games)| (**games, category.order()));
        most.map(|(&category, _)| category)
    }
}
