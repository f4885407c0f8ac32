//! Times polylab beside its peers in one run. docs/performance.md describes each row.

mod clipping;
mod filling;
mod frames;
mod inputs;
mod others;
mod outside;
mod questions;
mod race;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// Print a JSON object for each measurement, in place of a table
    #[arg(long)]
    json: bool,
    /// GeoJSON of one real outline [default: a generated stand-in]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// GeoJSON of many shapes [default: a generated stand-in]
    #[arg(long, value_name = "FILE")]
    world: Option<PathBuf>,
    /// Run only the jobs whose names begin so. `tools` times every tool and panel, and runs only if named
    #[arg(long, value_name = "JOB,...", value_delimiter = ',')]
    only: Vec<String>,
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let arguments = Arguments::parse();
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()?;
    let inputs = inputs::Inputs::new(arguments.map.as_deref(), arguments.world.as_deref())?;
    let mut bench = race::Bench::new(arguments.json, arguments.only, outside::Outside::python()?);
    frames::run(&mut bench, &inputs);
    questions::run(&mut bench, &inputs)?;
    clipping::run(&mut bench, &inputs)?;
    filling::run(&mut bench, &inputs)?;
    others::run(&mut bench, &inputs)
}
