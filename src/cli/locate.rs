//! `locate`, which streams its points in constant memory.

use std::io::Read;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Outcome;
use super::args::{Locate, Reading};
use super::input::{Input, Origin};
use super::output::{self, Spinner};
use super::rows::Cell::{Count, Name, Number, Raw, Word};
use super::rows::{Cell, Rows};
use crate::formats::table::Table;
use crate::formats::{self, Format, Notices, ReadError, ReadOptions, csv_cell};
use crate::geom::{Location, Point};
use crate::probe::locator::{Locator, nearest_area};
use crate::scene::{Kind, Scene};

/// Bytes read to tell the format, and then at a time.
const HEAD: u64 = 1 << 16;
/// Points held at a time, and taken by one thread at a time.
const BATCH: usize = 1 << 15;
const CHUNK: usize = 1 << 11;

pub fn run(args: &Locate) -> Outcome<()> {
    let reading = &args.answering.reading;
    let origin = Origin::of(&args.points);
    let polygons = Input::polygons(
        &args.polygons,
        &Reading {
            columns: None,
            ..*reading
        },
    )?;
    let options = ReadOptions {
        path: None,
        format: None,
        wanted: Some(Kind::Point),
        columns: reading.columns.as_ref(),
    };
    let (mut rest, mut head, mut notices) = (origin.open()?, Vec::new(), Notices::default());
    rest.by_ref()
        .take(HEAD)
        .read_to_end(&mut head)
        .map_err(|error| origin.error(ReadError::new(error)))?;
    let start = UTF_8.decode(&head).0.into_owned();
    if formats::is_table(&start, &options) {
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(head.as_slice().chain(rest));
        let table = Table::new(&start, text, options.columns, &mut notices)
            .map_err(|error| origin.error(error))?;
        stream_table(args, &polygons.scene, table, &origin, &mut notices)?;
    } else {
        // UTF-16 cannot be cut at a byte.
        let is_by_line = !head.contains(&0) && formats::is_by_line(&start, &options);
        stream_shapes(
            args,
            &polygons.scene,
            head.as_slice().chain(rest),
            is_by_line,
            &origin,
            &options,
            &mut notices,
        )?;
    }
    output::tell(&origin.name(), &notices);
    Ok(())
}

/// Text with a point to a line is read a block at a time, and anything else whole.
fn stream_shapes(
    args: &Locate,
    scene: &Scene,
    mut input: impl Read,
    is_by_line: bool,
    origin: &Origin,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Outcome<()> {
    let (mut answerer, mut bytes, mut lines_before) =
        (Answerer::new(args, scene, None), Vec::new(), 0);
    let (mut is_over, mut has_others) = (false, false);
    while !is_over {
        let held = bytes.len();
        origin.append(input.by_ref().take(HEAD), &mut bytes)?;
        is_over = bytes.len() == held;
        let last_break = is_by_line
            .then(|| formats::last_break(&bytes[held..], options))
            .flatten()
            .map(|at| held + at);
        let Some(end) = is_over.then_some(held).or(last_break) else {
            continue;
        };
        let loaded = origin.parse(&bytes[..end], options).map_err(|mut fault| {
            fault.error.line = fault.error.line.map(|line| line + lines_before);
            fault
        })?;
        lines_before += bytes.drain(..end).filter(|&byte| byte == b'\n').count();
        notices.append(&loaded.notices);
        let shapes = loaded
            .scene
            .shapes()
            .iter()
            .filter(|shape| !shape.hidden && shape.kind() == Kind::Point);
        let points: Vec<Point> = shapes
            .flat_map(|shape| shape.geometry.outline().vertices().map(|(_, p)| p))
            .collect();
        has_others |= loaded.format == Format::Image
            || loaded
                .scene
                .shapes()
                .iter()
                .any(|shape| shape.kind() != Kind::Point);
        if is_over && has_others && points.is_empty() && answerer.answered == 0 {
            return Err(origin
                .error(ReadError::new("there is no point in it"))
                .into());
        }
        answerer.answer(&Batch {
            points,
            ..Batch::default()
        })?;
    }
    if has_others {
        notices.note("shapes that are not points were skipped");
    }
    Ok(())
}

fn stream_table(
    args: &Locate,
    scene: &Scene,
    mut table: Table<impl Read>,
    origin: &Origin,
    notices: &mut Notices,
) -> Outcome<()> {
    let mut header = table
        .header()
        .filter(|_| !args.answering.json)
        .map(|_| String::new());
    if let Some(line) = &mut header {
        push_cells(
            line,
            table.header().into_iter().flatten().map(String::as_str),
        );
    }
    let mut answerer = Answerer::new(args, scene, header.as_deref());
    // One batch is answered while the next is read.
    let (sender, receiver) = std::sync::mpsc::sync_channel::<Batch>(1);
    std::thread::scope(|scope| {
        let answering = scope.spawn(move || {
            receiver
                .into_iter()
                .try_for_each(|batch| answerer.answer(&batch))
        });
        let mut read = || loop {
            let mut batch = Batch::default();
            while batch.points.len() < BATCH
                && batch.cells.len() < 1 << 22
                && table.advance(notices)?
            {
                batch.points.push(table.point(notices)?);
                if header.is_some() {
                    push_cells(&mut batch.cells, table.cells());
                    batch.ends.push(batch.cells.len());
                }
            }
            if batch.points.is_empty() | sender.send(batch).is_err() {
                return Ok(());
            }
        };
        let read = read().map_err(|error| origin.error(error));
        drop(sender);
        answering
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            .and(read.map_err(Into::into))
    })
}

fn push_cells<'a>(line: &mut String, cells: impl Iterator<Item = &'a str>) {
    for (column, cell) in cells.enumerate() {
        line.push_str(if column == 0 { "" } else { "," });
        csv_cell::push(line, cell);
    }
}

