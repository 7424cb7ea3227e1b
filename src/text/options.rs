//! Reads the options that both binaries take. An error is a sentence for the user.

use gettextrs::gettext;

use super::Fill;
use crate::engine::Mode;

pub fn parse_mode(text: &str) -> Result<Mode, String> {
    // Translators: leave “classic”, “opening” and “no-guess” as they are.
    Mode::from_name(text).ok_or_else(|| gettext("The mode must be classic, opening or no-guess."))
}

pub fn parse_seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| {
        gettext("The seed must be a whole number from 0 to {max}.").fill(&[("max", &u64::MAX)])
    })
}
