//! The rasteriser and the renderer.

use std::collections::VecDeque;

use polylab::geom::chain::signed_area;
use polylab::geom::clip_polygon::clip_polygon;
use polylab::geom::region::area_of_valid;
use polylab::geom::sutherland_hodgman::sutherland_hodgman;
use polylab::geom::{Location, Outline, Point, Rect, Vector, point, vector};
use polylab::raster::circle::{self, CircleMethod};
use polylab::raster::coverage::Accumulator;
use polylab::raster::flood::{Connectivity, flood, recolour};
use polylab::raster::light::Medium;
use polylab::raster::{Color, Cover, Image, Path, Pixel};
use polylab::render::{self, Options, Viewport};
use polylab::scene::{Antialias, ClipMethod, Geometry, Raster, Scene, Shape, Style, YAxis};

use crate::support::*;

const METHODS: [Antialias; 5] = [
    Antialias::None,
    Antialias::Area,
    Antialias::Weighted,
    Antialias::Super,
    Antialias::Post,
];

fn options(view: Rect, size: (u32, u32), antialias: Antialias) -> Options {
    Options {
        viewport: Viewport::new(view, size.0, size.1, YAxis::Down),
        raster: Raster {
            antialias,
            ..Raster::default()
        },
        hurried: false,
    }
}

fn own_pixels(width: u32, height: u32, antialias: Antialias) -> Options {
    options(
        Rect::new(point(0.0, 0.0), point(width.into(), height.into())),
        (width, height),
        antialias,
    )
}

fn alone(shape: Shape) -> Scene {
    Scene::new([shape], Default::default())
}

fn cell(index: usize, width: usize) -> Rect {
    let corner = point((index % width) as f64, (index / width) as f64);
    Rect::new(corner, corner + vector(1.0, 1.0))
}

