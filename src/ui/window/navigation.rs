//! The stack of pages.

use adw::prelude::*;

use crate::ui::pages::{self, Page};
use crate::ui::widgets::workarounds;

#[derive(Default)]
pub struct Navigation {
    pub view: adw::NavigationView,
}

impl Navigation {
    /// The page that is showing.
    pub fn page(&self) -> Box<dyn Page> {
        self.view.visible_page().and_then(pages::interface).expect("the start page is always there")
    }

    /// Shows a page over the present one, or in its place if it is of the same kind.
    pub fn push(&self, page: &impl IsA<adw::NavigationPage>) {
        if self.view.visible_page().is_some_and(|shown| shown.type_() == page.as_ref().type_()) {
            self.view.pop();
        }
        self.view.push(page);
    }

    /// Shows a page with only the start page behind it.
    pub fn show_over_start(&self, page: &impl IsA<adw::NavigationPage>) {
        workarounds::show_over(&self.view, &self.stack()[0], page);
    }

    /// The last open page of a kind.
    pub fn find<Kind: IsA<adw::NavigationPage>>(&self) -> Option<Kind> {
        self.stack().into_iter().rev().find_map(|page| page.downcast().ok())
    }

    /// Tells whether a page of that kind was open.
    pub fn go_back_to<Kind: IsA<adw::NavigationPage>>(&self) -> bool {
        self.find::<Kind>().map(|page| self.view.pop_to_page(&page)).is_some()
    }

    /// Takes the pages of a kind out of the stack. Any pages over them stay.
    pub fn remove<Kind: StaticType>(&self) {
        let (removed, kept): (Vec<_>, Vec<_>) =
            self.stack().into_iter().partition(|page| page.is::<Kind>());
        if !removed.is_empty() {
            self.view.replace(&kept);
        }
    }

    fn stack(&self) -> Vec<adw::NavigationPage> {
        self.view.navigation_stack().iter().flatten().collect()
    }
}
