use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::DirBuilderExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::{env, thread};

use tempfile::TempDir;

use super::bus::Bus;
use super::catalogue::Catalogue;
use super::screen::Screen;
use super::{App, Setup, Style, Touch, poll};

/// With no service folders, nothing of the host, such as a portal, can be activated.
const BUS_CONFIG: &str = r#"<busconfig>
  <type>session</type>
  <listen>unix:runtime=yes</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>"#;

/// With no bindings the window manager grabs nothing, so input reaches the program in order.
const OPENBOX_CONFIG: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard/><mouse/>
  <theme><animateIconify>no</animateIconify><keepBorder>no</keepBorder></theme>
  <applications><application class="*"><decor>no</decor></application></applications>
</openbox_config>"#;

/// Without a compositor GTK frames a window where others see a shadow, and AT-SPI's positions
/// are off by that frame.
const NO_BORDER: &str = "window.solid-csd { padding: 0; border: none; box-shadow: none; }";

/// A display, a window manager, buses and a home folder that no other test shares.
pub struct Desktop {
    pub screen: Screen,
    pub(super) touch: Option<Touch>,
    pub(super) bus: Bus,
    pub(super) catalogue: Catalogue,
    pub(super) setup: Setup,
    session: Session,
}

impl Desktop {
    pub(super) fn start(setup: Setup) -> Self {
        let mut session = Session::new(&setup);
        session.write(".config/glib-2.0/settings/keyfile", &setup.settings);
        session.write(".config/gtk-4.0/settings.ini", &setup.gtk_settings);
        session.write(".config/gtk-4.0/gtk.css", format!("{NO_BORDER}\n{}", setup.css));
        if setup.large_text {
            // On X11 this counts over `gtk-xft-dpi` in settings.ini.
            session.write(".Xdefaults", "Xft.dpi: 120\n");
        }
        let (width, height) = setup.screen;
        let xvfb = format!("-displayfd 1 -noreset -nolisten tcp -screen 0 {width}x{height}x24");
        let display = format!(":{}", session.serve_and_read("Xvfb", xvfb.split(' ')));
        session.set("DISPLAY", &display);
        let screen = Screen::connect(&display);
        session.write(".config/openbox/rc.xml", OPENBOX_CONFIG);
        session.serve("openbox", ["--startup", "touch .openbox-ready"]);

        session.write(".config/bus.conf", BUS_CONFIG);
        let options = ["--config-file=.config/bus.conf", "--print-address", "--nofork"];
        let address = session.serve_and_read("dbus-daemon", options);
        session.set("DBUS_SESSION_BUS_ADDRESS", &address);
        let launcher = ["/usr/libexec", "/usr/lib", "/usr/lib/at-spi2-core"]
            .map(|folder| format!("{folder}/at-spi-bus-launcher"))
            .into_iter()
            .find(|path| Path::new(path).exists());
        session.serve(&launcher.expect("at-spi2-core is installed"), ["--launch-immediately"]);
        let bus = Bus::connect(&address);
        session.wait_for_file(".openbox-ready");

        let touch = setup.wayland.then(|| {
            let weston = format!(
                "--backend=x11 --renderer=pixman --shell={} --socket=weston --idle-time=0 \
                 --no-config --width={width} --height={height}",
                setup.weston_shell
            );
            session.serve("weston", weston.split(' '));
            session.wait_for_file(".run/weston");
            session.set("GDK_BACKEND", "wayland");
            let sockets = session.home.path().join(".run");
            Touch::relay(&sockets.join("wayland-0"), sockets.join("weston"))
        });
        session.env.extend(setup.env.iter().cloned());
        Self { screen, touch, bus, catalogue: Catalogue::load(&setup.language), setup, session }
    }

    /// Starts the program and waits for its window.
    pub fn launch(self, arguments: &[&str]) -> App {
        App::launch(self, arguments)
    }

    /// The home folder, where commands also run.
    pub fn home(&self) -> &Path {
        self.session.home.path()
    }

    /// The folder of `saper.db`.
    pub fn data_folder(&self) -> PathBuf {
        self.home().join(".local/share/saper")
    }

    /// Writes a file below the home folder.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        self.session.write(name, content)
    }

    /// A command that runs on this desktop and ends with it at the latest.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        self.session.command(program)
    }

    /// The command that starts the program under test.
    pub fn program(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(&self.setup.program[0]);
        command.args(&self.setup.program[1..]).args(arguments);
        command
    }

    /// Runs the program to its end: for `--help`, a bad argument or a second launch.
    pub fn run(&self, arguments: &[&str]) -> Output {
        let mut command = self.program(arguments);
        let running = thread::spawn(move || command.output());
        poll(|| running.is_finished().then_some(())).expect("the program ends by itself");
        running.join().unwrap().expect("the program starts")
    }

    pub(super) fn bus_address(&self) -> &str {
        self.session.env[OsStr::new("DBUS_SESSION_BUS_ADDRESS")].to_str().unwrap()
    }

    /// Switches to an XKB layout, such as `pl` or `mk`.
    pub fn set_keyboard_layout(&self, layout: &str) {
        assert!(self.command("setxkbmap").arg(layout).status().unwrap().success());
    }

    pub fn clipboard(&self) -> String {
        let output = self.command("xclip").args(["-selection", "clipboard", "-out"]).output();
        String::from_utf8_lossy(&output.unwrap().stdout).into()
    }

    pub fn set_clipboard(&self, text: &str) {
        self.set_clipboard_data("UTF8_STRING", text.as_bytes());
    }

    /// `target` is a MIME type, or X's name for a kind of text.
    pub fn set_clipboard_data(&self, target: &str, data: &[u8]) {
        let xclip = || {
            let mut command = self.command("xclip");
            command.args(["-selection", "clipboard", "-target", target]);
            command
        };
        let mut command = xclip();
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut owner = command.spawn().unwrap();
        owner.stdin.take().unwrap().write_all(data).unwrap();
        owner.wait().unwrap();
        let holds_it = || xclip().arg("-out").output().unwrap().stdout == data;
        poll(|| holds_it().then_some(())).expect("the clipboard takes the data");
    }
}

