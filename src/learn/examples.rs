//! Each lesson's worked example. The board is drawn here, and the proof is the solver's.

use super::bitboard::{self, BitboardGame, set_of};
use super::drawing::Drawing;
use super::{Exercise, Lesson, guessing, patterns};
use crate::solver::Cancel;
use crate::solver::proof::Pattern;

/// `None` if it was cancelled.
pub fn example(lesson: Lesson, cancel: &Cancel) -> Option<Exercise> {
    let drawing = drawing(lesson);
    let layout = drawing.layout();
    let neighbours = bitboard::neighbourhoods(layout.grid());
    let mut game = BitboardGame::new(layout, &neighbours);
    game.open(set_of(drawing.cells(".")));
    game.flag(set_of(drawing.cells("F")));
    let found = match lesson {
        Lesson::Pattern(pattern) => patterns::example(pattern, &game, set_of(drawing.cells("ms"))),
        Lesson::SafestCell => guessing::find_safest(&game, &game.clues()),
        Lesson::FiftyFifty => guessing::find_fifty_fifty(&game, &game.clues()),
    };
    found?.into_exercise(&game, cancel)
}

#[rustfmt::skip]
fn drawing(lesson: Lesson) -> Drawing {
    use Pattern::*;
    Drawing(match lesson {
        Lesson::Pattern(AllMines) => &[
            "......",
            "......",
            "..m##*",
            "..#*##",
        ],
        Lesson::Pattern(AllSafe) => &[
            "......",
            "......",
            "..Fs#*",
            "..#*##",
        ],
        Lesson::Pattern(OneOne) => &[
            ".......",
            ".......",
            "#*s#*#*",
            "*##*###",
        ],
        Lesson::Pattern(OneTwo) => &[
            "........",
            "........",
            "*##*m#*#",
            "#*####*#",
        ],
        Lesson::Pattern(OneTwoOne) => &[
            ".........",
            ".........",
            "*##m#m##*",
            "##*####*#",
        ],
        Lesson::Pattern(OneTwoTwoOne) => &[
            "..........",
            "..........",
            "#*##mm##*#",
            "*##*###*##",
        ],
        Lesson::Pattern(Reduction) => &[
            "..F....",
            ".......",
            "#*s#*#*",
            "*##*###",
        ],
        Lesson::Pattern(Hole) => &[
            "......",
            "......",
            "#*.#*#",
            "*#s###",
            "##*##*",
        ],
        Lesson::Pattern(Corner) => &[
            "m*##*#*",
            "*......",
            "#......",
            "#......",
            "*......",
        ],
        Lesson::Pattern(Chain) => &[
            "...#s##",
            "...*.#*",
            ".....*#",
            "..F#.*#",
            "..FFF##",
        ],
        Lesson::Pattern(Counting) => &[
            ".....",
            "..F..",
            "...*#",
            "...#s",
        ],
        Lesson::SafestCell => &[
            ".*###*",
            "*#####",
            "###.#*",
            "##*##*",
        ],
        Lesson::FiftyFifty => &[
            ".....",
            "FF...",
            "*....",
            "#....",
        ],
    })
}
