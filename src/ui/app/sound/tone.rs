//! Soft, bell-like tones, worked out sample by sample.

use std::f32::consts::TAU;

pub const SAMPLES_PER_SECOND: u32 = 48_000;
/// A tone that began at once would click.
const ATTACK_SECONDS: f32 = 0.003;

#[derive(Clone, Copy)]
pub struct Tone {
    hertz: f32,
    start: usize,
    length: usize,
    /// From 0 to 1.
    loudness: f32,
}

impl Tone {
    /// `start` and `length` are in milliseconds.
    pub const fn new(hertz: f32, start: usize, length: usize, loudness: f32) -> Self {
        let per_millisecond = SAMPLES_PER_SECOND as usize / 1000;
        Self { hertz, start: start * per_millisecond, length: length * per_millisecond, loudness }
    }

    fn sample(self, index: usize) -> f32 {
        let time = index as f32 / SAMPLES_PER_SECOND as f32;
        let phase = TAU * self.hertz * time;
        let fade = (1.0 - index as f32 / self.length as f32).powi(3);
        let wave = 0.8 * phase.sin() + 0.2 * (2.0 * phase).sin();
        self.loudness * (time / ATTACK_SECONDS).min(1.0) * fade * wave
    }
}

pub fn mix(tones: &[Tone]) -> Vec<f32> {
    let mut samples =
        vec![0.0; tones.iter().map(|tone| tone.start + tone.length).max().unwrap_or(0)];
    for tone in tones {
        for (index, sample) in samples[tone.start..][..tone.length].iter_mut().enumerate() {
            *sample += tone.sample(index);
        }
    }
    samples
}