/// `#` for a dark pixel, `.` for a white one and `+` for any other, in rows apart by spaces.
fn picture(scene_fields: &str, options: &Options) -> String {
    let mut scene = scene(&format!("(version: 1, {scene_fields})"));
    polylab::store::attach_pictures(&mut scene, &mut Default::default());
    let image = render::render(&scene, options).0;
    let sign = |pixel: &Pixel| match pixel.brightness() {
        0 => '#',
        255 => '.',
        _ => '+',
    };
    image
        .pixels
        .chunks(image.width)
        .map(|row| row.iter().map(sign).collect::<String>())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn an_aliased_fill_agrees_with_locate_at_every_clear_centre() {
    for_seeds(120, |rng| {
        let frame = FRAMES[[0, 1, 2, 4][rng.usize(..4)]];
        let outline = if rng.bool() {
            tangle(rng, frame, 12)
        } else {
            blob(rng, 3000).map(|p| frame(p.x, p.y))
        };
        let shape = Shape {
            rule: any_rule(rng),
            ..Shape::new(Geometry::Polygon(outline))
        };
        let options = options(
            Rect::new(
                frame(rng.f64() * 3.0, 0.5),
                frame(8.5, 5.0 + rng.f64() * 4.0),
            ),
            (19, 70),
            Antialias::None,
        );
        for (index, level) in render::mask(&alone(shape.clone()), &options)
            .pixels
            .into_iter()
            .enumerate()
        {
            let centre = options.viewport.to_scene(cell(index, 19).centre());
            let is_clear = shape
                .geometry
                .nearest_edge(centre, options.viewport.view.extent() * 1e-7)
                .is_none();
            assert!(!is_clear || (level == 255) == (shape.locate(centre) == Location::Inside));
        }
    });
}

#[test]
fn area_coverage_is_exact_however_the_rings_run_or_cross() {
    for_seeds(60, |rng| {
        let frame: Frame = |x, y| point(x * 1.7 - 1.3, y * 9.1 - 2.2);
        let outline = if rng.bool() {
            tangle(rng, frame, 6)
        } else {
            valid_polygon(rng, frame)
        };
        let shape = Shape {
            rule: any_rule(rng),
            ..Shape::new(Geometry::Polygon(outline))
        };
        for (index, level) in
            render::mask(&alone(shape.clone()), &own_pixels(10, 68, Antialias::Area))
                .pixels
                .into_iter()
                .enumerate()
        {
            let area = area_of_valid(&Outline::from_pieces(clip_polygon(
                shape.region().unwrap(),
                cell(index, 10),
            )));
            assert!(
                (f64::from(level) - 255.0 * area).abs() <= 0.51,
                "{level} for {area}"
            );
        }
    });
}

#[test]
fn coverage_is_exact_for_long_edges_and_many_short_ones_in_an_area_of_any_width() {
    for_seeds(12, |rng| {
        let (width, corners) = ([70, 900, 40_000][rng.usize(..3)], [9, 3000][rng.usize(..2)]);
        let ring = blob(rng, corners).map(|p| point((p.x - 1.5) * width as f64 / 5.0, p.y - 1.5));
        let (mut path, mut cover) = (Path::default(), Cover::default());
        path.add(ring.chains()[0].vertices());
        let mut found = Image::filled(width, 5, 0);
        Accumulator::default().fill(&path, any_rule(rng), found.area(), &mut cover);
        cover.flatten();
        for span in cover.spans {
            found.pixels[span.y as usize * width..][span.x0 as usize..span.x1 as usize]
                .fill(span.coverage);
        }
        for index in (0..400).map(|_| rng.usize(..found.pixels.len())) {
            let exact = signed_area(&sutherland_hodgman(
                ring.chains()[0].vertices(),
                cell(index, width),
                &mut (),
            ));
            assert!(
                (f64::from(found.pixels[index]) - exact * 255.0).abs() < 0.55,
                "pixel {index} of {width} a row"
            );
        }
    });
}

#[test]
fn a_deep_stack_of_shapes_is_covered() {
    let square = scene("POLYGON((0 0,1 0,1 1,0 1))");
    let stack = square.with_shapes(vec![square.shapes()[0].clone(); 32_768]);
    assert_eq!(
        render::mask(&stack, &own_pixels(2, 1, Antialias::Area)).pixels,
        [255, 0]
    );
}

#[test]
fn neighbours_share_no_pixel_and_leave_no_seam() {
    let halves = scene(
        "POLYGON((0 0,6 0,2.5 2.5,0 0)) POLYGON((6 0,6 6,2.5 2.5)) POLYGON((0 6,6 6,2.5 2.5)) POLYGON((0 0,0 6,2.5 2.5))",
    );
    let masks: Vec<_> = halves
        .shapes()
        .iter()
        .map(|shape| {
            render::mask(
                &alone(Shape::clone(shape)),
                &own_pixels(6, 6, Antialias::None),
            )
        })
        .collect();
    assert!((0..36).all(|index| {
        masks
            .iter()
            .filter(|mask| mask.pixels[index] == 255)
            .count()
            == 1
    }));
    for method in METHODS {
        let mask = render::mask(&halves, &own_pixels(6, 6, method));
        assert!(
            (1..5).all(|y| (1..5).all(|x| mask.get(x, y) == Some(255))),
            "{method:?}"
        );
    }
    let mut coloured = halves.clone();
    let mut reds = [0xff0000, 0xff0001, 0xff0002, 0xff0003].into_iter();
    coloured.update_shapes(|shape| shape.style = Style::solid(Color::rgb(reds.next().unwrap())));
    assert!(
        render::render(&coloured, &own_pixels(6, 6, Antialias::Super))
            .0
            .pixels
            .iter()
            .all(|pixel| pixel.channels()[1] == 0)
    );
}

#[test]
fn leaving_out_what_is_hidden_changes_no_pixel() {
    for_seeds(40, |rng| {
        let options = options(
            Rect::new(point(0.0, 0.0), point(8.0, 8.0)),
            (150, 80),
            METHODS[rng.usize(..2)],
        );
        let shape = |n: u32| Shape {
            style: Style::solid(
                Color::rgb(rng.u32(..1 << 24) & !15 | n).with_alpha(if rng.u8(..3) > 0 {
                    255
                } else {
                    128
                }),
            ),
            ..Shape::new(Geometry::Polygon(tangle(rng, point, 5)))
        };
        let shapes: Vec<Shape> = (0..8).map(shape).collect();
        let mut expected = vec![Color::WHITE.pixel(); 150 * 80];
        for shape in &shapes {
            let mask = render::mask(&alone(shape.clone()), &options);
            expected
                .iter_mut()
                .zip(mask.pixels)
                .for_each(|(pixel, level)| {
                    *pixel = shape.style.fill.color.pixel().scaled(level).over(*pixel)
                });
        }
        assert!(
            render::render(&Scene::new(shapes, Default::default()), &options)
                .0
                .pixels
                == expected
        );
    });
}

#[test]
fn threads_change_no_byte() {
    let (scene, options) = (
        example("Antialiasing"),
        options(
            Rect::new(point(0.0, 0.0), point(48.0, 40.0)),
            (720, 600),
            Antialias::Area,
        ),
    );
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| render::render(&scene, &options).0)
    };
    assert!(on(1) == on(3));
}