/// The desktop's processes and their environment.
struct Session {
    /// Leads the process group and ends it when its input closes, as it does if the test dies.
    watchdog: Child,
    services: RefCell<Vec<Child>>,
    env: BTreeMap<OsString, OsString>,
    home: TempDir,
}

impl Session {
    fn new(setup: &Setup) -> Self {
        let home = tempfile::Builder::new().prefix("saper-").tempdir().unwrap();
        let path = home.path().to_owned();
        let watchdog = Command::new("sh")
            .args(["-c", r#"trap '' TERM; read -r _; kill 0; rm -rf "$0" 2>/dev/null"#])
            .arg(&path)
            .stdin(Stdio::piped())
            .process_group(0)
            .spawn()
            .unwrap();
        // Only what locates the toolkit is inherited.
        let inherited = ["PATH", "LD_LIBRARY_PATH", "FONTCONFIG_PATH", "LLVM_PROFILE_FILE"];
        let env = env::vars_os().filter(|(name, _)| inherited.iter().any(|kept| name == kept));
        let mut session = Self { watchdog, services: RefCell::default(), env: env.collect(), home };

        fs::DirBuilder::new().mode(0o700).create(path.join(".run")).unwrap();
        session.set("HOME", &path);
        session.set("XDG_RUNTIME_DIR", path.join(".run"));
        session.set("XDG_DATA_HOME", path.join(".local/share"));
        session.set("XDG_CONFIG_HOME", path.join(".config"));
        session.set("XDG_CACHE_HOME", path.join(".cache"));
        // Scanning the fonts anew for each test would take longer than most tests.
        let fonts = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fontconfig");
        fs::create_dir_all(&fonts).unwrap();
        fs::create_dir(path.join(".cache")).unwrap();
        std::os::unix::fs::symlink(fonts, path.join(".cache/fontconfig")).unwrap();

        let locale = match setup.language.as_str() {
            "en" => "en_US.UTF-8".into(),
            language => format!("{language}_{}.UTF-8", language.to_uppercase()),
        };
        let dark = matches!(setup.style, Style::Dark | Style::HighContrastDark);
        let contrast = matches!(setup.style, Style::HighContrast | Style::HighContrastDark);
        for (name, value) in [
            ("LANG", locale.as_str()),
            ("ADW_DEBUG_COLOR_SCHEME", if dark { "prefer-dark" } else { "default" }),
            ("ADW_DEBUG_HIGH_CONTRAST", if contrast { "1" } else { "0" }),
            ("ADW_DISABLE_PORTAL", "1"),
            ("GDK_BACKEND", "x11"),
            ("GDK_DEBUG", "no-portals"),
            ("GDK_DISABLE", "gl,vulkan"),
            ("GDK_SCALE", &setup.scale.to_string()),
            ("GIO_USE_VFS", "local"),
            ("GSETTINGS_BACKEND", "keyfile"),
            ("GSK_RENDERER", "cairo"),
            ("RUST_BACKTRACE", "1"),
        ] {
            session.set(name, value);
        }
        session
    }

    fn set(&mut self, name: &str, value: impl AsRef<OsStr>) {
        self.env.insert(name.into(), value.as_ref().into());
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    fn wait_for_file(&self, name: &str) {
        let found = poll(|| self.home.path().join(name).exists().then_some(()));
        assert!(found.is_some(), "{name} never appeared:\n{}", self.log());
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.env).current_dir(self.home.path()).stdin(Stdio::null());
        command.process_group(self.watchdog.id() as i32);
        command
    }

    fn serve<'a>(&self, program: &str, arguments: impl IntoIterator<Item = &'a str>) {
        let log = File::options().append(true).create(true).open(self.log_path()).unwrap();
        let mut command = self.command(program);
        let service = command.args(arguments).stdout(Stdio::piped()).stderr(log).spawn();
        let service = service.unwrap_or_else(|error| panic!("cannot start {program}: {error}"));
        self.services.borrow_mut().push(service);
    }

    /// Starts a service that prints its address once it is ready.
    fn serve_and_read<'a>(
        &self,
        program: &str,
        arguments: impl IntoIterator<Item = &'a str>,
    ) -> String {
        self.serve(program, arguments);
        let mut services = self.services.borrow_mut();
        let output = services.last_mut().and_then(|service| service.stdout.as_mut()).unwrap();
        let line = BufReader::new(output).lines().next();
        line.unwrap_or_else(|| panic!("{program} failed:\n{}", self.log())).unwrap()
    }

    fn log_path(&self) -> PathBuf {
        self.home.path().join(".services.log")
    }

    fn log(&self) -> String {
        fs::read_to_string(self.log_path()).unwrap_or_default()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // Waiting closes the watchdog's input first.
        let _ = self.watchdog.wait();
        for service in self.services.get_mut() {
            let _ = service.wait();
        }
    }
}
