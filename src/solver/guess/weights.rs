//! The weights in a guess's rating. `benches/core/fitting.rs` fits them to games that are played out.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuessWeights {
    /// Where the guess leaves no safe cell to learn from: the cost of the lowest risk,
    pub lowest_risk: f64,
    /// of the gap to the next lowest,
    pub lack_of_choice: f64,
    /// and of how far the best next guess falls short of sure progress.
    pub poor_next_guess: f64,
    /// What that next guess loses if it survives and settles nothing.
    pub fruitless: f64,
    /// Where it leaves safe cells: the cost of the chance that none settles anything,
    pub stalling: f64,
    /// of the lowest risk if there is only one,
    pub one_safe_cell: f64,
    /// and of there being only two.
    pub two_safe_cells: f64,
    /// The cost of touching no number, so that what the cell shows helps none of them.
    pub touching_no_number: f64,
    /// The gain from coin flips that the guess may make needless.
    pub spared_coin_flips: f64,
}

impl GuessWeights {
    pub const FITTED: Self = Self {
        lowest_risk: 0.68,
        lack_of_choice: 0.39,
        poor_next_guess: 0.42,
        fruitless: 0.15,
        stalling: 0.052,
        one_safe_cell: 0.37,
        two_safe_cells: 0.017,
        touching_no_number: 0.015,
        spared_coin_flips: 0.71,
    };
}
