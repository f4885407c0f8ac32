//! Reading and writing every format.

use std::path::Path;

use fastrand::Rng;
use polylab::formats::{self, Format, ReadOptions, WriteOptions};
use polylab::geom::{FillRule, Outline, Point, point};
use polylab::scene::{Geometry, Kind, Scene, Settings, Shape, YAxis};

use crate::support::*;

fn any_number(rng: &mut Rng) -> f64 {
    match rng.u8(..4) {
        0 => rng.i32(-50..50).into(),
        1 => -0.0,
        _ => (rng.f64() - 0.5) * 10f64.powi(rng.i32(-30..40)),
    }
}

fn any_points(rng: &mut Rng) -> Vec<Point> {
    (0..rng.usize(3..7))
        .map(|n| point(if n == 0 { 0.1 } else { any_number(rng) }, any_number(rng)))
        .collect()
}

fn any_scene(rng: &mut Rng, plain: bool) -> Scene {
    let shape = |rng: &mut Rng| {
        let lists: Vec<Vec<Point>> = (0..if plain { 1 } else { rng.usize(1..4) })
            .map(|_| any_points(rng))
            .collect();
        // GeoJSON rewinds, so the rings are made to run as it wants.
        let wound = |ring: Vec<Point>, left: bool| {
            let chain = Outline::from_ring(ring).chains()[0].clone();
            (if chain.turns_left() == left {
                chain
            } else {
                chain.reversed()
            })
            .vertices()
            .to_vec()
        };
        Shape::new(match rng.u8(..4) {
            0 => Geometry::Line(Outline::from_lines(lists)),
            1 => Geometry::Point(Outline::from_points(lists.into_iter().flatten())),
            2 => Geometry::polygon(vec![
                lists
                    .into_iter()
                    .enumerate()
                    .map(|(n, ring)| wound(ring, n == 0))
                    .collect(),
            ]),
            _ => Geometry::polygon(
                lists
                    .into_iter()
                    .map(|ring| vec![wound(ring, true)])
                    .collect(),
            ),
        })
    };
    Scene::new(
        (0..rng.usize(1..4)).map(|_| shape(rng)),
        Settings::default(),
    )
}

fn bits(scene: &Scene) -> Vec<Vec<[u64; 2]>> {
    scene
        .shapes()
        .iter()
        .map(|shape| {
            shape
                .geometry
                .outline()
                .vertices()
                .map(|(_, p)| [p.x, p.y].map(f64::to_bits))
                .collect()
        })
        .collect()
}

fn round_trip(scene: &Scene, format: Format, path: Option<&Path>) -> Scene {
    let bytes = formats::write(
        scene,
        format,
        &WriteOptions {
            path,
            ..Default::default()
        },
    )
    .unwrap()
    .bytes;
    formats::read(
        &bytes,
        &ReadOptions {
            path,
            ..Default::default()
        },
    )
    .unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(&bytes)))
    .scene
}

