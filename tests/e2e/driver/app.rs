use std::cell::RefCell;
use std::fmt::Debug;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus};
use std::thread;

use super::bus::{Peer, ROOT};
use super::{Desktop, Image, Rect, Role, Tree, poll};

/// The running program. Dropping it fails the test if the program logged a warning or panicked.
/// A failed test leaves a screenshot, the widget tree and the log in `target/tmp/screenshots`.
pub struct App {
    pub desktop: Desktop,
    process: RefCell<Child>,
    peer: Option<Peer>,
    window: u32,
    tolerated: Vec<String>,
}

impl App {
    pub(super) fn launch(desktop: Desktop, arguments: &[&str]) -> Self {
        let process = spawn(&desktop, arguments).into();
        let mut app = Self { desktop, process, peer: None, window: 0, tolerated: Vec::new() };
        app.attach();
        app
    }

    /// Starts the program again on the same desktop, after [`Self::quit`] or [`Self::kill`].
    pub fn start(&mut self, arguments: &[&str]) {
        assert!(self.exit_status().is_some(), "the program is still running");
        self.process = spawn(&self.desktop, arguments).into();
        self.attach();
    }

    /// Closes the window and expects a clean exit.
    pub fn quit(&self) {
        self.desktop.screen.close(self.window);
        let status = self.wait_for_exit();
        assert!(status.success(), "the program ended with {status}");
    }

    /// Closes the window while something is unsaved, and answers the question.
    pub fn quit_anyway(&self) {
        self.desktop.screen.close(self.window);
        self.click(Role::Button, "Quit Anyway");
        assert!(self.wait_for_exit().success());
    }

    pub fn restart(&mut self) {
        self.quit();
        self.start(&[]);
    }

    /// Ends the program with SIGKILL.
    pub fn kill(&self) {
        self.process.borrow_mut().kill().unwrap();
        self.wait_for_exit();
    }

    pub fn wait_for_exit(&self) -> ExitStatus {
        let gone = || !self.desktop.screen.windows().contains(&self.window);
        poll(|| self.exit_status().filter(|_| gone())).expect("the program ends")
    }

    pub fn exit_status(&self) -> Option<ExitStatus> {
        self.process.borrow_mut().try_wait().unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.process.borrow().id()
    }

    /// The X window.
    pub fn window(&self) -> u32 {
        self.window
    }

