//! The sentences of a step that cites the mine count.

use gettextrs::{gettext, ngettext};

use super::Fill;
use crate::solver::proof::Counter;

pub(super) fn room_elsewhere(count: usize) -> String {
    match count {
        0 => gettext("There is no other closed cell."),
        _ => ngettext(
            "There is only {count} other closed cell.",
            "There are only {count} other closed cells.",
            count as u32,
        )
        .fill(&[("count", &count)]),
    }
}

pub(super) fn counter(counter: Counter, is_supposing: bool) -> Vec<String> {
    let Counter { shown, unproven_flags, unflagged_mines } = counter;
    let mut sentences = vec![gettext("The mine counter shows {count}.").fill(&[("count", &shown)])];
    if unproven_flags > 0 {
        // Translators: {left} is what the mine counter would show.
        let message = ngettext(
            "Adding back {count} unproven flag makes {left}.",
            "Adding back {count} unproven flags makes {left}.",
            unproven_flags as u32,
        );
        sentences.push(
            message.fill(&[("count", &unproven_flags), ("left", &(shown + unproven_flags as i64))]),
        );
    }
    if unflagged_mines > 0 {
        let message = if is_supposing {
            // Translators: {left} is a number of mines.
            ngettext(
                "Taking off {count} known or supposed mine without a flag leaves {left}.",
                "Taking off {count} known or supposed mines without a flag leaves {left}.",
                unflagged_mines as u32,
            )
        } else {
            // Translators: {left} is a number of mines.
            ngettext(
                "Taking off {count} known mine without a flag leaves {left}.",
                "Taking off {count} known mines without a flag leaves {left}.",
                unflagged_mines as u32,
            )
        };
        sentences.push(message.fill(&[("count", &unflagged_mines), ("left", &counter.left())]));
    }
    sentences
}

pub(super) fn numbers_add_up(sets: &str, sum: &str, total: usize) -> String {
    // Translators: {sets} is “A” or “A, B and C”, and {sum} is a sum such as “1 + 2 = 3”.
    ngettext(
        "These numbers share no cell, and need {sum} mine in {sets}.",
        "These numbers share no cell, and need {sum} mines in {sets}.",
        total as u32,
    )
    .fill(&[("sets", &sets), ("sum", &sum)])
}

/// `is_least` is `None` for an exact sum.
pub(super) fn sets_add_up(sets: &str, sum: &str, total: usize, is_least: Option<bool>) -> String {
    let message = match is_least {
        None => {
            // Translators: {sets} is “A” or “A, B and C”, and {sum} is a sum such as “1 + 2 = 3”.
            ngettext(
                "{sets} share no unsettled cell, and hold exactly {sum} mine.",
                "{sets} share no unsettled cell, and hold exactly {sum} mines.",
                total as u32,
            )
        }
        Some(true) => {
            // Translators: {sets} is “A” or “A, B and C”, and {sum} is a sum such as “1 + 2 = 3”.
            ngettext(
                "{sets} share no unsettled cell, and hold at least {sum} mine.",
                "{sets} share no unsettled cell, and hold at least {sum} mines.",
                total as u32,
            )
        }
        Some(false) => {
            // Translators: {sets} is “A” or “A, B and C”, and {sum} is a sum such as “1 + 2 = 3”.
            ngettext(
                "{sets} share no unsettled cell, and hold at most {sum} mine.",
                "{sets} share no unsettled cell, and hold at most {sum} mines.",
                total as u32,
            )
        }
    };
    message.fill(&[("sets", &sets), ("sum", &sum)])
}

pub(super) fn none_left(set: char) -> String {
    // Translators: {set} is a letter that marks some cells.
    gettext("That leaves no mine for any other closed cell, so {set} is safe.")
        .fill(&[("set", &set)])
}

pub(super) fn all_left(set: char, count: usize) -> String {
    // Translators: {set} is a letter that marks some cells.
    ngettext(
        "That leaves {count} mine for the only other closed cell, {set}.",
        "That leaves {count} mines for the other closed cells, {set}: one each.",
        count as u32,
    )
    .fill(&[("count", &count), ("set", &set)])
}

pub(super) fn mismatch(is_too_many: bool) -> String {
    if is_too_many {
        gettext("There are not that many mines.")
    } else {
        gettext("The mines would not all fit.")
    }
}