#[test]
fn what_is_written_reads_back_bit_for_bit() {
    for_seeds(100, |rng| {
        let (whole, plain) = (any_scene(rng, false), any_scene(rng, true));
        for format in [Format::Ron, Format::Wkt, Format::Wkb, Format::GeoJson] {
            let back = round_trip(
                &whole,
                format,
                rng.bool().then_some(Path::new("/folder/file")),
            );
            assert!(back == whole && bits(&back) == bits(&whole), "{format:?}");
        }
        for format in [Format::Godot, Format::Numpy, Format::Json, Format::Rust] {
            assert_eq!(
                bits(&round_trip(&plain, format, None)),
                bits(&plain),
                "{format:?}"
            );
        }
    });
    for_seeds(20, |rng| {
        let mut scene = any_scene(rng, true);
        scene.settings = self::scene(r#"{"shapes": [], "imagePath": "a.png"}"#).settings;
        assert_eq!(
            bits(&round_trip(&scene, Format::Labelme, None)),
            bits(&scene)
        );
    });
}

#[test]
fn a_shape_covers_the_same_area_in_every_format() {
    for_seeds(60, |rng| {
        let outline = if rng.bool() {
            valid_polygon(rng, point)
        } else {
            tangle(rng, point, 6)
        };
        let shape = Shape {
            rule: any_rule(rng),
            name: "a<b & \"c\"".to_owned(),
            ..Shape::new(Geometry::Polygon(outline))
        };
        let scene = Scene::new(
            [shape.clone()],
            Settings {
                y_axis: YAxis::Down,
                ..Settings::default()
            },
        );
        for format in Format::WRITTEN.into_iter().filter(|_| shape.area() > 0.0) {
            let back = round_trip(&scene, format, None);
            let area: f64 = back.shapes().iter().map(|shape| shape.area()).sum();
            assert!(
                (area - shape.area()).abs() < 1e-9,
                "{format:?}: {area} for {}",
                shape.area()
            );
            assert!(
                ![Format::Svg, Format::GeoJson, Format::Labelme].contains(&format)
                    || back.shapes()[0].name == shape.name
            );
        }
    });
}

#[test]
fn a_triangle_reads_the_same_however_it_was_printed() {
    for text in [
        "SRID=4326;polygon z (( 0 0 7, 4E+1 0 7,\r\n 40 10.5 7, 0 0 7 ))",
        "\u{feff}# from a test\n\n\"POLYGON ((0 0, 40 0, 40 10.5))\";",
        "My shapes\nPOLYGON((0 0,40 0,40\u{a0}10.5,0 0))",
        "name;WKT\r\nyard;POLYGON((0 0,40 0,40 10.5,0 0))\r\n",
        "WKT,name\n\"POLYGON((0 0,40 0,40 10.5,0 0))\",yard",
        "\\x000000000300000001000000030000000000000000000000000000000040440000000000000000000000000000 40440000000000004025000000000000",
        r#"{"coordinates": [[[0,0],[40,0],[40,10.5,3],[0,0]]], "type": "polygon"}"#,
        "polygon = PackedVector2Array(0, 0, 40, 0, 40, 10.5)",
        "var p: PackedVector2Array = [Vector2(0, 0), Vector2(40, 0), Vector2(40, 10.5)] # roof",
        "array([[[ 0.,  0.]],\n\n [[40.,  0.]],\n\n [[40., 10.5]]], dtype=float32)",
        "[[ 0.   0. ]\n [40.   0. ]\n [40.  10.5]]",
        "np.array([(0, 0), (40, 0), (np.float64(40), 10.5)], np.float32).reshape((-1, 1, 2))",
        r#"[{"y": 0, "x": 0}, {"y": 0, "x": 40}, {"y": 10.5, "x": 40}]"#,
        "const P: [(f64, f64); 3] = [(0., 0.), (4_0f64, 0.0), (40.0, 10.5)];",
        "let p: [Vec2; 3] = [Vec2::new(0., 0.), Vec2::new(40., 0.), Vec2::new(40., 10.5)];",
        "[\n    Point {\n        x: 0.0,\n        y: 0.0,\n    },\n    Point { x: 40.0, y: 0.0 },\n    Point { x: 40.0, y: 10.5 },\n]",
        "std::vector<cv::Point2f> p = {{0.f, 0.f}, {40.f, 0.f}, /* top */ {40.f, 10.5f}};",
        "$1 = std::vector of length 3, capacity 4 = {{x = 0, y = 0}, {x = 40, y = 0}, {x = 40, y = 10.5}}",
        "(std::vector<P>) p = size=3 {\n  [0] = (x = 0, y = 0)\n  [1] = (x = 40, y = 0)\n  [2] = (x = 40, y = 10.5)\n}",
        "(0, 0), (40, 0), (40, 10.5)",
        "```python\n[\n0, 0,\n40, 0,\n40, 10.5\n]\n```\n",
        "Point(0, 0), Point(40, 0), Point(40, 10.5)",
        "0,0 40,0 40,10.5",
        "[L.latLng(0, 0), L.latLng([0, 40]), new google.maps.LatLng({lat: 10.5, lng: 40})]",
        "std::vector<LatLng> p = {{0, 0, 9}, {0, 40, 9}, {10.5, 40, 9}};",
        r#"[{"x":0,"y":0,"type":"a"},{"x":40,"y":0,"type":"a"},{"x":40,"y":10.5,"type":"a"}]"#,
        "Point(x=0, y=0)\nPoint(x=40, y=0)\nPoint(x=40, y=10.5)",
        "Zones;2020\nid;Polygon (WGS84)\na;<NA>\nb;POLYGON((0 0,40 0,40 10.5,0 0))",
        "<svg><g display='none'><g transform='?'/></g><polygon points='0,0 40,0 40,10.5'/></svg>",
        "Project;Pipeline survey\nname;edge\na;POLYGON((0 0,40 0,40 10.5,0 0))",
        "<svg><g style='transform:rotate(9deg)'><text/></g><path style='transform:translate(0px)' d='M0 0H40V10.5z'/></svg>",
        "id,WKT\n1,NULL\n2,\"POLYGON((0 0,40 0,40 10.5,0 0))\"",
        "name;WKT\nPoint Reyes (CA);POLYGON((0 0,40 0,40 10.5,0 0))",
        "[src/main.rs:4:5] points = [(0.0, 0.0), (40.0, 0.0), (40.0, 10.5)]",
        "m_Paths:\n- - {x: 0, y: 0}\n  - {x: 40, y: 0}\n  - {x: 40, y: 10.5}\n",
        "color = Color(1, 0, 0, 1)\npolygon = PackedVector2Array(0, 0, 40, 0, 40, 10.5)",
        "PackedVector3Array(0, 0, 1, 40, 0, 1, 40, 10.5, 1)",
        "PackedVector3Array([Vector3(0, 0, 1), Vector3(40, 0, 1), Vector3(40, 10.5, 1)])",
        "[<POLYGON ((0 0, 40 0, 40 10.5, 0 0))>]",
        "<QgsGeometry: Polygon ((0 0, 40 0, 40 10.5, 0 0))>",
        "{'type': 'Polygon', 'note': \"it's\", 'id': None, 'coordinates': (((0, 0), (40, 0), (40, 10.5), (0, 0)),)}",
        " st_astext\n-----------\n POLYGON((0 0,40 0,40 10.5,0 0))\n(1 row)\n\n",
        " st_asgeojson\n------\n {\"type\":\"Polygon\",\"coordinates\":[[[0,0],[40,0],[40,10.5],[0,0]]]}\n(1 row)\n",
        "geom\n00000000030000000100000003000000000000000000000000000000004044000000000000000000000000000040440000000000004025000000000000",
        "<POLYGON ((0 0, 40 0, 40 10.5, 0 0))>",
        "let a = read(\"name\", \"POLYGON((0 0,40 0,40 10.5,0 0))\");",
        "<svg xmlns='http://www.w3.org/2000/svg'><polygon transform='scale(2)' points='0,0 20,0 20,5.25'/></svg>",
    ] {
        assert_eq!(
            wkt(&scene(text)),
            "POLYGON((0 0,40 0,40 10.5,0 0))",
            "{text}"
        );
    }
    assert_eq!(
        scene("PackedVector2Array(0, 0, 4, 0, 4, 4)\nPackedVector2Array(1, 1, 2, 1, 2, 2)")
            .shapes()
            .len(),
        2
    );
    assert_eq!(
        wkt(&scene("LineString([(0, 0), (4, 0), (4, 4)])")),
        "LINESTRING(0 0,4 0,4 4)"
    );
    let utf16: Vec<u8> = "\u{feff}POINT(1 2)"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        wkt(&formats::read(&utf16, &Default::default()).unwrap().scene),
        "POINT(1 2)"
    );
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "1,2\n3000,2.5",
        "1 2\n  3000   2.5\n",
        " \n1 2\n \n3000 2.5\n",
        "1;2\r3000;2,5\r",
        "name,x,y\nTotal,1,2\nb,3000,2.5\nTotal,3001,4.5",
        "sep=;\nName;X;Y\na;1;2\nb;3.000,0;2,5\n",
        "Survey (x, y in m)\n\nid,Easting (m),Northing (m)\n1,1,2\n,,\n2,\"3,000.0\",2.5\n\n",
        "Latitude, Longitude\n2, 1\n2.5, 3000",
        "longitude,latitude\ndegrees_east,degrees_north\n1,2\n3000,2.5",
        "\"x\"\t\"y\"\t\n1\t2\t\n\"x\"\t\"y\"\t\n3 000\t2,5\t\n",
        "stop_id,stop_lat,stop_lon\na,2,1\nb,2.5,3000",
        "decimalLatitude;decimalLongitude\n2;1\n2.5;3000",
        "pos_x,pos_y,x2\n1,2,0\n3000,2.5,0",
        "id,x,y\n000000000100000001,1,2\nb,3000,2.5",
        "lat1,lon1\n2,1\n2.5,3000",
        "LATDD,LONGDD\n2,1\n2.5,3000",
        "name,lat,lon\nb,2,1\nPoint Reyes (CA),2.5,3000",
        "x,y,note\n1,2,\"a\n7,8,\"\"b\"\"\"\n3000,2.5,\"5\" tall",
        "N,E\n2,1\n2.5,3000",
        ",0,1\n0,1.0,2.0\n1,3000.0,2.5\n",
        "# x y\n1 2\n3000 2.5\n",
        "name,x,y\na,1,2\nb,3000,2.5\nTotal,,\n",
        "  x   |  y\n------+-----\n    1 |   2\n 3000 | 2.5\n(2 rows)\n",
        "| x | y |\n|---|---|\n| 1 | 2 |\n| 3000 | 2.5 |\n",
        "# points\nu|v\n1|2\n3e3|+2.5",
    ] {
        assert_eq!(wkt(&scene(text)), "POINT(1 2)\nPOINT(3000 2.5)", "{text}");
    }
    for text in ["x\ty\n512,345\t5,412,345", "x;y\n512.345;5.412.345"] {
        assert_eq!(wkt(&scene(text)), "POINT(512345 5412345)", "{text}");
    }
    let as_polygon = formats::read(
        b"0,0\n4,0\n4,4",
        &ReadOptions {
            wanted: Some(Kind::Polygon),
            ..Default::default()
        },
    );
    assert_eq!(
        wkt(&as_polygon.unwrap().scene),
        "POLYGON((0 0,4 0,4 4,0 0))"
    );
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    let deep = |open: &str, close: &str| open.repeat(5000) + &close.repeat(5000);
    for (text, expected) in [
        (
            "POINT(1 2)\nPOLYGON((0 0,4 O,4 4))".to_owned(),
            "line 2: expected a number, found `O",
        ),
        ("POINT(1 2) (3 4)".to_owned(), "line 1: expected a geometry"),
        ("LINESTRING(0 0,1.5.2)".to_owned(), "a space"),
        ("POLYGON((0 0,4 0,\n4 4".to_owned(), "line 2: the text ends"),
        (
            "CURVEPOLYGON((0 0,1 1))".to_owned(),
            "CURVEPOLYGON is not supported",
        ),
        ("POINT(1e41 0)".to_owned(), "limit of 1e40"),
        ("POINT(nan 0)".to_owned(), "not a finite number"),
        ("0102000000ffffff7f".to_owned(), "claims 2147483647 items"),
        (
            "{\"type\":\"Polygon\",\n\"coordinates\":[[0,0],[1,1]]}".to_owned(),
            "not nested",
        ),
        (
            "{\"type\":\"Feature\",\n\"properties\":{\n\"a\":tru}}".to_owned(),
            "line 3",
        ),
        (
            "[[0, 0], [4, 0],\n ...,\n [0, 4]]".to_owned(),
            "line 2: the list is cut short",
        ),
        ("[(0, 0), (w, 0), (4, 4)]".to_owned(), "`w` is not a number"),
        ("[(0, 0), (2*3, 0), (4, 4)]".to_owned(), "found `*"),
        (
            "[[0, 4, 4], [0, 0, 4]]".to_owned(),
            "could be the xs and the ys",
        ),
        (
            "np.array([0, 0, 1, 4, 0, 1]).reshape(-1, 3)".to_owned(),
            "`.reshape` may change",
        ),
        (
            "[Vector2(0, 0), Vector2(4, 0), Vector2(1, 4).rotated(2)]".to_owned(),
            "`.rotated` may change",
        ),
        ("np.array([[0, 1], [4, 2]]).T".to_owned(), "`.T` may change"),
        (
            "from_lat,from_lon,to_lat,to_lon\n1,2,3,4\n".to_owned(),
            "could all be coordinates",
        ),
        (
            format!("x;y\n{}1.000.001;2", "999.999;2\n".repeat(300)),
            "line 302: `1.000.001` could have",
        ),
        ("[0, 0, 4, 0, 4]".to_owned(), "odd count"),
        (
            "x,y\r\n1,2\r\n\r\n3,abc\r\n".to_owned(),
            "line 4: `abc` is not a number",
        ),
        ("x,y\n1,2\n\n3,abc".to_owned(), "line 4"),
        ("1,abc\n2,3\n".to_owned(), "line 1"),
        (",2\n3,4\n".to_owned(), "line 1: a coordinate is missing"),
        ("#DIV/0!,2\n3,4\n".to_owned(), "line 1: `#DIV/0!` is not"),
        ("1,2\n3,(4)".to_owned(), "line 2: `(4)` is not"),
        ("x,y\n1,5,2,5\n".to_owned(), "line 2: the row has more"),
        (
            "x,y\n\"1,234\",2\n".to_owned(),
            "decimal mark or a thousands mark",
        ),
        (
            "x,y,note\n1,2,\"5 inch\n3,4,ok\n".to_owned(),
            "line 2: a quote is not closed",
        ),
        (
            format!(
                "x,y,note\r\n{}1,2,\"5\r\n3,4,\"6\r\n",
                "1,2,a\r\n".repeat(20_000)
            ),
            "line 20002: a quote is not",
        ),
        (
            "id;wkt\n1;POINT(1 x)\n2;POINT(1 2)".to_owned(),
            "line 2: expected a number",
        ),
        (
            "x = [0,5,5,0]; y = [0,0,5,5]".to_owned(),
            "write x, y pairs",
        ),
        (
            "name,geom\nA,unknown\nB,POINT(1 2)".to_owned(),
            "line 2: expected a geometry",
        ),
        (
            "<svg><rect width='5' height='5' style='rotate: 9deg'/></svg>".to_owned(),
            "`rotate` places",
        ),
        ("CGRectMake(0, 0, 4, 4)".to_owned(), "is a box"),
        ("lat 3, lon 4".to_owned(), "columns cannot be told"),
        ("Rect2(10, 10, 5, 5)".to_owned(), "`Rect2` is a box"),
        ("BOX(0 0,5 5)".to_owned(), "`BOX` is a box"),
        ("GIF89a\x01\0\x01\0".to_owned(), "a GIF image"),
        (
            "<svg><path style='transform: rotate(9deg)' d='M0 0H4V4z'/></svg>".to_owned(),
            "without units",
        ),
        (
            "<svg><style>.a{transform:translate(5px)}</style>\n<path class='a'/></svg>".to_owned(),
            "line 2: the transform",
        ),
        (
            "<svg><polygon points='0,0 5,0 5,5 x 0,5'/></svg>".to_owned(),
            "the points are broken",
        ),
        (
            "<svg><rect width='1,5' height='2'/></svg>".to_owned(),
            "`1,5` is not a length",
        ),
        ("a,b,c\n1,2,3\n".to_owned(), "--columns"),
        (
            "x,y,lon,lat\n1,2,3,4\n".to_owned(),
            "could all be coordinates",
        ),
        ("(version: 2, later: true)".to_owned(), "newer"),
        (
            "(version: 1,\nshapes: [(colour: 3)])".to_owned(),
            "line 2: Unexpected field named `colour`",
        ),
        (
            "(version: 1,\n\nshapes: [(geometry: Point(inf, 0))])".to_owned(),
            "line 3: inf is not a finite",
        ),
        (
            "<svg xmlns='http://www.w3.org/2000/svg'>\n<path d='M0 0L4 0L4 x'/></svg>".to_owned(),
            "line 2: the path data is broken",
        ),
        (
            "<svg><path d='M0 4a1 1 0 0 0 1e54 1z'/></svg>".to_owned(),
            "limit of 1e18",
        ),
        ("<svg><circle r='1e38'/></svg>".to_owned(), "limit of 1e18"),
        (
            "<svg><path d='M0 0H1e39V1z'/></svg>".to_owned(),
            "limit of 1e38",
        ),
        (deep("GEOMETRYCOLLECTION(", ")"), "limit of 64"),
        (deep("[", "]"), "limit of 64"),
        (format!("<svg>{}</svg>", deep("<g>", "</g>")), "limit of 64"),
        (
            format!(
                "{{\"type\":\"Feature\",\"properties\":{{\"a\":{}}}}}",
                deep("[", "]")
            ),
            "limit of 64",
        ),
        ("010700000001000000".repeat(5000), "limit of 64"),
        (" \n".to_owned(), "empty"),
    ] {
        let error = formats::read(text.as_bytes(), &Default::default())
            .map(|loaded| wkt(&loaded.scene))
            .expect_err(&text)
            .to_string();
        assert!(error.contains(expected), "{error}, for {text:.80}");
    }
    assert!(
        formats::read(b"name,x,y\nZ\xfcrich,1,2", &Default::default())
            .unwrap_err()
            .to_string()
            .contains("line 2: the encoding")
    );
}

