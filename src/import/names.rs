//! The people whom an import's files name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::career::Player;

/// How many games each has. Names that look alike are one, and a blank one stands for no name.
#[derive(Clone, Debug, Default)]
pub struct Names(BTreeMap<String, (Player, usize)>);

impl Names {
    pub fn add(&mut self, name: &Player) {
        self.0.entry(name.comparable()).or_insert_with(|| (name.clone(), 0)).1 += 1;
    }

    pub fn games(&self) -> usize {
        self.0.values().map(|(_, games)| games).sum()
    }

    pub fn has_several_people(&self) -> bool {
        self.0.keys().filter(|name| !name.is_empty()).count() > 1
    }

    /// With the player's own name first, if it is there, and then those with the most games.
    pub fn likeliest_first(&self, player: &Player) -> Vec<(Player, usize)> {
        let (own, mut names) = (player.comparable(), Vec::from_iter(&self.0));
        names.sort_by_key(|(name, (_, games))| (name.is_empty(), **name != own, Reverse(*games)));
        names.into_iter().map(|(_, counted)| counted.clone()).collect()
    }
}
