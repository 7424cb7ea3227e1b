//! Stands in for the desktop's sound server, and keeps what it is given to play.

use std::collections::HashMap;
use std::fs;
use std::io::{BufReader, Read};
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use pulseaudio::protocol::{self, Command, MAX_VERSION, ProtocolError};

use super::Desktop;

pub struct Speakers(Receiver<Vec<f32>>);

impl Speakers {
    /// The socket alone, where the program will look for it. Nothing answers there.
    pub fn socket(desktop: &Desktop) -> UnixListener {
        let folder = desktop.home().join(".run/pulse");
        fs::create_dir(&folder).unwrap();
        UnixListener::bind(folder.join("native")).unwrap()
    }

    /// Serves the first program that connects, until that ends.
    pub fn serve(socket: UnixListener) -> Self {
        let (played, sounds) = mpsc::channel();
        thread::spawn(move || answer(&socket.accept()?.0, &played));
        Self(sounds)
    }

    /// The samples of the next sound that has been played to its end.
    pub fn take(&self) -> Option<Vec<f32>> {
        self.0.try_recv().ok()
    }
}

fn answer(mut client: &UnixStream, played: &Sender<Vec<f32>>) -> Result<(), ProtocolError> {
    let (mut reader, mut streams) = (BufReader::new(client), HashMap::<u32, Vec<u8>>::new());
    loop {
        let packet = protocol::read_descriptor(&mut reader)?;
        let mut body = vec![0; packet.length as usize];
        reader.read_exact(&mut body)?;
        if let Some(stream) = streams.get_mut(&packet.channel) {
            stream.extend(body);
            continue;
        }
        match Command::read_tag_prefixed(&mut &body[..], MAX_VERSION)? {
            (serial, Command::Auth(asked)) => {
                assert_eq!(asked.cookie.len(), 256, "real servers take no other length");
                let reply = protocol::AuthReply { version: MAX_VERSION, ..Default::default() };
                protocol::write_reply_message(&mut client, serial, &reply, MAX_VERSION)?;
            }
            (serial, Command::SetClientName(_)) => {
                let reply = protocol::SetClientNameReply { client_id: 1 };
                protocol::write_reply_message(&mut client, serial, &reply, MAX_VERSION)?;
            }
            (serial, Command::CreatePlaybackStream(asked)) => {
                streams.insert(serial, Vec::new());
                let reply = protocol::CreatePlaybackStreamReply {
                    channel: serial,
                    requested_bytes: 1 << 20,
                    sample_spec: asked.sample_spec,
                    channel_map: asked.channel_map,
                    ..Default::default()
                };
                protocol::write_reply_message(&mut client, serial, &reply, MAX_VERSION)?;
            }
            (serial, command) => {
                if let Command::DrainPlaybackStream(channel) = command {
                    let samples = streams[&channel].as_chunks().0.iter();
                    let _ = played.send(samples.map(|&bytes| f32::from_le_bytes(bytes)).collect());
                }
                protocol::write_ack_message(&mut client, serial)?;
            }
        }
    }
}
