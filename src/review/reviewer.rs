use super::{Cause, Step, Verdict};
use crate::engine::{Cell, CellState, Game, Record, Status, TimedMove};
use crate::solver::{Budget, Chance, SolveError, Tracker, if_affordable};

/// Plays a game through while keeping up with what can be proven in it.
#[derive(Clone)]
pub(super) struct Reviewer {
    game: Game,
    tracker: Tracker,
}

impl Reviewer {
    /// Begins after a record's first moves.
    pub fn after(record: &Record, moves: usize) -> Option<Self> {
        let game = Game::new(record.retried_from(moves)).ok()?;
        Some(Self { tracker: Tracker::new(&game.position()).ok()?, game })
    }

    /// Plays a move, and judges it if it opens anything.
    pub fn play(
        &mut self,
        index: usize,
        timed: TimedMove,
        budget: &mut Budget,
    ) -> Result<Option<Step>, SolveError> {
        let targets = self.game.targets(timed.action);
        let verdict = if targets.is_empty() { None } else { Some(self.verdict(&targets, budget)?) };
        let changed = self.game.repeat(timed);
        let opened = changed.into_iter().filter_map(|cell| match self.game.cell(cell) {
            CellState::Open(number) => Some((cell, number)),
            _ => None,
        });
        self.tracker.open(opened)?;
        let fatal = self.game.status() == Status::Lost;
        Ok(verdict.map(|verdict| Step { index, verdict, fatal }))
    }

    /// The sealed group of an undecided cell, if it has one; see [`Tracker::sealed_group`].
    pub fn sealed_group(
        &mut self,
        cell: Cell,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Cell>>, SolveError> {
        self.tracker.analyse(budget)?;
        self.tracker.sealed_group(cell, budget)
    }

    fn verdict(&mut self, targets: &[Cell], budget: &mut Budget) -> Result<Verdict, SolveError> {
        match self.game.start_cell() {
            Some(start) if targets == [start] => Ok(Verdict::Start),
            Some(start) => {
                // The start is marked for this move only, so later moves must not know it as safe.
                let mut tracker = self.tracker.clone();
                tracker.promise(start)?;
                verdict_by_risk(&mut tracker, targets, budget)
            }
            None if self.is_free_first_click(targets) => Ok(Verdict::Start),
            None => verdict_by_risk(&mut self.tracker, targets, budget),
        }
    }

    /// Other programs do not record a start cell, but keep the first click safe all the same.
    fn is_free_first_click(&self, targets: &[Cell]) -> bool {
        self.game.status() == Status::Ready
            && self.game.record().board.as_ref().is_some_and(|board| {
                board.opened.is_empty()
                    && board.flagged.is_empty()
                    && !targets.iter().any(|&cell| board.layout.is_mine(cell))
            })
    }
}

fn verdict_by_risk(
    tracker: &mut Tracker,
    targets: &[Cell],
    budget: &mut Budget,
) -> Result<Verdict, SolveError> {
    if targets.iter().all(|&cell| tracker.proven(cell) == Some(Chance::Safe)) {
        return Ok(Verdict::Safe);
    } else if targets.iter().any(|&cell| tracker.proven(cell) == Some(Chance::Mine)) {
        return Ok(Verdict::ProvenMine);
    }
    let Some(analysis) = if_affordable(tracker.analyse(budget))? else {
        return Ok(Verdict::Unknown);
    };
    let chances = targets.iter().filter_map(|&cell| analysis.chance(cell));
    let worst = chances.max_by(|left, right| left.probability().total_cmp(&right.probability()));
    let risk = match worst {
        Some(Chance::Safe) | None => return Ok(Verdict::Safe),
        Some(Chance::Mine) => return Ok(Verdict::ProvenMine),
        Some(Chance::Risk(risk)) => risk,
    };
    let forced = |cause| Verdict::ForcedGuess { risk, best: analysis.lowest_risk(), cause };
    if analysis.safe_cells().next().is_none() {
        return Ok(forced(Cause::NothingSafe));
    }
    for &cell in targets.iter().filter(|&&cell| analysis.chance(cell) != Some(Chance::Safe)) {
        match if_affordable(tracker.sealed_group(cell, budget))? {
            Some(Some(_)) => {}
            Some(None) => return Ok(Verdict::NeedlessGuess { risk }),
            None => return Ok(Verdict::Unknown),
        }
    }
    Ok(forced(Cause::WaitingCannotHelp))
}
