//! GObject signals that carry Rust values, and handlers that keep no object alive.

use std::marker::PhantomData;

use gtk::glib::{self, BoxedAnyObject, subclass};
use gtk::prelude::*;

pub struct Signal<Source, T> {
    name: &'static str,
    types: PhantomData<fn(Source, T)>,
}

impl<Source: ObjectType, T: Clone + 'static> Signal<Source, T> {
    pub const fn new(name: &'static str) -> Self {
        Self { name, types: PhantomData }
    }

    pub fn declare(&self) -> subclass::Signal {
        subclass::Signal::builder(self.name).param_types([BoxedAnyObject::static_type()]).build()
    }

    pub fn emit(&self, source: &Source, value: T) {
        source.emit_by_name::<()>(self.name, &[&BoxedAnyObject::new(value)]);
    }

    /// The handler lasts as long as `listener`, and does not keep it alive.
    pub fn connect<Listener: ObjectType>(
        &self,
        source: &Source,
        listener: &Listener,
        handler: impl Fn(&Listener, T) + 'static,
    ) {
        let weak = listener.downgrade();
        let closure = glib::RustClosure::new_local(move |arguments| {
            let boxed: BoxedAnyObject = arguments[1].get().expect("declared with this type");
            let value = boxed.borrow::<T>().clone();
            handler(&weak.upgrade()?, value);
            None
        });
        listener.watch_closure(&closure);
        source.connect_closure(self.name, false, closure);
    }
}

/// Implements `ObjectImpl::signals` for these [`Signal`]s.
macro_rules! signals {
    ($($signal:expr),+) => {
        fn signals() -> &'static [gtk::glib::subclass::Signal] {
            static SIGNALS: std::sync::OnceLock<Vec<gtk::glib::subclass::Signal>> = std::sync::OnceLock::new();
            SIGNALS.get_or_init(|| vec![$($signal.declare()),+])
        }
    };
}
pub(crate) use signals;

/// A handler for any toolkit signal without arguments. It does nothing once `listener` is gone.
pub fn weak<Listener, Source, Handler>(
    listener: &Listener,
    handler: Handler,
) -> impl Fn(&Source) + use<Listener, Source, Handler>
where
    Listener: ObjectType,
    Handler: Fn(&Listener),
{
    let listener = listener.downgrade();
    move |_| {
        if let Some(listener) = listener.upgrade() {
            handler(&listener);
        }
    }
}
