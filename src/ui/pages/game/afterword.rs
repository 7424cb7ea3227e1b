//! What takes a moment to find out about a game that has ended: what cost most in it, and the
//! records that it broke.

use std::cell::RefCell;
use std::rc::Rc;
use std::slice;

use gettextrs::gettext;
use gtk::prelude::*;
use saper::career::Category;
use saper::coach::{Advice, Breakdown, Costs};
use saper::engine::Status;
use saper::play::Session;
use saper::statistics::{Feat, Measure, Records};
use saper::text::Fill;

use crate::ui::app::games::Games;
use crate::ui::app::settings::Settings;
use crate::ui::app::task::{self, Task};

/// Each part is empty until it is known. Dropping it cancels the work.
pub struct Afterword {
    _coaching: Task,
    advice: Rc<RefCell<Vec<Advice>>>,
    feats: Rc<RefCell<Vec<Feat>>>,
}

impl Afterword {
    /// `on_known` is called for each part.
    pub fn start<Page: ObjectType>(
        session: &Session,
        games: Games,
        page: &Page,
        on_known: fn(&Page),
    ) -> Self {
        let (advice, feats) =
            (Rc::<RefCell<Vec<Advice>>>::default(), Rc::<RefCell<Vec<Feat>>>::default());
        let (record, known) = (session.record().clone(), advice.clone());
        let work = move |cancel: &_| {
            Some(Costs::of(slice::from_ref(&Breakdown::of_record(&record, cancel)?)).advice())
        };
        let coaching = Task::spawn(work, page, move |page, advice| {
            // A crash is logged, and only leaves the advice out.
            known.replace(advice.ok().flatten().unwrap_or_default());
            on_known(page);
        });
        if session.game().status() == Status::Won && session.counts() {
            let (session, known) = (session.clone(), feats.clone());
            task::spawn(page, async move |page| {
                known.replace(broken_records(&session, &games).await);
                on_known(page);
            });
        }
        Self { _coaching: coaching, advice, feats }
    }

    pub fn advice(&self) -> Vec<Advice> {
        self.advice.borrow().clone()
    }

    /// A sentence for each record. With `is_best_time`, the result has said that already.
    pub fn records(&self, is_best_time: bool) -> Vec<String> {
        let mut feats = self.feats.borrow().clone();
        let is_time = |feat: &Feat| matches!(feat, Feat::Best { measure: Measure::Time, .. });
        let has_time = is_best_time || feats.iter().any(is_time);
        feats.retain(|feat| {
            if is_time(feat) {
                !is_best_time
            } else {
                !(has_time && matches!(feat, Feat::TimeFor3Bv(_)))
            }
        });
        feats.into_iter().map(worded).collect()
    }
}

async fn broken_records(session: &Session, games: &Games) -> Vec<Feat> {
    let (id, player, category) =
        (session.id(), session.player().clone(), Category::of(session.record()));
    let with_imported = Settings::get().includes_imported();
    let broken = games.query(move |store| {
        let history = store.history_in(&player, category)?;
        let earlier = history
            .iter()
            .filter(|game| game.id != id && (with_imported || !game.rank_status.is_imported()));
        let game = history.iter().find(|game| game.id == id);
        Ok(game.map(|game| Records::of(&earlier.collect::<Vec<_>>()).broken_by(game)))
    });
    // If the game cannot be stored or read, the banner says why.
    broken.await.ok().flatten().unwrap_or_default()
}

fn worded(feat: Feat) -> String {
    match feat {
        Feat::TimeFor3Bv(bbbv) => {
            gettext("A record: your best time at a 3BV of {number}.").fill(&[("number", &bbbv)])
        }
        Feat::Best { measure, no_flag } => match (measure, no_flag) {
            (Measure::Time, false) => gettext("A record: your best time with flags."),
            (Measure::Time, true) => gettext("A record: your best time without flags."),
            (Measure::Speed, false) => gettext("A record: your best 3BV/s with flags."),
            (Measure::Speed, true) => gettext("A record: your best 3BV/s without flags."),
            (_, false) => gettext("A record: your best efficiency with flags."),
            (_, true) => gettext("A record: your best efficiency without flags."),
        },
    }
}
