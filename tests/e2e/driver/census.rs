//! Counts the program's living widgets, with a library that is preloaded into it.

use std::collections::BTreeMap;
use std::fs;

use super::{App, Setup};

impl Setup {
    /// Lets [`App::widgets`] count.
    pub fn with_census(self) -> Self {
        self.preload("census")
    }
}

impl App {
    /// How many widgets of each type have been on the screen and are not yet finalised.
    pub fn widgets(&self) -> BTreeMap<String, i64> {
        let log = fs::read_to_string(self.desktop.home().join("census.log")).unwrap();
        let mut living = BTreeMap::new();
        for (sign, name) in log.lines().map(|line| line.split_at(1)) {
            *living.entry(name.to_owned()).or_default() += if sign == "+" { 1 } else { -1 };
        }
        living.retain(|_, count| *count != 0);
        living
    }
}
