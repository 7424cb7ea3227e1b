//! The page of a player's past games, as a table that is filtered and sorted.

mod columns;
mod model;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::career::{Category, Entry, Outcome};
use saper::engine::{Mode, Params};
use saper::statistics::{Column, Filter, SortOrder, select};
use saper::text::{Fill, Worded};

use self::model::MinesGameList;
use super::page::Page;
use crate::ui::app::dates::ClockFormat;
use crate::ui::app::signal::weak;
use crate::ui::app::words;
use crate::ui::widgets::{announce, drop_down, review_game, workarounds};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(resource = "/io/github/saper_game/Saper/pages/past_games/page.ui")]
    #[properties(wrapper_type = super::MinesPastGamesPage)]
    pub struct MinesPastGamesPage {
        /// Whether there is room for only three columns.
        #[property(get, set)]
        narrow: Cell<bool>,
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub board: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub mode: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub outcome: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub no_flag: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub sort: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub reverse_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub table: TemplateChild<gtk::ColumnView>,
        #[template_child]
        pub placeholder: TemplateChild<gtk::Label>,
        pub list: MinesGameList,
        pub history: RefCell<Rc<Vec<Entry>>>,
        /// Those in the board filter, after “All Boards”.
        pub boards: OnceCell<Vec<Params>>,
        pub order: Cell<SortOrder>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesPastGamesPage {
        const NAME: &str = "MinesPastGamesPage";
        type Type = super::MinesPastGamesPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("past-games.reverse", None, |page, _, _| {
                let order = page.imp().order.get();
                page.sort(SortOrder { descending: !order.descending, ..order });
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesPastGamesPage {}

    impl WidgetImpl for MinesPastGamesPage {}

    impl NavigationPageImpl for MinesPastGamesPage {
        fn shown(&self) {
            self.table.grab_focus();
        }
    }
}

glib::wrapper! {
    pub struct MinesPastGamesPage(ObjectSubclass<imp::MinesPastGamesPage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesPastGamesPage {
    /// It opens on the games of `category`. The history is in the order of play.
    pub fn new(category: Category, history: Rc<Vec<Entry>>, clock: ClockFormat) -> Self {
        let page: Self = glib::Object::new();
        workarounds::keep_focus_across_breakpoints(&page);
        page.set_up_filters(category, &history);
        page.set_up_table(clock);
        page.set_history(history);
        page
    }

    /// The table keeps its place.
    pub fn set_history(&self, history: Rc<Vec<Entry>>) {
        self.imp().history.replace(history);
        self.update_list();
    }

    fn set_up_filters(&self, Category { params, mode }: Category, history: &[Entry]) {
        let imp = self.imp();
        let played = history.chunk_by(|one, next| one.category == next.category);
        let played: HashSet<_> =
            played.map(|games| games[0].category.params).chain([params]).collect();
        let mut boards = Vec::from_iter(played);
        boards
            .sort_by_key(|&params| (params.preset().is_none(), Category { params, mode }.order()));
        offer(&imp.board, gettext("All Boards"), boards.iter().copied().map(words::board));
        offer(&imp.mode, gettext("All Modes"), Mode::WITH_GRADES.iter().map(Mode::worded));
        offer(&imp.outcome, gettext("All Outcomes"), Outcome::ALL.map(columns::outcome));
        choose(&imp.board, imp.boards.get_or_init(|| boards), params);
        choose(&imp.mode, &Mode::WITH_GRADES, mode);
        for (control, name) in [
            (&imp.board, gettext("Filter by Board")),
            (&imp.mode, gettext("Filter by Mode")),
            (&imp.outcome, gettext("Filter by Outcome")),
        ] {
            drop_down::prepare(control, &name);
            control.connect_selected_notify(weak(self, Self::show_from_top));
        }
        imp.no_flag.connect_toggled(weak(self, Self::show_from_top));
    }

    /// GTK's headings take no keys, so the order has controls of its own too.
    fn set_up_table(&self, clock: ClockFormat) {
        let imp = self.imp();
        for column in Column::ALL {
            imp.table.append_column(&columns::view_column(imp.list.clone(), column, clock));
        }
        workarounds::align_headings(&imp.table, Column::ALL.map(columns::alignment));
        imp.table.set_row_factory(Some(&columns::row_factory(imp.list.clone(), clock)));
        imp.table.set_model(Some(&gtk::NoSelection::new(Some(imp.list.clone()))));
        let sort_by =
            |column| gettext("Sort: {column}").fill(&[("column", &columns::title(column))]);
        drop_down::set_choices(&imp.sort, Column::ALL.map(sort_by));
        drop_down::prepare(&imp.sort, &gettext("Sort By"));
        self.show_order();
        self.connect_narrow_notify(Self::show_order);
        imp.sort.connect_selected_notify(weak(self, |page| {
            page.sort_by(page.imp().sort.selected() as usize, page.imp().order.get().descending);
        }));
        if let Some(sorter) = imp.table.sorter().and_downcast::<gtk::ColumnViewSorter>() {
            let page = self.downgrade();
            sorter.connect_changed(move |sorter, _| {
                if let Some((page, clicked)) = page.upgrade().zip(sorter.primary_sort_column())
                    && let Some(index) = page.view_columns().position(|column| column == clicked)
                {
                    page.sort_by(index, sorter.primary_sort_order() == gtk::SortType::Descending);
                }
            });
        }
        let page = self.downgrade();
        imp.table.connect_activate(move |_, position| {
            if let Some(page) = page.upgrade()
                && let Some(game) = page.imp().list.game(position)
            {
                review_game(&page, game.id);
            }
        });
    }

    fn view_columns(&self) -> impl Iterator<Item = gtk::ColumnViewColumn> {
        let columns = self.imp().table.columns();
        (0..columns.n_items()).filter_map(move |index| columns.item(index).and_downcast())
    }

    /// Another column than before begins with its latest or best, whatever `descending` says.
    fn sort_by(&self, index: usize, descending: bool) {
        if let Some(&column) = Column::ALL.get(index) {
            let is_same = column == self.imp().order.get().column;
            self.sort(if is_same {
                SortOrder { column, descending }
            } else {
                SortOrder::by(column)
            });
        }
    }

    fn sort(&self, order: SortOrder) {
        if self.imp().order.replace(order) != order {
            self.show_order();
            self.show_from_top();
        }
    }

    fn show_order(&self) {
        let (imp, order) = (self.imp(), self.imp().order.get());
        let (direction, icon) = if order.descending {
            (gtk::SortType::Descending, "view-sort-descending-symbolic")
        } else {
            (gtk::SortType::Ascending, "view-sort-ascending-symbolic")
        };
        let state = if order.descending {
            gettext("Sorted, descending")
        } else {
            gettext("Sorted, ascending")
        };
        imp.reverse_button.set_icon_name(icon);
        imp.reverse_button.update_property(&[gtk::accessible::Property::Description(&state)]);
        for (index, (column, view)) in (0..).zip(Column::ALL.into_iter().zip(self.view_columns())) {
            view.set_visible(columns::is_shown(column, self.narrow(), order.column));
            if column == order.column {
                imp.table.sort_by_column(Some(&view), direction);
                imp.sort.set_selected(index);
            }
        }
    }

    fn show_from_top(&self) {
        self.update_list();
        if self.imp().list.n_items() > 0 {
            self.imp().table.scroll_to(0, None, gtk::ListScrollFlags::NONE, None);
        }
    }

    fn update_list(&self) {
        let (imp, history) = (self.imp(), self.imp().history.borrow().clone());
        let filter = Filter {
            board: imp.boards.get().and_then(|boards| chosen(&imp.board, boards)),
            mode: chosen(&imp.mode, &Mode::WITH_GRADES),
            outcome: chosen(&imp.outcome, &Outcome::ALL),
            no_flag_only: imp.no_flag.is_active(),
        };
        imp.list.set(history.clone(), select(&history, filter, imp.order.get()));
        let count = imp.list.count();
        imp.placeholder.set_visible(count == 0);
        let text = ngettext("{count} game", "{count} games", count).fill(&[("count", &count)]);
        if imp.heading.subtitle() != text {
            imp.heading.set_subtitle(&text);
            announce(self, &text);
        }
    }
}

impl Page for MinesPastGamesPage {}

/// A filter's first choice lets any game through.
fn offer(filter: &gtk::DropDown, any: String, choices: impl IntoIterator<Item = String>) {
    drop_down::set_choices(filter, [any].into_iter().chain(choices));
}

fn chosen<T: Copy>(filter: &gtk::DropDown, choices: &[T]) -> Option<T> {
    choices.get(filter.selected().checked_sub(1)? as usize).copied()
}

fn choose<T: Copy + PartialEq>(filter: &gtk::DropDown, choices: &[T], choice: T) {
    let place = choices.iter().position(|&listed| listed == choice);
    filter.set_selected(place.map_or(0, |place| place as u32 + 1));
}
