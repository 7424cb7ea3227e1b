//! The page's ways in: two cards, and a row for each lesson.

use adw::prelude::*;
use gettextrs::gettext;
use gtk::accessible::Property;
use saper::learn::Lesson;
use saper::solver::proof::Pattern;
use saper::text::{Fill, Worded, course};

use crate::ui::board::illustration;

/// The action that opens the lesson of an id.
pub const OPEN_LESSON: &str = "learn.lesson";
const CELL_SIZE: i32 = 18;

/// A large button with a picture, a title and a line of its state.
pub struct Card {
    pub button: gtk::Button,
    line: gtk::Label,
    status: Status,
}

impl Card {
    pub fn new(title: &str, picture: &[&str], action: &str) -> Self {
        let label = |class| {
            let label = gtk::Label::builder().accessible_role(gtk::AccessibleRole::Presentation);
            let label = label.xalign(0.0).wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar);
            label.css_classes([class]).build()
        };
        let (heading, line, status) = (label("title-4"), label("dimmed"), Status::default());
        heading.set_label(title);
        let text = gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(3);
        let text = text.hexpand(true).valign(gtk::Align::Center).build();
        text.append(&heading);
        text.append(&line);
        let content = gtk::Box::builder().spacing(12).build();
        content.append(&illustration(picture, CELL_SIZE));
        content.append(&text);
        content.append(&status.widget);
        let button = gtk::Button::builder().child(&content).action_name(action);
        let button = button.css_classes(["card", "learn-card"]).build();
        button.update_property(&[Property::Label(title)]);
        Self { button, line, status }
    }

    pub fn show(&self, line: &str, is_done: bool) {
        self.line.set_label(line);
        self.status.show("", is_done);
        let spoken =
            if is_done { format!("{line}. {}", gettext("Completed")) } else { line.into() };
        self.button.update_property(&[Property::Description(&spoken)]);
    }
}

pub struct LessonRow {
    pub row: adw::ActionRow,
    pub lesson: Lesson,
    status: Status,
}

impl LessonRow {
    pub fn new(lesson: Lesson) -> Self {
        let row = adw::ActionRow::builder().use_markup(false).activatable(true).build();
        row.set_title(&lesson.worded());
        row.set_subtitle(&course::summary(lesson));
        row.add_css_class("lesson");
        row.set_action_target(Some(lesson.id()));
        row.set_action_name(Some(OPEN_LESSON));
        let (picture, status) = (illustration(picture(lesson), CELL_SIZE), Status::default());
        picture.set_halign(gtk::Align::Center);
        let frame = adw::Bin::builder().child(&picture).width_request(4 * CELL_SIZE).build();
        row.add_prefix(&frame);
        row.add_suffix(&status.widget);
        Self { row, lesson, status }
    }

    pub fn show(&self, solved: usize) {
        let is_done = solved == Lesson::LENGTH;
        let count = match solved {
            0 | Lesson::LENGTH => String::new(),
            // Translators: how many exercises of a lesson are done.
            _ => {
                gettext("{done} of {total}").fill(&[("done", &solved), ("total", &Lesson::LENGTH)])
            }
        };
        self.status.show(&count, is_done);
        let state = if is_done { gettext("Completed") } else { count };
        let spoken = format!("{}. {state}", self.row.subtitle().unwrap_or_default());
        let row = self.row.upcast_ref::<gtk::Widget>();
        row.reset_relation(gtk::AccessibleRelation::DescribedBy);
        row.update_property(&[Property::Description(spoken.trim_end())]);
    }
}

/// How far something has got, and the arrow that leads to it.
struct Status {
    widget: gtk::Box,
    count: gtk::Label,
    tick: gtk::Image,
}

impl Default for Status {
    fn default() -> Self {
        let icon = |name| {
            gtk::Image::builder().accessible_role(gtk::AccessibleRole::Presentation).icon_name(name)
        };
        let count = gtk::Label::builder().css_classes(["dimmed", "numeric"]).visible(false).build();
        let tick = icon("saper-safe-symbolic").css_classes(["success"]).visible(false);
        let tick = tick.tooltip_text(gettext("Completed")).build();
        let widget = gtk::Box::builder().spacing(9).build();
        widget.append(&count);
        widget.append(&tick);
        widget.append(&icon("go-next-symbolic").build());
        Self { widget, count, tick }
    }
}

impl Status {
    fn show(&self, count: &str, is_done: bool) {
        self.count.set_label(count);
        self.count.set_visible(!count.is_empty());
        self.tick.set_visible(is_done);
    }
}

fn picture(lesson: Lesson) -> &'static [&'static str] {
    use Pattern::*;
    match lesson {
        Lesson::Pattern(AllMines) => &["111", "1m#"],
        Lesson::Pattern(AllSafe) => &["111", "Fss"],
        Lesson::Pattern(OneOne) => &["111", "##s"],
        Lesson::Pattern(OneTwo) => &["1122", "s##m"],
        Lesson::Pattern(OneTwoOne) => &["121", "msm"],
        Lesson::Pattern(OneTwoTwoOne) => &["1221", "smms"],
        Lesson::Pattern(Reduction) => &["12F", "##s"],
        Lesson::Pattern(Hole) => &["#1#", "sss"],
        Lesson::Pattern(Corner) => &["m##", "#31", "#10"],
        Lesson::Pattern(Chain) => &["1#2#", "#2#1", "##1s"],
        Lesson::Pattern(Counting) => &["F21", "2m#", "1#s"],
        Lesson::SafestCell => &["3#1", "##g"],
        Lesson::FiftyFifty => &["13F", "ggF"],
    }
}
