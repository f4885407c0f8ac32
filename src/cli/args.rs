//! The commands and their options. The doc comments are the `--help` text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::values::{self, one_of};
use crate::formats::{Format, number};
use crate::geom::boolean::Operation;
use crate::geom::stroke::{Cap, Join};
use crate::geom::{FillRule, Point, Rect};
use crate::raster::Color;
use crate::raster::flood::Connectivity;
use crate::scene::operations::Reshape;
use crate::scene::{Antialias, Kind, YAxis};

const JOINS: [(&str, Join); 3] = [
    ("round", Join::Round),
    ("miter", Join::Miter),
    ("bevel", Join::Bevel),
];
const CAPS: [(&str, Cap); 3] = [
    ("round", Cap::Round),
    ("butt", Cap::Butt),
    ("square", Cap::Square),
];
const KINDS: [(&str, Kind); 3] = [
    ("polygon", Kind::Polygon),
    ("line", Kind::Line),
    ("points", Kind::Point),
];
const METHODS: [(&str, Antialias); 5] = [
    ("none", Antialias::None),
    ("area", Antialias::Area),
    ("weighted", Antialias::Weighted),
    ("super", Antialias::Super),
    ("post", Antialias::Post),
];

/// A polygon editor with exact answers: what is inside, what crosses, what a clip window keeps.
#[derive(Parser)]
#[command(name = "polylab", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "An input is a path, `-` for standard input, or the text itself. The content tells the format.\n\n\
    Example:\n  polylab locate 'POLYGON((0 0,4 0,4 4,0 0))' 3,1"
)]
pub struct Arguments {
    /// Files to open in the editor. A .ron file that does not exist yet starts an empty scene
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// The kind, size and bounds of each shape
    #[command(after_help = "Example:\n  polylab info 'POLYGON((0 0,4 0,4 4,0 0))'")]
    Info(Survey),
    /// Which polygons each point is in or on
    #[command(
        after_help = "Example:\n  polylab locate 'POLYGON((0 0,1 3,-2 3,0 0))' 0.1,0.3 --distance"
    )]
    Locate(Locate),
    /// How each line meets each polygon
    #[command(
        after_help = "Example:\n  polylab cross 'POLYGON((0 0,4 0,4 4,0 0))' 'LINESTRING(0 1,5 1)' --json"
    )]
    Cross(Cross),
    /// The first hit of rays from a point, or the region seen from it
    #[command(
        after_help = "Example:\n  polylab rays 'POLYGON((0 0,4 0,4 4,0 0))' --from 3,1 --every 90"
    )]
    Rays(Rays),
    /// What breaks the OGC rules, and where. Exits with 1 if anything does
    #[command(after_help = "Example:\n  polylab check 'POLYGON((0 0,4 0,4 0,4 4,0 0))'")]
    Check(Survey),
    /// What a window keeps of each shape
    #[command(after_help = "Example:\n  polylab clip 'POLYGON((0 0,4 0,4 4,0 0))' --rect 1,0,3,2")]
    Clip(Clip),
    /// All of A's polygons against all of B's, as one shape
    #[command(
        after_help = "Example:\n  polylab combine difference 'POLYGON((0 0,9 0,9 9,0 0))' 'POLYGON((6 1,8 1,8 3,6 1))'"
    )]
    Combine(Combine),
    /// Valid polygons that cover what the fill rule covered
    #[command(after_help = "Example:\n  polylab repair 'POLYGON((0 0,4 4,4 0,0 4,0 0))'")]
    Repair(Each),
    /// Grow or shrink polygons, and outline lines and points
    #[command(
        after_help = "Example:\n  polylab offset 'POLYGON((0 0,9 0,9 9,0 9,0 0))' --distance -1 --join miter"
    )]
    Offset(Offset),
    /// Drop vertices within a tolerance, keeping valid polygons valid
    #[command(
        after_help = "Example:\n  polylab simplify 'LINESTRING(0 0,5 0.1,9 0)' --tolerance 0.5"
    )]
    Simplify(Simplify),
    /// Convex pieces, a shape each
    #[command(
        after_help = "Example:\n  polylab split 'POLYGON((0 0,4 0,4 2,2 2,2 4,0 4,0 0))' --to godot"
    )]
    Split(Split),
    /// The outline of an image's alpha, or of its brightness if it is opaque
    #[command(after_help = "Example:\n  polylab trace sprite.png --tolerance 1.5 --to godot")]
    Trace(Trace),
    /// The same shapes in another format
    #[command(after_help = "Example:\n  polylab convert '[(0, 0), (4, 0), (4, 4)]' --to geojson")]
    Convert(Each),
    /// Triangle strips for lines and triangles for polygons, as OBJ
    #[command(
        after_help = "Example:\n  polylab mesh 'LINESTRING(0 0,9 0,9 9)' --width 2 -o road.obj"
    )]
    Mesh(Mesh),
    /// The raster panel's pixels, or a mask, as PNG
    #[command(
        after_help = "Example:\n  polylab render 'POLYGON((0 0,4 0,4 4,0 0))' --mask --size 64x64 -o mask.png"
    )]
    Render(Render),
    /// Bucket fill an image
    #[command(
        after_help = "Example:\n  polylab flood sprite.png --at 0,0 --color ff0000 -o filled.png"
    )]
    Flood(Flood),
    /// A completion script for a shell
    #[command(after_help = "Example:\n  polylab completions bash")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The fill rule of every polygon, in place of the input's own
    #[arg(long, ignore_case = true, value_parser = one_of([("evenodd", FillRule::EvenOdd), ("nonzero", FillRule::NonZero)]))]
    pub rule: Option<FillRule>,
    /// Which way y runs, in place of the input's own
    #[arg(long, ignore_case = true, value_parser = one_of([("up", YAxis::Up), ("down", YAxis::Down)]))]
    pub y_axis: Option<YAxis>,
    /// A table's coordinate columns, by name or by number from 1
    #[arg(long, value_name = "X,Y", value_parser = values::column_pair)]
    pub columns: Option<[String; 2]>,
    /// What bare coordinates are, where the command could take any [default: a list is a polygon, a table is points]
    #[arg(long = "as", value_name = "KIND", ignore_case = true, value_parser = one_of(KINDS))]
    pub kind: Option<Kind>,
}

