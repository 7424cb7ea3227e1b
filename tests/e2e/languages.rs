//! Saper in Polish and Macedonian, in its narrowest window: no English is left.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Output;

use gtk::glib::DateTime;
use saper::coach::Habit;

use crate::archive::won_replay;
use crate::coaching::{IDLE, SLOW_AT_REDUCTIONS, with_habits};
use crate::driver::{App, Button, Desktop, Role, Setup};
use crate::editor::{apply, new_position};
use crate::fair_mode::{COIN_FLIPS, PROMISE, SAFE_ELSEWHERE, continue_fair};
use crate::fixtures::layout;
use crate::import::with_archive;
use crate::learning::{GUIDED_MOVES, Hand};
use crate::pictures::{paste, with_pressed_cell};

/// What stays as it is: keys, file formats, a metric, a library and what is typed as an argument.
const INTERNATIONAL: &str = "ctrl shift alt control enter esc delete home end pgup pgdn page up down pause \
    mine mbf abf rawvf avf rmv mvf evf id tatham ptt llama sweeper mines json bv gapplication saper beginner intermediate expert classic opening \
    no-guess saper-cli generate solve explain autoplay review coach clicks convert history import db zip evfs csv ioe zini \
    fair easy medium hard fiendish diabolical";
/// Polish words that are spelt like English ones.
const ALSO_POLISH: &str = "data do go to flag min same menu limit system emoji gnu";

const BOARD: &str = "5x4x3\nHHHHH\nHHHHH\nHHHHH\nMHMHM\n";
const POSITION: &str = "4x3x2\n0000\n1221\nHHHH\n";

/// Gathers the texts that have an English word in them.
struct Reader {
    language: &'static str,
    english: BTreeSet<String>,
    found: RefCell<BTreeSet<String>>,
}

impl Reader {
    fn new(language: &'static str) -> Self {
        let mut english = BTreeSet::new();
        for catalogue in ["po/pl.po", "po/toolkit/mk.po"] {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(catalogue);
            let catalogue = polib::po_file::parse(&path).unwrap();
            english.extend(
                catalogue.messages().flat_map(|message| words(&message.msgid().replace('_', ""))),
            );
        }
        english.retain(|word| !ALSO_POLISH.split(' ').any(|allowed| allowed == word));
        Self { language, english, found: RefCell::default() }
    }

    /// In Macedonian every Latin word counts, which also finds text that was never marked.
    fn has_english(&self, text: &str) -> bool {
        words(text).iter().any(|word| {
            let is_foreign =
                if self.language == "mk" { word.is_ascii() } else { self.english.contains(word) };
            is_foreign && !INTERNATIONAL.split(' ').any(|allowed| allowed == word)
        })
    }

    fn read(&self, place: &str, texts: impl IntoIterator<Item = String>) {
        let english = texts.into_iter().filter(|text| self.has_english(text));
        self.found.borrow_mut().extend(english.map(|text| format!("{place}: {text}")));
    }

    /// Waits for a widget, then reads the whole window and what was announced on the way there.
    #[track_caller]
    fn see(&self, app: &App, role: Role, name: &str) {
        app.find(role, name);
        self.read_window(app, name);
    }

    #[track_caller]
    fn hear(&self, app: &App, toast: &str) {
        self.read(toast, app.hear(toast));
        self.read_window(app, toast);
    }

    fn read_window(&self, app: &App, name: &str) {
        let tree = app.tree();
        self.read(name, tree.with_role(Role::Label).map(|label| app.text(label)));
        self.read(name, tree.nodes.into_iter().flat_map(|node| [node.name, node.description]));
        self.read(name, app.take_announcements());
    }

    #[track_caller]
    fn see_and_leave(&self, app: &App, role: Role, name: &str) {
        self.see(app, role, name);
        app.keys("Escape");
        app.wait_gone(role, name);
    }

    #[track_caller]
    fn see_menu(&self, app: &App, item: &str) {
        app.keys("F10");
        self.see_and_leave(app, Role::MenuItem, item);
    }

    #[track_caller]
    fn expect_no_english(self) {
        let found = self.found.into_inner();
        assert!(found.is_empty(), "English is left: {found:#?}");
    }
}

