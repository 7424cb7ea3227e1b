use std::collections::BTreeSet;

use saper::career::{Player, Players};

fn set(names: &[&str]) -> BTreeSet<Player> {
    names.iter().map(|&name| name.into()).collect()
}

#[test]
fn a_name_that_only_looks_different_to_a_computer_is_the_same_player() {
    let known = set(&["Zoë", "Ola", "Ѓорѓи", "Straße", "Anna Maria"]);
    for (typed, meant) in [
        ("Zoe\u{308}", Some("Zoë")),
        ("ZOË", Some("Zoë")),
        ("ola", Some("Ola")),
        (" O\u{200b}la\u{feff}", Some("Ola")),
        ("Ｏｌａ", Some("Ola")),
        ("г\u{301}ОРЃИ", Some("Ѓорѓи")),
        ("STRASSE", Some("Straße")),
        ("anna\u{a0} maria", Some("Anna Maria")),
        ("Zoe", None),
        ("Oła", None),
        ("AnnaMaria", None),
    ] {
        assert_eq!(Player::typed(typed).unwrap().among(&known).map(Player::name), meant, "{typed}");
    }
}

#[test]
fn a_name_of_which_nothing_can_be_seen_is_blank() {
    for typed in ["", " \t", "\u{200b}", "\u{3164} \u{2060}", "\u{fe0f}\u{ad}"] {
        assert_eq!(Player::typed(typed), None, "{typed:?}");
    }
    assert_eq!(Player::typed(" 👩\u{200d}🚀\n").unwrap().name(), "👩\u{200d}🚀");
}

#[test]
fn stored_players_who_look_alike_stay_apart() {
    let mut players = Players::new(set(&["Ola", "ola"]), &"ola".into());
    assert_eq!((players.playing().name(), players.in_alphabetical_order().len()), ("ola", 2));
    for (typed, meant) in [("Ola", "Ola"), ("ola", "ola"), ("OLA", "Ola")] {
        players.switch_to(&typed.into());
        assert_eq!(players.playing().name(), meant);
    }
}

#[test]
fn another_databases_players_are_paired_with_ours_but_never_with_each_other() {
    for (theirs, ours, expected) in [
        (&["ola", "Bo"][..], &["Ola"][..], &["Bo", "Ola"][..]),
        (&["Ola", "ola"], &["Ola"], &["Ola", "ola"]),
        (&["OLA", "ola"], &["Ola"], &["Ola", "ola"]),
        (&["ola"], &["Ola", "ola"], &["ola"]),
    ] {
        let pairs = Player::pair_up(&set(theirs), &set(ours));
        assert!(pairs.values().map(Player::name).eq(expected.iter().copied()), "{pairs:?}");
    }
}