#[derive(Args)]
#[command(next_help_heading = "Writing")]
pub struct Writing {
    /// Write to a file, in the format of its extension
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The format to write [default: the extension's, else wkt]
    #[arg(long, ignore_case = true, value_name = "FORMAT", value_parser = one_of(Format::WRITTEN.map(|format| (format.word(), format))))]
    pub to: Option<Format>,
    /// Round coordinates to this many decimals
    #[arg(long, value_name = "N")]
    pub decimals: Option<u8>,
    /// Scale coordinates so that the backdrop runs from 0 to 1
    #[arg(long)]
    pub normalise: bool,
}

#[derive(Args)]
pub struct Answering {
    /// Print JSON Lines in place of CSV
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Survey {
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub answering: Answering,
}

#[derive(Args)]
pub struct Each {
    pub input: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Args)]
pub struct Locate {
    pub polygons: PathBuf,
    /// A table of any length, or points in any other format
    pub points: PathBuf,
    /// Count a point within this distance of an edge as on the boundary
    #[arg(long, value_name = "T", default_value = "0", value_parser = values::not_negative)]
    pub tolerance: f64,
    /// Add the distance to the nearest edge
    #[arg(long)]
    pub distance: bool,
    #[command(flatten)]
    pub answering: Answering,
}

#[derive(Args)]
pub struct Cross {
    pub polygons: PathBuf,
    /// [default: the lines in POLYGONS]
    pub lines: Option<PathBuf>,
    /// Only say which polygons each line crosses, which is quicker where lines meet many edges
    #[arg(long)]
    pub brief: bool,
    #[command(flatten)]
    pub answering: Answering,
}

#[derive(Args)]
pub struct Rays {
    /// Where the rays begin
    #[arg(long, value_name = "X,Y", value_parser = values::position)]
    pub from: Point,
    /// The angle between rays
    #[arg(long, value_name = "DEGREES", default_value = "15", value_parser = values::angle)]
    pub every: f64,
    /// How far they go [default: no limit]
    #[arg(long, value_name = "R", value_parser = values::positive)]
    pub reach: Option<f64>,
    /// Print the region seen from the point, within the reach or else the scene's bounds
    #[arg(long)]
    pub visible: bool,
    /// Print JSON Lines in place of CSV
    #[arg(long, conflicts_with = "visible")]
    pub json: bool,
    #[command(flatten)]
    pub each: Each,
}

#[derive(Args)]
pub struct Clip {
    /// A rectangle, by two opposite corners
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = values::rect, required_unless_present = "by", conflicts_with = "by")]
    pub rect: Option<Rect>,
    /// Polygons of any form, taken together
    #[arg(long, value_name = "POLYGONS")]
    pub by: Option<PathBuf>,
    #[command(flatten)]
    pub each: Each,
}

