//! Asks for the player's name, the size, the mines, the mode and its difficulty.

mod form;

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, pgettext};
use gtk::accessible::{Property, State};
use gtk::glib;
use saper::engine::{Grade, Mode, Params, Preset};
use saper::store::Category;
use saper::text::Worded;

use crate::ui::app::keyboard::is_enter;
use crate::ui::app::settings::{Settings, Setup};
use crate::ui::app::signal::Signal;
use crate::ui::widgets::{say, set_css_class};

/// The size toggle after the presets'.
const CUSTOM: u32 = Preset::ALL.len() as u32;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/dialogs/setup/setup.ui")]
    pub struct MinesSetupDialog {
        #[template_child]
        pub name: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub name_error: TemplateChild<gtk::Label>,
        #[template_child]
        pub size: TemplateChild<adw::ToggleGroup>,
        #[template_child]
        pub width: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub width_error: TemplateChild<gtk::Label>,
        #[template_child]
        pub height: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub height_error: TemplateChild<gtk::Label>,
        #[template_child]
        pub size_advice: TemplateChild<gtk::Label>,
        #[template_child]
        pub count: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub percentage: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub mines_error: TemplateChild<gtk::Label>,
        #[template_child]
        pub mode: TemplateChild<adw::ToggleGroup>,
        #[template_child]
        pub grade: TemplateChild<adw::ToggleGroup>,
        #[template_child]
        pub mode_promise: TemplateChild<gtk::Label>,
        #[template_child]
        pub start_button: TemplateChild<gtk::Button>,
        /// Whether the count follows the percentage rather than the other way round.
        pub by_percentage: Cell<bool>,
        /// Set while the dialog itself writes in the fields.
        pub filling: Cell<bool>,
        /// What Custom shows when it is chosen again.
        pub custom: Cell<Params>,
        /// `None` while any field is wrong.
        pub answers: RefCell<Option<Setup>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesSetupDialog {
        const NAME: &str = "MinesSetupDialog";
        type Type = super::MinesSetupDialog;
        type ParentType = adw::PreferencesDialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesSetupDialog {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [super::MinesSetupDialog::STARTED.declare()]);
            &*SIGNALS
        }
    }

    impl WidgetImpl for MinesSetupDialog {}
    impl AdwDialogImpl for MinesSetupDialog {}
    impl PreferencesDialogImpl for MinesSetupDialog {}
}

glib::wrapper! {
    pub struct MinesSetupDialog(ObjectSubclass<imp::MinesSetupDialog>)
        @extends adw::PreferencesDialog, adw::Dialog, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::ShortcutManager;
}

impl MinesSetupDialog {
    pub const STARTED: Signal<Self, Category> = Signal::new("started");

    pub fn new() -> Self {
        let dialog: Self = glib::Object::new();
        let imp = dialog.imp();
        let toggle = |label| adw::Toggle::builder().label(label).build();
        let sizes = Preset::ALL.iter().map(Preset::worded).chain([pgettext("size", "Custom")]);
        for label in sizes {
            imp.size.add(toggle(label));
        }
        for mode in Mode::ALL {
            imp.mode.add(toggle(mode.worded()));
        }
        for label in
            [pgettext("difficulty", "Any")].into_iter().chain(Grade::ALL.iter().map(Grade::worded))
        {
            imp.grade.add(toggle(label));
        }
        dialog.show_answers(&Settings::get().setup());
        dialog.connect_fields();
        dialog.add_controller(dialog.enter_controller());
        imp.start_button.connect_clicked(glib::clone!(
            #[weak]
            dialog,
            move |_| {
                if let Some(setup) = dialog.imp().answers.take() {
                    Settings::get().set_setup(&setup);
                    dialog.close();
                    Self::STARTED.emit(&dialog, setup.category);
                }
            }
        ));
        dialog
    }

    fn show_answers(&self, setup: &Setup) {
        let imp = self.imp();
        let Category { params, mode } = setup.category;
        let preset = Preset::ALL.iter().position(|preset| preset.params().grid() == params.grid());
        let preset = preset.filter(|_| !setup.custom_size);
        imp.name.set_text(&setup.name);
        imp.size.set_active(preset.map_or(CUSTOM, |index| index as u32));
        imp.mode.set_active(
            Mode::ALL.iter().position(|&listed| listed == mode.with_grade(None)).unwrap_or(0)
                as u32,
        );
        imp.grade.set_active(mode.grade().map_or(0, |grade| 1 + grade as u32));
        self.show_params(params);
    }

    fn connect_fields(&self) {
        let imp = self.imp();
        let fields = [(&imp.name, None), (&imp.width, None), (&imp.height, None)];
        let mine_fields = [(&imp.count, Some(false)), (&imp.percentage, Some(true))];
        for (field, by_percentage) in fields.into_iter().chain(mine_fields) {
            field.connect_changed(glib::clone!(
                #[weak]
                imp,
                move |_| {
                    if !imp.filling.get() {
                        imp.by_percentage.update(|before| by_percentage.unwrap_or(before));
                        imp.obj().check();
                    }
                }
            ));
        }
        imp.size.connect_active_notify(glib::clone!(
            #[weak(rename_to = dialog)]
            self,
            move |_| dialog
                .show_params(dialog.preset().map_or(dialog.imp().custom.get(), Preset::params))
        ));
        for toggles in [&imp.mode, &imp.grade] {
            toggles.connect_active_notify(glib::clone!(
                #[weak(rename_to = dialog)]
                self,
                move |_| dialog.check()
            ));
        }
    }

