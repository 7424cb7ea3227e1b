//! Whatever happens over days, to several players on two computers, each day has one true result.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;
use saper::career::{Attempt, GameId, Outcome, Player, RankStatus};
use saper::engine::{Day, Help, Origin, Status};
use saper::play::{Command, Event, Phase, WinResult};
use saper::store::Import;
use tempfile::TempDir;

use crate::seeded::seeded;
use crate::storing::try_open;
use crate::table::{TODAY, Table, small};

const NAMES: [&str; 3] = ["Ada", "Bob", "Cy"];

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a test has few of them")]
enum Happening {
    /// Opens the start of today's board.
    Begin,
    BeginRandom,
    Continue(usize),
    Win,
    Lose,
    GiveUp,
    Command(Command),
    Midnight,
    PlayAs(usize),
    /// Merges the one who is playing into this one.
    Merge(usize),
    Restart,
    /// Goes over to the other computer, and perhaps imports this one's games there.
    Move {
        imports: bool,
    },
}

fn any_happening() -> impl Strategy<Value = Happening> {
    let commands = vec![Command::Undo, Command::TakeBack, Command::Help(Help::Hint)];
    prop_oneof![
        8 => Just(Happening::Begin),
        1 => Just(Happening::BeginRandom),
        4 => (0..3_usize).prop_map(Happening::Continue),
        7 => Just(Happening::Win),
        2 => Just(Happening::Lose),
        2 => Just(Happening::GiveUp),
        3 => prop::sample::select(commands).prop_map(Happening::Command),
        4 => Just(Happening::Midnight),
        2 => (0..NAMES.len()).prop_map(Happening::PlayAs),
        1 => (0..NAMES.len()).prop_map(Happening::Merge),
        1 => Just(Happening::Restart),
        2 => any::<bool>().prop_map(|imports| Happening::Move { imports }),
    ]
}

/// A win or a loss of an attempt, as the player saw it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Seen {
    game: GameId,
    outcome: Outcome,
    is_clean: bool,
}

struct World {
    table: Table,
    /// This computer's comes first.
    folders: [TempDir; 2],
    /// Every game's ends, on either computer.
    ends: HashMap<(GameId, i64), (Day, Seen)>,
    launches: u64,
}

impl World {
    fn launch(self, swaps: bool) -> Self {
        let Self { mut table, mut folders, ends, launches } = self;
        table.send(Command::Pause);
        table.deliver();
        let (context, player) = (table.context.clone(), table.play.player().clone());
        drop(table);
        folders.rotate_left(swaps.into());
        let mut table = Table::with(try_open(&folders[0]).unwrap(), launches);
        table.context = context;
        table.send(Command::PlayAs(player));
        Self { table, folders, ends, launches: launches + 1 }
    }

    fn go(mut self, happening: Happening) -> Self {
        let table = &mut self.table;
        let is_on = table.play.current().is_some_and(|session| {
            session.game().status() == Status::Playing && session.player() == table.play.player()
        });
        match happening {
            Happening::Begin => drop(table.begin(Origin::Daily(table.context.today))),
            Happening::BeginRandom => drop(table.send(Command::Start(small(Origin::Random)))),
            Happening::Continue(place) => {
                table.send(Command::Continue(table.listed().get(place).copied()));
            }
            Happening::Win | Happening::Lose if is_on => {
                self.end(matches!(happening, Happening::Win))
            }
            Happening::GiveUp if is_on => drop(table.send(Command::GiveUp(table.current().id()))),
            Happening::Win | Happening::Lose | Happening::GiveUp => {}
            Happening::Command(command) => drop(table.send(command)),
            Happening::Midnight => table.context.today.0 += 1,
            Happening::PlayAs(index) => table.play_as(NAMES[index]),
            Happening::Merge(index) if table.play.player().name() != NAMES[index] => {
                table.merge_into(NAMES[index])
            }
            Happening::Merge(_) => {}
            Happening::Restart => return self.launch(false),
            Happening::Move { imports } => {
                self = self.launch(true);
                if imports {
                    let other = Import::read(self.folders[1].path(), &Player::default()).unwrap();
                    self.table.store.import(&other).unwrap();
                    let once = self.table.store.snapshot();
                    self.table.store.import(&other).unwrap();
                    assert_eq!(self.table.store.snapshot(), once, "twice is not the same as once");
                    self.table.restore();
                }
            }
        }
        self
    }

