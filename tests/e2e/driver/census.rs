//! Counts the program's living widgets, with a library that is preloaded into it.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use super::{App, Setup};

const LIBRARY: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/census.so");

impl Setup {
    /// Lets [`App::widgets`] count.
    pub fn with_census(self) -> Self {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/driver/census.c");
        let compile = r#"cc -shared -fPIC -Wall -Wextra "$0" -o "$1.$$" \
            $(pkg-config --cflags --libs gtk4) && mv "$1.$$" "$1""#;
        let built = Command::new("sh").args(["-c", compile, source, LIBRARY]).status();
        assert!(built.unwrap().success(), "census.c does not compile");
        self.program(&["env", &format!("LD_PRELOAD={LIBRARY}"), env!("CARGO_BIN_EXE_saper")])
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