/// In lower case, without single letters and the names of options.
fn words(text: &str) -> Vec<String> {
    text.split(|sign: char| !sign.is_alphabetic() && sign != '-')
        .filter(|word| word.chars().count() > 1 && !word.starts_with('-'))
        .map(str::to_lowercase)
        .collect()
}

fn desktop(language: &str) -> Desktop {
    let desktop = Setup::default().language(language).window(360, 720).desktop();
    desktop.write("board.mine", BOARD);
    desktop.write("position.mine", POSITION);
    desktop
}

/// Whether the text has a number such as 12,34.
fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']))
}

fn start_page_and_dialogs(reader: &Reader) {
    let app = &desktop(reader.language).launch(&[]);
    reader.see(app, Role::Label, "No wins on this board yet");
    app.keys("F10");
    app.click(Role::MenuItem, "Open");
    reader.see_and_leave(app, Role::MenuItem, "Paste Picture or Code");
    for (keys, dialog) in [("F1", "How to Play"), ("ctrl+shift+slash", "Keyboard Shortcuts")] {
        app.keys(keys);
        reader.see_and_leave(app, Role::Dialog, dialog);
    }
    app.open_preferences("Board");
    app.click(Role::CheckBox, "Fixed Cell Size");
    reader.see(app, Role::SpinButton, "Cell Size in Pixels");
    app.choose_tab("Rules");
    reader.see(app, Role::CheckBox, "Chord by Clicking");
    app.choose_tab("Keys");
    app.click(Role::ListItem, "Mark");
    reader.see(app, Role::Label, "Press the new key.");
    app.keys("h");
    reader.see_and_leave(app, Role::Button, "Replace");
    reader.see_and_leave(app, Role::Dialog, "Preferences");
    app.keys("ctrl+v");
    reader.see_and_leave(app, Role::Label, "Could Not Open Board");
    app.keys("ctrl+i");
    reader.see_and_leave(app, Role::Label, "No Games Yet");

    app.click(Role::Button, "About");
    let legal = app.wait("the row for the licence", || {
        let tree = app.tree();
        let dialog = tree.with_role(Role::Dialog).next()?;
        tree.inside(dialog).find(|node| node.role == Role::ListItem).cloned()
    });
    reader.see(app, Role::Label, "Saper");
    app.click_at(app.reach(&legal), Button::Left);
    app.find_containing(if reader.language == "mk" { "гаранција" } else { "GNU" });
    reader.see(app, Role::Label, "Saper");
    app.keys("Escape Escape");
    app.wait_until("the dialog to close", || app.tree().with_role(Role::Dialog).count() == 0);

    app.click(Role::Button, "Play");
    reader.see(app, Role::Entry, "Width");
    for (mode, promise) in [
        ("Fair", PROMISE),
        ("No Guess", "Logic alone always clears the board"),
        ("Opening", "The first click always opens an area"),
        ("Classic", "The first click is never a mine"),
    ] {
        app.click(Role::Radio, mode);
        reader.see(app, Role::Label, promise);
    }
    app.click(Role::Radio, "No Guess");
    app.click(Role::Radio, "Diabolical");
    reader.see(app, Role::Label, "Many steps take three numbers or more");
    app.fill("Mines", "999");
    reader.see(app, Role::Label, "Mines must be a whole number from 0 to 63.");
    app.fill("Height", "0");
    app.fill("Width", "99");
    reader.see(app, Role::Entry, "Width");
    app.click_at(app.reach(&app.find(Role::Entry, "Width")), Button::Right);
    app.wait_until("the text's menu", || app.tree().with_role(Role::MenuItem).count() > 0);
    reader.see(app, Role::Entry, "Width");
}

