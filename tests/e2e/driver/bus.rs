use std::pin::Pin;
use std::sync::{Arc, Mutex};

use gtk::gio::{self, DBusCallFlags, DBusConnection, DBusConnectionFlags};
use gtk::glib::variant::{FromVariant, ToVariant};
use gtk::glib::{self, MainContext, Variant};

use super::{PATIENCE, poll};

const REGISTRY: &str = "org.a11y.atspi.Registry";
pub(super) const ROOT: &str = "/org/a11y/atspi/accessible/root";

type PendingReply = Pin<Box<dyn Future<Output = Result<Variant, glib::Error>>>>;

/// The accessibility bus, as a screen reader joins it.
pub(super) struct Bus {
    connection: DBusConnection,
    announcements: Arc<Mutex<Vec<String>>>,
}

/// A program on the accessibility bus.
#[derive(Clone)]
pub(super) struct Peer {
    connection: DBusConnection,
    name: String,
}

impl Bus {
    pub fn connect(session_address: &str) -> Self {
        let launcher = Peer { connection: open(session_address), name: "org.a11y.Bus".into() };
        let address = poll(|| launcher.send("/org/a11y/bus", "org.a11y.Bus.GetAddress", ()));
        let connection =
            open(address.expect("the AT-SPI bus starts").child_value(0).str().unwrap());

        let announcements = Arc::<Mutex<Vec<String>>>::default();
        let heard = announcements.clone();
        connection.add_filter(move |_, message, _| {
            if message.member().as_deref() == Some("Announcement") {
                let text = message.body()?.child_value(3).as_variant()?.get()?;
                heard.lock().unwrap().push(text);
            }
            Some(message.clone())
        });
        let bus = Self { connection, announcements };
        let rule = ("interface='org.a11y.atspi.Event.Object',member='Announcement'",);
        let daemon = bus.peer("org.freedesktop.DBus");
        daemon.send("/org/freedesktop/DBus", "org.freedesktop.DBus.AddMatch", rule).unwrap();
        let event = ("object:announcement", Vec::<String>::new(), "");
        let registry = bus.peer(REGISTRY);
        let registered = registry.call("/org/a11y/atspi/registry", "Registry.RegisterEvent", event);
        registered.expect("the AT-SPI registry starts");
        bus
    }

    /// The programs that have registered, oldest first. One that just ended may still be listed.
    pub fn programs(&self) -> Vec<Peer> {
        let reply = self.peer(REGISTRY).call(ROOT, "Accessible.GetChildren", ()).unwrap();
        let children = reply.child_value(0);
        children.iter().map(|child| self.peer(child.child_value(0).str().unwrap())).collect()
    }

    pub fn take_announcements(&self) -> Vec<String> {
        std::mem::take(&mut self.announcements.lock().unwrap())
    }

    fn peer(&self, name: &str) -> Peer {
        Peer { connection: self.connection.clone(), name: name.into() }
    }
}

impl Drop for Bus {
    fn drop(&mut self) {
        let _ = self.connection.close_sync(gio::Cancellable::NONE);
    }
}

impl Peer {
    /// Calls an AT-SPI method, such as `Text.GetText`. There is no reply if the object is gone.
    pub fn call(&self, path: &str, method: &str, arguments: impl ToVariant) -> Option<Variant> {
        self.send(path, &format!("org.a11y.atspi.{method}"), arguments)
    }

    /// Calls a method of many objects without waiting for each reply in turn.
    pub fn call_each(&self, paths: &[String], method: &str) -> Vec<Option<Variant>> {
        let method = format!("org.a11y.atspi.{method}");
        let context = MainContext::new();
        context.block_on(async {
            let start = |path: &String| context.spawn_local(self.start(path, &method, ()));
            let mut replies = Vec::new();
            for call in paths.iter().map(start).collect::<Vec<_>>() {
                replies.push(call.await.unwrap().ok());
            }
            replies
        })
    }

    pub fn text(&self, path: &str) -> Option<String> {
        let length: i32 = self.property(path, "Text", "CharacterCount")?;
        self.call(path, "Text.GetText", (0, length))?.child_value(0).get()
    }

    pub fn property<T: FromVariant>(&self, path: &str, interface: &str, name: &str) -> Option<T> {
        let arguments = (format!("org.a11y.atspi.{interface}"), name);
        let reply = self.send(path, "org.freedesktop.DBus.Properties.Get", arguments)?;
        reply.child_value(0).as_variant()?.get()
    }

    fn send(&self, path: &str, method: &str, arguments: impl ToVariant) -> Option<Variant> {
        MainContext::new().block_on(self.start(path, method, arguments)).ok()
    }

    fn start(&self, path: &str, method: &str, arguments: impl ToVariant) -> PendingReply {
        let (interface, method) = method.rsplit_once('.').expect("the method has an interface");
        self.connection.call_future(
            Some(&self.name),
            path,
            interface,
            method,
            Some(&arguments.to_variant()),
            None,
            DBusCallFlags::NONE,
            PATIENCE.as_millis() as i32,
        )
    }
}

pub(super) fn open(address: &str) -> DBusConnection {
    let flags =
        DBusConnectionFlags::AUTHENTICATION_CLIENT | DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
    DBusConnection::for_address_sync(address, flags, None, gio::Cancellable::NONE).unwrap()
}
