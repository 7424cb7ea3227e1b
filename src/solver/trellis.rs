//! Counts a component's layouts by dynamic programming.
//!
//! The groups get their mines one after another. Partial layouts that leave the numbers with the
//! same needs have the same future, so they merge into one node, which counts them by their mines.
//! A pass back over the same edges then tells how many whole layouts use each.

use std::ops::Range;

use super::budget::Budget;
use super::count::{Count, add_scaled, dot};
use super::frontier::{Frontier, Needs, Turn};
use super::{Chance, SolveError};

/// `CHOICES[n][k]` is the number of ways to put k mines in n cells.
const CHOICES: [[f64; 9]; 9] = {
    let mut table = [[0.0; 9]; 9];
    let mut n = 0;
    while n < 9 {
        table[n][0] = 1.0;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// Its counts are `ways[start..end]`: those of layouts with `fewest` mines, one more, and so on.
#[derive(Clone, Copy)]
struct Node {
    fewest: u32,
    start: u32,
    end: u32,
}

impl Node {
    fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Where the counts of an earlier node land among this one's, after `mines` more.
    fn landing(self, from: Self, mines: u8) -> usize {
        (self.start + from.fewest + u32::from(mines) - self.fewest) as usize
    }
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    mines: u8,
}

/// An edge whose end is not a node yet: the needs there, where it comes from, and its mines.
type Arrival = (Needs, u32, u8);

/// What one turn added.
struct Layer {
    edges: Range<usize>,
    /// The counts of the nodes that those edges leave and reach.
    before: Range<usize>,
    after: Range<usize>,
}

pub(super) struct Trellis<'a, C> {
    frontier: &'a Frontier,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    ways: Vec<C>,
    layers: Vec<Layer>,
    /// Each component's last node, where no number needs anything.
    ends: Vec<Node>,
}

impl<'a, C: Count> Trellis<'a, C> {
    pub fn new(frontier: &'a Frontier, budget: &mut Budget) -> Result<Self, SolveError> {
        let turns = frontier.turns.len();
        let mut trellis = Self {
            frontier,
            nodes: Vec::with_capacity(6 * turns),
            edges: Vec::with_capacity(8 * turns),
            ways: Vec::with_capacity(12 * turns),
            layers: Vec::with_capacity(turns),
            ends: Vec::with_capacity(frontier.components.len()),
        };
        let (mut needs, mut arrivals) = (Vec::with_capacity(32), Vec::with_capacity(64));
        for component in &frontier.components {
            let start = trellis.ways.len() as u32;
            trellis.nodes.push(Node { fewest: 0, start, end: start + 1 });
            trellis.ways.push(C::of(1.0));
            needs.clear();
            needs.push(0);
            for turn in &frontier.turns[component.clone()] {
                trellis.branch(turn, &needs, &mut arrivals, budget)?;
                trellis.merge(turn, &arrivals, &mut needs, budget)?;
            }
            trellis.ends.extend(trellis.nodes.last());
        }
        Ok(trellis)
    }

    /// Lists, sorted by where they lead, the ways to go on from the latest nodes.
    fn branch(
        &self,
        turn: &Turn,
        latest: &[Needs],
        arrivals: &mut Vec<Arrival>,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        arrivals.clear();
        let touches = &self.frontier.touches[turn.touches.clone()];
        for (from, needs) in ((self.nodes.len() - latest.len()) as u32..).zip(latest) {
            let needs = needs | turn.begun;
            let (mut fewest, mut most) = (0, turn.size);
            for touch in touches {
                let need = (needs >> touch.shift) as u8 & 0xf;
                fewest = fewest.max(need.saturating_sub(touch.room));
                most = most.min(need);
            }
            let range = fewest..most + 1;
            budget.store::<(Arrival, Edge)>(range.len())?;
            for mines in range {
                arrivals.push((needs - turn.per_mine * Needs::from(mines), from, mines));
            }
        }
        arrivals.sort_unstable_by_key(|arrival| arrival.0);
        if arrivals.is_empty() { Err(SolveError::Impossible) } else { Ok(()) }
    }

    /// Makes a node of each run of arrivals with the same needs.
    fn merge(
        &mut self,
        turn: &Turn,
        arrivals: &[Arrival],
        latest: &mut Vec<Needs>,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        let before = self.nodes[self.nodes.len() - latest.len()].span().start..self.ways.len();
        let first_edge = self.edges.len();
        latest.clear();
        for run in arrivals.chunk_by(|left, right| left.0 == right.0) {
            let (mut fewest, mut beyond) = (u32::MAX, 0);
            for &(_, from, mines) in run {
                let from = self.nodes[from as usize];
                fewest = fewest.min(from.fewest + u32::from(mines));
                beyond = beyond.max(from.fewest + u32::from(mines) + from.end - from.start);
            }
            let start = self.ways.len() as u32;
            let node = Node { fewest, start, end: start + beyond - fewest };
            budget.spend(node.span().len() * (run.len() + size_of::<C>() / 2))?;
            self.ways.resize(node.span().end, C::ZERO);
            let (earlier, own) = self.ways.split_at_mut(node.span().start);
            for &(_, from, mines) in run {
                self.edges.push(Edge { from, to: self.nodes.len() as u32, mines });
                let from = self.nodes[from as usize];
                let sums = &mut own[node.landing(from, mines) - earlier.len()..];
                add_scaled(sums, &earlier[from.span()], choices(turn, mines));
            }
            self.nodes.push(node);
            latest.push(run[0].0);
        }
        let after = before.end..self.ways.len();
        self.layers.push(Layer { edges: first_edge..self.edges.len(), before, after });
        Ok(())
    }

    /// The fewest mines that a component holds, and its layouts by their mines from there on.
    pub fn layouts(&self, component: usize) -> (usize, &[C]) {
        let end = self.ends[component];
        (end.fewest as usize, &self.ways[end.span()])
    }

    /// Sets the chance of each group in a component. `later` comes in with the ways to complete
    /// the board for each entry of [`Self::layouts`]; it and `earlier` are then scratch space.
    pub fn weigh(
        &self,
        component: usize,
        (later, earlier): (&mut Vec<C>, &mut Vec<C>),
        chances: &mut [Chance],
    ) {
        for index in self.frontier.components[component].clone().rev() {
            let (turn, layer) = (&self.frontier.turns[index], &self.layers[index]);
            earlier.clear();
            earlier.resize(layer.before.len(), C::ZERO);
            let (mut mined, mut free) = (C::ZERO, C::ZERO);
            for edge in &self.edges[layer.edges.clone()] {
                let (from, to) = (self.nodes[edge.from as usize], self.nodes[edge.to as usize]);
                let completions = &later[to.landing(from, edge.mines) - layer.after.start..];
                let completions = &completions[..from.span().len()];
                let choices = choices(turn, edge.mines);
                let sums = &mut earlier[from.span().start - layer.before.start..];
                add_scaled(sums, completions, choices);
                let layouts = dot(&self.ways[from.span()], completions) * choices;
                mined += layouts * C::of(f64::from(edge.mines));
                free += layouts * C::of(f64::from(turn.size - edge.mines));
            }
            chances[turn.group] = Chance::of(mined, free);
            std::mem::swap(later, earlier);
        }
    }
}

fn choices<C: Count>(turn: &Turn, mines: u8) -> C {
    C::of(CHOICES[usize::from(turn.size)][usize::from(mines)])
}