#[test]
fn geojson_keeps_what_it_came_with_through_a_scene_file() {
    let text = r#"{"type":"FeatureCollection","crs":{"type":"name"},"source":"survey","features":[
{"type":"Feature","properties":{"kind":"gap"},"geometry":null},
{"type":"Feature","id":7,"seen":true,"properties":{"Name":"Åre","big":90071992547409931,"rate":1.10},"geometry":{"type":"MultiPoint","note":1,"coordinates":[[1,2]]}},
{"type":"Feature","properties":{},"geometry":{"type":"GeometryCollection","geometries":[{"type":"Point","coordinates":[1,2]},{"type":"Point","coordinates":[3,4]}]}}
]}"#;
    let mut back = round_trip(&scene(text), Format::Ron, None);
    assert_eq!(
        (
            written(&back, Format::GeoJson).as_str(),
            &*back.label(0),
            back.shapes().len()
        ),
        (text, "Åre", 3)
    );
    back.update_shapes(|shape| shape.name = shape.name.replace("Åre", "Duved"));
    assert_eq!(
        written(&back, Format::GeoJson),
        text.replace("Åre", "Duved")
    );
    assert!(
        written(&scene("POLYGON((0 0,0 4,4 0,0 0))"), Format::GeoJson)
            .contains("[[[0,0],[4,0],[0,4],[0,0]]]")
    );
}

