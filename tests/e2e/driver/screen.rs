use std::cell::Cell;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::thread;
use std::time::Duration;

use gtk::gdk::Key;
use gtk::glib::translate::IntoGlib;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, EventMask, ImageFormat, Keycode, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::{DefaultStream, RustConnection};
use x11rb::wrapper::ConnectionExt as _;

use super::{Image, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Left = 1,
    Middle,
    Right,
    WheelUp,
    WheelDown,
    WheelLeft,
    WheelRight,
    Back,
}

/// The X server. Input sent here is not awaited, which suits bursts: follow it with `App::sync`.
pub struct Screen {
    pub(super) x: RustConnection,
    pub(super) root: Window,
    /// The plain and the shifted symbol of each key on the US layout.
    keys: Vec<(Keycode, [u32; 2])>,
    pings: Cell<u32>,
}

impl Screen {
    pub(super) fn connect(display: &str) -> Self {
        // Not by the socket's file: a server that is ending deletes that after it has freed its number.
        let name = format!("/tmp/.X11-unix/X{}", display.trim_start_matches(':'));
        let socket = UnixStream::connect_addr(&SocketAddr::from_abstract_name(name).unwrap());
        let (stream, _) = DefaultStream::from_unix_stream(socket.expect("Xvfb listens")).unwrap();
        let x = RustConnection::connect_to_stream(stream, 0).expect("Xvfb takes a client");
        let root = x.setup().roots[0].root;
        // Answers to pings go to those who watch the root window.
        let watch = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        x.change_window_attributes(root, &watch).unwrap();
        let (first, last) = (x.setup().min_keycode, x.setup().max_keycode);
        let map = x.get_keyboard_mapping(first, last - first + 1).unwrap().reply().unwrap();
        let symbols =
            map.keysyms.chunks(map.keysyms_per_keycode.into()).map(|levels| [levels[0], levels[1]]);
        let keys = (first..=last).zip(symbols).collect();
        Self { x, root, keys, pings: Cell::new(0) }
    }

    pub fn move_pointer(&self, point: Point) {
        self.fake(xproto::MOTION_NOTIFY_EVENT, 0, point);
    }

    pub fn button(&self, button: Button, down: bool) {
        let kind = if down { xproto::BUTTON_PRESS_EVENT } else { xproto::BUTTON_RELEASE_EVENT };
        self.fake(kind, button as u8, (0, 0));
    }

    pub fn click(&self, point: Point, button: Button) {
        self.move_pointer(point);
        self.button(button, true);
        self.button(button, false);
    }

    /// Moves the key that has this GDK name on a US keyboard, whatever the layout is now.
    pub fn key(&self, name: &str, down: bool) {
        let name = match name {
            "ctrl" => "Control_L",
            "shift" => "Shift_L",
            "alt" => "Alt_L",
            name => name,
        };
        let key = Key::from_name(name).and_then(|key| self.find_key(key.into_glib()));
        self.keycode(key.unwrap_or_else(|| panic!("no key is called {name}")).0, down);
    }

    /// Presses and releases a combination such as `Return` or `ctrl+shift+z`.
    pub fn stroke(&self, keys: &str) {
        for key in keys.split('+') {
            self.key(key, true);
        }
        for key in keys.rsplit('+') {
            self.key(key, false);
        }
    }

    /// Holds a key for long enough to be repeated several times.
    pub fn hold_key(&self, name: &str) {
        self.key(name, true);
        // The server repeats 25 times a second, after 660 ms.
        thread::sleep(Duration::from_millis(1100));
        self.key(name, false);
    }

    /// A character that the US layout lacks borrows a spare key, so the program must have handled
    /// one such character before the next is typed.
    pub(super) fn type_character(&self, character: char) {
        let code = u32::from(character);
        let symbol = if code < 0x100 { code } else { 0x0100_0000 + code };
        let (key, shifted) = self.find_key(symbol).unwrap_or_else(|| {
            let spare = self.keys.iter().rfind(|(_, symbols)| *symbols == [0, 0]).unwrap().0;
            self.x.change_keyboard_mapping(1, spare, 2, &[symbol, symbol]).unwrap();
            (spare, false)
        });
        if shifted {
            self.key("shift", true);
        }
        self.keycode(key, true);
        self.keycode(key, false);
        if shifted {
            self.key("shift", false);
        }
    }

    fn find_key(&self, symbol: u32) -> Option<(Keycode, bool)> {
        let on_level = |level: usize| self.keys.iter().find(|(_, levels)| levels[level] == symbol);
        [0, 1].into_iter().find_map(|level| Some((on_level(level)?.0, level == 1)))
    }

    fn keycode(&self, key: Keycode, down: bool) {
        let kind = if down { xproto::KEY_PRESS_EVENT } else { xproto::KEY_RELEASE_EVENT };
        self.fake(kind, key, (0, 0));
    }

