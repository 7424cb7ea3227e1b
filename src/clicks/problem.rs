//! The numbers that could be chorded, and what each of them touches.
//!
//! A choice of chords costs a click for each chord, each mine beside a chord, each lone number that
//! no chord is on or beside, and each group. A *group* is chords and openings that hang together
//! through neighbours, so that one click starts them all.

use smallvec::SmallVec;

use crate::engine::{Cell, CellKind, CellKinds, groups};

pub(super) type Indices = SmallVec<[usize; 8]>;

pub(super) struct Problem {
    pub candidates: Vec<Candidate>,
    pub features: Vec<Feature>,
}

/// A number that could be chorded.
pub(super) struct Candidate {
    pub cell: Cell,
    /// The candidates beside it.
    pub neighbours: Indices,
    /// The features that its chord touches.
    pub features: Indices,
}

/// Something whose cost depends on whether any of its candidates is chorded.
pub(super) struct Feature {
    pub kind: Kind,
    pub candidates: Indices,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Mine,
    LoneNumber,
    /// A group that is there whatever is chosen: an opening, or chords outside the region.
    Hub,
}

impl Problem {
    /// The candidates are the numbers inside the region. The chords outside it stay.
    pub fn new(kinds: &CellKinds, is_chorded: &[bool], is_inside: impl Fn(Cell) -> bool) -> Self {
        let grid = kinds.grid;
        let stays = |cell: Cell| is_chorded[cell] && !is_inside(cell);
        let is_zero = |cell: Cell| matches!(kinds.by_cell[cell], CellKind::Zero(_));
        let mut features = Vec::new();
        let mut add_feature = |kind| {
            features.push(Feature { kind, candidates: Indices::new() });
            Some(features.len() - 1)
        };

        let mut feature_at = vec![None; grid.area()];
        for hub in groups(grid, |cell| is_zero(cell) || stays(cell)) {
            let feature = add_feature(Kind::Hub);
            for cell in hub {
                feature_at[cell] = feature;
            }
        }
        let mut is_paid_for = vec![false; grid.area()];
        for chord in grid.cells().filter(|&cell| stays(cell)) {
            for cell in grid.neighbours(chord).chain([chord]) {
                is_paid_for[cell] = true;
            }
        }
        let cells: Vec<Cell> = (grid.cells())
            .filter(|&cell| kinds.by_cell[cell] != CellKind::Mine && !is_zero(cell))
            .filter(|&cell| is_inside(cell))
            .collect();
        let mut candidate_at = vec![None; grid.area()];
        for (index, &cell) in cells.iter().enumerate() {
            candidate_at[cell] = Some(index);
            for near in grid.neighbours(cell).chain([cell]) {
                if feature_at[near].is_none() && !is_paid_for[near] {
                    feature_at[near] = match kinds.by_cell[near] {
                        CellKind::Mine => add_feature(Kind::Mine),
                        CellKind::LoneNumber => add_feature(Kind::LoneNumber),
                        CellKind::Zero(_) | CellKind::BesideZero => None,
                    };
                }
            }
        }

        let mut candidates = Vec::with_capacity(cells.len());
        for (index, &cell) in cells.iter().enumerate() {
            let mut touched = Indices::new();
            for feature in grid.neighbours(cell).chain([cell]).filter_map(|near| feature_at[near]) {
                if !touched.contains(&feature) {
                    touched.push(feature);
                    features[feature].candidates.push(index);
                }
            }
            let neighbours = grid.neighbours(cell).filter_map(|near| candidate_at[near]).collect();
            candidates.push(Candidate { cell, neighbours, features: touched });
        }
        Self { candidates, features }
    }

    /// A candidate's features of one kind.
    pub fn touched(&self, candidate: usize, kind: Kind) -> impl Iterator<Item = usize> {
        let features = self.candidates[candidate].features.iter().copied();
        features.filter(move |&feature| self.features[feature].kind == kind)
    }

    pub fn touches(&self, candidate: usize, feature: usize) -> bool {
        self.candidates[candidate].features.contains(&feature)
    }

    pub fn share_a_hub(&self, one: usize, other: usize) -> bool {
        self.touched(one, Kind::Hub).any(|hub| self.touches(other, hub))
    }

    /// Whether chords on both are sure to be in one group.
    pub fn are_joined(&self, one: usize, other: usize) -> bool {
        self.candidates[one].neighbours.contains(&other) || self.share_a_hub(one, other)
    }

    /// Cuts a candidate off from everything. The indices of the others stay.
    pub fn remove(&mut self, candidate: usize) {
        for near in std::mem::take(&mut self.candidates[candidate].neighbours) {
            self.candidates[near].neighbours.retain(|other| *other != candidate);
        }
        for feature in std::mem::take(&mut self.candidates[candidate].features) {
            self.features[feature].candidates.retain(|other| *other != candidate);
        }
    }
}