    fn end(&mut self, wins: bool) {
        let table = &mut self.table;
        table.send(Command::Resume);
        let before = table.play.attempts().clone();
        if wins {
            table.win()
        } else {
            table.lose()
        }
        assert!(!table.deliver().contains(&Event::EndedElsewhere));
        let (session, today) = (table.current(), table.context.today);
        let entry = table.history().into_iter().find(|entry| entry.id == session.id()).unwrap();
        let standing = match *session.phase() {
            Phase::Over(Some(WinResult::Ranked(_))) => Some(RankStatus::Ranked),
            Phase::Over(Some(WinResult::Streak(_))) => Some(RankStatus::Daily),
            _ => None,
        };
        assert_eq!(standing, entry.is_fair_win().then_some(entry.rank_status), "the two disagree");
        if let Origin::Daily(day) = session.record().origin {
            assert!(day.0 >= today.0 - 1, "an old attempt has ended its day");
            assert_eq!(before.on(day).result(), None, "a day has a second result");
            let seen = Seen { game: entry.id, outcome: entry.outcome, is_clean: session.counts() };
            assert_eq!(Some(seen), self::seen(table.play.attempts().on(day)));
            self.ends.insert((entry.id, entry.finished_at), (day, seen));
        } else {
            // It may only have been help with one.
            for day in (TODAY.0..=today.0).map(Day) {
                let (before, after) = (before.on(day), table.play.attempts().on(day));
                assert_eq!((before.game(), before.result()), (after.game(), after.result()));
            }
        }
    }

    /// Returns each player's days that were won or lost.
    fn check(&mut self) -> BTreeMap<(Player, Day), i64> {
        self.table.deliver();
        let mut stored = self.table.store.snapshot().unwrap().attempts;
        let mut results = BTreeMap::new();
        for (player, attempts) in &stored {
            for day in (TODAY.0..=self.table.context.today.0).map(Day) {
                let result = attempts.on(day).result().filter(|result| result.outcome.is_final());
                if let Some(result) = result {
                    let (played_on, end) = self.ends[&(result.game, result.ended_at)];
                    assert_eq!((played_on, end.outcome), (day, result.outcome));
                    assert!(result.helped || end.is_clean, "help was forgotten");
                    results.insert((player.clone(), day), result.ended_at);
                }
            }
        }
        let own = stored.remove(self.table.play.player()).unwrap_or_default();
        assert_eq!(*self.table.play.attempts(), own, "play and the store disagree");
        results
    }
}

fn seen(attempt: Attempt) -> Option<Seen> {
    let result = attempt.result()?;
    Some(Seen { game: result.game, outcome: result.outcome, is_clean: !result.helped })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_days_result_is_one_that_was_played_in_time_and_only_an_earlier_one_replaces_it(
        script in prop::collection::vec(any_happening(), 20..120),
    ) {
        let folders = [(); 2].map(|()| TempDir::new().unwrap());
        try_open(&folders[1]).unwrap();
        let table = Table::with(try_open(&folders[0]).unwrap(), 0);
        let mut world = World { table, folders, ends: HashMap::new(), launches: 1 };
        // By the computers' folders.
        let mut known = HashMap::<_, BTreeMap<(Player, Day), i64>>::new();
        for happening in script {
            let playing = world.table.play.player().clone();
            world = world.go(happening.clone());
            let now = world.check();
            let before = known.insert(world.folders[0].path().to_owned(), now).unwrap_or_default();
            let mut attempts = world.table.store.snapshot().unwrap().attempts;
            for ((player, day), ended_at) in before {
                let heir = match happening {
                    Happening::Merge(index) if player == playing => NAMES[index].into(),
                    _ => player,
                };
                let result = attempts.entry(heir).or_default().on(day).result();
                let standing = result.expect("a result is lost").ended_at;
                let joins = matches!(happening, Happening::Merge(_) | Happening::Move { imports: true });
                prop_assert!(standing == ended_at || (joins && standing < ended_at));
            }
        }
    }
}