fn game_and_review(reader: &Reader) {
    let app = &desktop(reader.language).launch(&["board.mine"]);
    app.wait_for_fresh_board(5, 4);
    app.open((1, 1));
    app.mark((4, 1));
    app.keys("e c");
    reader.see(app, Role::Label, "Flags: 1 of 3");
    app.click(Role::Button, "Pause");
    reader.see(app, Role::Label, "Paused");
    reader.see_menu(app, "Retry This Board");
    app.keys("F10");
    app.click(Role::MenuItem, "Zoom");
    reader.see_and_leave(app, Role::MenuItem, "Best Fit");
    app.click(Role::Button, "Resume");
    app.click(Role::Button, "Hint");
    reader.see(app, Role::Label, "Look at the outlined number.");
    app.click(Role::Button, "Hint");
    app.wait_gone(Role::Label, "Look at the outlined number.");
    reader.see(app, Role::Button, "Why?");
    app.keys("h");
    reader.see(app, Role::Label, "This cell is safe.");
    app.click(Role::Button, "Hide Hint");
    app.keys("ctrl+b ctrl+c");
    reader.hear(app, "Board code copied");

    app.open((4, 3));
    reader.see(app, Role::Button, "Show Why");
    app.keys("ctrl+g");
    app.click(Role::Button, "All Figures");
    reader.see(app, Role::Label, "Estimated Time");
    assert!(has_decimal_comma(&app.find_containing(&format!("{}: ", app.tr("3BV/s"))).name));
    app.keys("ctrl+g ctrl+e");
    app.click(Role::Button, "Next Mistake");
    reader.see(app, Role::Slider, "Timeline");
    reader.see_menu(app, "Play From Here");
    app.click(Role::Button, "Previous Move");
    reader.see(app, Role::Label, "A flag is placed.");

    assert!(app.desktop.run(&["position.mine"]).status.success());
    app.find(Role::Label, "Analysis");
    reader.see(app, Role::Button, "Hint");
    reader.see_menu(app, "Show Probabilities");

    let crowded = ["--board", "3x3x7", "--mode", "no-guess", "--seed", "1"];
    assert!(app.desktop.run(&crowded).status.success());
    app.wait_for_fresh_board(3, 3);
    app.open((2, 2));
    reader.see(app, Role::Button, "Allow Guessing");
}

fn fair_and_strict(reader: &Reader) {
    let setup = || Setup::default().language(reader.language).window(360, 720);
    let app = &continue_fair(setup(), COIN_FLIPS, false);
    app.keys("h");
    reader.see(app, Role::Button, "Hide Hint");
    app.open((1, 1));
    app.open((1, 7));
    reader.see(app, Role::Label, "You Won");
    app.keys("ctrl+e");
    app.click(Role::Button, "Next Move");
    reader.see(app, Role::Image, "Rescued Guess");

    let app = &continue_fair(setup(), SAFE_ELSEWHERE, true);
    app.open((5, 3));
    reader.see(app, Role::Button, "Show Why");
    app.keys("ctrl+z h");
    app.click(Role::Button, "Why?");
    app.open((5, 3));
    reader.see(app, Role::Label, "This guess is needless, so Strict would make it a mine.");
}

fn results_and_statistics(reader: &Reader) {
    let today = || DateTime::now_local().unwrap().format("%-d.%m.%Y").unwrap().to_string();
    let first_day = today();
    let app = &desktop(reader.language).launch(&[]);
    app.set_up_game("Жана", 3, 2, 4);
    for _ in 0..2 {
        app.wait_for_fresh_board(3, 2);
        app.open((1, 1));
        app.win(&app.saved_layout());
        reader.see(app, Role::Label, "You Won");
        app.click(Role::Button, "Play Again");
    }
    app.wait_for_fresh_board(3, 2);
    app.open((1, 1));
    app.keys("ctrl+c");
    reader.hear(app, "Code copied; this game is now unranked");
    app.keys("Escape ctrl+d");
    app.wait_for_fresh_board(15, 15);
    reader.see(app, Role::Button, "Hint");
    app.keys("space Escape");
    reader.see(app, Role::Label, "Other Games in Progress");
    app.wait_eq(|| app.best_times().iter().filter(|row| has_decimal_comma(row)).count(), 2);
    app.click(Role::Button, "Discard Game");
    reader.hear(app, "Game discarded");

    app.keys("ctrl+i");
    reader.see(app, Role::Label, "Win Rate");
    app.click(Role::Button, "Past Games");
    reader.see(app, Role::Button, "Filter and Sort");
    let row = app.tree().with_role(Role::Row).next_back().unwrap().description.clone();
    assert!(row.contains(&first_day) || row.contains(&today()), "the date of “{row}” is not local");
    app.go_back();
    app.click(Role::Button, "Clear History");
    reader.see(app, Role::Label, "Clear History?");
}

