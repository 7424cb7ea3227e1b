//! A drop-down of boards and modes: the presets, and all that have been played.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::career::Category;
use saper::engine::Preset;
use saper::store::Store;

use super::drop_down;
use crate::ui::app::games::Games;
use crate::ui::app::signal::{Signal, signals};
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
        signals!(super::MinesCategoryChooser::CHOSEN);

        fn constructed(&self) {
            self.parent_constructed();
            let chooser = self.obj();
            drop_down::prepare(&self.drop_down, &gettext("Choose Board"));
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
    pub fn choose(&self, games: Games, category: Category) {
        self.report(category);
        task::spawn(self, async move |chooser| {
            // The page tells of a failure, which its own query meets too.
            chooser.fill(games.query(Store::categories).await.unwrap_or_default());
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
            drop_down::set_choices(&imp.drop_down, categories.iter().copied().map(words::category));
        }
        imp.drop_down.set_selected(
            categories.iter().position(|&listed| listed == chosen).unwrap_or(0) as u32,
        );
        imp.categories.replace(categories);
    }
}
