//! Stands in for the portal through which a sandboxed program reads the desktop's settings.

use gtk::gio::{self, DBusCallFlags, DBusConnection, DBusSendMessageFlags};
use gtk::glib::variant::ToVariant;

use super::{Desktop, bus};

impl Desktop {
    /// Answers for as long as the connection is kept.
    pub fn serve_clock_format(&self, format: &'static str) -> DBusConnection {
        let connection = bus::open(self.bus_address());
        connection.add_filter(move |connection, message, _| {
            let key = ("org.gnome.desktop.interface", "clock-format").to_variant();
            if message.member().as_deref() != Some("ReadOne") || message.body() != Some(key) {
                return Some(message.clone());
            }
            let reply = message.new_method_reply();
            reply.set_body(&(format.to_variant(),).to_variant());
            connection.send_message(&reply, DBusSendMessageFlags::NONE).unwrap();
            None
        });
        let request = connection.call_sync(
            Some("org.freedesktop.DBus"),
            "/org/freedesktop/DBus",
            "org.freedesktop.DBus",
            "RequestName",
            Some(&("org.freedesktop.portal.Desktop", 0_u32).to_variant()),
            None,
            DBusCallFlags::NONE,
            -1,
            gio::Cancellable::NONE,
        );
        request.unwrap();
        connection
    }
}