fn players_and_calendar(reader: &Reader) {
    let app = &desktop(reader.language).launch(&[]);
    for name in ["Жана", "Иво"] {
        app.set_up_game(name, 3, 2, 4);
        app.open((1, 1));
        app.go_back();
    }
    app.click(Role::Button, "Daily Calendar");
    reader.see_and_leave(app, Role::Button, "Previous Month");
    let named = |message| app.tr(message).replace("{name}", "Иво");
    app.click(Role::Button, &named("Player: {name}"));
    app.click(Role::MenuItem, "Manage Players");
    for (item, heading) in [
        ("Rename…", "Rename Player"),
        ("Merge Into…", "Merge Players"),
        ("Remove…", "Remove Player?"),
    ] {
        app.click(Role::Button, &named("Change “{name}”"));
        reader.see(app, Role::MenuItem, item);
        app.click(Role::MenuItem, item);
        reader.see_and_leave(app, Role::Label, heading);
    }
}

fn learning(reader: &Reader) {
    let setup = Setup::default().language(reader.language);
    let app = &crate::drills::after_a_loss(setup).launch(&[]);
    app.click(Role::Button, "Learn");
    reader.see(app, Role::Label, "Lessons");
    app.click(Role::Button, "Your Mistakes");
    reader.see(app, Role::Label, "Open a Safe Cell");
    app.open((4, 2));
    reader.see_and_leave(app, Role::Button, "Hide Hint");
    app.go_back();
    app.click(Role::Button, "Your First Game");
    for (heading, place, flags) in GUIDED_MOVES {
        reader.see(app, Role::Label, heading);
        Hand::Mouse.play(app, place, flags);
    }
    reader.see_and_leave(app, Role::Label, "Clear the Rest");
    app.click(Role::ListItem, "All safe");
    reader.see(app, Role::Button, "Exercises");
}

fn coach(reader: &Reader) {
    let habits = [[Some(SLOW_AT_REDUCTIONS); 4], [Some(Habit::IdleClicks); 4]].concat();
    let app = &with_habits(Setup::default().language(reader.language), &habits).launch(&[]);
    app.keys("ctrl+i");
    reader.see(app, Role::Label, "Where Your Time Goes");
    app.load("idle.rawvf", IDLE);
    app.find(Role::Image, "Wasted Click");
    app.keys("shift+m g ctrl+g");
    reader.see(app, Role::Label, "So Far");
    app.keys("z");
    reader.see(app, Role::Label, "The game was won.");
}

fn import_and_race(reader: &Reader) {
    let desktop = with_archive(Setup::default().language(reader.language).window(900, 700));
    std::fs::remove_file(desktop.home().join("games/<b>.avf")).unwrap();
    let app = &desktop.launch(&["games"]);
    reader.see_and_leave(app, Role::Label, "Import Finished");
    reader.see(app, Role::Label, "Records");
    app.load("race.rawvf", won_replay("", 900_000));
    app.click(Role::Button, "Race");
    reader.see(app, Role::Label, "Neck and neck");
    app.win(&layout(crate::fixtures::BOARD));
    reader.see(app, Role::Label, "You Won");
}

fn editor(reader: &Reader) {
    let app = &desktop(reader.language).launch(&[]);
    new_position(app);
    reader.see(app, Role::Button, "Closed Cell");
    app.keys("1");
    reader.see(app, Role::Button, "Use 10 Mines");
    app.keys("8");
    reader.see(app, Role::Label, "No layout of mines fits this position.");
    app.keys("ctrl+z f b");
    reader.see(app, Role::Dialog, "Board Setup");
    app.click(Role::CheckBox, "Goes On Below");
    reader.see(app, Role::Dialog, "Board Setup");
    apply(app);
    reader.see(app, Role::Button, "Hide Hint");
    app.keys("ctrl+c");
    reader.hear(app, "Position copied as text");
    app.go_back();
    reader.hear(app, "Unsaved position closed");
}

