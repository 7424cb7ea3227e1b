//! Plays sounds through the desktop's PulseAudio or PipeWire, on a thread of its own. GTK's own
//! player would start GStreamer on the main thread, in the middle of a move.

use std::cell::RefCell;
use std::io::{Cursor, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};
use std::{fs, thread};

use futures_channel::mpsc;
use futures_util::StreamExt;
use gtk::glib;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    ChannelMap, PlaybackStreamParams, Prop, Props, SampleFormat, SampleSpec,
};
use pulseaudio::{AsPlaybackSource, Client, ClientError};

use super::tone::{self, SAMPLES_PER_SECOND, Tone};

const MOST_AT_ONCE: usize = 8;
/// A sound that is later than this would be taken for another move's.
const LONGEST_DELAY: Duration = Duration::from_millis(500);
/// 30 ms. The server's own choice is two seconds.
const BUFFER_BYTES: u32 = SAMPLES_PER_SECOND * 30 / 1000 * size_of::<f32>() as u32;

/// A server lets its own user in without a cookie, as in a Flatpak, but still wants one of this length.
const BLANK_COOKIE: [u8; 256] = [0; 256];

type Request = (&'static [Tone], Instant);

pub struct Speaker(RefCell<mpsc::Sender<Request>>);

impl Speaker {
    pub fn start() -> Self {
        let (sender, requests) = mpsc::channel(MOST_AT_ONCE);
        let work = move || glib::MainContext::new().block_on(serve(requests));
        if let Err(error) = thread::Builder::new().name("sound".into()).spawn(work) {
            tracing::info!(%error, "there will be no sound");
        }
        Self(sender.into())
    }

    /// Never waits: the sound is dropped if the server has fallen behind.
    pub fn play(&self, sound: &'static [Tone]) {
        let _ = self.0.borrow_mut().try_send((sound, Instant::now()));
    }
}

async fn serve(requests: mpsc::Receiver<Request>) {
    let connection = &RefCell::new(None);
    let each = |(sound, asked): Request| async move {
        if asked.elapsed() < LONGEST_DELAY
            && let Err(error) = play(connection, sound).await
        {
            // The next sound connects anew, as a server or a device may have come by then.
            connection.take();
            tracing::debug!(?error, "a sound was not played");
        }
    };
    requests.for_each_concurrent(MOST_AT_ONCE, each).await;
}

async fn play(connection: &RefCell<Option<Client>>, sound: &[Tone]) -> Result<(), ClientError> {
    let client = connection.take().map_or_else(connect, Ok)?;
    connection.replace(Some(client.clone()));
    let bytes: Vec<u8> = tone::mix(sound).into_iter().flat_map(f32::to_le_bytes).collect();
    let mut bytes = Cursor::new(bytes);
    let source = move |buffer: &mut [u8]| bytes.read(buffer).unwrap_or(0);
    client.create_playback_stream(stream(), source.as_playback_source()).await?.play_all().await
}

fn connect() -> Result<Client, ClientError> {
    let socket = pulseaudio::socket_path_from_env().ok_or(ClientError::ServerUnavailable)?;
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
    Client::new_unix(c"Saper", UnixStream::connect(socket)?, cookie.or(Some(BLANK_COOKIE.into())))
}

fn stream() -> PlaybackStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Saper");
    props.set(Prop::MediaRole, c"game");
    PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::Float32Le,
            channels: 1,
            sample_rate: SAMPLES_PER_SECOND,
        },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: BUFFER_BYTES, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..PlaybackStreamParams::default()
    }
}
