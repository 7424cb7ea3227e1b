//! A drop-down of boards and modes: the presets, and all that have been played.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::{glib, pango};
use saper::engine::Preset;
use saper::store::{Category, Store};

use super::set_accessible_name;
use crate::ui::app::games::Games;
use crate::ui::app::signal::Signal;
use crate::ui::app::{task, words};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesCategoryChooser {
        pub drop_down: gtk::DropDown,
        pub categories: RefCell<Vec<Category>>,
        pub chosen: Cell<Option<Category>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesCategoryChooser {
        const NAME: &str = "MinesCategoryChooser";
        type Type = super::MinesCategoryChooser;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for MinesCategoryChooser {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [super::MinesCategoryChooser::CHOSEN.declare()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            let chooser = self.obj();
            // The list keeps GTK's own rows; only the button's label may be cut short.
            self.drop_down.set_list_factory(self.drop_down.factory().as_ref());
            self.drop_down.set_factory(Some(&shrinking_labels()));
            self.drop_down.set_tooltip_text(Some(&gettext("Choose Board")));
            set_accessible_name(&self.drop_down, &gettext("Choose Board"));
            self.drop_down.connect_selected_notify(glib::clone!(
                #[weak]
                chooser,
                move |drop_down| {
                    let index = drop_down.selected() as usize;
                    let category = chooser.imp().categories.borrow().get(index).copied();
                    if let Some(category) = category {
                        chooser.report(category);
                    }
                }
            ));
            chooser.set_child(Some(&self.drop_down));
        }
    }

    impl WidgetImpl for MinesCategoryChooser {}
    impl BinImpl for MinesCategoryChooser {}
}

glib::wrapper! {
    pub struct MinesCategoryChooser(ObjectSubclass<imp::MinesCategoryChooser>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesCategoryChooser {
    pub const CHOSEN: Signal<Self, Category> = Signal::new("chosen");

    pub fn chosen(&self) -> Option<Category> {
        self.imp().chosen.get()
    }

    /// Chooses a category, and reads the list afresh.
    pub fn choose(&self, category: Category) {
        self.report(category);
        task::spawn(self, async |chooser| {
            // The page tells of a failure, which its own query meets too.
            chooser.fill(Games::get().query(Store::categories).await.unwrap_or_default());
        });
    }

    fn report(&self, category: Category) {
        self.imp().chosen.set(Some(category));
        Self::CHOSEN.emit(self, category);
    }

    fn fill(&self, mut categories: Vec<Category>) {
        let (imp, Some(chosen)) = (self.imp(), self.chosen()) else {
            return;
        };
        categories.push(chosen);
        categories.extend(Preset::ALL.map(|preset| Category { params: preset.params(), ..chosen }));
        categories.sort_by_key(|category| (category.params.preset().is_none(), category.order()));
        categories.dedup();
        // Taken out meanwhile, so that the drop-down's own changes of selection choose nothing.
        if imp.categories.take() != categories {
            let names: gtk::StringList = categories.iter().copied().map(words::category).collect();
            imp.drop_down.set_model(Some(&names));
        }
        imp.drop_down.set_selected(
            categories.iter().position(|&listed| listed == chosen).unwrap_or(0) as u32,
        );
        imp.categories.replace(categories);
    }
}

fn shrinking_labels() -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else {
            return;
        };
        let label = gtk::Label::builder().xalign(0.0).ellipsize(pango::EllipsizeMode::End).build();
        item.property_expression_weak("item").chain_property::<gtk::StringObject>("string").bind(
            &label,
            "label",
            glib::Object::NONE,
        );
        item.set_child(Some(&label));
    });
    factory
}
