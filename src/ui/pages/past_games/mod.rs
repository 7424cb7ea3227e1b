//! A player's past games, as a table that is filtered and sorted.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::career::{Category, Entry, Outcome};
use saper::engine::{Mode, Params};
use saper::statistics::{Column, Filter, SortOrder, select};
use saper::text::{Fill, Worded};

use super::table::{self, Line};
use crate::ui::app::dates::ClockFormat;
use crate::ui::app::signal::Signal;
use crate::ui::app::words;
use crate::ui::widgets::rows::Rows;
use crate::ui::widgets::{drop_down, say};

/// Games are listed this many at a time.
const BATCH: usize = 25;
/// So many have their rows in the page's first frame, where the rest would be out of view.
const FIRST_ROWS: u32 = 5;

/// What the player has asked to see.
#[derive(Clone, Copy, Default, PartialEq)]
struct Request {
    filter: Filter,
    order: SortOrder,
    /// How often they have asked for more.
    more: usize,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(resource = "/io/github/saper_game/Saper/pages/statistics/past_games.ui")]
    #[properties(wrapper_type = super::MinesPastGames)]
    pub struct MinesPastGames {
        #[template_child]
        pub count: TemplateChild<gtk::Label>,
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
        pub header: TemplateChild<gtk::Grid>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub more_button: TemplateChild<gtk::Button>,
        /// Whether there is room for only three columns.
        #[property(get, set)]
        narrow: Cell<bool>,
        pub rows: Rows<Line>,
        pub history: RefCell<Rc<Vec<Entry>>>,
        pub clock: Cell<ClockFormat>,
        /// Those in the board filter, after “All Boards”.
        pub boards: RefCell<Vec<Params>>,
        pub(super) request: Cell<Request>,
        /// Set while the controls are made to show the request.
        pub is_updating: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesPastGames {
        const NAME: &str = "MinesPastGames";
        type Type = super::MinesPastGames;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("past-games.more", None, |games, _, _| games.list_more());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesPastGames {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [super::MinesPastGames::CHOSEN.declare()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            self.obj().set_up_filters();
            self.obj().set_up_table();
        }
    }

    impl WidgetImpl for MinesPastGames {}
    impl BoxImpl for MinesPastGames {}
}

glib::wrapper! {
    pub struct MinesPastGames(ObjectSubclass<imp::MinesPastGames>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl MinesPastGames {
    pub const CHOSEN: Signal<Self, Entry> = Signal::new("chosen");

    /// It takes effect at the next [`Self::show`].
    pub fn filter_by(&self, Category { params, mode }: Category) {
        self.imp().request.update(|request| Request {
            filter: Filter { board: Some(params), mode: Some(mode), ..request.filter },
            more: 0,
            ..request
        });
    }

    /// Takes the games in the order of play.
    pub fn show(&self, history: Rc<Vec<Entry>>, clock: ClockFormat) {
        let imp = self.imp();
        self.set_visible(!history.is_empty());
        if history.is_empty() {
            imp.history.take();
            return imp.rows.set(&[]);
        }
        let played = history.chunk_by(|one, next| one.category == next.category);
        let played = played.map(|games| games[0].category.params);
        let boards: HashSet<Params> = played.chain(imp.request.get().filter.board).collect();
        let mut boards = Vec::from_iter(boards);
        boards.sort_by_key(|&params| {
            (params.preset().is_none(), Category { params, mode: Mode::default() }.order())
        });
        if imp.boards.replace(boards.clone()) != boards {
            imp.is_updating.set(true);
            offer(&imp.board, gettext("All Boards"), boards.into_iter().map(words::board));
        }
        if imp.history.replace(history).is_empty() {
            self.hold_back_rows();
        }
        imp.clock.set(clock);
        self.update_view();
    }

    fn hold_back_rows(&self) {
        self.imp().rows.set_limit(FIRST_ROWS);
        let is_first_frame = Cell::new(true);
        self.add_tick_callback(move |games, _| {
            if is_first_frame.take() {
                return glib::ControlFlow::Continue;
            }
            games.imp().rows.set_limit(i32::MAX as u32);
            glib::ControlFlow::Break
        });
    }

    fn set_up_filters(&self) {
        let imp = self.imp();
        offer(&imp.mode, gettext("All Modes"), Mode::WITH_GRADES.iter().map(Mode::worded));
        offer(&imp.outcome, gettext("All Outcomes"), Outcome::ALL.map(table::outcome));
        let sort_by = |column| gettext("Sort: {column}").fill(&[("column", &table::title(column))]);
        drop_down::set_choices(&imp.sort, Column::ALL.map(sort_by));
        let read_controls = glib::clone!(
            #[weak(rename_to = games)]
            self,
            move || games.read_controls()
        );
        for (control, name) in [
            (&imp.board, gettext("Filter by Board")),
            (&imp.mode, gettext("Filter by Mode")),
            (&imp.outcome, gettext("Filter by Outcome")),
            (&imp.sort, gettext("Sort By")),
        ] {
            drop_down::prepare(control, &name);
            let read_controls = read_controls.clone();
            control.connect_selected_notify(move |_| read_controls());
        }
        imp.no_flag.connect_toggled(move |_| read_controls());
    }

    fn set_up_table(&self) {
        let imp = self.imp();
        for column in Column::ALL {
            table::add_heading(&imp.header, column).connect_clicked(glib::clone!(
                #[weak(rename_to = games)]
                self,
                move |_| games.sort_by(column)
            ));
        }
        imp.rows.show_in(&imp.list, |line| line.row());
        imp.list.connect_row_activated(glib::clone!(
            #[weak(rename_to = games)]
            self,
            move |_, row| {
                if let Some(line) = games.imp().rows.get(row.index() as u32) {
                    Self::CHOSEN.emit(&games, line.game);
                }
            }
        ));
        self.connect_narrow_notify(Self::update_view);
    }

    fn read_controls(&self) {
        let imp = self.imp();
        if imp.is_updating.get() {
            return;
        }
        let filter = Filter {
            board: chosen(&imp.board, &imp.boards.borrow()),
            mode: chosen(&imp.mode, &Mode::WITH_GRADES),
            outcome: chosen(&imp.outcome, &Outcome::ALL),
            no_flag_only: imp.no_flag.is_active(),
        };
        let column = Column::ALL.get(imp.sort.selected() as usize).copied().unwrap_or_default();
        let order = imp.request.get().order;
        let order = if order.column == column { order } else { SortOrder::by(column) };
        self.ask(Request { filter, order, more: 0 });
    }

    /// The same column again turns the order round.
    fn sort_by(&self, column: Column) {
        let request = self.imp().request.get();
        let turned = SortOrder { descending: !request.order.descending, column };
        let order = if request.order.column == column { turned } else { SortOrder::by(column) };
        self.ask(Request { order, more: 0, ..request });
    }

    fn list_more(&self) {
        let imp = self.imp();
        let (request, listed, had_focus) =
            (imp.request.get(), imp.rows.count(), imp.more_button.has_focus());
        self.ask(Request { more: request.more + 1, ..request });
        if let Some(row) = imp.list.row_at_index(listed as i32).filter(|_| had_focus) {
            row.grab_focus();
        }
    }

    fn ask(&self, request: Request) {
        self.imp().request.set(request);
        self.update_view();
    }

    fn update_view(&self) {
        let imp = self.imp();
        let Request { filter, order, more } = imp.request.get();
        let (history, boards) = (imp.history.borrow().clone(), imp.boards.borrow().clone());
        imp.is_updating.set(true);
        choose(&imp.board, &boards, filter.board);
        choose(&imp.mode, &Mode::WITH_GRADES, filter.mode);
        choose(&imp.outcome, &Outcome::ALL, filter.outcome);
        let sorted = Column::ALL.iter().position(|&column| column == order.column);
        imp.sort.set_selected(sorted.unwrap_or_default() as u32);
        imp.is_updating.set(false);

        let columns = table::columns(self.narrow(), order.column);
        table::update_headings(&imp.header, &columns, order);
        let (games, count) = select(&history, filter, order, (more + 1) * BATCH);
        let line = |game| Line { game, columns: columns.clone(), clock: imp.clock.get() };
        imp.more_button.set_visible(count > games.len());
        imp.rows.set(&games.into_iter().map(line).collect::<Vec<_>>());
        let text =
            ngettext("{count} game", "{count} games", count as u32).fill(&[("count", &count)]);
        if self.is_mapped() { say(&imp.count, &text) } else { imp.count.set_label(&text) }
    }
}

/// A filter's first choice lets any game through.
fn offer(filter: &gtk::DropDown, any: String, choices: impl IntoIterator<Item = String>) {
    drop_down::set_choices(filter, [any].into_iter().chain(choices));
}

fn chosen<T: Copy>(filter: &gtk::DropDown, choices: &[T]) -> Option<T> {
    choices.get(filter.selected().checked_sub(1)? as usize).copied()
}

fn choose<T: Copy + PartialEq>(filter: &gtk::DropDown, choices: &[T], choice: Option<T>) {
    let place = choices.iter().position(|&listed| Some(listed) == choice);
    filter.set_selected(place.map_or(0, |place| place as u32 + 1));
}
