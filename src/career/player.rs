//! Who plays. A player is a name, and names that look the same mean the same player.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use icu_casemap::CaseMapper;
use icu_normalizer::DecomposingNormalizer;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;

/// A name exactly as it is stored, which may be empty or hold any character.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(Arc<str>);

impl From<&str> for Player {
    fn from(stored: &str) -> Self {
        Self(stored.into())
    }
}

impl Player {
    /// The name that someone has typed, tidied. `None` if it has no visible character.
    pub fn typed(text: &str) -> Option<Self> {
        let player = Self::from(text.replace(char::is_control, " ").trim());
        (!player.is_blank()).then_some(player)
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn is_blank(&self) -> bool {
        self.comparable().is_empty()
    }

    /// The player in `known` that this name matches. Stored names may look alike, so an exact match
    /// is preferred.
    pub fn among<'a>(&self, known: &'a BTreeSet<Self>) -> Option<&'a Self> {
        known.get(self).or_else(|| {
            let name = self.comparable();
            known.iter().find(|other| other.comparable() == name)
        })
    }

    /// Maps each player of another database to a name in ours. No two map to the same name.
    pub fn pair_up(theirs: &BTreeSet<Self>, ours: &BTreeSet<Self>) -> BTreeMap<Self, Self> {
        let mut unpaired = ours - theirs;
        let mut pairs = BTreeMap::new();
        for player in theirs {
            let matching = player.among(&unpaired).filter(|_| !ours.contains(player)).cloned();
            let matching = matching.and_then(|matching| unpaired.take(&matching));
            pairs.insert(player.clone(), matching.unwrap_or_else(|| player.clone()));
        }
        pairs
    }

    /// The name without letter case, Unicode form, invisible characters and extra spaces.
    pub fn comparable(&self) -> String {
        let (invisible, nfkd) = (
            CodePointSetData::new::<DefaultIgnorableCodePoint>(),
            DecomposingNormalizer::new_nfkd(),
        );
        let visible = self.0.replace(|character| invisible.contains(character), "");
        let folded = CaseMapper::new().fold_string(&nfkd.normalize(&visible)).into_owned();
        nfkd.normalize(&folded).split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// The stored players and the current player, who is stored only once there is something to save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players {
    stored: BTreeSet<Player>,
    playing: Player,
}

impl Players {
    pub fn new(stored: BTreeSet<Player>, playing: &Player) -> Self {
        Self { playing: playing.among(&stored).unwrap_or(playing).clone(), stored }
    }

    pub fn playing(&self) -> &Player {
        &self.playing
    }

    pub fn stored(&self) -> &BTreeSet<Player> {
        &self.stored
    }

    /// The player that a name matches. `None` for a new name.
    pub fn find(&self, name: &Player) -> Option<Player> {
        name.among(&self.everyone()).cloned()
    }

    pub fn in_alphabetical_order(&self) -> Vec<Player> {
        let mut players = Vec::from_iter(self.everyone());
        players.sort_by_cached_key(Player::comparable);
        players
    }

    /// The current player, or `None` if there is no other player.
    pub fn playing_among_others(&self) -> Option<&Player> {
        self.stored.iter().any(|other| *other != self.playing).then_some(&self.playing)
    }

    pub fn switch_to(&mut self, name: &Player) {
        self.playing = self.find(name).unwrap_or_else(|| name.clone());
    }

    /// Adds the current player to the stored players. Returns whether they were missing.
    pub fn add_playing(&mut self) -> bool {
        self.stored.insert(self.playing.clone())
    }

    fn everyone(&self) -> BTreeSet<Player> {
        self.stored.iter().chain([&self.playing]).cloned().collect()
    }
}
