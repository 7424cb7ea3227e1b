//! Finding widgets and reading them.

use std::thread;
use std::time::Duration;

use super::{App, Node, Rect, Role, Tree};

impl App {
    /// An English text as the program shows it. Of several plural forms this is the first.
    pub fn tr(&self, english: &str) -> String {
        self.readings(english).swap_remove(0)
    }

    /// All that an English text may be shown as.
    pub fn readings(&self, english: &str) -> Vec<String> {
        self.desktop.catalogue.translate(english)
    }

    /// Of several matches this is the last, so that a dialog comes before the page behind it.
    pub fn look_in<'a>(&self, tree: &'a Tree, role: Role, name: &str) -> Option<&'a Node> {
        let names = self.readings(name);
        tree.with_role(role).rfind(|node| names.contains(&node.name))
    }

    /// The widget, if it is showing now.
    pub fn look(&self, role: Role, name: &str) -> Option<Node> {
        self.look_in(&self.tree(), role, name).cloned()
    }

    /// Waits for the widget to show.
    #[track_caller]
    pub fn find(&self, role: Role, name: &str) -> Node {
        self.wait(&format!("{role:?} “{name}”"), || self.look(role, name))
    }

    #[track_caller]
    pub fn wait_gone(&self, role: Role, name: &str) {
        self.wait_until(&format!("{role:?} “{name}” to go"), || {
            self.look(role, name).is_none()
        });
    }

    /// Waits for a widget of any role whose name contains the text, which is not translated.
    #[track_caller]
    pub fn find_containing(&self, text: &str) -> Node {
        let look = || self.tree().nodes.into_iter().rfind(|node| node.name.contains(text));
        self.wait(&format!("a name with “{text}”"), look)
    }

    pub fn focused(&self) -> Option<Node> {
        self.tree().focused().cloned()
    }

    /// A widget's name now. This is much quicker than reading the tree again.
    pub fn name(&self, node: &Node) -> String {
        self.peer().property(&node.path, "Accessible", "Name").unwrap_or_default()
    }

    /// The text in an entry, or what a label shows.
    pub fn text(&self, node: &Node) -> String {
        self.peer().text(&node.path).unwrap_or_default()
    }

    /// The value of a slider, scroll bar or progress bar.
    pub fn value(&self, node: &Node) -> Option<f64> {
        self.peer().property(&node.path, "Value", "CurrentValue")
    }

    pub fn window_rect(&self) -> Rect {
        self.desktop.screen.geometry(self.window()).expect("the window exists")
    }

    /// Where the widget is on the screen once it has stopped moving. It is empty if it is gone.
    /// GTK 4.18 leaves the CSS padding and borders of its ancestors out of its position.
    pub fn rect(&self, node: &Node) -> Rect {
        let mut last = None;
        self.wait(&format!("“{}” to stop moving", node.name), || {
            // A layout that is due happens within a frame.
            let pause = || thread::sleep(Duration::from_millis(17));
            let before = last.take().unwrap_or_else(|| self.rects(&[node])[0]);
            pause();
            self.sync();
            last = Some(self.rects(&[node])[0]);
            last.filter(|now| *now == before)
        })
    }

    /// Where widgets are on the screen just now.
    pub fn rects(&self, nodes: &[&Node]) -> Vec<Rect> {
        let window = self.window_rect();
        let on_screen = |rect: Rect| Rect { x: window.x + rect.x, y: window.y + rect.y, ..rect };
        nodes
            .iter()
            .map(|node| self.extents(&node.path).map_or(Rect::default(), on_screen))
            .collect()
    }

    fn extents(&self, path: &str) -> Option<Rect> {
        const IN_WINDOW: u32 = 1;
        let reply = self.peer().call(path, "Component.GetExtents", (IN_WINDOW,))?;
        let (x, y, width, height) = reply.child_value(0).get()?;
        let [x, y, width, height] =
            [x, y, width, height].map(|length: i32| length * self.desktop.setup.scale);
        Some(Rect { x, y, width, height })
    }
}
