//! A drop-down of boards and modes: the presets, and all that have been played.

use std::cell::{Cell as Slot, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::{glib, pango};
use saper::engine::Preset;
use saper::store::Category;

use super::storage::Storage;
use super::widgets::set_accessible_name;
use super::words;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesCategoryChooser {
        pub drop_down: gtk::DropDown,
        pub categories: RefCell<Vec<Category>>,
        pub chosen: Slot<Option<Category>>,
        pub on_chosen: OnceCell<Box<dyn Fn(Category)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesCategoryChooser {
        const NAME: &str = "MinesCategoryChooser";
        type Type = super::MinesCategoryChooser;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for MinesCategoryChooser {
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
                    category.inspect(|&category| chooser.report(category));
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
    pub fn connect_chosen(&self, handler: impl Fn(Category) + 'static) {
        self.imp().on_chosen.get_or_init(|| Box::new(handler));
    }

    pub fn chosen(&self) -> Option<Category> {
        self.imp().chosen.get()
    }

    /// Chooses a category, and reads the list afresh.
    pub fn choose(&self, category: Category) {
        self.report(category);
        Storage::get().read_for(
            self,
            |store| store.categories(),
            |chooser, categories| chooser.fill(categories.unwrap_or_default()),
        );
    }

    fn report(&self, category: Category) {
        self.imp().chosen.set(Some(category));
        self.imp().on_chosen.get().inspect(|handler| handler(category));
    }

    fn fill(&self, mut categories: Vec<Category>) {
        let (imp, Some(chosen)) = (self.imp(), self.chosen()) else {
            return;
        };
        categories.push(chosen);
        categories.extend(Preset::ALL.map(|it| Category { params: it.params(), ..chosen }));
        categories.sort_by_key(|it| (it.params.preset().is_none(), it.order()));
        categories.dedup();
        // Taken out meanwhile, so that the drop-down's own changes of selection choose nothing.
        if imp.categories.take() != categories {
            let names: gtk::StringList = categories.iter().map(|&it| words::category(it)).collect();
            imp.drop_down.set_model(Some(&names));
        }
        imp.drop_down
            .set_selected(categories.iter().position(|&it| it == chosen).unwrap_or(0) as u32);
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