    /// All that the program has printed, over all its runs.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&fs::read(log_path(&self.desktop)).unwrap_or_default()).into()
    }

    /// Lets through the warnings that contain this text.
    pub fn tolerate(&mut self, warning: &str) {
        self.tolerated.push(warning.into());
    }

    /// Whether any name in the window contains the text now.
    pub fn shows(&self, text: &str) -> bool {
        self.tree().nodes.iter().any(|node| node.name.contains(text))
    }

    /// Waits until the probe has an answer.
    #[track_caller]
    pub fn wait<T>(&self, what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
        match poll(|| probe().map(Ok).or_else(|| self.exit_status().map(Err))) {
            Some(Ok(answer)) => answer,
            Some(Err(status)) => panic!("waiting for {what}, but the program ended with {status}"),
            None => panic!("timed out waiting for {what}"),
        }
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        self.wait(what, || holds().then_some(()));
    }

    /// `assert_eq!` for a value that may take a while.
    #[track_caller]
    pub fn wait_eq<T, U>(&self, mut read: impl FnMut() -> T, expected: U)
    where
        T: PartialEq<U> + Debug,
        U: Debug,
    {
        if poll(|| (read() == expected || self.exit_status().is_some()).then_some(())).is_none()
            || self.exit_status().is_some()
        {
            assert_eq!(read(), expected);
        }
    }

    /// Waits until the program has handled all input so far, or has closed its window.
    pub fn sync(&self) {
        let screen = &self.desktop.screen;
        // Weston stands between the input and the program, so there effects must be awaited.
        if !self.desktop.setup.wayland {
            let handled = || screen.ping(self.window) || screen.geometry(self.window).is_none();
            poll(|| handled().then_some(())).expect("the program responds");
        }
    }

    /// What screen readers were told since the last call.
    pub fn take_announcements(&self) -> Vec<String> {
        // The reply comes after every signal that was sent before it.
        self.peer().call(ROOT, "Accessible.GetRole", ());
        self.desktop.bus.take_announcements()
    }

    /// Waits until screen readers are told the text. A toast is told too, and may be gone
    /// before a busy machine gets to look for it. Returns all that they were told meanwhile.
    #[track_caller]
    pub fn hear(&self, english: &str) -> Vec<String> {
        let (texts, mut heard) = (self.readings(english), Vec::new());
        self.wait_until(&format!("“{english}”"), || {
            heard.extend(self.take_announcements());
            heard.iter().any(|said| texts.iter().any(|text| said.contains(text)))
        });
        heard
    }

    pub fn tree(&self) -> Tree {
        self.peer.as_ref().and_then(Tree::read).unwrap_or_default()
    }

    /// The window as it is now. Painting follows a change by a
    /// frame, so wait for the pixels that you expect.
    pub fn screenshot(&self) -> Image {
        self.desktop.screen.capture(self.window_rect())
    }

    /// Resizes the window, in the program's pixels, and waits until it is laid out.
    pub fn resize(&self, width: i32, height: i32) {
        let scale = self.desktop.setup.scale;
        let area = Rect { x: 0, y: 0, width: width * scale, height: height * scale };
        self.desktop.screen.place(self.window, area);
        let window = self.wait("the window", || self.tree().nodes.into_iter().next());
        self.wait_eq(|| self.rect(&window), area);
    }

    pub fn minimise(&self) {
        let screen = &self.desktop.screen;
        screen.minimise(self.window);
        self.wait_until("the window to hide", || screen.has_state(self.window, "HIDDEN"));
        self.sync();
    }

    /// Brings the window back and gives it the keyboard.
    pub fn present(&self) {
        self.desktop.screen.activate(self.window);
        self.wait_eq(|| self.desktop.screen.active_window(), Some(self.window));
        self.sync();
    }

    pub(super) fn peer(&self) -> &Peer {
        self.peer.as_ref().expect("the program is on the accessibility bus")
    }

    fn attach(&mut self) {
        let Desktop { screen, bus, .. } = &self.desktop;
        let has_window = |peer: &Peer| Tree::read(peer).is_some_and(|tree| !tree.nodes.is_empty());
        // The window manager may still name the window of the last run as the active one.
        let active = || screen.active_window().filter(|window| screen.windows().contains(window));
        self.window = self.wait("a window", active);
        self.peer = Some(self.wait("AT-SPI", || bus.programs().pop().filter(has_window)));
        self.sync();
    }

    /// The warnings and panics so far that are not tolerated.
    pub fn complaints(&self) -> Vec<String> {
        let is_complaint = |line: &&str| {
            ["WARNING", "CRITICAL", "-ERROR", "panicked at"]
                .iter()
                .any(|warning| line.contains(warning))
                && !self.tolerated.iter().any(|warning| line.contains(warning))
        };
        self.output().lines().filter(is_complaint).map(String::from).collect()
    }

    pub fn save_evidence(&self, name: &str) {
        let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots").join(name);
        let screen = &self.desktop.screen;
        screen.capture(screen.area()).save(&stem.with_extension("png"));
        let _ =
            fs::write(stem.with_extension("txt"), format!("{}\n{}", self.tree(), self.output()));
        eprintln!("{}see {}.png and .txt", self.output(), stem.display());
    }
}

impl Drop for App {
    fn drop(&mut self) {
        let complaints = self.complaints();
        if thread::panicking() || !complaints.is_empty() {
            self.save_evidence(&thread::current().name().unwrap_or("unnamed").replace("::", "-"));
        }
        let _ = self.process.get_mut().kill();
        let _ = self.process.get_mut().wait();
        assert!(thread::panicking() || complaints.is_empty(), "the program logged {complaints:#?}");
    }
}

fn spawn(desktop: &Desktop, arguments: &[&str]) -> Child {
    let log = File::options().append(true).create(true).open(log_path(desktop)).unwrap();
    let mut command = desktop.program(arguments);
    command.stdout(log.try_clone().unwrap()).stderr(log).spawn().expect("the program starts")
}

fn log_path(desktop: &Desktop) -> PathBuf {
    desktop.home().join(".program.log")
}
