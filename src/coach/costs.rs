//! What each habit cost over some games, and which of them deserve advice.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use super::typical::Times;
use super::{Breakdown, Habit, MoveTime, Thought};

/// A habit deserves advice if it costs this share of the time, in at least `LEAST_MOVES` moves.
const LEAST_SHARE: f64 = 1.0 / 20.0;
const LEAST_MOVES: usize = 3;
/// Extra time must also exceed what chance would give so many moves, by this many deviations.
const LEAST_DEVIATIONS: f64 = 3.0;

/// What a habit costs in one game, on average.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    pub habit: Habit,
    pub time: Duration,
    pub moves: f64,
}

struct Cost {
    moves: usize,
    seconds: f64,
    is_habit: bool,
}

pub struct Costs {
    games: usize,
    time: Duration,
    by_habit: BTreeMap<Habit, Cost>,
}

impl Costs {
    /// Takes the games as one player's.
    pub fn of(games: &[Breakdown]) -> Self {
        let moves = || games.iter().flat_map(|game| &game.moves);
        let seconds = |timed: &MoveTime| timed.time.as_secs_f64();
        let is_routine =
            |timed: &&MoveTime| timed.thought == Thought::Routine && timed.waste.is_none();
        let routine = Times::new(moves().filter(is_routine).map(seconds).collect());
        let usual = Usual::of(&routine);

        let (mut extra, mut wasted) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for timed in moves() {
            let mut uncharged = seconds(timed);
            if let (Thought::Extra(habit), Some(usual)) = (timed.thought, &usual) {
                extra.entry(habit).or_default().push(uncharged);
                uncharged = uncharged.min(usual.seconds);
            }
            if let Some(habit) = timed.waste {
                wasted.entry(habit).or_default().push(uncharged);
            }
        }
        let least = LEAST_SHARE * Times::new(moves().map(seconds).collect()).sum();
        let cost =
            |(habit, seconds), usual: &Usual| (habit, usual.cost(&Times::new(seconds), least));
        let mut by_habit: BTreeMap<_, _> =
            wasted.into_iter().map(|times| cost(times, &Usual::default())).collect();
        if let Some(usual) = &usual {
            by_habit.extend(extra.into_iter().map(|times| cost(times, usual)));
        }
        let time = moves().fold(Duration::ZERO, |sum, timed| sum.saturating_add(timed.time));
        Self { games: games.len(), time, by_habit }
    }

    pub fn games(&self) -> usize {
        self.games
    }

    pub fn time_per_game(&self) -> Duration {
        self.per_game(self.time.as_secs_f64())
    }

    /// Every habit that has any moves, whether or not it deserves advice.
    pub fn all(&self) -> impl Iterator<Item = Advice> {
        self.by_habit.iter().map(|(&habit, cost)| Advice {
            habit,
            time: self.per_game(cost.seconds),
            moves: cost.moves as f64 / self.games as f64,
        })
    }

    /// A habit's time in one game, on average.
    pub fn time_of(&self, habit: Habit) -> Duration {
        self.per_game(self.by_habit.get(&habit).map_or(0.0, |cost| cost.seconds))
    }

    /// The costliest comes first. There may well be none.
    pub fn advice(&self) -> Vec<Advice> {
        let mut advice: Vec<_> =
            self.all().filter(|advice| self.by_habit[&advice.habit].is_habit).collect();
        advice.sort_by_key(|advice| Reverse(advice.time));
        advice
    }

    fn per_game(&self, seconds: f64) -> Duration {
        Duration::try_from_secs_f64(seconds / self.games as f64).unwrap_or_default()
    }
}

/// The seconds that a move would have taken anyway. By default none, as for a wasted click.
#[derive(Default)]
struct Usual {
    seconds: f64,
    spread: f64,
}

impl Usual {
    fn of(routine: &Times) -> Option<Self> {
        (routine.count() >= LEAST_MOVES).then(|| Self {
            seconds: routine.sum() / routine.count() as f64,
            spread: routine.spread(),
        })
    }

    fn cost(&self, times: &Times, least_seconds: f64) -> Cost {
        let (moves, count) = (times.count(), times.count() as f64);
        let beyond_usual = |sum: f64| (sum - count * self.seconds).max(0.0);
        let typical = beyond_usual(times.typical_sum());
        let by_chance = LEAST_DEVIATIONS * self.spread * count.sqrt();
        let is_habit = moves >= LEAST_MOVES && typical >= least_seconds && typical > by_chance;
        Cost { moves, seconds: beyond_usual(times.sum()), is_habit }
    }
}