    fn fake(&self, kind: u8, detail: u8, (x, y): Point) {
        self.x.xtest_fake_input(kind, detail, 0, self.root, x as i16, y as i16, 0).unwrap();
        self.x.flush().unwrap();
    }

    /// The top-level windows, oldest first.
    pub fn windows(&self) -> Vec<Window> {
        self.property(self.root, "_NET_CLIENT_LIST")
    }

    pub fn active_window(&self) -> Option<Window> {
        self.property(self.root, "_NET_ACTIVE_WINDOW").into_iter().find(|window| *window != 0)
    }

    /// Whether a window has a state such as `HIDDEN` or `MAXIMIZED_VERT`.
    pub fn has_state(&self, window: Window, state: &str) -> bool {
        let state = self.atom(&format!("_NET_WM_STATE_{state}"));
        self.property(window, "_NET_WM_STATE").contains(&state)
    }

    pub fn area(&self) -> Rect {
        self.geometry(self.root).unwrap()
    }

    pub fn geometry(&self, window: Window) -> Option<Rect> {
        let size = self.x.get_geometry(window).ok()?.reply().ok()?;
        let at = self.x.translate_coordinates(window, self.root, 0, 0).ok()?.reply().ok()?;
        let (width, height) = (size.width.into(), size.height.into());
        Some(Rect { x: at.dst_x.into(), y: at.dst_y.into(), width, height })
    }

    pub fn place(&self, window: Window, Rect { x, y, width, height }: Rect) {
        let place = ConfigureWindowAux::new().x(x).y(y).width(width as u32).height(height as u32);
        self.x.configure_window(window, &place).unwrap();
        self.x.sync().unwrap();
    }

    pub fn minimise(&self, window: Window) {
        const ICONIC: u32 = 3;
        self.ask_manager(window, "WM_CHANGE_STATE", [ICONIC, 0, 0, 0, 0]);
    }

    pub fn maximise(&self, window: Window) {
        let [tall, wide] =
            ["VERT", "HORZ"].map(|way| self.atom(&format!("_NET_WM_STATE_MAXIMIZED_{way}")));
        self.ask_manager(window, "_NET_WM_STATE", [1, tall, wide, 0, 0]);
    }

    pub fn activate(&self, window: Window) {
        const FROM_PAGER: u32 = 2;
        self.ask_manager(window, "_NET_ACTIVE_WINDOW", [FROM_PAGER, 0, 0, 0, 0]);
    }

    /// Opens a small blank window, as another program would, and gives it the keyboard.
    pub fn open_other_window(&self) {
        let window = self.x.generate_id().unwrap();
        let (class, plain) = (xproto::WindowClass::INPUT_OUTPUT, Default::default());
        self.x.create_window(0, window, self.root, 0, 0, 20, 20, 0, class, 0, &plain).unwrap();
        self.x.map_window(window).unwrap();
        self.activate(window);
    }

    pub fn close(&self, window: Window) {
        self.ask_manager(window, "_NET_CLOSE_WINDOW", [0; 5]);
    }

    /// Whether the window answered a ping within a second. GTK answers in order with its input.
    pub(super) fn ping(&self, window: Window) -> bool {
        let serial = self.pings.get() + 1;
        self.pings.set(serial);
        let data = [self.atom("_NET_WM_PING"), serial, window, 0, 0];
        let ping = ClientMessageEvent::new(32, window, self.atom("WM_PROTOCOLS"), data);
        self.x.send_event(false, window, EventMask::NO_EVENT, ping).unwrap();
        self.x.flush().unwrap();
        for _ in 0..1000 {
            match self.x.poll_for_event().unwrap() {
                Some(Event::ClientMessage(it)) if it.data.as_data32() == data => return true,
                Some(_) => {}
                None if self.geometry(window).is_none() => break,
                None => thread::sleep(Duration::from_millis(1)),
            }
        }
        false
    }

    /// Keeps the server from every other program meanwhile, so that none of them can paint.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        self.x.grab_server().unwrap();
        let result = work();
        self.x.ungrab_server().unwrap();
        self.x.sync().unwrap();
        result
    }

    /// The pixels of as much of an area as is on the screen.
    pub fn capture(&self, area: Rect) -> Image {
        let area = area.intersection(self.area()).expect("the area is on the screen");
        let (x, y) = (area.x as i16, area.y as i16);
        let (width, height) = (area.width as u16, area.height as u16);
        let image = self.x.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, !0);
        Image { area, bytes: image.unwrap().reply().unwrap().data }
    }

    fn ask_manager(&self, window: Window, request: &str, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, window, self.atom(request), data);
        let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.x.send_event(false, self.root, mask, message).unwrap();
        self.x.sync().unwrap();
    }

    fn property(&self, window: Window, name: &str) -> Vec<u32> {
        let request = self.x.get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 1024);
        let reply = request.unwrap().reply().ok();
        reply.and_then(|reply| Some(reply.value32()?.collect())).unwrap_or_default()
    }

    pub(super) fn atom(&self, name: &str) -> u32 {
        self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }
}