#[derive(Args)]
pub struct Combine {
    #[arg(ignore_case = true, value_parser = one_of(Operation::ALL.map(|operation| (operation.word(), operation))))]
    pub operation: Operation,
    pub a: PathBuf,
    /// A union needs none, and then dissolves A
    pub b: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Args)]
pub struct Offset {
    /// Outwards, or inwards if negative
    #[arg(long, value_name = "D", value_parser = number::parse)]
    pub distance: f64,
    /// A miter past 4 times the distance becomes a bevel
    #[arg(long, ignore_case = true, default_value = "round", value_parser = one_of(JOINS))]
    pub join: Join,
    /// For the ends of lines
    #[arg(long, ignore_case = true, default_value = "round", value_parser = one_of(CAPS))]
    pub cap: Cap,
    #[command(flatten)]
    pub each: Each,
}

impl Offset {
    pub fn reshape(&self) -> Reshape {
        Reshape::Offset {
            distance: self.distance,
            join: self.join,
            cap: self.cap,
        }
    }
}

#[derive(Args)]
pub struct Simplify {
    /// How far a dropped vertex may lie from the result
    #[arg(long, value_name = "T", value_parser = values::not_negative)]
    pub tolerance: f64,
    #[command(flatten)]
    pub each: Each,
}

impl Simplify {
    pub fn reshape(&self) -> Reshape {
        Reshape::Simplify {
            tolerance: self.tolerance,
        }
    }
}

#[derive(Args)]
pub struct Split {
    /// The most vertices that a piece may have
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(3..))]
    pub max_vertices: u32,
    #[command(flatten)]
    pub each: Each,
}

impl Split {
    pub fn reshape(&self) -> Reshape {
        Reshape::Split {
            most_vertices: self.max_vertices as usize,
        }
    }
}

#[derive(Args)]
pub struct Trace {
    /// The least alpha or brightness that is solid
    #[arg(long, default_value_t = 128, value_parser = clap::value_parser!(u8).range(1..))]
    pub threshold: u8,
    /// How far, in pixels, the outline may be simplified
    #[arg(long, default_value = "1", value_parser = values::not_negative)]
    pub tolerance: f64,
    /// Trace what is below the threshold, such as ink on paper
    #[arg(long)]
    pub invert: bool,
    #[command(flatten)]
    pub each: Each,
}

#[derive(Args)]
pub struct Mesh {
    pub input: PathBuf,
    #[arg(
        short,
        long,
        value_name = "OUT.obj",
        required_unless_present = "json",
        conflicts_with = "json"
    )]
    pub output: Option<PathBuf>,
    /// [default: the line's own, else 1]
    #[arg(long, value_name = "W", value_parser = values::positive)]
    pub width: Option<f64>,
    /// [default: the line's own, else miter]
    #[arg(long, ignore_case = true, value_parser = one_of(JOINS))]
    pub join: Option<Join>,
    /// [default: the line's own, else butt]
    #[arg(long, ignore_case = true, value_parser = one_of(CAPS))]
    pub cap: Option<Cap>,
    #[command(flatten)]
    pub answering: Answering,
}

#[derive(Args)]
pub struct Render {
    pub input: PathBuf,
    /// `-` is standard output
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    /// [default: the scene's saved size, else the backdrop's, else 1024 wide]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<(u32, u32)>,
    /// The rectangle that maps exactly onto the image
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = values::rect)]
    pub view: Option<Rect>,
    /// [default: none for a mask, else the scene's saved method, else area]
    #[arg(long, ignore_case = true, value_parser = one_of(METHODS))]
    pub aa: Option<Antialias>,
    /// 8-bit grey: 255 times the polygons' coverage
    #[arg(long)]
    pub mask: bool,
    /// 8-bit grey: each polygon as its name's position in this list, from 1
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        conflicts_with = "mask"
    )]
    pub labels: Option<Vec<String>>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Flood {
    pub image: PathBuf,
    /// `-` is standard output
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    /// The seed, in pixels from the top left
    #[arg(long, value_name = "X,Y", value_parser = values::position)]
    pub at: Point,
    #[arg(long, value_name = "RRGGBB")]
    pub color: Color,
    /// Whether the fill passes only through sides (4) or through corners too (8)
    #[arg(long, default_value = "4", value_parser = one_of([("4", Connectivity::Four), ("8", Connectivity::Eight)]))]
    pub connect: Connectivity,
    /// Fill everything up to this boundary colour, not just the seed's own colour
    #[arg(long, value_name = "RRGGBB")]
    pub until: Option<Color>,
}
