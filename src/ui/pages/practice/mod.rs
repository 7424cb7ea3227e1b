//! The page with a board to learn on: the guided game, a lesson, or drills. Its state is an
//! [`Activity`], which it shows as a [`Prompt`].

mod guide;
mod prompt;
mod sitting;
mod solution;

use std::cell::{self, OnceCell, RefCell};
use std::time::Instant;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;
use saper::engine::{Cell, Game, Help, Input};
use saper::learn::{Exercise, Goal, Guide, GuideReply, LearningProgress, Lesson, Sitting, Stage};
use saper::play::{Command, Replacing};
use saper::text::Worded;

use self::prompt::Prompt;
use super::page::{Activity, Page, is_in_front};
use crate::ui::app::actions::{Action, Scope};
use crate::ui::app::dates::today;
use crate::ui::app::games::Games;
use crate::ui::app::task::{self, Task};
use crate::ui::board::{BoardEvent, Cue, MinesBoardView, Scene};
use crate::ui::widgets::caption::MinesCaption;
use crate::ui::widgets::counters::{self, MinesCounters};
use crate::ui::widgets::{announce, device, holds_focus, menu, presses, set_css_class, toast};

type Handler = fn(&MinesPracticePage);

/// The actions that are enabled only while a prompt offers them, with what they do.
const CHOICES: [(Action, Handler); 6] = [
    (Action::NextExercise, MinesPracticePage::go_on),
    (Action::ShowProof, MinesPracticePage::show_proof),
    (Action::DismissDrill, |page| page.set_dismissed(true)),
    (Action::KeepDrill, |page| page.set_dismissed(false)),
    (Action::NextLesson, MinesPracticePage::open_next_lesson),
    (Action::PlayAfterLesson, MinesPracticePage::start_game),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesPracticePage)]
    #[template(resource = "/io/github/saper_game/Saper/pages/practice/page.ui")]
    pub struct MinesPracticePage {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[template_child]
        pub title: TemplateChild<adw::WindowTitle>,
        #[template_child]
        menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        storage_banner: TemplateChild<adw::Banner>,
        #[template_child]
        pub counters: TemplateChild<MinesCounters>,
        #[template_child]
        pub progress: TemplateChild<gtk::LevelBar>,
        #[template_child]
        pub board: TemplateChild<MinesBoardView>,
        #[template_child]
        pub notes: TemplateChild<MinesCaption>,
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub message: TemplateChild<gtk::Label>,
        #[template_child]
        choices: TemplateChild<adw::WrapBox>,
        #[template_child]
        pub onward: TemplateChild<gtk::Button>,
        /// For a prompt's choices.
        pub buttons: [gtk::Button; 3],
        pub activity: RefCell<Option<Activity>>,
        /// In the guided game: the last move was not the one asked for, or was refused at this cell.
        pub was_not_asked: cell::Cell<bool>,
        pub refused: cell::Cell<Option<Cell>>,
        /// When the exercise was put on the board.
        pub asked_at: cell::Cell<Option<Instant>>,
        /// Makes an exercise, or a proof for it.
        pub work: RefCell<Option<Task>>,
        /// What a screen reader was last told.
        pub spoken: RefCell<String>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesPracticePage {
        const NAME: &str = "MinesPracticePage";
        type Type = super::MinesPracticePage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            for (action, activate) in CHOICES {
                action.install(class, activate);
            }
            Action::ReadPracticeCounters.install(class, |page| {
                if let Some(game) = page.prompt().game {
                    announce(page, &counters::spoken(&game, None).join(". "));
                }
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesPracticePage {
        fn constructed(&self) {
            self.parent_constructed();
            menu::offer(&self.menu_button, Scope::Practice);
            self.obj().games().show_problems_in(&self.storage_banner);
            for offset in [gtk::LEVEL_BAR_OFFSET_LOW, gtk::LEVEL_BAR_OFFSET_HIGH] {
                self.progress.remove_offset_value(Some(offset));
            }
            self.progress.remove_offset_value(Some(gtk::LEVEL_BAR_OFFSET_FULL));
            for button in &self.buttons {
                button.set_use_underline(true);
                button.set_can_shrink(true);
                self.choices.append(button);
            }
            presses::ignore_follow_ups(&*self.choices);
            MinesBoardView::EVENT.connect(&self.board, &*self.obj(), Self::Type::hear_board);
            let worded_for = cell::Cell::new(device::latest());
            device::connect_pressed(&*self.obj(), move |page, device| {
                if worded_for.replace(device) != device {
                    page.update_view(Vec::new());
                }
            });
        }
    }

    impl WidgetImpl for MinesPracticePage {}

    impl NavigationPageImpl for MinesPracticePage {
        fn shown(&self) {
            // The words could not be announced before the page was in a window.
            self.spoken.take();
            self.obj().update_view(Vec::new());
            self.obj().move_focus();
        }
    }
}

glib::wrapper! {
    pub struct MinesPracticePage(ObjectSubclass<imp::MinesPracticePage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesPracticePage {
    pub fn new(games: Games, activity: Activity) -> Self {
        let page: Self = glib::Object::builder().property("games", games).build();
        page.begin(activity);
        page
    }

    fn begin(&self, activity: Activity) {
        self.imp().activity.replace(Some(activity));
        self.prepare();
    }

    /// Clears the last exercise's help away, and has the next one made.
    fn prepare(&self) {
        let request = self.change_sitting(|sitting| sitting.request(rand::random())).flatten();
        let task = request.map(|request| {
            Task::spawn(
                move |cancel| request.prepare(cancel),
                self,
                // A crash is logged, and the page says that there is no exercise.
                |page, exercise| page.receive(exercise.ok().flatten()),
            )
        });
        self.imp().work.replace(task);
        let start = self.prompt().game.and_then(|game| game.start_cell());
        self.update_view([Cue::Restart].into_iter().chain(start.map(Cue::GoTo)).collect());
        self.move_focus();
    }

    fn receive(&self, exercise: Option<Exercise>) {
        let is_lesson = self.lesson().is_some();
        let cues = exercise.as_ref().map(|exercise| sitting::first_view(exercise, is_lesson));
        // The drill's game may have been given up, and could be taken back with its layout known.
        if let Some(layout) = exercise.as_ref().and_then(|exercise| exercise.game().layout())
            && !is_lesson
        {
            self.games().send(Command::Reveal(layout.clone(), Help::LayoutSeen));
        }
        self.store(self.change_sitting(|sitting| sitting.receive(exercise, today())).flatten());
        self.imp().asked_at.set(Some(Instant::now()));
        self.update_view(cues.unwrap_or_default());
        self.move_focus();
    }

    fn go_on(&self) {
        self.change_sitting(Sitting::go_on);
        self.prepare();
    }

    fn set_dismissed(&self, is_dismissed: bool) {
        self.store(self.change_sitting(|sitting| sitting.set_dismissed(is_dismissed)).flatten());
        self.imp().work.take();
        self.update_view(vec![Cue::StopExplaining]);
        self.move_focus();
    }

    fn hear_board(&self, event: BoardEvent) {
        match event {
            BoardEvent::Input(input, cell) => self.play(input, cell),
            BoardEvent::Helping(_) => {
                self.store(self.change_sitting(Sitting::note_help).flatten());
                if self.imp().refused.take().is_some() {
                    self.update_view(Vec::new());
                }
            }
            BoardEvent::ExplainingChanged | BoardEvent::Turned => self.update_view(Vec::new()),
            BoardEvent::Restart | BoardEvent::Typed(..) => {}
        }
    }

    fn play(&self, input: Input, cell: Cell) {
        let (imp, Some(before)) = (self.imp(), self.prompt().game) else {
            return;
        };
        let action = input.at(cell, &before, false);
        let (reply, progress) = match &mut *imp.activity.borrow_mut() {
            Some(Activity::Guide(guide)) => (Some(guide.play(action)), guide.achievement()),
            Some(Activity::Sitting(sitting)) => (None, sitting.play(action, today())),
            None => return,
        };
        self.store(progress);
        if self.time_answer() {
            return self.prepare();
        }
        imp.was_not_asked.set(reply == Some(GuideReply::NotAsked));
        imp.refused.take();
        let (after, mut cues) = (self.prompt(), Vec::new());
        // A hint stays while the player makes notes in an exercise.
        if reply.is_some() || !after.is_playable {
            cues.push(Cue::StopExplaining);
        }
        if let Some(game) = after.game.filter(|_| after.is_playable) {
            let changed = game.grid().cells().filter(|&cell| game.cell(cell) != before.cell(cell));
            cues.push(Cue::Moved(action, changed.collect()));
        }
        self.update_view(cues);
        if let Some(GuideReply::Refused(refused, Some(proof))) = reply {
            imp.refused.set(Some(refused.cell));
            let grid = imp.board.shown(before.grid());
            let slides = solution::slides(&Goal::OpenSafe, grid, Some(&proof), Some(refused));
            self.update_view(vec![Cue::Explain(slides, 0)]);
        }
        self.move_focus();
        if let Some(Stage::Wrong(_)) = self.change_sitting(|sitting| sitting.stage()) {
            self.show_proof();
        }
    }

    /// Tells whether a timed sitting has taken a right answer, and so has left its exercise.
    fn time_answer(&self) -> bool {
        let time = self.imp().asked_at.get().map(|since| since.elapsed()).unwrap_or_default();
        self.store(self.change_sitting(|sitting| sitting.time_answer(time)).flatten());
        let stage = self.change_sitting(|sitting| sitting.stage());
        matches!(stage, Some(Stage::Preparing | Stage::Finished))
    }

    /// Works out and shows the proof of the example, or of the answer that was given.
    fn show_proof(&self) {
        let state = self.change_sitting(|sitting| (sitting.stage(), sitting.exercise().cloned()));
        let Some((stage, Some(exercise))) = state else {
            return;
        };
        let (attempt, wrong) = match stage {
            Stage::Wrong(attempt) => (Some(attempt), Some(attempt)),
            Stage::Right(_) if matches!(exercise.goal(), Goal::FlagWall { .. }) => (None, None),
            Stage::Right(attempt) => (Some(attempt), None),
            _ => (None, None),
        };
        let (goal, grid) = (exercise.goal().clone(), exercise.game().grid());
        let task = Task::spawn(
            move |cancel| exercise.proof(attempt, cancel),
            self,
            move |page, proof| match proof {
                Ok(Ok(proof)) => {
                    let grid = page.imp().board.shown(grid);
                    let slides = solution::slides(&goal, grid, proof.as_ref(), wrong);
                    page.update_view(vec![Cue::Explain(slides, 0)]);
                    page.move_focus();
                }
                Ok(Err(error)) => toast(page, &error.worded()),
                Err(crash) => toast(page, &crash.worded()),
            },
        );
        self.imp().work.replace(Some(task));
    }

    fn store(&self, progress: Option<LearningProgress>) {
        if let Some(progress) = progress {
            self.games().send(Command::Learn(progress));
        }
    }

    fn change_sitting<T>(&self, change: impl FnOnce(&mut Sitting) -> T) -> Option<T> {
        match &mut *self.imp().activity.borrow_mut() {
            Some(Activity::Sitting(sitting)) => Some(change(sitting)),
            _ => None,
        }
    }

    fn lesson(&self) -> Option<Lesson> {
        self.change_sitting(|sitting| sitting.subject().lesson())?
    }

    /// After the guided game, the next lesson is the first.
    fn open_next_lesson(&self) {
        let Some(lesson) = self.lesson().map_or_else(|| Lesson::all().next(), Lesson::next) else {
            return;
        };
        self.action_set_enabled(Action::NextLesson.name(), false);
        task::spawn(self, async move |page| {
            // The lesson can be taken whether or not the store can be read.
            let solved = page.games().overview().await.map_or(0, |read| read.solved(lesson));
            page.begin(Activity::Sitting(Sitting::of_lesson(lesson, solved).into()));
        });
    }

    fn start_game(&self) {
        let category = self.lesson().map_or_else(Guide::next_game, Lesson::game);
        self.games().send(Command::NewGame(category.into(), Replacing::Nothing));
    }

    fn prompt(&self) -> Prompt {
        let imp = self.imp();
        let turn = |game: &Game| imp.board.shown(game.grid()).turn;
        match &*imp.activity.borrow() {
            Some(Activity::Guide(guide)) => {
                guide::prompt(guide, device::latest(), turn(guide.game()), imp.was_not_asked.get())
            }
            Some(Activity::Sitting(sitting)) => {
                let turn = sitting.exercise().map(|exercise| turn(exercise.game()));
                sitting::prompt(sitting, device::latest(), turn.unwrap_or_default(), today())
            }
            None => Prompt::default(),
        }
    }

    fn update_view(&self, cues: Vec<Cue>) {
        let (imp, mut prompt) = (self.imp(), self.prompt());
        let is_explaining = imp.board.is_explaining();
        imp.title.set_title(&prompt.title);
        imp.title.set_subtitle(&prompt.subtitle);
        imp.progress.set_max_value(prompt.progress.1 as f64);
        imp.progress.set_value(prompt.progress.0 as f64);
        imp.progress.set_visible(prompt.progress.1 > 1);
        if let Some(game) = prompt.shown_game(is_explaining) {
            imp.counters.show(game, None);
        }
        prompt.played = imp.refused.get().filter(|_| is_explaining).or(prompt.played);
        imp.board.show(Scene { cues, ..prompt.scene(is_explaining) });
        self.show_choices(&prompt);

        imp.heading.set_label(&prompt.words.lead);
        set_css_class(&*imp.heading, "success", prompt.is_success);
        imp.message.set_label(&prompt.words.text);
        let is_new = imp.spoken.replace(prompt.words.spoken.clone()) != prompt.words.spoken;
        if is_new && !prompt.words.spoken.is_empty() {
            imp.notes.scroll_to_top();
            announce(self, &prompt.words.spoken);
        }
    }

    /// The last button is the same widget throughout, so that it keeps the focus.
    fn show_choices(&self, Prompt { choices, is_playable, .. }: &Prompt) {
        let imp = self.imp();
        for (action, _) in CHOICES {
            let is_offered = choices.iter().any(|choice| choice.name() == action.name());
            self.action_set_enabled(action.name(), is_offered);
        }
        let mut rest = choices.iter().rev();
        for button in imp.buttons.iter().rev() {
            self.offer(button, rest.next());
        }
        // A proof hides these buttons, so it gets a copy of the one that goes on.
        let onward = choices.iter().rfind(|&&choice| choice != Action::ShowProof);
        self.offer(&imp.onward, onward.filter(|_| !is_playable));
        set_css_class(self.main_button(), "suggested-action", !is_playable);
    }

    fn offer(&self, button: &gtk::Button, action: Option<&Action>) {
        if action.is_none() && holds_focus(button) {
            self.imp().board.focus_board();
        }
        button.set_visible(action.is_some());
        if let Some(action) = action {
            button.set_label(&action.label());
            button.set_action_name(Some(action.name()));
        }
    }

    fn main_button(&self) -> &gtk::Button {
        let [.., last] = &self.imp().buttons;
        last
    }

    /// Gives the focus to the board while it waits for a move, and else to the button that goes on.
    fn move_focus(&self) {
        if !is_in_front(self) {
            return;
        }
        let imp = self.imp();
        let button = if imp.board.is_explaining() { &imp.onward } else { self.main_button() };
        if !self.prompt().is_playable && button.get_visible() {
            button.grab_focus();
        } else {
            imp.board.focus_board();
        }
    }
}

impl Page for MinesPracticePage {
    fn scope(&self) -> Scope {
        Scope::Practice
    }

    fn close_innermost(&self) -> bool {
        let was_open = self.imp().board.close_help();
        if was_open {
            self.move_focus();
        }
        was_open
    }

    /// The preferences may have changed.
    fn take_keys_back(&self) {
        self.update_view(Vec::new());
    }
}
