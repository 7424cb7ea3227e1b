//! A row of the start page's list: a button with an icon, a title and a caption.

use std::cell::RefCell;

use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesWay)]
    #[template(resource = "/io/github/saper_game/Saper/pages/start/way.ui")]
    pub struct MinesWay {
        #[property(get, set)]
        icon: RefCell<String>,
        #[property(get, set)]
        title: RefCell<String>,
        #[property(get, set)]
        caption: RefCell<String>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesWay {
        const NAME: &str = "MinesWay";
        type Type = super::MinesWay;
        type ParentType = gtk::Button;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesWay {}
    impl WidgetImpl for MinesWay {}
    impl ButtonImpl for MinesWay {}
}

glib::wrapper! {
    pub struct MinesWay(ObjectSubclass<imp::MinesWay>)
        @extends gtk::Button, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}
