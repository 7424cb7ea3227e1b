//! Combines the components, and the cells that no number touches, by their numbers of mines.

use std::ops::Range;

use super::budget::Budget;
use super::count::{Count, MOST_CELLS_FOR_F64, Wide, add_scaled, binomials, dot};
use super::frontier::Frontier;
use super::knowledge::{Knowledge, Spot, SpotState};
use super::trellis::Trellis;
use super::{Chance, SolveError};

/// Whether the board's total of mines counts as evidence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Total {
    Used,
    /// Only `Safe` and `Mine` mean anything then.
    Ignored,
}

/// The chances of the undecided cells.
#[derive(Clone)]
pub(super) struct Odds {
    pub frontier: Vec<(Spot, Chance)>,
    /// The chance shared by the cells that no number touches, if there are any.
    pub interior: Option<Chance>,
    pub layouts: Wide,
}

impl Odds {
    /// From all the evidence. The knowledge must be settled.
    pub fn new(knowledge: &Knowledge, budget: &mut Budget) -> Result<Self, SolveError> {
        Self::from_clues(knowledge, knowledge.clues(), Total::Used, budget)
    }

    /// From some numbers alone, and the cells decided so far.
    pub fn from_clues(
        knowledge: &Knowledge,
        clues: &[Spot],
        total: Total,
        budget: &mut Budget,
    ) -> Result<Self, SolveError> {
        budget.spend(knowledge.size() / 8 + 32 * clues.len())?;
        let frontier = Frontier::new(knowledge, clues)?;
        let interior = knowledge.undecided() - frontier.cells.len();
        match total {
            Total::Ignored => apart(&frontier, budget),
            _ if knowledge.undecided() <= MOST_CELLS_FOR_F64 => {
                together::<f64>(&frontier, interior, knowledge.mines_left()?, budget)
            }
            _ => together::<Wide>(&frontier, interior, knowledge.mines_left()?, budget),
        }
    }

    /// Every undecided cell with its chance, in reading order.
    pub fn cells(&self, knowledge: &Knowledge) -> Vec<(Spot, Chance)> {
        let chances = self.by_spot(knowledge, |chance| chance);
        knowledge.spots_in(SpotState::Undecided).map(|spot| (spot, chances[spot])).collect()
    }

    /// Each spot's chance of showing no number: 1 for the border too.
    pub fn risks(&self, knowledge: &Knowledge) -> Vec<f64> {
        self.by_spot(knowledge, Chance::probability)
    }

    fn by_spot<T: Copy>(&self, knowledge: &Knowledge, value: impl Fn(Chance) -> T) -> Vec<T> {
        let (safe, mine) = (value(Chance::Safe), value(Chance::Mine));
        let interior = self.interior.map_or(safe, &value);
        // A table spares a branch for each spot, which could not be predicted.
        let mut by_state = [mine; 5];
        by_state[SpotState::Undecided as usize] = interior;
        by_state[SpotState::Open as usize] = safe;
        by_state[SpotState::Safe as usize] = safe;
        let mut values: Vec<T> =
            knowledge.states().iter().map(|&state| by_state[state as usize]).collect();
        for &(spot, chance) in &self.frontier {
            values[spot] = value(chance);
        }
        values
    }

    /// Decides the cells that are certain. The odds of the others stay as they are.
    pub fn decide_certain(&self, knowledge: &mut Knowledge) -> Result<(), SolveError> {
        let cells = match self.interior {
            Some(Chance::Safe | Chance::Mine) => &self.cells(knowledge),
            _ => &self.frontier,
        };
        for &(spot, chance) in cells {
            match chance {
                Chance::Safe => knowledge.decide(spot, SpotState::Safe),
                Chance::Mine => knowledge.decide(spot, SpotState::Mine),
                Chance::Risk(_) => {}
            }
        }
        knowledge.settle()
    }

    /// The chances that occur: each frontier cell's, and the interior's once.
    pub fn chances(&self) -> impl Iterator<Item = Chance> {
        self.frontier.iter().map(|&(_, chance)| chance).chain(self.interior)
    }

    fn of_groups(frontier: &Frontier, groups: &[Chance]) -> Self {
        let frontier = frontier.cells.iter().map(|&(spot, group)| (spot, groups[group])).collect();
        Self { frontier, interior: None, layouts: Wide::ZERO }
    }
}

