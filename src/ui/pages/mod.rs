//! The pages. None names the window: each speaks upward by signals and actions, and the window
//! speaks to it through [`Page`].

mod advice;
mod analysis;
mod game;
mod learn;
mod page;
mod past_games;
mod practice;
mod review;
mod start;
mod statistics;

use adw::prelude::*;

pub use self::advice::MinesAdvice;
pub use self::analysis::MinesAnalysisPage;
pub use self::game::MinesGamePage;
pub use self::learn::MinesLearnPage;
pub use self::page::{Activity, Exportable, Focus, Page, Reviewed, send_when_restored};
pub use self::past_games::MinesPastGamesPage;
pub use self::practice::MinesPracticePage;
pub use self::review::MinesReviewPage;
pub use self::start::{MinesStartPage, play_preset};
pub use self::statistics::MinesStatisticsPage;

pub fn interface(page: adw::NavigationPage) -> Option<Box<dyn Page>> {
    fn boxed<P: Page + IsA<adw::NavigationPage>>(
        page: &adw::NavigationPage,
    ) -> Option<Box<dyn Page>> {
        Some(Box::new(page.downcast_ref::<P>()?.clone()))
    }
    let kinds = [
        boxed::<MinesGamePage>,
        boxed::<MinesStartPage>,
        boxed::<MinesReviewPage>,
        boxed::<MinesAnalysisPage>,
        boxed::<MinesStatisticsPage>,
        boxed::<MinesPastGamesPage>,
        boxed::<MinesLearnPage>,
        boxed::<MinesPracticePage>,
    ];
    kinds.iter().find_map(|kind| kind(&page))
}
