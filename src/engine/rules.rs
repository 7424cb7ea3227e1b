/// The rules that another program's game was played by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    #[default]
    Ordinary,
    /// Mines moved to punish or rescue guesses, and only the last layout is known.
    MovingMines,
    /// Mines moved and were also added, so the final mine count did not hold during play.
    AddedMines,
    /// Settings that change what a click does were on. Holds their names.
    Cheats(Vec<&'static str>),
}

impl Rules {
    /// Whether playing the clicks by Saper's rules gives the game that was played.
    pub fn can_be_followed(&self) -> bool {
        !matches!(self, Self::Cheats(_))
    }
}
