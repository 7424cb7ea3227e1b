use std::ffi::{OsStr, OsString};
use std::process::Command;

use super::{App, Desktop};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Light,
    Dark,
    HighContrast,
    HighContrastDark,
}

/// What a scratch desktop is like. The default is English, light and without animations.
#[derive(Clone)]
pub struct Setup {
    pub(super) screen: (u32, u32),
    pub(super) scale: i32,
    pub(super) large_text: bool,
    pub(super) language: String,
    pub(super) style: Style,
    pub(super) wayland: bool,
    pub(super) weston_shell: &'static str,
    pub(super) css: String,
    pub(super) program: Vec<OsString>,
    pub(super) env: Vec<(OsString, OsString)>,
    pub(super) settings: String,
    pub(super) gtk_settings: String,
}

impl Default for Setup {
    fn default() -> Self {
        let setup = Self {
            screen: (1280, 800),
            scale: 1,
            large_text: false,
            language: "en".into(),
            style: Style::Light,
            wayland: false,
            weston_shell: "kiosk",
            css: String::new(),
            program: vec![env!("CARGO_BIN_EXE_saper").into()],
            env: Vec::new(),
            settings: "[io/github/saper_game/Saper]\n".into(),
            // A test's click on a cell can follow that on a button as soon as a double click would.
            gtk_settings: "[Settings]\ngtk-double-click-distance=0\n".into(),
        };
        setup
            .gtk_setting("gtk-enable-animations", "false")
            .gtk_setting("gtk-cursor-blink", "false")
            .gtk_setting("gtk-font-name", "Cantarell 11")
    }
}

impl Setup {
    /// In device pixels.
    pub fn screen(self, width: u32, height: u32) -> Self {
        Self { screen: (width, height), ..self }
    }

    pub fn scale(self, scale: i32) -> Self {
        Self { scale, ..self }
    }

    /// Text a quarter larger, as with GNOME's Large Text.
    pub fn large_text(self) -> Self {
        Self { large_text: true, ..self }
    }

    /// `en`, or a language of `po/`.
    pub fn language(self, language: &str) -> Self {
        Self { language: language.into(), ..self }
    }

    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Runs the program under Weston, filling the screen, which is then also a touch screen: see
    /// [`App::touch`]. Nothing tells when input has been handled there, so wait for each effect.
    pub fn wayland(self) -> Self {
        Self { wayland: true, ..self }
    }

    /// The same, but the window keeps its own size, and Weston puts it where it likes.
    pub fn wayland_desktop(self) -> Self {
        Self { weston_shell: "desktop", ..self.wayland() }
    }

    /// Adds to the user's style sheet.
    pub fn css(self, rules: &str) -> Self {
        Self { css: self.css + rules, ..self }
    }

    /// Runs this command line instead of the `saper` that cargo built.
    pub fn program(self, words: &[impl AsRef<OsStr>]) -> Self {
        Self { program: words.iter().map(|word| word.as_ref().into()).collect(), ..self }
    }

    /// Compiles a C file of this folder, and loads it into the program.
    pub fn preload(self, name: &str) -> Self {
        let source = format!("{}/tests/e2e/driver/{name}.c", env!("CARGO_MANIFEST_DIR"));
        let library = format!("{}/{name}.so", env!("CARGO_TARGET_TMPDIR"));
        let compile = r#"cc -shared -fPIC -Wall -Wextra "$0" -o "$1.$$" \
            $(pkg-config --cflags --libs gtk4) && mv "$1.$$" "$1""#;
        let built = Command::new("sh").args(["-c", compile, &source, &library]).status();
        assert!(built.unwrap().success(), "{source} does not compile");
        self.program(&["env", &format!("LD_PRELOAD={library}"), env!("CARGO_BIN_EXE_saper")])
    }

    /// Runs the program under a clock that the file `clock` in its home sets, as libfaketime reads it.
    pub fn fake_clock(self) -> Self {
        // libfaketime refuses to start on what a killed process with the same id has left behind.
        let afresh = r#"rm -f /dev/shm/sem.faketime_sem_$$ /dev/shm/faketime_shm_$$; exec "$@""#;
        let ask = ["-c", afresh, "sh", "faketime", "-m", "now", "printenv", "LD_PRELOAD"];
        let answer = Command::new("sh").args(ask).output().unwrap();
        assert!(answer.status.success(), "faketime does not run: {answer:?}");
        let preload = format!("LD_PRELOAD={}", String::from_utf8(answer.stdout).unwrap().trim());
        self.program(&["sh", "-c", afresh, "sh", "env", &preload, env!("CARGO_BIN_EXE_saper")])
            .env("FAKETIME_TIMESTAMP_FILE", "clock")
            .env("FAKETIME_NO_CACHE", "1")
            .env("FAKETIME_DONT_FAKE_MONOTONIC", "1")
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.env.push((name.into(), value.as_ref().into()));
        self
    }

    /// Presets a key of Saper's schema to a GVariant text, such as `true` or `'5x5x3'`.
    pub fn setting(mut self, key: &str, value: &str) -> Self {
        self.settings += &format!("{key}={value}\n");
        self
    }

    pub fn window(self, width: u32, height: u32) -> Self {
        self.setting("window-width", &width.to_string())
            .setting("window-height", &height.to_string())
    }

    /// Presets a property of `GtkSettings`, such as `gtk-enable-animations`.
    pub fn gtk_setting(mut self, key: &str, value: &str) -> Self {
        self.gtk_settings += &format!("{key}={value}\n");
        self
    }

    /// The desktop alone, for preparing files before [`Desktop::launch`].
    pub fn desktop(self) -> Desktop {
        Desktop::start(self)
    }

    pub fn launch(self, arguments: &[&str]) -> App {
        self.desktop().launch(arguments)
    }
}
