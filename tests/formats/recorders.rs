//! Writes one small game in each binary format, as its program would.

use saper::formats::Format;

/// Two walls of five mines, in the fourth and the sixth column of an 8×8 board.
pub const MINES: [(u8, u8); 10] =
    [(3, 0), (3, 1), (3, 2), (3, 3), (3, 4), (5, 0), (5, 1), (5, 2), (5, 3), (5, 4)];
/// In milliseconds, RMV's code for the event, and pixels. It opens an area, flags a mine, chords on
/// a number and opens a mine.
pub const EVENTS: [(u32, u8, u16, u16); 11] = [
    (0, 2, 8, 8),
    (0, 3, 8, 8),
    (100, 1, 11, 12),
    (1000, 4, 56, 72),
    (1100, 5, 56, 72),
    (2000, 2, 56, 88),
    (2010, 4, 56, 88),
    (2100, 3, 56, 88),
    (2110, 5, 56, 88),
    (3000, 2, 56, 8),
    (3250, 3, 56, 8),
];

#[derive(Clone)]
pub struct Sample {
    pub version: &'static str,
    pub format: Format,
    pub bytes: Vec<u8>,
}

impl std::fmt::Debug for Sample {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:?} {}", self.format, self.version)
    }
}

pub fn every_version() -> Vec<Sample> {
    let samples = [
        ("0.52", Format::Avf, avf()),
        ("1", Format::Rmv, rmv(1, &[], &rmv_events(1))),
        ("2", Format::Rmv, rmv(2, &[], &rmv_events(2))),
        ("0.97", Format::Mvf, shuffled_mvf(Some(b'5'))),
        ("0.97, altered", Format::Mvf, shuffled_mvf(Some(b'8'))),
        ("0.97, without its start", Format::Mvf, shuffled_mvf(None)),
        ("2006", Format::Mvf, shuffled_mvf(Some(b'6'))),
        ("2007", Format::Mvf, shuffled_mvf(Some(b'7'))),
        ("0.96", Format::Mvf, plain_mvf(100, &[0xaa; 22])),
        ("0.76", Format::Mvf, plain_mvf(100, b"0123456789")),
        ("nameless", Format::Mvf, plain_mvf(0, b"0123456789")),
        ("0", Format::Evf, evf(0, 0, &old_evf_events())),
        ("1", Format::Evf, evf(1, 0, &old_evf_events())),
        ("2", Format::Evf, evf(2, 0, &old_evf_events())),
        ("3", Format::Evf, evf(3, 0, &old_evf_events())),
        ("4", Format::Evf, evf(4, 0, &evf_events())),
    ];
    samples.map(|(version, format, bytes)| Sample { version, format, bytes }).into()
}

fn u24(value: u32) -> Vec<u8> {
    value.to_be_bytes()[1..].to_vec()
}

fn mines(first: u8) -> Vec<u8> {
    MINES.iter().flat_map(|(column, row)| [column + first, row + first]).collect()
}

pub fn avf() -> Vec<u8> {
    let mut bytes = vec![52, 9, 9, 9, 9, 3];
    bytes.extend(MINES.iter().flat_map(|(column, row)| [row + 1, column + 1]));
    bytes.extend(
        b"\x07[\x07\x7f\x30[0|18.10.2022.20:15:35:6606|18.20:16:24:8868B9T4,25]\x05\x0b\x03",
    );
    for (time, code, x, y) in EVENTS {
        let ([x_high, x_low], [y_high, y_low]) = (x.to_be_bytes(), y.to_be_bytes());
        let code = [1, 3, 21, 9, 145][usize::from(code) - 1];
        let (second, hundredths) = ((time / 1000 + 1) as u8, (time % 1000 / 10) as u8);
        bytes.extend([code, x_high, second, x_low, hundredths, y_high, 0, y_low]);
    }
    bytes.extend([0; 8]);
    bytes.extend(b"cs=0123456789\r12345\rOla  \rMinesweeper Arbiter 0.52.3. Copyright \xa9 2005");
    bytes
}

