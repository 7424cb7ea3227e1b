//! A touch screen. Neither Xvfb nor Weston on it has one, so this relays the Wayland protocol
//! between the program and Weston, announces a touch device and adds its events.

use std::io::{IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};

use super::Point;

/// Touches the main window, not its popovers. Nothing tells when the program has handled a touch:
/// wait for its effect, and to show that it has none, follow it with one that has.
pub struct Touch {
    client: Arc<Mutex<Client>>,
    started: Instant,
}

/// The latest connection, and the ids that it gave to Wayland's objects.
#[derive(Default)]
struct Client {
    socket: Option<UnixStream>,
    registry: u32,
    seat: u32,
    shell: u32,
    surface: u32,
    touch: u32,
    pointer: u32,
}

impl Touch {
    pub(super) fn relay(socket: &Path, compositor: PathBuf) -> Self {
        let listener = UnixListener::bind(socket).unwrap();
        let client = Arc::<Mutex<Client>>::default();
        let shared = client.clone();
        thread::spawn(move || {
            for program in listener.incoming().flatten() {
                let Ok(weston) = UnixStream::connect(&compositor) else { return };
                *shared.lock().unwrap() =
                    Client { socket: program.try_clone().ok(), ..Client::default() };
                pump(&program, &weston, shared.clone(), Client::note_request);
                pump(&weston, &program, shared.clone(), Client::add_touch_to_seat);
            }
        });
        Self { client, started: Instant::now() }
    }

    pub fn down(&self, finger: u32, (x, y): Point) {
        let surface = self.client.lock().unwrap().surface;
        self.send(0, &[self.now(), self.now(), surface, finger, fixed(x), fixed(y)]);
    }

    pub fn up(&self, finger: u32) {
        self.send(1, &[self.now(), self.now(), finger]);
    }

    pub fn slide(&self, finger: u32, (x, y): Point) {
        self.send(2, &[self.now(), finger, fixed(x), fixed(y)]);
    }

    pub fn tap(&self, point: Point) {
        self.down(0, point);
        self.up(0);
    }

    /// Scrolls down by so many pixels, as two fingers on a touchpad do.
    pub fn scroll(&self, pixels: f64) {
        const FINGER: u32 = 1;
        let client = self.client.lock().unwrap();
        let (pointer, distance) = (client.pointer, (pixels * 256.0) as i32 as u32);
        let source = [pointer, 12 << 16 | 6, FINGER];
        let axis = [pointer, 20 << 16 | 4, self.now(), 0, distance];
        let words = [&source[..], &axis, &[pointer, 8 << 16 | 5]].concat();
        client.socket.as_ref().unwrap().write_all(&bytes(&words)).unwrap();
    }

    /// Serves as the time and as the serial of an event.
    fn now(&self) -> u32 {
        self.started.elapsed().as_millis() as u32
    }

    /// Sends an event of `wl_touch`, then its `frame`.
    fn send(&self, opcode: u32, arguments: &[u32]) {
        let client = self.client.lock().unwrap();
        assert_ne!(client.touch, 0, "the program listens for touches");
        let header = [client.touch, (8 + 4 * arguments.len() as u32) << 16 | opcode];
        let words = [&header, arguments, &[client.touch, 8 << 16 | 3]].concat();
        client.socket.as_ref().unwrap().write_all(&bytes(&words)).unwrap();
    }
}

impl Client {
    fn note_request(&mut self, message: &mut [u32]) {
        match (message[0], message[1] & 0xffff, &message[2..]) {
            // wl_display.get_registry
            (1, 1, &[id]) if self.registry == 0 => self.registry = id,
            // wl_registry.bind
            (object, 0, &[_, _, ref name @ .., _, id]) if object == self.registry => {
                if bytes(name).starts_with(b"wl_seat\0") {
                    self.seat = id;
                } else if bytes(name).starts_with(b"xdg_wm_base\0") {
                    self.shell = id;
                }
            }
            // wl_seat.get_pointer
            (object, 0, &[id]) if object == self.seat => self.pointer = id,
            // wl_seat.get_touch
            (object, 2, &[id]) if object == self.seat => self.touch = id,
            // xdg_wm_base.get_xdg_surface
            (object, 2, &[_, id]) if object == self.shell && self.surface == 0 => self.surface = id,
            _ => {}
        }
    }

    fn add_touch_to_seat(&mut self, message: &mut [u32]) {
        const TOUCH: u32 = 4;
        let is_capabilities = message[0] == self.seat && message[1] & 0xffff == 0;
        if is_capabilities {
            message[2] |= TOUCH;
        }
    }
}

/// Passes on whole messages, so that a touch never lands inside one, with their descriptors.
fn pump(
    from: &UnixStream,
    to: &UnixStream,
    client: Arc<Mutex<Client>>,
    inspect: fn(&mut Client, &mut [u32]),
) {
    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    thread::spawn(move || {
        let mut files = Vec::new();
        while let Some(mut message) = receive(&from, 2, &mut files) {
            let length = (message[1] >> 16) as usize / 4;
            let Some(arguments) = receive(&from, length - 2, &mut files) else { break };
            message.extend(arguments);
            inspect(&mut client.lock().unwrap(), &mut message);
            let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
            let mut control = SendAncillaryBuffer::new(&mut space);
            let borrowed: Vec<_> = files.iter().map(AsFd::as_fd).collect();
            control.push(SendAncillaryMessage::ScmRights(&borrowed));
            let message = bytes(&message);
            let _ = net::sendmsg(&to, &[IoSlice::new(&message)], &mut control, SendFlags::NOSIGNAL);
            files.clear();
        }
        let _ = to.shutdown(Shutdown::Both);
    });
}

const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(64));

fn receive(socket: &UnixStream, words: usize, files: &mut Vec<OwnedFd>) -> Option<Vec<u32>> {
    let (mut bytes, mut filled) = (vec![0; 4 * words], 0);
    while filled < bytes.len() {
        let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let rest = &mut [IoSliceMut::new(&mut bytes[filled..])];
        let received = net::recvmsg(socket, rest, &mut control, RecvFlags::CMSG_CLOEXEC).ok()?;
        filled += Some(received.bytes).filter(|count| *count > 0)?;
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(received) = message {
                files.extend(received);
            }
        }
    }
    Some(bytes.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word)).collect())
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_ne_bytes()).collect()
}

fn fixed(pixels: i32) -> u32 {
    (pixels * 256) as u32
}