    /// Enter starts from anywhere in the form; a toggle would otherwise keep the key for itself.
    fn enter_controller(&self) -> gtk::EventControllerKey {
        let controller = gtk::EventControllerKey::new();
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        let dialog = self.downgrade();
        controller.connect_key_pressed(move |_, key, _, _| {
            let in_form = |dialog: &Self| {
                let page = dialog.visible_page();
                dialog.focus().zip(page).is_none_or(|(focus, page)| focus.is_ancestor(&page))
            };
            let dialog = dialog.upgrade().filter(|dialog| is_enter(key) && in_form(dialog));
            if let Some(dialog) = &dialog {
                dialog.imp().start_button.emit_clicked();
            }
            dialog.is_some().into()
        });
        controller
    }

    fn preset(&self) -> Option<Preset> {
        Preset::ALL.get(self.imp().size.active() as usize).copied()
    }

    fn show_params(&self, params: Params) {
        let imp = self.imp();
        self.fill(&imp.width, &params.grid().width().to_string());
        self.fill(&imp.height, &params.grid().height().to_string());
        self.fill(&imp.count, &params.mines().to_string());
        imp.width.set_sensitive(self.preset().is_none());
        imp.height.set_sensitive(self.preset().is_none());
        imp.by_percentage.set(false);
        self.check();
    }

    fn fill(&self, field: &adw::EntryRow, text: &str) {
        self.imp().filling.set(true);
        field.set_text(text);
        self.imp().filling.set(false);
    }

    fn check(&self) {
        let imp = self.imp();
        let mode = Mode::ALL.get(imp.mode.active() as usize).copied().unwrap_or_default();
        let grade =
            imp.grade.active().checked_sub(1).and_then(|index| Grade::ALL.get(index as usize));
        let mode = mode.with_grade(grade.copied());
        imp.grade.set_sensitive(matches!(mode, Mode::NoGuess(_)));
        imp.mode_promise.set_label(&promise(mode));
        let name = super::name::check(&imp.name.text());
        show_error(&imp.name_error, &imp.name, name.as_ref().err());

        let limit = Settings::get().size_limit();
        let grid = form::grid(self.preset(), &imp.width.text(), &imp.height.text(), limit);
        let errors = grid.as_ref().err();
        show_error(&imp.width_error, &imp.width, errors.and_then(|errors| errors.width.as_ref()));
        show_error(
            &imp.height_error,
            &imp.height,
            errors.and_then(|errors| errors.height.as_ref()),
        );
        show_note(&imp.size_advice, errors.and_then(|errors| errors.advice.as_ref()));

        // The mines have no range until there is a size.
        let params = grid.ok().map(|grid| {
            if imp.by_percentage.get() {
                let params = form::from_percentage(grid, &imp.percentage.text());
                self.fill(
                    &imp.count,
                    &params.as_ref().map(|params| params.mines().to_string()).unwrap_or_default(),
                );
                params
            } else {
                self.fill(&imp.percentage, &form::percentage_of(grid, &imp.count.text()));
                form::from_count(grid, &imp.count.text())
            }
        });
        let (leader, follower) = if imp.by_percentage.get() {
            (&imp.percentage, &imp.count)
        } else {
            (&imp.count, &imp.percentage)
        };
        mark_field(follower, None);
        show_error(
            &imp.mines_error,
            leader,
            params.as_ref().and_then(|params| params.as_ref().err()),
        );

        let (params, custom_size) = (params.and_then(Result::ok), self.preset().is_none());
        if let Some(params) = params.filter(|_| custom_size) {
            imp.custom.set(params);
        }
        let answers = name.ok().zip(params).map(|(name, params)| Setup {
            name,
            category: Category { params, mode },
            custom_size,
        });
        imp.start_button.set_sensitive(answers.is_some());
        imp.answers.replace(answers);
    }
}

fn promise(mode: Mode) -> String {
    match mode {
        Mode::Classic => gettext("The first click is never a mine"),
        Mode::Opening => gettext("The first click always opens an area"),
        Mode::NoGuess(None) => gettext("Logic alone always clears the board"),
        Mode::NoGuess(Some(Grade::Easy)) => gettext("One number at a time always shows the way"),
        Mode::NoGuess(Some(Grade::Medium)) => gettext("Some steps take two numbers together"),
        Mode::NoGuess(Some(Grade::Hard)) => gettext("Some steps take three numbers together"),
        Mode::NoGuess(Some(Grade::Fiendish)) => gettext("Some steps take four numbers or more"),
    }
}

fn show_error(label: &gtk::Label, field: &adw::EntryRow, error: Option<&String>) {
    show_note(label, error);
    mark_field(field, error);
}

fn show_note(label: &gtk::Label, note: Option<&String>) {
    say(label, note.map_or("", String::as_str));
    label.set_visible(note.is_some());
}

fn mark_field(field: &adw::EntryRow, error: Option<&String>) {
    use gtk::AccessibleInvalidState::{False, True};
    set_css_class(field, "error", error.is_some());
    // The text inside the row is what has the focus.
    if let Some(text) = field.delegate() {
        text.update_state(&[State::Invalid(if error.is_some() { True } else { False })]);
        text.update_property(&[Property::Description(error.map_or("", String::as_str))]);
    }
}
