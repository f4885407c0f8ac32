//! Interleaved timing, and the report.

use std::hint::black_box;
use std::time::Instant;

use crate::outside::Outside;

/// Rounds go on until there are this many, or until a second has gone by and there are three.
const ROUNDS: usize = 15;

pub struct Bench {
    json: bool,
    only: Vec<String>,
    pub python: Outside,
}

/// The job, the input and the peer.
pub type Row<'a> = [&'a str; 3];

/// In seconds. What the work returns is dropped after the clock has stopped.
pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let seconds = start.elapsed().as_secs_f64();
    drop(result);
    seconds
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Runs the two in turn, each giving its own time, and returns their medians.
pub fn race(mut ours: impl FnMut() -> f64, mut theirs: impl FnMut() -> f64) -> [f64; 2] {
    let (start, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
    while times[0].len() < 3 || (times[0].len() < ROUNDS && start.elapsed().as_secs() < 1) {
        times[0].push(ours());
        times[1].push(theirs());
    }
    times.map(median)
}

pub fn pretty(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")]
        .into_iter()
        .find(|unit| seconds * unit.0 >= 1.0)
        .unwrap_or((1e9, "ns"));
    format!(
        "{} {unit}",
        polylab::formats::number::brief(seconds * scale, 3)
    )
}

impl Bench {
    pub fn new(json: bool, only: Vec<String>, python: Outside) -> Bench {
        Bench { json, only, python }
    }

    pub fn wants(&self, job: &str) -> bool {
        self.only.is_empty() || self.is_asked_for(job)
    }

    pub fn is_asked_for(&self, job: &str) -> bool {
        self.only.iter().any(|start| job.starts_with(start))
    }

    /// `differing` counts the answers, or the pixels, on which the two disagree.
    pub fn report(&self, [job, input, peer]: Row, [ours, theirs]: [f64; 2], differing: usize) {
        let ratio = theirs / ours;
        if self.json {
            let row = serde_json::json!({
                "job": job, "input": input, "peer": peer, "ratio": ratio, "ours": ours, "theirs": theirs, "differing": differing,
            });
            println!("{row}");
        } else {
            println!(
                "{job:<20} {input:<12} {peer:<10} {ratio:>9.2}× {:>10} {:>10} {differing:>6} differing",
                pretty(ours),
                pretty(theirs)
            );
        }
    }
}