#[test]
fn any_name_survives_a_scene_file() {
    for name in ["a\0b", "\r\n\"#\\ é", "```"] {
        let named = Scene::new(
            [Shape {
                name: name.to_owned(),
                ..Shape::new(Geometry::point(point(1.0, 2.0)))
            }],
            Settings::default(),
        );
        assert_eq!(round_trip(&named, Format::Ron, None), named);
    }
}

#[test]
fn labelme_shapes_are_written_back_as_they_were() {
    let shape = |kind: &str, points: &str| {
        format!(
            r#"{{"label":"a","points":{points},"group_id":3,"description":null,"shape_type":"{kind}","flags":{{}},"mask":null,"own":1}}"#
        )
    };
    let shapes = [
        shape("rectangle", "[[5.0,6.0],[1.0,2.0]]"),
        shape("circle", "[[0.0,0.0],[3.0,4.0]]"),
        shape("linestrip", "[[0.0,0.0],[3.0,4.0]]"),
    ]
    .join(",");
    let text = format!(
        r#"{{"version":"5.7.0","flags":{{}},"shapes":[{shapes}],"imagePath":"/a.jpg","imageData":null,"by":"me","imageHeight":4,"imageWidth":8}}"#
    );
    let back = round_trip(&scene(&text), Format::Ron, None);
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(
        (
            json(&written(&back, Format::Labelme)),
            back.shapes()[0].area()
        ),
        (json(&text), 16.0)
    );
}

