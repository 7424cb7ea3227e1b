use saper::career::{RankStatus, Ranking, WhyUnranked};
use saper::engine::{Day, Help, Mode, Origin, Params, Record};

fn ranking(origin: Origin, help: &[Help]) -> Ranking {
    let record = Record::new(Params::default(), Mode::Classic);
    Ranking::of(&Record { origin, help: help.into(), ..record })
}

#[test]
fn a_win_counts_only_on_an_unseen_board_without_help_and_otherwise_there_is_a_reason() {
    for (origin, clean, helped) in [
        (Origin::Random, RankStatus::Ranked, RankStatus::Unranked),
        (Origin::Daily(Day(1)), RankStatus::Daily, RankStatus::Unranked),
        (Origin::Seeded(1), RankStatus::Practice, RankStatus::Practice),
        (Origin::Loaded, RankStatus::Practice, RankStatus::Practice),
        (Origin::Retried(None), RankStatus::Practice, RankStatus::Practice),
        (Origin::Retried(Some(Day(1))), RankStatus::Practice, RankStatus::Practice),
    ] {
        for chosen in 0..1 << Help::ALL.len() {
            let help = (0..).zip(Help::ALL).filter(|(bit, _)| chosen >> bit & 1 == 1);
            let found = ranking(origin, &help.map(|(_, help)| help).collect::<Vec<_>>());
            assert_eq!(found.rank_status, if chosen == 0 { clean } else { helped });
            assert_eq!(found.why_unranked.is_none(), found.rank_status.counts());
        }
    }
}

#[test]
fn the_reason_is_the_one_that_a_player_would_least_expect() {
    for (origin, help, reason) in [
        (Origin::Random, &[Help::Hint, Help::Export][..], WhyUnranked::Helped),
        (Origin::Random, &[Help::Hint, Help::TriedFlags], WhyUnranked::TriedFlags),
        (Origin::Random, &[Help::Export], WhyUnranked::BoardWasSeen),
        (Origin::Loaded, &[Help::Hint], WhyUnranked::BoardWasSeen),
        (Origin::Retried(Some(Day(1))), &[Help::Undo], WhyUnranked::NotTheDaysAttempt),
    ] {
        assert_eq!(ranking(origin, help).why_unranked, Some(reason));
    }
}
