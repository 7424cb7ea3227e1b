use std::ops::ControlFlow;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gio, glib};

use super::actions::{self, Action};
use super::arguments::{self, Request};
use super::storage::Storage;
use super::window::MinesWindow;
use super::{APP_ID, VERSION, toolkit_language};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesApplication;

    #[glib::object_subclass]
    impl ObjectSubclass for MinesApplication {
        const NAME: &str = "MinesApplication";
        type Type = super::MinesApplication;
        type ParentType = adw::Application;
    }

    impl ObjectImpl for MinesApplication {}

    impl ApplicationImpl for MinesApplication {
        fn handle_local_options(&self, options: &glib::VariantDict) -> ControlFlow<glib::ExitCode> {
            if options.contains("version") {
                println!("saper {VERSION}");
                return ControlFlow::Break(glib::ExitCode::SUCCESS);
            }
            let checked = arguments::take_input(options)
                .and_then(|()| arguments::parse(options, |it| gio::File::for_commandline_arg(it)))
                .and_then(Request::read);
            if let Err(error) = checked {
                eprintln!("saper: {error}");
                return ControlFlow::Break(glib::ExitCode::FAILURE);
            }
            self.parent_handle_local_options(options)
        }

        fn startup(&self) {
            let application = self.obj();
            // Before GTK starts, so that the two overlap.
            Storage::get().open(glib::clone!(
                #[weak]
                application,
                move |path| application.present().report_damaged_database(&path)
            ));
            self.parent_startup();
            toolkit_language::mend_widgets();
            gtk::Window::set_default_icon_name(APP_ID);
            actions::add(&*application, Action::Quit, &*application, |application| {
                for window in application.windows() {
                    if let Some(window) = window.downcast_ref::<MinesWindow>() {
                        window.save_state();
                    }
                }
                application.quit();
            });
        }

        fn activate(&self) {
            self.obj().present();
        }

        fn open(&self, files: &[gio::File], _hint: &str) {
            let window = self.obj().present();
            files.iter().take(1).for_each(|file| window.open_file(file));
        }

        fn command_line(&self, command: &gio::ApplicationCommandLine) -> glib::ExitCode {
            let window = self.obj().window();
            let request =
                arguments::parse(&command.options_dict(), |it| command.create_file_for_arg(it));
            // A new window opens on its file; one that is showing must not wait for a file.
            match if window.is_visible() { request } else { request.and_then(Request::read) } {
                Ok(Request::Open(file)) => window.open_file(&file),
                Ok(Request::Present) => {}
                Ok(Request::Play(record)) => window.play(record),
                Ok(Request::Show(document)) => window.show_document(document),
                Err(error) => window.toast(&error),
            }
            window.present();
            glib::ExitCode::SUCCESS
        }

        fn shutdown(&self) {
            Storage::get().close();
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

    fn window(&self) -> MinesWindow {
        let existing = self.windows().into_iter().find_map(|window| window.downcast().ok());
        existing.unwrap_or_else(|| MinesWindow::new(self))
    }

    fn present(&self) -> MinesWindow {
        let window = self.window();
        window.present();
        window
    }
}
