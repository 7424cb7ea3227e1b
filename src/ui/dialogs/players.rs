//! Adds, renames, merges and removes players. The latest change can be undone.

use std::cell::OnceCell;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::{gio, glib};
use saper::career::Player;
use saper::play::Change;
use saper::store::{PlayersUndo, Store, StoreError};
use saper::text::{Fill, Worded};

use super::common::{alert, ask, confirm, question};
use super::name;
use crate::ui::app::games::Games;
use crate::ui::app::signal::weak;
use crate::ui::app::{task, words};
use crate::ui::widgets::rows::Rows;
use crate::ui::widgets::{drop_down, set_accessible_name};

/// Their parameter is a player's index in the list.
const RENAME: &str = "players.rename";
const MERGE: &str = "players.merge";
const REMOVE: &str = "players.remove";

#[derive(Clone, PartialEq)]
pub struct Listed {
    place: u32,
    player: Player,
    is_playing: bool,
}

struct Undo {
    report: String,
    /// Who was playing before the change.
    playing: Player,
    reversal: PlayersUndo,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesPlayersDialog)]
    #[template(resource = "/io/github/saper_game/Saper/dialogs/players.ui")]
    pub struct MinesPlayersDialog {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[template_child]
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        pub rows: Rows<Listed>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesPlayersDialog {
        const NAME: &str = "MinesPlayersDialog";
        type Type = super::MinesPlayersDialog;
        type ParentType = adw::Dialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class
                .install_action_async("players.add", None, async |dialog, _, _| dialog.add().await);
            for action in [RENAME, MERGE, REMOVE] {
                let place = Some(glib::VariantTy::UINT32);
                class.install_action_async(action, place, async |dialog, action, place| {
                    let listed = place.and_then(|place| dialog.imp().rows.get(place.get()?));
                    match (action.as_str(), listed) {
                        (RENAME, Some(listed)) => dialog.rename(listed.player).await,
                        (MERGE, Some(listed)) => dialog.merge(listed.player).await,
                        (REMOVE, Some(listed)) => dialog.remove(listed.player).await,
                        _ => {}
                    }
                });
            }
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesPlayersDialog {
        fn constructed(&self) {
            self.parent_constructed();
            self.rows.show_in(&self.list, |listed| row(&listed));
            self.obj().update_view();
        }
    }

    impl WidgetImpl for MinesPlayersDialog {}
    impl AdwDialogImpl for MinesPlayersDialog {}
}

glib::wrapper! {
    pub struct MinesPlayersDialog(ObjectSubclass<imp::MinesPlayersDialog>)
        @extends adw::Dialog, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::ShortcutManager;
}

impl MinesPlayersDialog {
    pub fn new(games: Games) -> Self {
        glib::Object::builder().property("games", games).build()
    }

    fn update_view(&self) {
        let playing = self.games().player();
        let listed = |(place, player)| Listed { place, is_playing: player == playing, player };
        let players = self.games().players().in_alphabetical_order();
        let players: Vec<_> = (0..).zip(players).map(listed).collect();
        self.imp().rows.set(&players);
        self.action_set_enabled(MERGE, players.len() > 1);
        self.action_set_enabled(REMOVE, players.len() > 1);
    }

    fn others(&self, player: &Player) -> Vec<Player> {
        let players = self.games().players().in_alphabetical_order();
        players.into_iter().filter(|name| name != player).collect()
    }

    async fn add(&self) {
        if let Some(name) = name::ask_for_new(
            self,
            &gettext("Add Player"),
            &gettext("_Add"),
            self.games().players(),
            None,
        )
        .await
        {
            self.change(&self.games().player(), move |store| {
                store.apply(&[Change::AddPlayer(name)])
            })
            .await;
        }
    }

    async fn rename(&self, player: Player) {
        let (heading, verb) = (gettext("Rename Player"), gettext("_Rename"));
        if let Some(name) =
            name::ask_for_new(self, &heading, &verb, self.games().players(), Some(player.clone()))
                .await
        {
            self.hand_over(player, name, gettext("Player renamed")).await;
        }
    }

    async fn merge(&self, player: Player) {
        let others = self.others(&player);
        let choice = gtk::DropDown::default();
        drop_down::prepare(&choice, &gettext("Merge Into"));
        drop_down::set_choices(&choice, others.iter().map(words::player));
        let body =
            gettext("All games and daily attempts of “{name}” go to the player that you choose.");
        let body = body.fill(&[("name", &words::player(&player))]);
        let dialog = question(&gettext("Merge Players"), &body, &gettext("_Merge"));
        dialog.set_extra_child(Some(&choice));
        if ask(dialog, self).await
            && let Some(heir) = others.get(choice.selected() as usize)
        {
            self.hand_over(player, heir.clone(), gettext("Players merged")).await;
        }
    }

    async fn hand_over(&self, player: Player, heir: Player, report: String) {
        let (from, to) = (player.clone(), heir.clone());
        self.retire(&player, &heir, &report, move |store| store.rename_player(&from, &to)).await;
    }

    async fn remove(&self, player: Player) {
        if self.may_remove(&player).await
            && let Some(next) = self.others(&player).first()
        {
            let (name, report) = (player.clone(), gettext("Player and games removed"));
            self.retire(&player, next, &report, move |store| store.remove_player(&name)).await;
        }
    }

    async fn may_remove(&self, player: &Player) -> bool {
        let counted = player.clone();
        let warning = match self.games().query(move |store| store.count_games(&counted)).await {
            Ok(0) => gettext(
                "“{name}” has no games. Their daily results and progress in Learn will be deleted.",
            ),
            Ok(count) => ngettext(
                "“{name}” has {count} game. It will be deleted, with their daily results and progress in Learn.",
                "“{name}” has {count} games. They will be deleted, with their daily results and progress in Learn.",
                count as u32,
            )
            .fill(&[("count", &count)]),
            Err(error) => {
                alert(self, &gettext("Could Not Change Players"), &error.worded());
                return false;
            }
        };
        let warning = warning.fill(&[("name", &words::player(player))]);
        confirm(self, &gettext("Remove Player?"), &warning, &gettext("_Remove")).await
    }

    /// Makes a change after which `player` is gone, and offers to undo it. If they were playing,
    /// `next` takes over.
    async fn retire(
        &self,
        player: &Player,
        next: &Player,
        report: &str,
        change: impl FnOnce(&mut Store) -> Result<PlayersUndo, StoreError> + Send + 'static,
    ) {
        let before = self.games().player();
        let playing = if before == *player { next } else { &before };
        if let Some(reversal) = self.change(playing, change).await {
            self.offer_undo(Arc::new(Undo {
                report: report.to_owned(),
                playing: before,
                reversal,
            }));
        }
    }

    /// The toast stays for as long as the dialog, and comes back if the undoing fails, since years
    /// of games may depend on it.
    fn offer_undo(&self, undo: Arc<Undo>) {
        let toast = adw::Toast::builder()
            .title(&undo.report)
            .button_label(gettext("Undo"))
            .timeout(0)
            .build();
        toast.connect_button_clicked(weak(self, move |dialog| {
            let (undo, sent) = (undo.clone(), undo.clone());
            task::spawn(dialog, async move |dialog| {
                let undone =
                    dialog.change(&undo.playing, move |store| store.reverse(&sent.reversal));
                if undone.await.is_none() {
                    dialog.offer_undo(undo);
                }
            });
        }));
        self.imp().toasts.add_toast(toast);
    }

    async fn change<T: Send + 'static>(
        &self,
        playing: &Player,
        change: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Option<T> {
        let result = self.games().change_store(playing, change).await;
        self.update_view();
        match &result {
            Ok(_) => self.imp().toasts.dismiss_all(),
            Err(error) => drop(alert(self, &gettext("Could Not Change Players"), &error.worded())),
        }
        result.ok()
    }
}

fn row(listed: &Listed) -> adw::ActionRow {
    let name = words::player(&listed.player);
    let row = adw::ActionRow::builder().use_markup(false).title_lines(1).build();
    row.set_title(&name);
    if listed.is_playing {
        row.set_subtitle(&gettext("Playing now"));
    }
    let avatar = adw::Avatar::builder().size(32).text(&name).show_initials(true);
    row.add_prefix(&avatar.accessible_role(gtk::AccessibleRole::Presentation).build());
    let menu = gio::Menu::new();
    for (label, action) in [
        (gettext("_Rename…"), RENAME),
        (gettext("_Merge Into…"), MERGE),
        (gettext("R_emove…"), REMOVE),
    ] {
        let item = gio::MenuItem::new(Some(&label), None);
        item.set_action_and_target_value(Some(action), Some(&listed.place.to_variant()));
        menu.append_item(&item);
    }
    let button = gtk::MenuButton::builder()
        .icon_name("view-more-symbolic")
        .menu_model(&menu)
        .valign(gtk::Align::Center)
        .css_classes(["flat"])
        .build();
    let purpose = gettext("Change “{name}”").fill(&[("name", &name)]);
    button.set_tooltip_text(Some(&purpose));
    set_accessible_name(&button, &purpose);
    row.add_suffix(&button);
    row
}
