//! `cross`: how each line meets each polygon.

use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::input::Input;
use crate::cli::options::{Answering, format_of};
use crate::cli::rows::{Cell, Rows, json_array};
use crate::formats::number::shortest;
use crate::geom::query::cross::{Part, Relation};
use crate::geom::{FillRule, Outline, Region};
use crate::probe::line::{polygons_near, split_all};
use crate::probe::locate::Locator;
use crate::scene::{Geometry, Kind, Scene};

/// How many lines a thread takes at a time.
const CHUNK_SIZE: usize = 256;

/// The arguments of `cross`.
#[derive(Args)]
#[command(mut_arg("format", format_of("LINES, or of POLYGONS if it is the only input")))]
pub struct Cross {
    polygons: PathBuf,

    /// [default: the lines in POLYGONS]
    lines: Option<PathBuf>,

    /// Only say which polygons each line crosses, which is quicker where lines meet many edges
    #[arg(long)]
    brief: bool,

    #[command(flatten)]
    answering: Answering,
}

/// Prints a row for each line and polygon that meet, and one for each line that meets none.
pub fn run(args: &Cross) -> Result<(), Failure> {
    let reading = &args.answering.reading;
    let Some(lines) = &args.lines else {
        let both = Input::polygons(&args.polygons, reading)?;
        both.require(Kind::Line)?;
        return print_rows(args, &both.scene, &both.scene);
    };

    let polygons = Input::polygons(&args.polygons, &reading.for_second_input())?;
    let lines = Input::read(lines, reading, Some(Kind::Line))?;
    lines.require(Kind::Line)?;
    lines.notify_unless_all(Kind::Line, "shapes that are not lines were skipped");
    print_rows(args, &polygons.scene, &lines.scene)
}

fn print_rows(args: &Cross, polygons: &Scene, lines: &Scene) -> Result<(), Failure> {
    let json = args.answering.json;
    let mut fields = vec!["line", "shape"];
    if args.brief {
        fields.push("crosses");
    } else {
        fields.extend(["relation", "crosses", "length_inside"]);
        if json {
            fields.push("parts");
        }
    }

    let locator = Locator::new(polygons);
    Rows::new(json, &fields).print_chunks(lines.ids(), CHUNK_SIZE, |_, ids, rows| {
        for &id in ids {
            let shape = &lines[id];
            if !shape.hidden
                && let Geometry::Line(outline) = &*shape.geometry
            {
                let label = lines.label(id);
                let line = Line {
                    label: Cell::Name(&label),
                    outline,
                };
                if args.brief {
                    line.push_crossed(polygons, &locator, rows);
                } else {
                    line.push_relations(polygons, json, rows);
                }
            }
        }
    })
}

/// A line whose rows are to be made.
struct Line<'a> {
    label: Cell<'a>,
    outline: &'a Outline,
}

/// How a line meets one polygon.
struct Meeting {
    relation: Relation,
    length_inside: f64,
    /// The line's parts in order, if they were asked for.
    parts: Option<Vec<Part>>,
}

impl Line<'_> {
    /// The rows of `--brief`.
    fn push_crossed(&self, polygons: &Scene, locator: &Locator, rows: &mut Rows) {
        let crossed = locator.crossed_by(self.outline);
        if crossed.is_empty() {
            rows.push([self.label, Cell::Null, Cell::Bool(false)]);
        }
        for id in crossed {
            rows.push([
                self.label,
                Cell::Name(&polygons.label(id)),
                Cell::Bool(true),
            ]);
        }
    }

    fn push_relations(&self, polygons: &Scene, with_parts: bool, rows: &mut Rows) {
        let mut meets_any = false;
        for (id, region) in polygons_near(polygons, self.outline) {
            let meeting = self.meet(region, with_parts);
            if meeting.relation != Relation::Outside {
                self.push_meeting(Cell::Name(&polygons.label(id)), &meeting, rows);
                meets_any = true;
            }
        }

        // An empty polygon leaves every part outside.
        if !meets_any {
            let empty = Outline::default();
            let meeting = self.meet(Region::new(&empty, FillRule::default()), with_parts);
            self.push_meeting(Cell::Null, &meeting, rows);
        }
    }

    fn meet(&self, region: Region, with_parts: bool) -> Meeting {
        let mut parts = with_parts.then(Vec::new);
        let summary = split_all(self.outline, region, |_, part| {
            if let Some(parts) = &mut parts {
                parts.push(*part);
            }
        });

        Meeting {
            relation: summary.relation(),
            length_inside: summary.length_inside,
            parts,
        }
    }

    fn push_meeting(&self, shape: Cell, meeting: &Meeting, rows: &mut Rows) {
        let cells = [
            self.label,
            shape,
            Cell::Word(meeting.relation.word()),
            Cell::Bool(meeting.relation.crosses()),
            Cell::Number(meeting.length_inside),
        ];

        match &meeting.parts {
            Some(parts) => {
                let parts = json_array(parts.iter().map(part_json));
                rows.push(cells.into_iter().chain([Cell::Raw(&parts)]));
            }
            None => rows.push(cells),
        }
    }
}

fn part_json(part: &Part) -> String {
    let [x0, y0, x1, y1] = [part.from.x, part.from.y, part.to.x, part.to.y].map(shortest);
    let location = part.location.word();
    format!(r#"{{"from":[{x0},{y0}],"to":[{x1},{y1}],"location":"{location}"}}"#)
}
