//! Handing files to the running program.

use super::{App, Role};

/// A `.mine` file of a board whose mines are drawn as `*`.
pub(super) fn board_file(rows: &[&str]) -> String {
    let cells = rows.join("\n").replace(|sign| sign != '*' && sign != '\n', "H").replace('*', "M");
    format!("{}x{}x{}\n{cells}\n", rows[0].len(), rows.len(), cells.matches('M').count())
}

impl App {
    /// Opens a file by launching the program a second time.
    #[track_caller]
    pub fn load(&self, name: &str, content: impl AsRef<[u8]>) {
        self.desktop.write(name, content);
        let output = self.desktop.run(&[name]);
        assert!(output.status.success(), "{output:?}");
    }

    /// Goes on to another board, drawn as for [`super::Setup::play`].
    #[track_caller]
    pub fn load_board(&self, rows: &[&str]) {
        self.load("board.mine", board_file(rows));
        self.wait_for_fresh_board(rows[0].len(), rows.len());
    }

    /// Picks a file of the home folder after Ctrl+O.
    #[track_caller]
    pub fn open_file(&self, name: &str) {
        self.keys("ctrl+o");
        self.name_file("Open", name);
    }

    /// Names a new file of the home folder after Ctrl+S.
    #[track_caller]
    pub fn save_file(&self, name: &str) {
        self.keys("ctrl+s");
        self.name_file("Save", name);
    }

    /// Answers the file chooser that is about to open, whose button is `accept`.
    #[track_caller]
    pub fn name_file(&self, accept: &str, name: &str) {
        self.type_file_name(accept, name);
        let screen = &self.desktop.screen;
        self.wait_eq(|| screen.windows(), [self.window()]);
        self.wait_eq(|| screen.active_window(), Some(self.window()));
    }

    /// The same, without waiting for the chooser to go.
    #[track_caller]
    pub fn type_file_name(&self, accept: &str, name: &str) {
        let screen = &self.desktop.screen;
        let path = self.desktop.home().join(name).display().to_string();
        self.wait("the file chooser", || {
            screen.active_window().filter(|window| *window != self.window())
        });
        // Typed letter by letter, a path would race with the chooser's completion.
        self.desktop.set_clipboard(&path);
        self.keys(if accept == "Open" { "ctrl+l ctrl+v" } else { "ctrl+a ctrl+v" });
        self.wait_until("the path to be pasted", || {
            self.tree().with_role(Role::Entry).any(|entry| self.text(entry) == path)
        });
        self.wait_until("the path to be accepted", || {
            // The button is GTK's, so its name may be in no catalogue of ours.
            self.look(Role::Button, accept).is_none_or(|button| button.is(super::State::Sensitive))
        });
        self.keys("Return");
    }
}
