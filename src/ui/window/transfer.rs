//! What other programs hand over, by the clipboard or by a drop.

use gtk::prelude::*;
use gtk::{gdk, gio, glib};
use saper::formats::MAX_FILE_SIZE;

use super::files::Source;
use crate::ui::widgets::workarounds;

/// These are taken as they are encoded, so that one that is too large is never decoded.
const PICTURE_TYPES: [&str; 3] = ["image/png", "image/webp", "image/jpeg"];
const CHUNK: usize = 1 << 16;
const PRIORITY: glib::Priority = glib::Priority::DEFAULT;

enum Offer {
    Clipboard(gdk::Clipboard),
    Drop(gdk::Drop),
}

pub async fn paste(clipboard: gdk::Clipboard) -> Source {
    workarounds::wait_for_formats(&clipboard).await;
    Offer::Clipboard(clipboard).take().await.unwrap_or(Source::Text(String::new()))
}

pub fn accept_drops<Window: IsA<gtk::Widget>>(window: &Window, open: fn(&Window, Source)) {
    let types = [gdk::FileList::static_type(), gdk::Texture::static_type(), String::static_type()];
    let formats = types
        .into_iter()
        .fold(gdk::ContentFormats::new(&PICTURE_TYPES), |formats, kind| {
            formats.union(&gdk::ContentFormats::for_type(kind))
        })
        .union_deserialize_mime_types();
    let actions = gdk::DragAction::COPY | gdk::DragAction::MOVE | gdk::DragAction::LINK;
    let target = gtk::DropTargetAsync::new(Some(formats), actions);
    target.connect_drop(move |target, drop, _, _| {
        let (window, drop) = (target.widget().and_downcast::<Window>(), drop.clone());
        glib::spawn_future_local(async move {
            let source = Offer::Drop(drop.clone()).take().await;
            // A source that can only move would delete its file, so it is told that the drop failed.
            drop.finish(match source {
                Some(_) => drop.actions() & gdk::DragAction::COPY,
                None => gdk::DragAction::empty(),
            });
            if let Some((window, source)) = window.zip(source) {
                open(&window, source);
            }
        });
        true
    });
    window.add_controller(target);
}

impl Offer {
    /// The best form that can be had. A browser offers a picture's address beside the picture,
    /// and a file manager a file's name beside the file.
    async fn take(&self) -> Option<Source> {
        if let Some(bytes) = self.encoded_picture().await {
            Some(Source::Picture(bytes))
        } else if let Some(files) = self.files().await {
            Some(Source::Files(files))
        } else if let Some(texture) = self.value().await {
            Some(Source::Texture(texture))
        } else {
            self.value().await.map(Source::Text)
        }
    }

    fn formats(&self) -> gdk::ContentFormats {
        match self {
            Self::Clipboard(clipboard) => clipboard.formats(),
            Self::Drop(drop) => drop.formats(),
        }
    }

    /// It stops once past the limit on a file's size, which the reader then reports.
    async fn encoded_picture(&self) -> Option<Vec<u8>> {
        let kind =
            [PICTURE_TYPES.into_iter().find(|kind| self.formats().contain_mime_type(kind))?];
        let (stream, _) = logged(match self {
            Self::Clipboard(clipboard) => clipboard.read_future(&kind, PRIORITY).await,
            Self::Drop(drop) => drop.read_future(&kind, PRIORITY).await,
        })?;
        let mut bytes = Vec::new();
        while bytes.len() <= MAX_FILE_SIZE {
            let chunk = logged(stream.read_bytes_future(CHUNK, PRIORITY).await)?;
            if chunk.is_empty() {
                break;
            }
            bytes.extend_from_slice(&chunk);
        }
        Some(bytes)
    }

    async fn files(&self) -> Option<Vec<gio::File>> {
        Some(self.value::<gdk::FileList>().await?.files()).filter(|files| !files.is_empty())
    }

    async fn value<T>(&self) -> Option<T>
    where
        T: StaticType + for<'a> glib::value::FromValue<'a>,
    {
        let kind = T::static_type();
        if !self.formats().union_deserialize_types().contains_type(kind) {
            return None;
        }
        let value = logged(match self {
            Self::Clipboard(clipboard) => clipboard.read_value_future(kind, PRIORITY).await,
            Self::Drop(drop) => drop.read_value_future(kind, PRIORITY).await,
        })?;
        value.get().ok()
    }
}

fn logged<T>(read: Result<T, glib::Error>) -> Option<T> {
    read.inspect_err(|error| tracing::info!(%error, "another program did not hand over its data"))
        .ok()
}