pub fn rmv_events(version: u8) -> Vec<u8> {
    let (left, top) = if version == 1 { (12, 56) } else { (0, 0) };
    let mut bytes = if version == 1 { vec![0, 1, 2, 3, 4] } else { Vec::new() };
    for (time, code, x, y) in &EVENTS[1..] {
        if version == 2 && *code == 1 {
            bytes.extend([28, 100, 0x34]);
            continue;
        }
        let place = [(x + left).to_be_bytes(), (y + top).to_be_bytes()].concat();
        bytes.extend([&[*code][..], &u24(*time), &[0], &place, &[18, 0, 0]].concat());
    }
    [bytes, vec![15, 0, 12, 179, 0, 0, 0, 0, 0]].concat()
}

pub fn rmv(version: u8, flags: &[u8], events: &[u8]) -> Vec<u8> {
    let board = [&1_666_124_135_u32.to_be_bytes()[..], &[8, 8, 0, 10], &mines(0)].concat();
    let (program, player) = (b"Vienna 5 Copyright (C) 2008", b"\0\x04\x03Ola\x04nick\0\x06secret");
    let (sections, before_sizes): (Vec<&[u8]>, _) = match version {
        1 => (vec![b"NICK:secret#", program, player, &board, flags, &[0; 4]], 4),
        _ => (vec![program, player, &board, flags, &[0, 0, 0, 0, 9, 0, 16, 77], &[0, 0]], 6),
    };
    let mut bytes = [&b"*rmv\0"[..], &[version], &vec![1; before_sizes]].concat();
    bytes.extend(sections.iter().flat_map(|section| (section.len() as u16).to_be_bytes()));
    bytes.extend((events.len() as u32).to_be_bytes());
    [bytes, vec![0, 2], sections.concat(), events.to_vec(), vec![7, 7]].concat()
}

/// The time, the position, and whether the left and the right button are down.
fn states() -> impl Iterator<Item = (u64, u64, u64, u64, u64)> {
    EVENTS.iter().scan([0, 0], |held, &(time, code, x, y)| {
        if code > 1 {
            held[usize::from(code) / 2 - 1] = u64::from(code % 2 == 0);
        }
        // Clone's clock has begun by the first release.
        let time = if (time, code) == (0, 3) { 10 } else { time };
        Some((time.into(), x.into(), y.into(), held[0], held[1]))
    })
}