#[test]
fn an_svg_shape_has_its_name_with_or_without_an_id_of_its_own() {
    let drawing = scene(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:i='i'><g id='layer'><rect width='3' height='3'><title>a</title></rect>\
         <rect id='r' i:label='b' width='3' height='3'/><rect id='r' i:label='c' width='3' height='3'/>\
         <use href='#r'><title>d</title></use><use id='e' href='#r'/><rect width='3' height='3'/></g>\
         <g id='f'><path d='M0 0H3V3z'/></g><g><title>\n  g\n</title><path d='M0 0H3V3z'/></g></svg>",
    );
    assert_eq!(
        Vec::from_iter(drawing.shapes().iter().map(|shape| &*shape.name)),
        ["a", "b", "c", "d", "e", "", "f", "g"]
    );
}

#[test]
fn what_is_skipped_or_lost_is_said_once() {
    let loaded = formats::read(
        b"POINT Z(1 2 3) POINT Z(4 5 6) POINT EMPTY",
        &Default::default(),
    )
    .unwrap();
    assert_eq!(
        loaded.notices.messages(),
        [
            "Z and M values were dropped",
            "empty geometries were skipped"
        ]
    );
    let lost = formats::write(
        &example("Square with a hole"),
        Format::Godot,
        &Default::default(),
    )
    .unwrap()
    .notices;
    assert_eq!(
        lost.messages(),
        [
            "left out of Godot text: names",
            "polygons with holes were cut into pieces without holes"
        ]
    );
}

