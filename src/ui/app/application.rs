//! The process: its command line, and the requests that later launches pass on.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gio, glib};

use super::actions::Action;
use super::arguments::{self, Request};
use super::games::Games;
use super::signal::{Signal, signals};
use super::{APP_ID, VERSION, toolkit_language};

/// For the window to serve.
pub const REQUESTED: Signal<MinesApplication, Request> = Signal::new("requested");

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesApplication {
        pub games: OnceCell<Games>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesApplication {
        const NAME: &str = "MinesApplication";
        type Type = super::MinesApplication;
        type ParentType = adw::Application;
    }

    impl ObjectImpl for MinesApplication {
        signals!(REQUESTED);
    }

    impl ApplicationImpl for MinesApplication {
        fn handle_local_options(&self, options: &glib::VariantDict) -> ControlFlow<glib::ExitCode> {
            if options.contains("version") {
                println!("saper {VERSION}");
                return ControlFlow::Break(glib::ExitCode::SUCCESS);
            }
            let is_quiet = options.contains(arguments::ERRORS_IN_WINDOW);
            let checked = arguments::take_input(options)
                .and_then(|()| {
                    arguments::parse(options, |path| gio::File::for_commandline_arg(path))
                })
                .and_then(Request::read);
            if let Err(error) = checked
                && !is_quiet
            {
                eprintln!("saper: {error}");
                return ControlFlow::Break(glib::ExitCode::FAILURE);
            }
            self.parent_handle_local_options(options)
        }

        fn startup(&self) {
            // Before GTK starts, so that the database opens meanwhile.
            self.obj().games();
            self.parent_startup();
            toolkit_language::translate_widgets();
            gtk::Window::set_default_icon_name(APP_ID);
            Action::Quit.add_to(&*self.obj(), &*self.obj(), |application| {
                REQUESTED.emit(application, Request::Quit)
            });
        }

        fn activate(&self) {
            REQUESTED.emit(&self.obj(), Request::Present);
        }

        fn open(&self, files: &[gio::File], _hint: &str) {
            let request =
                if files.is_empty() { Request::Present } else { Request::Open(files.into()) };
            REQUESTED.emit(&self.obj(), request);
        }

        fn command_line(&self, command: &gio::ApplicationCommandLine) -> glib::ExitCode {
            let mut request =
                arguments::parse(&command.options_dict(), |path| command.create_file_for_arg(path));
            // A new window opens on its file; one that is showing must not wait for a file.
            // If that fails, the window tries again and tells why.
            if self.obj().windows().is_empty() {
                request = request.map(|request| request.clone().read().unwrap_or(request));
            }
            REQUESTED.emit(&self.obj(), request.unwrap_or_else(Request::Refused));
            glib::ExitCode::SUCCESS
        }

        fn shutdown(&self) {
            self.obj().games().close();
            self.parent_shutdown();
        }
    }

    impl GtkApplicationImpl for MinesApplication {}
    impl AdwApplicationImpl for MinesApplication {}
}

glib::wrapper! {
    pub struct MinesApplication(ObjectSubclass<imp::MinesApplication>)
        @extends adw::Application, gtk::Application, gio::Application,
        @implements gio::ActionGroup, gio::ActionMap;
}

impl MinesApplication {
    pub fn new() -> Self {
        let flags =
            gio::ApplicationFlags::HANDLES_COMMAND_LINE | gio::ApplicationFlags::HANDLES_OPEN;
        let application: Self = glib::Object::builder()
            .property("application-id", APP_ID)
            .property("flags", flags)
            .build();
        arguments::declare(&application);
        application
    }

    pub fn games(&self) -> &Games {
        self.imp().games.get_or_init(Games::open)
    }
}
