//! The live results in words, verdict first.

use super::live::{ActiveLine, Sighting};
use super::{Editor, Tool};
use crate::formats::number::{brief, counted, shortest};
use crate::geom::cross::{Relation, Summary};
use crate::geom::region::area_of_valid;
use crate::geom::{Location, Point};
use crate::probe::clip::ClipReport;
use crate::probe::line::LineReport;
use crate::probe::point::{Answer, PointReport};
use crate::raster::pixel_at;

/// How many shapes a section lists.
const ROWS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub verdict: String,
    /// The colour that goes with the verdict.
    pub tone: Option<Location>,
    pub subject: String,
    pub lines: Vec<String>,
}

pub fn coordinates(at: Point) -> String {
    format!("{}, {}", shortest(at.x), shortest(at.y))
}

impl Editor {
    /// The tool's own question first.
    pub fn readout(&self) -> Vec<Section> {
        let live = &self.live;
        let active = live.line.fresh().and_then(Option::as_ref);
        let of_long_line = || {
            live.lines
                .fresh()?
                .iter()
                .find(|line| Some(line.0) == self.selection.only())
        };
        let line = active
            .map(|line: &ActiveLine| (line.shape, &line.report))
            .or_else(|| of_long_line().map(|line| (Some(line.0), &line.1)));
        let (probed, selected) = match line.map(|(shape, report)| self.line_section(shape, report))
        {
            section if line.is_some_and(|line| line.0.is_none()) => (section, None),
            section => (None, section),
        };
        let clip = live.clip.latest().map(|(_, report)| clip_section(report));
        let (clipped, pinned) = if self.tool == Tool::Clip {
            (clip, None)
        } else {
            (None, clip)
        };
        let bucket = self.panel.bucket.fresh().map(|spans| Section {
            verdict: counted(spans.iter().map(|span| span.width()).sum(), "pixel"),
            tone: None,
            subject: "would be filled".to_owned(),
            lines: Vec::new(),
        });
        let rays = live
            .rays
            .latest()
            .map(|sighting| self.rays_section(sighting));
        let point = live.point.fresh().map(|report| self.point_section(report));
        [probed, clipped, rays, bucket, point, selected, pinned]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn readout_text(&self) -> String {
        let text = |section: Section| {
            format!(
                "{} {}\n{}",
                section.verdict,
                section.subject,
                section.lines.join("\n")
            )
            .trim_end()
            .to_owned()
                + "\n"
        };
        let place = self
            .cursor
            .map(|cursor| format!("at {}\n", coordinates(cursor.at)));
        self.readout()
            .into_iter()
            .map(text)
            .chain(place)
            .chain(self.pixel_readout().map(|pixel| pixel + "\n"))
            .collect()
    }

    fn name(&self, shape: Option<usize>) -> String {
        shape
            .map_or("the new polygon".into(), |number| {
                self.scene().label(number)
            })
            .into_owned()
    }

    fn point_section(&self, report: &PointReport) -> Section {
        let figures = |answer: &Answer| {
            format!(
                "{}, winding {}",
                counted(answer.crossings, "crossing"),
                answer.winding
            )
        };
        let distance = |answer: &Answer| brief(answer.distance, 4);
        let names = report
            .answers
            .iter()
            .filter(|answer| answer.location == report.location)
            .map(|answer| self.name(answer.shape));
        let mut subject = names.collect::<Vec<_>>().join(", ");
        let mut lines = match &report.answers[..] {
            [] => vec!["there is no polygon to be in".to_owned()],
            [only] if only.location == Location::Boundary => vec![figures(only)],
            [only] => vec![
                figures(only),
                format!("{} by {}", only.location.word(), distance(only)),
            ],
            several => {
                let depth = |answer: &Answer| match answer.location {
                    Location::Inside => format!(", by {}", brief(answer.distance, 3)),
                    _ if report.location == Location::Inside => ", boundary".to_owned(),
                    _ => String::new(),
                };
                several
                    .iter()
                    .map(|answer| {
                        format!(
                            "{}: {}{}",
                            self.name(answer.shape),
                            figures(answer),
                            depth(answer)
                        )
                    })
                    .collect()
            }
        };
        if report.location == Location::Outside && !subject.is_empty() {
            subject = format!("nearest: {subject}");
        } else if report.holders > report.answers.len() {
            lines.push(format!(
                "and {} more",
                report.holders - report.answers.len()
            ));
        }
        lines.extend(self.landing());
        Section {
            verdict: report.location.word().to_owned(),
            tone: Some(report.location),
            subject,
            lines,
        }
    }

    /// What the cursor has landed on or snapped to.
    pub fn landing(&self) -> Option<String> {
        let spot = self.cursor?;
        let owner = spot
            .shape
            .filter(|&number| number < self.scene().shapes().len())
            .map(|number| format!(" of {}", self.scene().label(number)));
        let hair =
            (spot.off_by > 0.0).then(|| format!(", {} off it in f64", brief(spot.off_by, 2)));
        Some(format!(
            "landed on {}{}{}",
            spot.kind?.words(),
            owner.unwrap_or_default(),
            hair.unwrap_or_default()
        ))
    }

    fn line_section(&self, shape: Option<usize>, report: &LineReport) -> Section {
        let relation = report.relation();
        let row = |(number, summary): &(usize, Summary)| {
            let inside = summary
                .relation()
                .crosses()
                .then(|| format!(", {} inside", brief(summary.length_inside, 5)));
            format!(
                "{}: {}{}",
                self.scene().label(*number),
                summary.relation().word(),
                inside.unwrap_or_default()
            )
        };
        let mut lines: Vec<String> = report.rows.iter().rev().take(ROWS).map(row).collect();
        lines.extend(
            (report.rows.len() > ROWS).then(|| format!("and {} more", report.rows.len() - ROWS)),
        );
        let meetings = (report.meetings.count > 0).then(|| {
            format!(
                ", meets other lines at {}",
                counted(report.meetings.count, "point")
            )
        });
        lines.push(format!(
            "{}{}",
            counted(report.splits.count, "split"),
            meetings.unwrap_or_default()
        ));
        let crossed = report
            .rows
            .iter()
            .filter(|row| row.1.relation().crosses())
            .count();
        let who = shape.map_or(String::new(), |number| {
            format!("{} ", self.scene().label(number))
        });
        let what = if crossed > 0 {
            format!("crosses {}", counted(crossed, "polygon"))
        } else {
            "does not cross".to_owned()
        };
        let tone = match relation {
            Relation::Outside => Location::Outside,
            Relation::Touches => Location::Boundary,
            Relation::Inside | Relation::Cuts => Location::Inside,
        };
        Section {
            verdict: relation.word().to_owned(),
            tone: Some(tone),
            subject: who + &what,
            lines,
        }
    }

    fn rays_section(&self, sighting: &Sighting) -> Section {
        let hits = sighting.rays.iter().filter_map(|ray| ray.1);
        let nearest = hits
            .clone()
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
            .filter(|_| !self.live.rays.is_behind());
        let mut lines = Vec::from_iter(nearest.map(|hit| {
            format!(
                "nearest hit: {} at {}",
                self.scene().label(hit.shape),
                brief(hit.distance, 4)
            )
        }));
        lines.extend(
            sighting.region.as_ref().map(|region| {
                format!("visible area {}", brief(area_of_valid(region.outline()), 5))
            }),
        );
        lines.extend(self.panel.lighting.latest().map(|light| {
            let saved = 100.0 - 100.0 * light.samples as f64 / light.plain_samples.max(1) as f64;
            match self
                .panel
                .light_ray
                .as_ref()
                .and_then(|ray| ray.beam.changes.first())
            {
                Some((0, 0.0)) => "light: none leaves an opaque pixel".to_owned(),
                _ => format!("light: {} samples, {saved:.0}% saved", light.samples),
            }
        }));
        let free = sighting.rays.len() - hits.count();
        Section {
            verdict: format!("{free} free"),
            tone: None,
            subject: format!("of {}", counted(sighting.rays.len(), "direction")),
            lines,
        }
    }

    /// The raster panel's pixel under the cursor.
    pub fn pixel_readout(&self) -> Option<String> {
        let rendering = self.panel.rendering.latest()?;
        let (x, y) = pixel_at(rendering.viewport.to_pixel(self.cursor?.at));
        Some(format!(
            "pixel ({x}, {y}) is {}",
            rendering.image.get(x, y)?.color()
        ))
    }
}

fn clip_section(report: &ClipReport) -> Section {
    let length = (report.length > 0.0).then(|| format!(", lines {}", brief(report.length, 5)));
    let lines = vec![format!(
        "area {}{}",
        brief(report.area, 6),
        length.unwrap_or_default()
    )];
    Section {
        verdict: counted(report.pieces, "piece"),
        tone: None,
        subject: "in the clip window".to_owned(),
        lines,
    }
}