fn shuffled_mvf(version: Option<u8>) -> Vec<u8> {
    const KEY: u16 = 56766;
    let is_short = !matches!(version, Some(b'6' | b'7'));
    let (length, header) = if is_short { (5, 74) } else { (6, 71) };
    let mut bytes = vec![0; if version.is_some() { header } else { 7 }];
    if let Some(version) = version {
        (bytes[0], bytes[1], bytes[27]) = (0x11, 0x4d, version);
    }
    bytes.extend([10, 18, 7, 230, 20, 15, 35, 1, 1, 0, 3, 25]);
    bytes.extend([vec![0; if is_short { 11 } else { 1 }], vec![8, 8, 0, 10], mines(1)].concat());
    bytes.extend([&b"\x03Ola"[..], &KEY.to_be_bytes(), &u24(EVENTS.len() as u32)].concat());

    let (a, b) = (f64::from(KEY).sqrt(), (f64::from(KEY) + 1000.0).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let values =
        [(c + 1e3).cos(), b.sqrt().sin(), c.cos(), (a.sqrt() + 1e3).sin(), d.cos(), d.sin()];
    let digits: String =
        values[..length].iter().map(|value| format!("{:08.0}", value.abs() * 1e8)).collect();
    let places: Vec<usize> =
        ('0'..='9').flat_map(|digit| digits.match_indices(digit).map(|(at, _)| at)).collect();
    assert!(!is_short || places.starts_with(&[0, 3, 9, 17, 27, 30, 6, 8]));
    for (time, x, y, left, right) in states() {
        let rest = if is_short {
            y << 3 | x << 12 | (time % 1000 / 10) << 21 | (time / 1000) << 28
        } else {
            (y + 32) << 3 | (x + 32) << 14 | time << 25
        };
        let plain = right | left << 2 | rest;
        let shuffled: u64 =
            (0..).zip(&places).map(|(bit, place)| (plain >> bit & 1) << place).sum();
        bytes.extend(&shuffled.to_le_bytes()[..length]);
    }
    [bytes, vec![7; 32]].concat()
}

pub fn plain_mvf(name_length: usize, check: &[u8]) -> Vec<u8> {
    let mut bytes = [vec![8, 8, 0, 10], mines(0), vec![0]].concat();
    let mut states: Vec<_> = states().collect();
    // The last release is not recorded, and stale bytes follow.
    states.last_mut().unwrap().3 = 1;
    states.push((500, 100, 100, 0, 1));
    for (time, x, y, left, right) in states {
        bytes.extend(
            [0, time / 1000, time % 1000 / 10, left | right << 2, 0, x, 0, y]
                .map(|field| field as u8),
        );
    }
    let name = format!("{:100}", "Ola");
    [&bytes[..], &[0, 3, 25], &name.as_bytes()[..name_length], check].concat()
}

/// EVF's clock starts at the first press, here so long before its release.
const FIRST_CLICK: u32 = 70;

pub fn old_evf_events() -> Vec<u8> {
    let events = EVENTS.iter().enumerate().flat_map(|(index, &(time, code, x, y))| {
        let time = if index == 0 { 0 } else { time + FIRST_CLICK };
        let code = if time == 2010 + FIRST_CLICK { 9 } else { code };
        [&[code][..], &u24(time), &x.to_be_bytes(), &y.to_be_bytes()].concat()
    });
    events.chain([0; 33]).collect()
}

pub fn evf_events() -> Vec<u8> {
    let (mut bytes, mut last) = (b"\0\x01speed\0".to_vec(), (0, 0, 0));
    for (index, &(time, code, x, y)) in EVENTS.iter().enumerate() {
        let time = if index == 0 { 0 } else { time + FIRST_CLICK };
        let mut delay = time - last.0;
        if delay > 255 {
            // A pause, a cell's look and two statistics, which take 3 ms between them.
            bytes.extend([&[255][..], &(delay as u16 - 3).to_be_bytes(), &[100, 1, 0, 0]].concat());
            bytes.extend([&[200, 1][..], &[9; 10], b"\xc9\x01\0\0text\0"].concat());
            delay = 0;
        }
        let [across, down] = [x.wrapping_sub(last.1), y.wrapping_sub(last.2)].map(u16::to_be_bytes);
        bytes.extend(
            [&[[1, 10, 10, 11, 11][usize::from(code) - 1], delay as u8][..], &across, &down]
                .concat(),
        );
        last = (time, x, y);
    }
    [bytes, vec![83, 0, 0, 0, 0]].concat()
}

pub fn evf(version: u8, mode: u8, events: &[u8]) -> Vec<u8> {
    let mut bytes = vec![version, if version == 4 { 8 } else { 0 }];
    bytes.extend((version >= 3).then_some(0));
    bytes.extend([8, 8, 0, 10, 16, 0, mode, 0, 9, 0, 12, 178]);
    if version < 4 {
        bytes.extend(b"Meta 3\0Ola\0cup\0secret\x001666124135000000\x001666124139000000\0PL\0");
        bytes.extend(if version >= 2 { &b"device\0"[..] } else { b"" });
    } else {
        let start = 1_666_124_135_000_000_u64.to_be_bytes();
        bytes.extend([&b"\0PL"[..], &start, &start].concat());
        bytes.extend(b"Meta 3\0Converter\0utf-8\0Ola\0cup\0secret\0\0\x02id");
    }
    [&bytes[..], &[0b0001_0100; 5], &[0; 3], events].concat()
}
