//! Each lesson's worked example. The board is drawn here, and the proof is the solver's.

use super::drawing::Drawing;
use super::sketch::{self, Sketch, set_of};
use super::{Exercise, Lesson, guessing, patterns};
use crate::solver::Cancel;
use crate::solver::proof::Pattern;

/// `None` if it was cancelled.
pub fn example(lesson: Lesson, cancel: &Cancel) -> Option<Exercise> {
    let drawing = drawing(lesson);
    let layout = drawing.layout();
    let around = sketch::neighbourhoods(layout.grid());
    let mut sketch = Sketch::new(layout, &around);
    sketch.open(set_of(drawing.cells(".")));
    sketch.flag(set_of(drawing.cells("F")));
    let found = match lesson {
        Lesson::Pattern(pattern) => {
            patterns::example(pattern, &sketch, set_of(drawing.cells("ms")))
        }
        Lesson::SafestCell => guessing::find_safest(&sketch, &sketch.clues()),
        Lesson::FiftyFifty => guessing::find_fifty_fifty(&sketch, &sketch.clues()),
    };
    found?.on(&sketch, cancel)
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