fn pictures(reader: &Reader) {
    let app = &desktop(reader.language).launch(&[]);
    paste(app, &with_pressed_cell(app));
    reader.see(app, Role::Label, "The answer holds only if the picture was read right.");
    app.click(Role::Button, "Check");
    app.keys("ctrl+Home 1");
    reader.see(app, Role::Button, "Only This Cell");
    app.keys("l");
    reader.see(app, Role::Button, "Change All Alike");
    paste(app, &image::RgbImage::new(300, 200));
    reader.see(app, Role::Label, "Could Not Read Picture");
}

fn file_problems(reader: &Reader) {
    let app = &desktop(reader.language).launch(&["board.mine"]);
    app.open((1, 1));
    app.save_file("1.avf");
    reader.see_and_leave(app, Role::Label, "Could Not Save File");
    app.desktop.write("1.mine", "2x2x1\nMH\nH\n");
    app.open_file("1.mine");
    reader.see(app, Role::Label, "Could Not Open File");
}

fn damaged_history(reader: &Reader) {
    let desktop = desktop(reader.language);
    desktop.write(".local/share/saper/saper.db", "This is not a database. ".repeat(50));
    let app = &desktop.launch(&[]);
    app.find(Role::Label, "History Was Damaged");
    let without_path = |text: String| text.split('/').next().unwrap_or_default().to_owned();
    reader.read("damage", app.tree().nodes.into_iter().map(|node| without_path(node.name)));
}

fn unwritable_history(reader: &Reader) {
    let desktop = desktop(reader.language);
    desktop.write(".local/share/saper", "A file stands in the folder's place.");
    let app = &desktop.launch(&[]);
    let cause = "The file of saved games or its folder cannot be written.";
    reader.see(app, Role::Label, &format!("Results are not being saved. {cause}"));
}

fn command_lines(reader: &Reader) {
    let desktop = desktop(reader.language);
    let read = |arguments: &str, output: Output| {
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.is_empty(), "“{arguments}” printed nothing");
        // The values of --edges are too common as words to let them pass anywhere else.
        let without_values = text.replace("all, none", "").replace("top,right,bottom,left", "");
        reader.read(arguments, without_values.lines().map(String::from));
        text
    };
    for arguments in ["--help", "--board 0x0x0", "--mode 1", "--strict --grade easy", "--0"] {
        read(arguments, desktop.run(&arguments.split(' ').collect::<Vec<_>>()));
    }
    let cli = |arguments: &str| {
        let mut command = desktop.command(env!("CARGO_BIN_EXE_saper-cli"));
        read(arguments, command.args(arguments.split_whitespace()).output().unwrap())
    };
    for command in ["", "generate", "solve", "explain", "autoplay", "review", "convert", "import"] {
        cli(&format!("{command} --help"));
        cli(command);
    }
    cli("history --help");
    cli("solve position.mine");
    cli("explain position.mine");
    assert!(has_decimal_comma(&cli("autoplay beginner --games 7 --seed 1")));
}

macro_rules! in_each_language {
    ($($walk:ident),+) => {$(
        mod $walk {
            fn walk(language: &'static str) {
                let reader = super::Reader::new(language);
                super::$walk(&reader);
                reader.expect_no_english();
            }

            #[test]
            fn in_polish() {
                walk("pl");
            }

            #[test]
            fn in_macedonian() {
                walk("mk");
            }
        }
    )+};
}

in_each_language!(
    start_page_and_dialogs,
    game_and_review,
    fair_and_strict,
    results_and_statistics,
    players_and_calendar,
    learning,
    coach,
    import_and_race,
    editor,
    pictures,
    file_problems,
    damaged_history,
    unwritable_history,
    command_lines
);

#[test]
fn the_reader_knows_english_when_it_sees_it() {
    for reader in ["pl", "mk"].map(Reader::new) {
        for text in ["Back", "New Game", "hidden, row 1, column 2", "[OPTIONS] <BOARD>"] {
            assert!(reader.has_english(text), "{text}");
        }
    }
}

#[test]
fn a_variable_that_names_a_missing_locale_leaves_the_language_as_it_is() {
    for (language, variable) in [("pl", "LC_TIME"), ("mk", "LC_ALL")] {
        let app = Setup::default().language(language).env(variable, "xx_YY.UTF-8").launch(&[]);
        app.find(Role::Label, "Not played today");
    }
}
