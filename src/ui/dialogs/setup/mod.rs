//! Asks for the player's name, the size, the mines, and the mode with its difficulty or Strict.

mod form;

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::pgettext;
use gtk::glib;
use saper::career::Category;
use saper::engine::{Grade, Grid, Mode, Params, Preset, SizeLimit};
use saper::play::NextGame;
use saper::text::Worded;

use super::fields::{mark_field, show_error};
use crate::ui::app::keyboard::is_enter;
use crate::ui::app::settings::{Settings, Setup};
use crate::ui::app::signal::{Signal, signals, weak};
use crate::ui::app::words;

/// Toggles bear the name of their preset, mode or grade, except for these two.
const CUSTOM: &str = "custom";
const ANY_GRADE: &str = "any";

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
        pub large_boards_offer: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub large_boards: TemplateChild<adw::SwitchRow>,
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
        pub strict: TemplateChild<adw::SwitchRow>,
        #[template_child]
        pub start_button: TemplateChild<gtk::Button>,
        /// Whether the count follows the percentage rather than the other way round.
        pub by_percentage: Cell<bool>,
        /// Set while the dialog itself writes in the fields.
        pub filling: Cell<bool>,
        /// The preset whose size the fields have. It may be past the limit on typed sizes.
        pub preset: Cell<Option<Preset>>,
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
        signals!(super::MinesSetupDialog::STARTED);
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
    pub const STARTED: Signal<Self, NextGame> = Signal::new("started");

    /// It shows the board in play if there is one, and else the last answers.
    pub fn new(in_play: Option<NextGame>) -> Self {
        let dialog: Self = glib::Object::new();
        let imp = dialog.imp();
        let toggle = |name, label| adw::Toggle::builder().name(name).label(label).build();
        for preset in Preset::ALL {
            imp.size.add(toggle(preset.name(), preset.worded()));
        }
        imp.size.add(toggle(CUSTOM, pgettext("size", "Custom")));
        for mode in Mode::ALL {
            imp.mode.add(toggle(mode.name(), mode.worded()));
        }
        imp.grade.add(toggle(ANY_GRADE, pgettext("difficulty", "Any")));
        for grade in Grade::ALL {
            imp.grade.add(toggle(grade.name(), grade.worded()));
        }
        dialog.pin_start_button();
        Settings::get().bind("large-boards", &*imp.large_boards, "active");
        let last = Settings::get().setup();
        dialog.show_answers(&match in_play {
            Some(NextGame { category, strict }) => Setup {
                category,
                // A size that is no preset shows as Custom all the same.
                custom_size: false,
                strict: if category.mode == Mode::Fair { strict } else { last.strict },
                ..last
            },
            None => last,
        });
        dialog.connect_fields();
        dialog.add_controller(dialog.enter_controller());
        imp.start_button.connect_clicked(weak(&dialog, |dialog| {
            if let Some(setup) = dialog.imp().answers.take() {
                Settings::get().set_setup(&setup);
                dialog.close();
                Self::STARTED.emit(dialog, setup.next_game());
            }
        }));
        dialog
    }

    /// Below the form, which errors can make longer than the window.
    fn pin_start_button(&self) {
        let (view, form) = (adw::ToolbarView::new(), self.child());
        self.set_child(Some(&view));
        view.set_content(form.as_ref());
        view.add_bottom_bar(&*self.imp().start_button);
    }

    fn show_answers(&self, setup: &Setup) {
        let imp = self.imp();
        let Category { params, mode } = setup.category;
        let preset = Preset::ALL.into_iter().find(|preset| preset.params().grid() == params.grid());
        imp.preset.set(preset.filter(|_| !setup.custom_size));
        imp.name.set_text(&setup.name);
        imp.mode.set_active_name(Some(mode.name()));
        imp.grade.set_active_name(Some(mode.grade().map_or(ANY_GRADE, Grade::name)));
        imp.strict.set_active(setup.strict);
        self.show_params(params);
    }

    fn connect_fields(&self) {
        let imp = self.imp();
        let fields = [
            (&imp.name, (|_| {}) as fn(&imp::MinesSetupDialog)),
            (&imp.width, |imp| imp.preset.set(None)),
            (&imp.height, |imp| imp.preset.set(None)),
            (&imp.count, |imp| imp.by_percentage.set(false)),
            (&imp.percentage, |imp| imp.by_percentage.set(true)),
        ];
        for (field, note_typing) in fields {
            field.connect_changed(glib::clone!(
                #[weak]
                imp,
                move |_| {
                    if !imp.filling.get() {
                        note_typing(&imp);
                        imp.obj().check();
                    }
                }
            ));
        }
        imp.size.connect_active_notify(glib::clone!(
            #[weak]
            imp,
            move |size| {
                if !imp.filling.get() {
                    let preset = size.active_name().as_deref().and_then(Preset::from_name);
                    imp.preset.set(preset);
                    imp.obj().show_params(preset.map_or(imp.custom.get(), Preset::params));
                }
            }
        ));
        for switch in [&imp.large_boards, &imp.strict] {
            switch.connect_active_notify(weak(self, |dialog| dialog.check()));
        }
        for toggles in [&imp.mode, &imp.grade] {
            toggles.connect_active_notify(weak(self, |dialog| dialog.check()));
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

    /// A preset's name goes only with its own mines.
    fn show_size_name(&self, params: Option<Params>) {
        let imp = self.imp();
        let named = imp.preset.get().filter(|preset| Some(preset.params()) == params);
        imp.filling.set(true);
        imp.size.set_active_name(Some(named.map_or(CUSTOM, Preset::name)));
        imp.filling.set(false);
        imp.width.set_sensitive(named.is_none());
        imp.height.set_sensitive(named.is_none());
    }

    fn show_params(&self, params: Params) {
        let imp = self.imp();
        self.fill(&imp.width, &params.grid().width().to_string());
        self.fill(&imp.height, &params.grid().height().to_string());
        self.fill(&imp.count, &params.mines().to_string());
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
        let mode = imp.mode.active_name().as_deref().and_then(Mode::from_name);
        let grade = imp.grade.active_name().as_deref().and_then(Grade::from_name);
        let mode = mode.unwrap_or_default().with_grade(grade);
        imp.grade.set_sensitive(matches!(mode, Mode::NoGuess(_)));
        imp.grade.set_visible(mode != Mode::Fair);
        imp.mode_promise.set_label(&words::promise(mode));
        let name = super::name::check(&imp.name.text());
        show_error(&imp.name_error, &imp.name, name.as_ref().err());

        let limit =
            if imp.large_boards.is_active() { SizeLimit::Large } else { SizeLimit::Standard };
        let grid = form::grid(imp.preset.get(), &imp.width.text(), &imp.height.text(), limit);
        let errors = grid.as_ref().err();
        show_error(&imp.width_error, &imp.width, errors.and_then(|errors| errors.width.as_ref()));
        show_error(
            &imp.height_error,
            &imp.height,
            errors.and_then(|errors| errors.height.as_ref()),
        );
        // Once it is offered, the switch stays, so that it can be turned off again.
        if errors.is_some_and(|errors| errors.needs_large_boards) {
            imp.large_boards_offer.set_visible(true);
        }

        let params = self.check_mines(grid.ok());
        self.show_size_name(params);
        let custom_size = imp.preset.get().is_none();
        if let Some(params) = params.filter(|_| custom_size) {
            imp.custom.set(params);
        }
        let answers = name.ok().zip(params).map(|(name, params)| Setup {
            name: name.unwrap_or_default().name().to_owned(),
            category: Category { params, mode },
            custom_size,
            strict: imp.strict.is_active(),
        });
        imp.start_button.set_sensitive(answers.is_some());
        imp.answers.replace(answers);
    }

    /// The field that was typed in last leads, and the other follows it.
    fn check_mines(&self, grid: Option<Grid>) -> Option<Params> {
        let imp = self.imp();
        let (leader, follower, params, following);
        if imp.by_percentage.get() {
            (leader, follower) = (&imp.percentage, &imp.count);
            params = form::from_percentage(grid, &leader.text());
            following = params.clone().ok().flatten().map(|params| params.mines().to_string());
        } else {
            (leader, follower) = (&imp.count, &imp.percentage);
            params = form::from_count(grid, &leader.text());
            following = grid.map(|grid| form::percentage_of(grid, &leader.text()));
        }
        self.fill(follower, &following.unwrap_or_default());
        mark_field(follower, None);
        show_error(&imp.mines_error, leader, params.as_ref().err());
        params.ok().flatten()
    }
}
