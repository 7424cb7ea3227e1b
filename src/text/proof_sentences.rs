//! The sentences that steps are made of. A `number` is a subject such as “The 2”, and a `set` is a
//! letter.

use std::fmt::Display;

use gettextrs::{gettext, ngettext};

use super::Fill;
use crate::solver::proof::{Counter, Statement};

pub(super) fn needs(number: &str, count: usize) -> String {
    // Translators: {number} is a subject such as “The 2”.
    ngettext(
        "{number} still needs {count} mine.",
        "{number} still needs {count} mines.",
        count as u32,
    )
    .fill(&[("number", &number), ("count", &count)])
}

pub(super) fn needs_in(number: &str, count: usize, set: impl Display) -> String {
    // Translators: {number} is a subject such as “The 2”, and {set} a letter that marks some cells.
    ngettext(
        "{number} still needs {count} mine, which must be in {set}.",
        "{number} still needs {count} mines, which must be in {set}.",
        count as u32,
    )
    .fill(&[("number", &number), ("count", &count), ("set", &set)])
}

pub(super) fn allows(number: &str, count: usize, set: char) -> String {
    // Translators: {number} is a subject such as “The 2”, and {set} a letter that marks some cells.
    ngettext(
        "{number} still needs {count} mine, so {set} holds at most {count}.",
        "{number} still needs {count} mines, so {set} holds at most {count}.",
        count as u32,
    )
    .fill(&[("number", &number), ("count", &count), ("set", &set)])
}

pub(super) fn touches_all(number: &str, set: char, count: usize) -> String {
    // Translators: {number} is a subject such as “The 2”, and {set} a letter that marks some cells.
    ngettext(
        "{number} touches all of {set} and still needs {count} mine.",
        "{number} touches all of {set} and still needs {count} mines.",
        count as u32,
    )
    .fill(&[("number", &number), ("count", &count), ("set", &set)])
}

pub(super) fn already_touches(number: &str, count: usize) -> String {
    // Translators: {number} is a subject such as “The 2”.
    ngettext(
        "{number} already touches {count} mine.",
        "{number} already touches {count} mines.",
        count as u32,
    )
    .fill(&[("number", &number), ("count", &count)])
}

pub(super) fn would_touch(number: &str, count: usize) -> String {
    // Translators: {number} is a subject such as “The 2”.
    ngettext(
        "{number} would touch {count} mine.",
        "{number} would touch {count} mines.",
        count as u32,
    )
    .fill(&[("number", &number), ("count", &count)])
}

pub(super) fn touches_none(number: &str, set: char) -> String {
    // Translators: {number} is a subject such as “The 2”, and {set} a letter that marks some cells.
    gettext("{number} touches no mines, so all of {set} is safe.")
        .fill(&[("number", &number), ("set", &set)])
}

pub(super) fn has_only(number: &str, set: char, count: usize) -> String {
    // Translators: {number} is a subject such as “The 2”, and {set} a letter that marks some cells.
    ngettext(
        "{number} has only {count} closed neighbour, {set}, so that is its mine.",
        "{number} has only {count} closed neighbours, {set}, so those are its mines.",
        count as u32,
    )
    .fill(&[("number", &number), ("count", &count), ("set", &set)])
}

pub(super) fn fills(set: char, count: usize) -> String {
    // Translators: {set} is a letter that marks some cells.
    ngettext(
        "Only {count} cell is left, {set}, so it is a mine.",
        "Only {count} cells are left, {set}, so they are all mines.",
        count as u32,
    )
    .fill(&[("count", &count), ("set", &set)])
}

pub(super) fn pushed_into(count: usize, set: char, least: usize) -> String {
    // Translators: {count} and {least} are numbers of mines, and {set} is a letter that marks some cells.
    ngettext(
        "Only {count} fits outside {set}, so {set} holds at least {least}.",
        "Only {count} fit outside {set}, so {set} holds at least {least}.",
        count as u32,
    )
    .fill(&[("count", &count), ("set", &set), ("least", &least)])
}

