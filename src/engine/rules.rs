/// The rules that another program's game was played by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    #[default]
    Ordinary,
    /// Mines moved to punish or rescue guesses, and only the last layout is known.
    MovingMines,
    /// They also grew in number, so the mine count was not what it is now.
    AddedMines,
    /// With the names of the settings, which change what a click does.
    Cheats(Vec<&'static str>),
}

impl Rules {
    /// Whether playing the clicks by Saper's rules gives the game that was played.
    pub fn can_be_followed(&self) -> bool {
        !matches!(self, Self::Cheats(_))
    }
}