#[test]
fn what_could_surprise_is_said() {
    let point = |crs| format!(r#"{{"type":"Point","crs":"{crs}","coordinates":[1,2]}}"#);
    for (text, said) in [
        ("u,v\n1,2", "`u` was taken as x"),
        (
            &["a", "b", "a"].map(point).join("\n"),
            "differ in their `crs`",
        ),
        (
            "<svg><style>.a{display: none}</style><path class='a' d='M0 0H4'/><path d='M0 0H4'/></svg>",
            "draw nothing",
        ),
        (
            "<svg><symbol><path d='M0 0H4'/></symbol></svg>",
            "draw nothing",
        ),
        ("<svg><use href='other.svg#a'/></svg>", "not in this file"),
    ] {
        let loaded = formats::read(text.as_bytes(), &Default::default()).unwrap();
        assert!(
            loaded.notices.messages()[0].contains(said),
            "{text}: {:?}",
            loaded.notices
        );
        assert!(!written(&loaded.scene, Format::GeoJson).contains("crs"));
    }
    let options = WriteOptions {
        decimals: Some(0),
        ..Default::default()
    };
    let rounded = formats::write(
        &scene("POLYGON((0 0,10 0,10 10,5 0.4,0 10))"),
        Format::Wkt,
        &options,
    )
    .unwrap();
    assert_eq!(
        rounded.notices.messages(),
        ["rounding made valid polygons invalid; keep more decimals"]
    );
}

#[test]
fn columns_are_asked_for_by_name_or_by_position() {
    for (text, x, y) in [
        ("id,a,b,floor\n1,2,1,\n2,7,8,3", "2", "3"),
        ("2,1,9\n7,8,9", "1", "2"),
        ("id,a,b\n3,2,1\n2,7,8", "a", "3"),
        ("id,2020,2019\n1,1,2\n2,8,7", "2019", "2020"),
    ] {
        let options = ReadOptions {
            columns: Some(&[x, y].map(str::to_owned)),
            ..Default::default()
        };
        let loaded = formats::read(text.as_bytes(), &options).unwrap();
        assert_eq!(
            (wkt(&loaded.scene).as_str(), loaded.notices.messages()),
            ("POINT(2 1)\nPOINT(7 8)", Vec::new()),
            "{text}"
        );
    }
}

#[test]
fn a_bbox_across_the_antimeridian_stays_while_it_holds() {
    let boxed = |x| {
        format!(
            r#"{{"type":"Feature","bbox":[177,0,-178,2],"geometry":{{"type":"Point","coordinates":[{x},1]}}}}"#
        )
    };
    assert!(written(&scene(&boxed(179)), Format::GeoJson).contains("[177,0,-178,2]"));
    assert!(written(&scene(&boxed(5)), Format::GeoJson).contains("[5.0,1.0,5.0,1.0]"));
}

#[test]
fn coordinates_are_rounded_or_normalised_only_when_asked() {
    let scene = scene(
        r#"{"shapes":[{"label":"a","points":[[2.126,1]],"shape_type":"point"}],"imagePath":"a.png","imageWidth":4,"imageHeight":8}"#,
    );
    let text = |decimals, normalised| {
        String::from_utf8(
            formats::write(
                &scene,
                Format::Wkt,
                &WriteOptions {
                    path: None,
                    decimals,
                    normalised,
                },
            )
            .unwrap()
            .bytes,
        )
        .unwrap()
    };
    assert_eq!(
        [text(None, false), text(Some(2), false), text(Some(3), true)],
        [
            "POINT(2.126 1)\n",
            "POINT(2.13 1)\n",
            "POINT(0.531 0.125)\n"
        ]
    );
}

#[test]
fn the_frozen_version_1_scene_opens_whole() {
    let (text, path) = (
        include_str!("../data/version-1.ron"),
        Some(Path::new("/scenes/version-1.ron")),
    );
    let scene = formats::read(
        text.as_bytes(),
        &ReadOptions {
            path,
            ..Default::default()
        },
    )
    .unwrap()
    .scene;
    assert_eq!(
        formats::write(
            &scene,
            Format::Ron,
            &WriteOptions {
                path,
                ..Default::default()
            }
        )
        .unwrap()
        .bytes,
        text.as_bytes()
    );
    assert_eq!(
        (
            scene.shapes().len(),
            scene.shapes()[0].rule,
            scene.shapes()[0].area()
        ),
        (7, FillRule::NonZero, 14.0)
    );
}
