//! Proofs from one number or two, which cost next to nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::{Proof, Reason};
use crate::solver::knowledge::{Knowledge, Spot, State};

/// Why a cell is a mine: these numbers say so, given these earlier mines.
#[derive(Clone)]
struct Basis {
    clues: Vec<Spot>,
    mines: Vec<Spot>,
}

/// The mines that one or two numbers at a time reveal. No cell is taken to be safe on the way: that
/// would be a hint already.
pub(super) struct Mines {
    /// With the mines of single numbers alone.
    obvious: Knowledge,
    all: Knowledge,
    bases: BTreeMap<Spot, Basis>,
}

impl Mines {
    pub fn find(visible: Knowledge) -> Self {
        let clues = visible.clues().to_vec();
        let mut mines = Self { obvious: visible.clone(), all: visible, bases: BTreeMap::new() };
        for &clue in &clues {
            if mines.all.need(clue) == mines.all.room(clue) {
                let spots = mines.all.undecided_around(clue).collect();
                mines.add(spots, Basis { clues: vec![clue], mines: Vec::new() });
            }
        }
        mines.obvious = mines.all.clone();

        // A new mine can only make a taker of a number beside it.
        let mut takers = clues;
        while let Some(taker) = takers.pop() {
            for giver in givers(&mines.all, taker) {
                if !completes(&mines.all, giver, taker) {
                    continue;
                }
                let spots: Vec<Spot> = undecided_apart(&mines.all, giver, taker).collect();
                takers
                    .extend(spots.iter().flat_map(|&spot| mines.all.around_in(spot, State::Open)));
                let earlier = mines_apart(&mines.all, taker, giver);
                mines.add(spots, Basis { clues: vec![giver, taker], mines: earlier });
            }
        }
        mines
    }

    fn add(&mut self, spots: Vec<Spot>, basis: Basis) {
        for spot in spots {
            self.all.decide(spot, State::Mine);
            self.bases.insert(spot, basis.clone());
        }
    }

    pub fn knowledge(&self) -> &Knowledge {
        &self.all
    }

    /// Tries the mines that are obvious or flagged before those that take some thought.
    pub fn simplest_proof(&self, is_flagged: &[bool]) -> Option<Proof> {
        let mut familiar = self.obvious.clone();
        for &mine in self.bases.keys().filter(|&&mine| is_flagged[mine]) {
            familiar.decide(mine, State::Mine);
        }
        let effort = |proof: &Proof| {
            (proof.mines.iter().filter(|&&mine| !is_flagged[mine]).count(), proof.mines.len())
        };
        [&familiar, &self.all].into_iter().find_map(|knowledge| {
            let easiest = by_one_number(knowledge).min_by_key(effort);
            easiest.or_else(|| by_two_numbers(knowledge).min_by_key(effort))
        })
    }

    /// The numbers, other than its own, that prove the mines that a proof leans on.
    pub fn support(&self, proof: &Proof) -> Vec<Spot> {
        let (mut support, mut seen) = (BTreeSet::new(), BTreeSet::new());
        let mut pending = proof.mines.clone();
        while let Some(mine) = pending.pop() {
            if let Some(basis) = self.bases.get(&mine).filter(|_| seen.insert(mine)) {
                support.extend(&basis.clues);
                pending.extend(&basis.mines);
            }
        }
        support.into_iter().filter(|clue| !proof.clues.contains(clue)).collect()
    }
}

fn by_one_number(knowledge: &Knowledge) -> impl Iterator<Item = Proof> {
    let is_complete = |&&clue: &&Spot| knowledge.need(clue) == 0 && knowledge.room(clue) > 0;
    knowledge.clues().iter().filter(is_complete).map(|&clue| Proof {
        cells: knowledge.undecided_around(clue).collect(),
        clues: vec![clue],
        mines: knowledge.around_in(clue, State::Mine).collect(),
        reason: Reason::OneNumber { number: number(knowledge, clue) },
    })
}

fn by_two_numbers(knowledge: &Knowledge) -> impl Iterator<Item = Proof> {
    let pairs = (knowledge.clues().iter())
        .flat_map(|&taker| givers(knowledge, taker).into_iter().map(move |giver| (giver, taker)));
    let proofs = pairs.filter(|&(giver, taker)| completes(knowledge, giver, taker));
    let proofs = proofs.map(|(giver, taker)| {
        let mines = mines_apart(knowledge, taker, giver);
        let reason = Reason::TwoNumbers {
            giver: number(knowledge, giver),
            taker: number(knowledge, taker),
            shared: number(knowledge, taker).saturating_sub(mines.len() as u8),
        };
        let cells = undecided_apart(knowledge, taker, giver).collect();
        Proof { cells, clues: vec![giver, taker], mines, reason }
    });
    proofs.filter(|proof| !proof.cells.is_empty())
}

fn number(knowledge: &Knowledge, clue: Spot) -> u8 {
    (knowledge.need(clue) + knowledge.around_in(clue, State::Mine).count() as i8) as u8
}

/// The other numbers that share an undecided cell with this one.
fn givers(knowledge: &Knowledge, taker: Spot) -> BTreeSet<Spot> {
    let near =
        knowledge.undecided_around(taker).flat_map(|spot| knowledge.around_in(spot, State::Open));
    near.filter(|&giver| giver != taker).collect()
}

/// Whether the mines that the giver cannot fit elsewhere are all that the taker lacks. Then the
/// giver's other cells are mines, and the taker's are safe.
fn completes(knowledge: &Knowledge, giver: Spot, taker: Spot) -> bool {
    let elsewhere = undecided_apart(knowledge, giver, taker).count() as i8;
    knowledge.need(giver) - elsewhere == knowledge.need(taker)
}

fn undecided_apart(knowledge: &Knowledge, of: Spot, from: Spot) -> impl Iterator<Item = Spot> {
    knowledge.undecided_around(of).filter(move |&spot| !knowledge.touches(spot, from))
}

fn mines_apart(knowledge: &Knowledge, of: Spot, from: Spot) -> Vec<Spot> {
    knowledge.around_in(of, State::Mine).filter(|&spot| !knowledge.touches(spot, from)).collect()
}
