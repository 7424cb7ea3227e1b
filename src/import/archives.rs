//! The replays in a zip archive or an EVFS file.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::source::{Kind, Problem, Sink, Source, Stopped, Unreadable, read_bytes};
use crate::formats::{self, Date, Format};

/// An archive's replays may unpack to this many times its size. Real ones reach about ten.
pub const UNPACK_RATIO: u64 = 50;
/// A small archive may unpack to this much, whatever its ratio.
pub const LEAST_UNPACK_LIMIT_MEGABYTES: u64 = 64;
/// In bytes. No file system has longer names.
const LONGEST_NAME: u64 = 4096;

pub(super) fn zip(
    file: impl Read + Seek,
    size: u64,
    name: &str,
    modified: i64,
    sink: &mut Sink,
) -> Result<(), Stopped> {
    let (mut archive, wanted) = match open_zip(file, size) {
        Ok(opened) => opened,
        Err(problem) => return sink(Err(Unreadable { name: name.to_owned(), problem })),
    };
    for (index, kind) in wanted {
        let inner = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
        let name = format!("{name}/{inner}");
        let problem = match (kind, archive.by_index(index)) {
            (Kind::Zip, _) => Problem::ArchiveInArchive,
            (_, Err(error)) => problem_of(error),
            (kind, Ok(entry)) => {
                let (size, modified) =
                    (entry.size(), entry.last_modified().and_then(timestamp).unwrap_or(modified));
                let Kind::Replay(format) = kind else {
                    evfs(BufReader::new(entry.take(size)), &name, modified, sink)?;
                    continue;
                };
                match read_bytes(entry, size) {
                    Ok(bytes) if bytes.len() as u64 == size => {
                        sink(Ok(Source { name, modified, format: Some(format), bytes }))?;
                        continue;
                    }
                    Ok(_) => Problem::DamagedArchive,
                    Err(problem) => problem,
                }
            }
        };
        sink(Err(Unreadable { name, problem }))?;
    }
    Ok(())
}

type Entries = Vec<(usize, Kind)>;

/// The archive, and the entries to read. Their stated sizes are checked before any is unpacked.
fn open_zip<R: Read + Seek>(file: R, size: u64) -> Result<(ZipArchive<R>, Entries), Problem> {
    let archive = ZipArchive::new(file).map_err(problem_of)?;
    let (mut wanted, mut unpacked) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(problem_of)?;
        let name = String::from_utf8_lossy(entry.name_raw());
        if let Some(kind) = Kind::of(Path::new(&*name)).filter(|_| entry.is_file()) {
            wanted.push((index, kind));
            unpacked = unpacked.saturating_add(entry.size());
        }
    }
    let limit = size.saturating_mul(UNPACK_RATIO).max(LEAST_UNPACK_LIMIT_MEGABYTES << 20);
    if unpacked > limit { Err(Problem::UnpacksTooLarge) } else { Ok((archive, wanted)) }
}

fn problem_of(error: ZipError) -> Problem {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            Problem::LockedArchive
        }
        _ => Problem::DamagedArchive,
    }
}

/// A zip archive has its dates on the packer's clock.
fn timestamp(date: zip::DateTime) -> Option<i64> {
    let [month, day, hour, minute, second] =
        [date.month(), date.day(), date.hour(), date.minute(), date.second()].map(u16::from);
    Date::local([date.year(), month, day, hour, minute, second])?.timestamp()
}

pub(super) fn evfs(
    mut file: impl BufRead,
    name: &str,
    modified: i64,
    sink: &mut Sink,
) -> Result<(), Stopped> {
    let mut checksum_length = None;
    loop {
        match next_evf(&mut file, &mut checksum_length) {
            Ok(None) => return Ok(()),
            Ok(Some((inner, bytes))) => {
                let name = format!("{name}/{inner}");
                sink(Ok(Source { name, modified, format: Some(Format::Evf), bytes }))?;
            }
            Err(problem) => return sink(Err(Unreadable { name: name.to_owned(), problem })),
        }
    }
}

/// A game's name and bytes. The first call also reads the header, which has the checksums' length.
fn next_evf(
    file: &mut impl BufRead,
    checksum_length: &mut Option<u16>,
) -> Result<Option<(String, Vec<u8>)>, Problem> {
    let checksum_length = match *checksum_length {
        Some(length) => length,
        None => match array(file)? {
            [0, high, low] => *checksum_length.insert(u16::from_be_bytes([high, low])),
            [version, ..] => {
                return Err(formats::Problem::Version { version: version.into() }.into());
            }
        },
    };
    let mut name = Vec::new();
    match file.take(LONGEST_NAME).read_until(0, &mut name).map(|_| name.pop()) {
        Ok(None) => return Ok(None),
        Ok(Some(0)) => {}
        _ => return Err(Problem::DamagedArchive),
    }
    let size = u64::from(u32::from_be_bytes(array(file)?));
    let bytes = read_bytes(file.take(size), size)?;
    io::copy(&mut file.take(checksum_length.into()), &mut io::sink())?;
    if (bytes.len() as u64) < size {
        return Err(Problem::DamagedArchive);
    }
    Ok(Some((String::from_utf8_lossy(&name).into_owned(), bytes)))
}

fn array<const N: usize>(file: &mut impl Read) -> Result<[u8; N], Problem> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(|_| Problem::DamagedArchive)
}