#[derive(Default)]
struct Batch {
    points: Vec<Point>,
    /// The rows' own cells as CSV, and where each row ends. Empty if they are not passed on.
    cells: String,
    ends: Vec<usize>,
}

struct Answerer<'a> {
    args: &'a Locate,
    scene: &'a Scene,
    locator: Locator<'a>,
    rows: Rows,
    answered: usize,
}

impl<'a> Answerer<'a> {
    fn new(args: &'a Locate, scene: &'a Scene, own_header: Option<&str>) -> Answerer<'a> {
        let mut fields = own_header.map_or(vec!["point", "x", "y"], |header| vec![header]);
        fields.extend(
            ["location", "shape", "winding"]
                .into_iter()
                .chain(args.distance.then_some("distance")),
        );
        Answerer {
            args,
            scene,
            locator: Locator::new(scene),
            rows: Rows::new(args.answering.json, &fields),
            answered: 0,
        }
    }

    fn answer(&mut self, batch: &Batch) -> Outcome<()> {
        let Answerer {
            args,
            scene,
            locator,
            answered,
            ..
        } = &*self;
        let rows_of = |start: usize, points: &[Point], rows: &mut Rows| {
            let mut holders = Vec::new();
            for (&p, row) in points.iter().zip(start..) {
                let own = batch.ends.get(row).map(|&end| {
                    &batch.cells[row.checked_sub(1).map_or(0, |before| batch.ends[before])..end]
                });
                let first = [
                    own.map_or(Count((answered + row + 1) as i64), Raw),
                    Number(p.x),
                    Number(p.y),
                ];
                let mut push = |location: Location,
                                shape: Cell,
                                winding: Option<i32>,
                                distance: &dyn Fn() -> Option<f64>| {
                    let verdict = [
                        Word(location.word()),
                        shape,
                        Cell::or_null(winding, |winding| Count(winding.into())),
                    ];
                    let distance = args.distance.then(|| Cell::or_null(distance(), Number));
                    rows.push(
                        first[..if own.is_some() { 1 } else { 3 }]
                            .iter()
                            .copied()
                            .chain(verdict)
                            .chain(distance),
                    );
                };
                locator.locate(p, args.tolerance, &mut holders);
                for holder in &holders {
                    let distance = || {
                        scene.shapes()[holder.shape]
                            .geometry
                            .nearest_edge(p, f64::INFINITY)
                            .map(|found| found.1)
                    };
                    let winding = (holder.location == Location::Inside).then_some(holder.winding);
                    push(
                        holder.location,
                        Name(&scene.label(holder.shape)),
                        winding,
                        &distance,
                    );
                }
                if holders.is_empty() {
                    push(Location::Outside, Cell::Null, None, &|| {
                        nearest_area(scene, p).map(|found| found.1)
                    });
                }
            }
        };
        let mut rows = self.rows.clone();
        rows.print_each(&batch.points, CHUNK, rows_of)?;
        (self.rows, self.answered) = (rows, self.answered + batch.points.len());
        Spinner::report(|| format!("{} points", self.answered));
        Ok(())
    }
}
