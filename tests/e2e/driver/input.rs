//! The pointer and the keyboard. Each method returns once the program has handled its input.

use rustix::process::{Pid, Signal, kill_process};

use super::screen::Screen;
use super::{App, Button, Node, Point, Role, State, Touch, Tree};

impl App {
    /// Clicks a widget once it is showing, sensitive, not behind a dialog, in view and still.
    #[track_caller]
    pub fn click(&self, role: Role, name: &str) {
        let point = self.wait(&format!("{role:?} “{name}” to take a click"), || {
            let tree = self.tree();
            let node = self.look_in(&tree, role, name).filter(|node| node.is(State::Sensitive))?;
            // A dialog's own widgets come a frame after it, and the page may have one of that name.
            let mut later = tree.nodes.iter().skip_while(|&other| other != node);
            if later.any(|other| other.role == Role::Dialog) {
                return None;
            }
            self.approach(&tree, node)
        });
        self.click_at(point, Button::Left);
    }

    /// As a screen reader would, since AT-SPI misplaces the tabs in a header bar.
    #[track_caller]
    pub fn choose_tab(&self, name: &str) {
        let tab = self.find(Role::Tab, name);
        // A button swallows keys for a moment after this, and only a change of tab shows the end of that.
        if !tab.is(State::Selected) {
            self.peer().call(&tab.path, "Action.DoAction", (0,));
        }
        self.wait_until(name, || self.find(Role::Tab, name).is(State::Selected));
    }

    /// The middle of a widget, once it is scrolled into view and still.
    #[track_caller]
    pub fn reach(&self, node: &Node) -> Point {
        self.wait(&format!("“{}” to be in view", node.name), || {
            self.approach(&self.tree(), node)
        })
    }

    /// The middle of a widget if it is in view; otherwise turns the wheel towards it.
    pub(super) fn approach(&self, tree: &Tree, node: &Node) -> Option<Point> {
        // The padding that AT-SPI leaves out of positions can exceed half a label's height, and in
        // a popover nearly half a row's. So a label stands for its row, which is hit lower down.
        let row = tree.around(node).find(|node| matches!(node.role, Role::ListItem | Role::Button));
        let node = row.filter(|_| node.role == Role::Label).unwrap_or(node);
        let rect = Some(self.rect(node)).filter(|rect| rect.width > 0 && rect.height > 0)?;
        let is_popover = |node: &Node| matches!(node.role, Role::Menu | Role::ComboBox);
        let in_popover = node.role != Role::Button && tree.around(node).any(is_popover);
        let (x, y) = rect.centre();
        let y = if in_popover { y + rect.height / 4 } else { y };

        let around = tree.around(node).take_while(|node| !(in_popover && is_popover(node)));
        let panes: Vec<_> = around.filter(|pane| pane.role == Role::ScrollPane).collect();
        let Some(pane) = self.rects(&panes).into_iter().find(|pane| !pane.holds((x, y))) else {
            return (in_popover || self.window_rect().holds((x, y))).then_some((x, y));
        };
        let wheel = match () {
            () if y < pane.y => Button::WheelUp,
            () if y >= pane.bottom() => Button::WheelDown,
            () if x < pane.x => Button::WheelLeft,
            () => Button::WheelRight,
        };
        self.click_at(pane.centre(), wheel);
        None
    }

    pub fn click_at(&self, point: Point, button: Button) {
        self.desktop.screen.click(point, button);
        self.sync();
    }

    pub fn touch(&self) -> &Touch {
        self.desktop.touch.as_ref().expect("only `Setup::wayland` has a touch screen")
    }

    /// GTK may hold a motion back until the next frame or button, so wait for its effect.
    pub fn move_to(&self, point: Point) {
        self.desktop.screen.move_pointer(point);
        self.sync();
    }

    pub fn press(&self, button: Button) {
        self.desktop.screen.button(button, true);
        self.sync();
    }

    pub fn release(&self, button: Button) {
        self.desktop.screen.button(button, false);
        self.sync();
    }

    /// Strikes keys by their place on a US keyboard: `"Return"`, `"ctrl+n"`, `"x y z z y"`.
    pub fn keys(&self, strokes: &str) {
        for stroke in strokes.split_whitespace() {
            self.desktop.screen.stroke(stroke);
        }
        self.sync();
    }

    /// Has the program find all this input at once, as it does after a stall.
    pub fn while_stopped(&self, input: impl FnOnce(&Screen)) {
        let (pid, screen) = (Pid::from_raw(self.pid() as i32).unwrap(), &self.desktop.screen);
        kill_process(pid, Signal::STOP).unwrap();
        input(screen);
        // A round trip, after which the server has passed the input on.
        screen.area();
        kill_process(pid, Signal::CONT).unwrap();
        self.sync();
    }

    /// Leaves a page by key. Without animations, a click on Back counts as a long press and opens
    /// the button's menu if the page returns within half a second, as only a test can make it.
    pub fn go_back(&self) {
        self.keys("alt+Left");
    }

    /// Types any text. It needs the US layout.
    pub fn type_text(&self, text: &str) {
        for character in text.chars() {
            self.desktop.screen.type_character(character);
            if !character.is_ascii() {
                self.sync();
            }
        }
        self.sync();
    }

    /// Replaces the text of an entry.
    #[track_caller]
    pub fn fill(&self, entry: &str, text: &str) {
        self.click(Role::Entry, entry);
        self.keys("ctrl+a BackSpace");
        self.type_text(text);
    }

    #[track_caller]
    pub fn entry_text(&self, entry: &str) -> String {
        self.text(&self.find(Role::Entry, entry))
    }
}