pub(super) fn is_part_of(part: char, set: char) -> String {
    // Translators: both are letters that mark some cells.
    gettext("{part} is part of {set}.").fill(&[("part", &part), ("set", &set)])
}

pub(super) fn known(count: usize) -> String {
    ngettext(
        "{count} mine is already known there.",
        "{count} mines are already known there.",
        count as u32,
    )
    .fill(&[("count", &count)])
}

pub(super) fn holds(set: char, statement: &Statement) -> String {
    let (message, count) = match (statement.min, statement.max) {
        (min, max) if min == max => (
            ngettext(
                "{set} holds exactly {count} mine.",
                "{set} holds exactly {count} mines.",
                min as u32,
            ),
            min,
        ),
        (0, max) => (
            ngettext(
                "{set} holds at most {count} mine.",
                "{set} holds at most {count} mines.",
                max as u32,
            ),
            max,
        ),
        (min, _) => (
            ngettext(
                "{set} holds at least {count} mine.",
                "{set} holds at least {count} mines.",
                min as u32,
            ),
            min,
        ),
    };
    message.fill(&[("set", &set), ("count", &count)])
}

pub(super) fn part_holds(set: char, statement: &Statement) -> String {
    let (message, count) = match (statement.min, statement.max) {
        (min, max) if min == max => (
            ngettext(
                "So its part {set} holds exactly {count} mine.",
                "So its part {set} holds exactly {count} mines.",
                min as u32,
            ),
            min,
        ),
        (0, max) => (
            ngettext(
                "So its part {set} holds at most {count} mine.",
                "So its part {set} holds at most {count} mines.",
                max as u32,
            ),
            max,
        ),
        (min, _) => (
            ngettext(
                "So its part {set} holds at least {count} mine.",
                "So its part {set} holds at least {count} mines.",
                min as u32,
            ),
            min,
        ),
    };
    message.fill(&[("set", &set), ("count", &count)])
}

pub(super) fn others_hold(set: char, statement: &Statement) -> String {
    let (message, count) = match (statement.min, statement.max) {
        (_, 0) if statement.cells.len() == 1 => (gettext("So its other cell, {set}, is safe."), 0),
        (_, 0) => (gettext("So its other cells, {set}, are safe."), 0),
        (1, _) if statement.cells.len() == 1 => {
            (gettext("So its other cell, {set}, is a mine."), 1)
        }
        (min, _) if min == statement.cells.len() => {
            (gettext("So its other cells, {set}, are all mines."), min)
        }
        (min, max) if min == max => (
            ngettext(
                "So its other cells, {set}, hold exactly {count} mine.",
                "So its other cells, {set}, hold exactly {count} mines.",
                min as u32,
            ),
            min,
        ),
        (0, max) => (
            ngettext(
                "So its other cells, {set}, hold at most {count} mine.",
                "So its other cells, {set}, hold at most {count} mines.",
                max as u32,
            ),
            max,
        ),
        (min, _) => (
            ngettext(
                "So its other cells, {set}, hold at least {count} mine.",
                "So its other cells, {set}, hold at least {count} mines.",
                min as u32,
            ),
            min,
        ),
    };
    message.fill(&[("set", &set), ("count", &count)])
}

pub(super) fn room_for(count: usize) -> String {
    match count {
        0 => gettext("No cell is left for that."),
        _ => ngettext(
            "Only {count} cell is left for that.",
            "Only {count} cells are left for that.",
            count as u32,
        )
        .fill(&[("count", &count)]),
    }
}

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

pub(super) fn counter(counter: Counter) -> Vec<String> {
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
        // Translators: {left} is a number of mines.
        let message = ngettext(
            "Taking off {count} unflagged mine leaves {left}.",
            "Taking off {count} unflagged mines leaves {left}.",
            unflagged_mines as u32,
        );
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
    let message = match count {
        1 => gettext("That leaves a mine for the only other closed cell, {set}."),
        _ => gettext("That leaves a mine for each of the other closed cells, {set}."),
    };
    message.fill(&[("set", &set)])
}