/// Weighs each component by itself.
fn apart(frontier: &Frontier, budget: &mut Budget) -> Result<Odds, SolveError> {
    let trellis = Trellis::<Wide>::new(frontier, budget)?;
    let mut chances = vec![Chance::Safe; frontier.turns.len()];
    for component in 0..frontier.components.len() {
        let mut completions = vec![Wide::of(1.0); trellis.layouts(component).1.len()];
        trellis.weigh(component, (&mut completions, &mut Vec::new()), &mut chances);
    }
    Ok(Odds::of_groups(frontier, &chances))
}

/// The layouts of the first components together, by the spare mines that they take.
pub(super) struct Products<C> {
    /// The mines beyond the fewest that the components hold.
    pub spare: usize,
    pub products: Vec<C>,
    /// For each component, where the counts of all those before it are in `products`.
    pub spans: Vec<Range<usize>>,
    /// Where the counts of all the components are.
    pub last: Range<usize>,
}

impl<C: Count> Products<C> {
    pub fn new(
        trellis: &Trellis<C>,
        components: Range<usize>,
        mines: usize,
        budget: &mut Budget,
    ) -> Result<Self, SolveError> {
        let fewest: usize = components.clone().map(|component| trellis.layouts(component).0).sum();
        let spare = mines.checked_sub(fewest).ok_or(SolveError::Impossible)?;

        let mut products = Vec::with_capacity(8 * components.len() + 1);
        products.push(C::of(1.0));
        let mut spans = Vec::with_capacity(components.len());
        let mut last = 0..1;
        for component in components {
            let (_, own) = trellis.layouts(component);
            let length = (last.len() + own.len() - 1).min(spare + 1);
            budget.store::<C>(length)?;
            budget.spend(length * own.len())?;
            products.resize(last.end + length, C::ZERO);
            let (earlier, product) = products.split_at_mut(last.end);
            for (taken, &ways) in own.iter().enumerate().take(length) {
                add_scaled(&mut product[taken..], &earlier[last.clone()], ways);
            }
            spans.push(last.clone());
            last = last.end..products.len();
        }
        Ok(Self { spare, products, spans, last })
    }
}

fn together<C: Count>(
    frontier: &Frontier,
    interior: usize,
    mines: usize,
    budget: &mut Budget,
) -> Result<Odds, SolveError> {
    let trellis = Trellis::<C>::new(frontier, budget)?;
    let components = 0..frontier.components.len();
    let Products { spare, products, spans, last } =
        Products::new(&trellis, components.clone(), mines, budget)?;

    // The ways to complete the board, by the spare mines taken so far: at first, the interior's.
    let ways_inside = binomials::<C>(interior, spare);
    let mut rest: Vec<C> = (0..last.len()).map(|taken| ways_inside(spare - taken)).collect();
    let (mut layouts, mut mined, mut free) = (C::ZERO, C::ZERO, C::ZERO);
    for (taken, (&outside, &inside)) in products[last].iter().zip(&rest).enumerate() {
        let ways = outside * inside;
        layouts += ways;
        mined += ways * C::of((spare - taken) as f64);
        free += ways * C::of(interior.saturating_sub(spare - taken) as f64);
    }
    if layouts.is_zero() {
        return Err(SolveError::Impossible);
    }

    let mut chances = vec![Chance::Safe; frontier.turns.len()];
    let (mut completions, mut scratch) = (Vec::with_capacity(64), Vec::with_capacity(64));
    for (component, span) in components.zip(spans).rev() {
        let (before, (_, own)) = (&products[span], trellis.layouts(component));
        let rest_after = |taken: usize| rest.get(taken..).unwrap_or_default();
        completions.clear();
        completions.extend((0..own.len()).map(|taken| dot(before, rest_after(taken))));
        trellis.weigh(component, (&mut completions, &mut scratch), &mut chances);
        scratch.clear();
        scratch.extend((0..before.len()).map(|taken| dot(own, rest_after(taken))));
        std::mem::swap(&mut rest, &mut scratch);
    }
    Ok(Odds {
        interior: (interior > 0).then(|| Chance::of(mined, free)),
        layouts: layouts.into(),
        ..Odds::of_groups(frontier, &chances)
    })
}