#[test]
fn paints_and_anchors_set_these_pixels() {
    let checks = |anchor: &str| {
        let shape = format!(
            r##"(fill: "#000000", pattern: (image: BuiltIn("checks"), kind: Bitmap, anchor: {anchor}), geometry: Polygon([[(2,0),(7,0),(7,3),(2,3)]]))"##
        );
        picture(
            &format!("shapes: [{shape}]"),
            &options(
                Rect::new(point(1.0, 0.0), point(7.0, 3.0)),
                (6, 3),
                Antialias::None,
            ),
        )
    };
    assert_eq!(checks("Shape"), ".##..# .##..# ...##.");
    assert_eq!(checks("Screen"), ".#..## .#..## ..##..");
    assert_eq!(checks("World"), "...##. ...##. .##..#");
    let square = "geometry: Polygon([[(0,0),(2,0),(2,1),(0,1)]])";
    assert_eq!(
        picture(
            &format!(r##"shapes: [(fill: "#00000080", {square})]"##),
            &own_pixels(3, 1, Antialias::None)
        ),
        "++."
    );
    let mut wall = scene(&format!(
        r#"(version: 1, shapes: [(pattern: (image: BuiltIn("bricks"), kind: Pixmap), {square})])"#
    ));
    polylab::store::attach_pictures(&mut wall, &mut Default::default());
    let bricks = wall.shapes()[0]
        .style
        .fill
        .pattern
        .clone()
        .unwrap()
        .picture
        .pixels
        .unwrap();
    assert_eq!(
        render::render(&wall, &own_pixels(2, 1, Antialias::None))
            .0
            .pixels,
        bricks.pixels[..2]
    );
}

#[test]
fn a_line_is_midpoint_pixels_or_a_rectangle() {
    let line = |ends: &str| format!(r##"shapes: [(fill: "#000000", geometry: Line([{ends}]))]"##);
    for ends in [
        "(0.5,0.5),(5.5,2.5)",
        "(5.5,2.5),(0.5,0.5)",
        "(-4999999999.5,-1999999999.5),(5.5,2.5)",
    ] {
        assert_eq!(
            picture(&line(ends), &own_pixels(6, 3, Antialias::None)),
            "##.... ..##.. ....##"
        );
    }
    assert_eq!(
        picture(
            &line("(1.5,0.5),(0.5,3.5)"),
            &own_pixels(2, 4, Antialias::None)
        ),
        ".# .# #. #."
    );
    assert_eq!(
        picture(&line("(1,1.5),(3,1.5)"), &own_pixels(4, 3, Antialias::Area)),
        ".... .##. ...."
    );
    assert_eq!(
        picture(&line("(1,1),(3,1)"), &own_pixels(4, 3, Antialias::Area)),
        ".++. .++. ...."
    );
}

#[test]
fn circle_methods_set_these_pixels_at_this_cost() {
    let quadrant = |circles| {
        let options = own_pixels(6, 6, Antialias::None);
        let ring = r##"shapes: [(fill: "#00000000", outline: "#000000", geometry: Circle(centre: (0.5, 0.5), radius: 5))]"##;
        picture(
            ring,
            &Options {
                raster: Raster {
                    circles,
                    ..options.raster
                },
                ..options
            },
        )
    };
    assert_eq!(
        quadrant(CircleMethod::Midpoint),
        ".....# .....# .....# ....#. ...#.. ###..."
    );
    assert_eq!(
        quadrant(CircleMethod::Symmetry),
        ".....# .....# .....# ....#. ...#.. ###..."
    );
    assert_eq!(
        quadrant(CircleMethod::SquareRoot),
        ".....# ...... ...... ....#. ...#.. ###..."
    );
    assert_eq!(
        quadrant(CircleMethod::Angle),
        ".....# .....# ....## ....#. ..###. ###..."
    );
    assert_eq!(
        quadrant(CircleMethod::Spline),
        ".....# .....# .....# ....#. ...#.. ###..."
    );
    let cost = |method| circle::outline(method, 100, &mut (), |_, _| {});
    assert_eq!(
        [
            CircleMethod::SquareRoot,
            CircleMethod::Symmetry,
            CircleMethod::Midpoint
        ]
        .map(|method| cost(method).square_roots),
        [101, 71, 0]
    );
    let disc = r##"shapes: [(fill: "#000000", geometry: Circle(centre: (2, 2), radius: 2))]"##;
    assert_eq!(
        picture(disc, &own_pixels(4, 4, Antialias::None)),
        ".##. #### #### .##."
    );
}

#[test]
fn a_translucent_thick_line_is_blended_once() {
    let line = scene(
        r##"(version: 1, shapes: [(fill: "#00000080", width: 6, join: Round, geometry: Line([(2,9),(14,10),(3,12),(9,2),(9,18)]))])"##,
    );
    for method in [Antialias::None, Antialias::Area, Antialias::Super] {
        assert_eq!(
            render::render(&line, &own_pixels(20, 20, method))
                .0
                .pixels
                .iter()
                .map(|pixel| pixel.brightness())
                .min(),
            Some(127)
        );
    }
}

#[test]
fn a_huge_or_distant_shape_costs_only_what_is_in_view() {
    for method in METHODS {
        let work = |geometry: &str| {
            render::render(
                &scene(&format!(
                    r##"(version: 1, shapes: [(outline: "#000000", geometry: {geometry})])"##
                )),
                &own_pixels(8, 8, method),
            )
        };
        assert_eq!(
            work("Polygon([[(1e9,0),(2e9,0),(2e9,1e9)]])").1.generated,
            0
        );
        for half_plane in [
            "Polygon([[(-1e30,-1e30),(1e30,1e30),(-1e30,1e30)]])",
            "Circle(centre: (-999999996, 4), radius: 1e9)",
        ] {
            let (image, work) = work(half_plane);
            assert!(
                work.generated < 2000
                    && image.get(0, 7) != image.get(7, 0)
                    && image.get(7, 0) == Some(Color::WHITE.pixel())
            );
        }
    }
}

#[test]
fn the_three_ways_to_clip_fill_the_same_pixels() {
    let (scene, plain) = (
        example("Clipping while drawing"),
        own_pixels(48, 40, Antialias::None),
    );
    let clipped = |clipping| {
        render::render(
            &scene,
            &Options {
                raster: Raster {
                    clipping,
                    ..plain.raster
                },
                ..plain
            },
        )
    };
    let [scissor, geometry, scratch] = [
        ClipMethod::Scissor,
        ClipMethod::Geometry,
        ClipMethod::Scratch,
    ]
    .map(Some)
    .map(clipped);
    assert!(scissor.0 == geometry.0 && scissor.0 == scratch.0 && scissor.0 != clipped(None).0);
    assert!(
        scissor.1.tested > geometry.1.generated
            && geometry.1.edges_clipped > 0
            && scratch.1.copied == 28 * 20
    );
}

#[test]
fn a_flood_reaches_what_a_plain_search_does() {
    for_seeds(300, |rng| {
        let (width, height, eight, until) = (
            rng.usize(1..200),
            rng.usize(1..12),
            rng.bool(),
            rng.bool().then_some(1u8),
        );
        let rarity = rng.u8(3..40);
        let mut image = Image {
            width,
            height,
            pixels: (0..width * height)
                .map(|_| {
                    Some(rng.u8(..rarity))
                        .filter(|&level| level < 3)
                        .unwrap_or(0)
                })
                .collect(),
        };
        let seed = (rng.i32(-1..=width as i32), rng.i32(0..height as i32));
        let (mut expected, mut queue) = (image.clone(), VecDeque::from([seed]));
        while let Some((x, y)) = queue.pop_front() {
            if expected.get(x, y).is_some_and(|level| {
                level != 9
                    && until.map_or(Some(level) == image.get(seed.0, seed.1), |until| {
                        level != until
                    })
            }) {
                expected.pixels[y as usize * width + x as usize] = 9;
                queue.extend(
                    (0..9)
                        .map(|n| (n % 3 - 1, n / 3 - 1))
                        .filter(|(dx, dy)| eight || dx * dy == 0)
                        .map(|(dx, dy)| (x + dx, y + dy)),
                );
            }
        }
        let region = flood(
            &image,
            seed,
            if eight {
                Connectivity::Eight
            } else {
                Connectivity::Four
            },
            until,
            &mut (),
        );
        recolour(&mut image, &region, 9);
        assert_eq!(image, expected);
    });
}

#[test]
fn a_spiral_of_sixteen_million_pixels_floods() {
    let mut image = Image::filled(4096, 4096, 0u8);
    let (mut x, mut y, mut carved) = (-2i32, 0i32, 0);
    let legs = [4096, 4094, 4094]
        .into_iter()
        .chain((1..2047).rev().flat_map(|half| [2 * half; 2]));
    for (length, (dx, dy)) in legs.zip([(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().cycle()) {
        for _ in 0..length {
            (x, y) = (x + dx, y + dy);
            if x >= 0 {
                image.pixels[y as usize * 4096 + x as usize] = 1;
                carved += 1;
            }
        }
    }
    assert!(carved > 8_000_000);
    assert_eq!(
        flood(&image, (0, 0), Connectivity::Four, None, &mut ()).count(),
        carved
    );
}

#[test]
fn bucket_fills_end_whatever_they_paint_with() {
    let wall = r##"shapes: [(fill: "#000000", geometry: Line([(0.5,2.5),(2.5,0.5)]))]"##;
    let filled = |seed: &str| {
        picture(
            &format!("seeds: [({seed})], {wall}"),
            &own_pixels(4, 3, Antialias::None),
        )
    };
    assert_eq!(filled(r##"at: (0, 0), fill: "#ff0000""##), "++#. +#.. #...");
    assert_eq!(
        filled(r##"at: (0, 0), fill: "#ff0000", connectivity: Eight"##),
        "++#+ +#++ #+++"
    );
    assert_eq!(filled(r##"at: (0, 0), fill: "#ffffff""##), "..#. .#.. #...");
    assert_eq!(
        filled(r##"at: (-5, 0), fill: "#ff0000""##),
        "..#. .#.. #..."
    );
    assert_eq!(
        filled(
            r##"at: (3, 2), fill: "#ff0000", pattern: (image: BuiltIn("checks"), kind: Bitmap, anchor: Screen)"##
        ),
        "..#. .#.. #.++"
    );
}

#[test]
fn light_is_the_same_with_skipping_and_takes_a_fifth_of_the_samples() {
    let medium = |rng: &mut fastrand::Rng, side: usize, blocks: usize| {
        let mut density = Image::filled(side, side, 0);
        for _ in 0..blocks {
            let (x, y, alpha) = (
                rng.usize(..side - side / 32),
                rng.usize(..side - side / 32),
                [255, 12][rng.usize(..2)],
            );
            (y..y + side / 32)
                .for_each(|row| density.pixels[row * side + x..][..side / 32].fill(alpha));
        }
        Medium::new(density)
    };
    for_seeds(20, |rng| {
        let (medium, from) = (
            medium(rng, 99, 30),
            point(f64::from(rng.u8(..198)) / 2.0, rng.f64() * 99.0),
        );
        assert!(medium.illuminate(from, true).light == medium.illuminate(from, false).light);
    });
    let (sparse, from): (_, Point) = (
        medium(&mut fastrand::Rng::with_seed(1), 2048, 40),
        point(1000.5, 1000.5),
    );
    let beams: Vec<_> = (0..720)
        .map(|half| {
            sparse.march(
                from,
                Vector::at_degrees(f64::from(half) / 2.0),
                true,
                &mut (),
            )
        })
        .collect();
    assert!(
        5 * beams.iter().map(|beam| beam.samples).sum::<u32>()
            <= beams.iter().map(|beam| beam.length).sum()
    );
    assert!(
        beams
            .iter()
            .any(|beam| (0.01..0.9).contains(&beam.light_at(5000.0))),
        "no shadow is partial"
    );
}

#[test]
fn a_cover_counts_the_pixels_that_it_lists() {
    use polylab::raster::{Cover, Tile};
    for_seeds(50, |rng| {
        let tile = |y| Tile {
            y,
            x: 0,
            coverage: std::array::from_fn(|_| [0, 1, 128, rng.u8(..)][rng.usize(..4)]),
        };
        let mut cover = Cover {
            spans: Vec::new(),
            tiles: (0..9).map(tile).collect(),
        };
        let count = cover.pixel_count();
        cover.flatten();
        assert_eq!((cover.spans.len(), cover.pixel_count()), (count, count));
    });
}
