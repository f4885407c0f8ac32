//! The edits that gestures and commands come to, worked out from a scene and a selection.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Selection;
use super::snap::Spot;
use crate::geom::predicates::segment_distance;
use crate::geom::{
    Chain, FillRule, Location, Outline, Point, Rect, Region, Role, Transform, VertexId,
};
use crate::scene::{Edit, Geometry, Kind, Scene, Settings, Shape};

/// Sorted vertices, by shape.
pub type Vertices = BTreeMap<usize, Vec<VertexId>>;

pub fn settings(scene: &Scene, change: impl FnOnce(&mut Settings)) -> Vec<Edit> {
    let mut settings = Box::new(scene.settings.clone());
    change(&mut settings);
    vec![Edit::SetSettings(settings)]
}

/// `numbers` ascend.
pub fn shapes(
    scene: &Scene,
    numbers: impl IntoIterator<Item = usize>,
    mut change: impl FnMut(&mut Shape),
) -> Vec<Edit> {
    let changed = |number: usize| {
        let mut shape = Shape::clone(&scene.shapes()[number]);
        change(&mut shape);
        (number, Arc::new(shape))
    };
    vec![Edit::SetShapes(numbers.into_iter().map(changed).collect())]
}

/// The selected shapes that are not locked.
pub fn unlocked<'a>(
    scene: &'a Scene,
    selection: &'a Selection,
) -> impl Iterator<Item = usize> + Clone + 'a {
    selection
        .shapes()
        .filter(|&number| !scene.shapes()[number].locked)
}

/// The selected vertices that may move and, if `joined`, every other vertex in the same place as one.
pub fn moving_vertices(scene: &Scene, selection: &Selection, joined: bool) -> Vertices {
    let mut moving = selection.vertices().clone();
    moving.retain(|&shape, _| !scene.shapes()[shape].locked);
    if joined {
        for (shape, ids) in moving.clone() {
            for at in ids
                .into_iter()
                .map(|id| scene.shapes()[shape].geometry.outline().vertex(id))
            {
                for (number, other) in scene
                    .visible(|reach| reach.contains(at))
                    .filter(|(_, other)| !other.locked)
                {
                    let outline = other.geometry.stored();
                    if let Some(outline) = outline {
                        outline.each_vertex(Rect::at(at), |id, _| {
                            moving.entry(number).or_default().push(id)
                        });
                    }
                }
            }
        }
        for ids in moving.values_mut() {
            ids.sort_unstable();
            ids.dedup();
        }
    }
    moving
}

pub fn move_vertices(scene: &Scene, vertices: &Vertices, to: impl Fn(Point) -> Point) -> Vec<Edit> {
    let edit = |(&shape, ids): (&usize, &Vec<VertexId>)| {
        let outline = scene.shapes()[shape].geometry.outline();
        Edit::SetVertices {
            shape,
            moves: ids.iter().map(|&id| (id, to(outline.vertex(id)))).collect(),
        }
    };
    vertices.iter().map(edit).collect()
}

pub fn transform_shapes(
    scene: &Scene,
    numbers: impl IntoIterator<Item = usize>,
    transform: Transform,
) -> Vec<Edit> {
    shapes(scene, numbers, |shape| {
        shape.geometry = Arc::new(shape.geometry.transformed(transform))
    })
}

/// Of the selected vertices or, if there are none, of the selected shapes.
pub fn transform(
    scene: &Scene,
    selection: &Selection,
    transform: Transform,
    joined: bool,
) -> Vec<Edit> {
    match selection.vertices().is_empty() {
        true => transform_shapes(scene, unlocked(scene, selection), transform),
        false => move_vertices(
            scene,
            &moving_vertices(scene, selection, joined),
            transform.mapping(),
        ),
    }
}

pub fn insert_vertex(shape: usize, edge: VertexId, at: Point) -> Edit {
    let position = edge.index as usize + 1;
    Edit::Splice {
        shape,
        chain: edge.chain as usize,
        range: position..position,
        with: vec![at],
    }
}

/// Gives each spot that was snapped to an edge a vertex in every shape with an edge there,
/// apart from those that `skip` names, so that no gap opens.
pub fn join_neighbours(scene: &Scene, spots: &[Spot], skip: impl Fn(usize) -> bool) -> Vec<Edit> {
    let mut insertions = Vec::new();
    for spot in spots.iter().filter(|spot| spot.shape.is_some()) {
        let near = Rect::at(spot.at).grown(spot.tolerance());
        for (number, shape) in scene
            .visible(|reach| reach.meets(near))
            .filter(|&(number, shape)| !shape.locked && !skip(number))
        {
            let Some(outline) = shape.geometry.stored() else {
                continue;
            };
            outline.each_edge(
                |bounds| bounds.meets(near),
                |edge, a, b| {
                    // A spot on a vast edge is off by more than all of a small one.
                    let tolerance = spot
                        .tolerance()
                        .min(Rect::new(a, b).magnitude() * 16.0 * f64::EPSILON);
                    if a != b
                        && a != spot.at
                        && b != spot.at
                        && segment_distance(a, b, spot.at) <= tolerance
                    {
                        insertions.push((number, edge, a.distance(spot.at), spot.at));
                    }
                },
            );
        }
    }
    // Last first, so that one insertion does not shift the place of the next.
    insertions.sort_by(|a, b| (b.0, b.1).cmp(&(a.0, a.1)).then(b.2.total_cmp(&a.2)));
    insertions.dedup();
    insertions
        .into_iter()
        .map(|(shape, edge, _, at)| insert_vertex(shape, edge, at))
        .collect()
}

/// A ring or a line that would be left with too few vertices goes whole, and so does a shape
/// that would be left with nothing.
pub fn delete_vertices(scene: &Scene, vertices: &Vertices) -> Vec<Edit> {
    let (mut edits, mut emptied) = (Vec::new(), Vec::new());
    for (&shape, ids) in vertices {
        let geometry = &scene.shapes()[shape].geometry;
        let least = match geometry.kind() {
            Kind::Line => 2,
            Kind::Point => 1,
            _ => 3,
        };
        let (first, last) = (ids[0], ids[ids.len() - 1]);
        let (chain, range) = (
            first.chain as usize,
            first.index as usize..last.index as usize + 1,
        );
        let is_one_range = first.chain == last.chain && range.len() == ids.len();
        if is_one_range && geometry.outline().chains()[chain].vertices().len() >= ids.len() + least
        {
            edits.push(Edit::Splice {
                shape,
                chain,
                range,
                with: Vec::new(),
            });
            continue;
        }
        let (mut chains, mut shell_is_gone) = (Vec::new(), false);
        for (number, chain) in geometry.outline().chains().iter().enumerate() {
            let stays = |&(index, _): &(usize, &Point)| {
                ids.binary_search(&VertexId::new(number, index)).is_err()
            };
            let left: Vec<Point> = chain
                .vertices()
                .iter()
                .enumerate()
                .filter(stays)
                .map(|(_, &p)| p)
                .collect();
            let is_gone = left.len() < least.min(chain.vertices().len());
            shell_is_gone = if chain.role() == Role::Hole {
                shell_is_gone
            } else {
                is_gone
            };
            chains.extend((!is_gone && !shell_is_gone).then(|| Chain::new(chain.role(), left)));
        }
        match chains.is_empty() {
            true => emptied.push(shape),
            false => edits.push(Edit::set_shape(
                shape,
                scene.shapes()[shape].with_geometry(geometry.with_outline(Outline::new(chains))),
            )),
        }
    }
    edits.push(Edit::Remove(emptied));
    edits
}

/// The rings that have a selected vertex or, if none has, all rings and lines.
pub fn reverse(scene: &Scene, selection: &Selection) -> Vec<Edit> {
    let reversed = |number: usize| {
        let (shape, chosen) = (&scene.shapes()[number], selection.vertices().get(&number));
        let outline = shape
            .geometry
            .stored()
            .filter(|_| chosen.is_some() || selection.vertices().is_empty())?;
        let is_chosen = |chain: usize| {
            chosen.is_none_or(|ids| {
                ids.binary_search_by_key(&(chain as u32), |id| id.chain)
                    .is_ok()
            })
        };
        let chains = outline.chains().iter().enumerate().map(|(n, chain)| {
            if is_chosen(n) {
                chain.reversed()
            } else {
                chain.clone()
            }
        });
        let geometry = Arc::new(shape.geometry.with_outline(Outline::new(chains.collect())));
        Some((
            number,
            Arc::new(Shape {
                geometry,
                ..Shape::clone(shape)
            }),
        ))
    };
    vec![Edit::SetShapes(
        unlocked(scene, selection).filter_map(reversed).collect(),
    )]
}

/// The shape with a new hole in the part around it, run against that part's shell so that it is
/// a hole under both fill rules. A circle becomes a polygon.
pub fn with_hole(shape: &Shape, ring: Vec<Point>) -> Shape {
    let mut pieces = shape.geometry.outline().to_pieces();
    let holds = |piece: &Vec<Vec<Point>>| {
        let shell = Outline::from_ring(piece[0].clone());
        ring.iter()
            .any(|&p| Region::new(&shell, FillRule::EvenOdd).locate(p) == Location::Inside)
    };
    let part = pieces.iter().rposition(holds).unwrap_or(0);
    let (shell, hole) = (
        Chain::new(Role::Shell, pieces[part][0].clone()),
        Chain::new(Role::Hole, ring),
    );
    let hole = if hole.turns_left() == shell.turns_left() {
        hole.reversed()
    } else {
        hole
    };
    pieces[part].push(hole.vertices().to_vec());
    shape.with_geometry(Geometry::polygon(pieces))
}

/// Moves shapes so that they stand together, with `position` of the others behind them.
pub fn reorder(scene: &Scene, numbers: &[usize], position: usize) -> Vec<Edit> {
    if numbers
        .iter()
        .copied()
        .eq(position..position + numbers.len())
    {
        return Vec::new();
    }
    vec![
        Edit::Remove(numbers.to_vec()),
        Edit::insert_at(
            position,
            numbers.iter().map(|&number| scene.shapes()[number].clone()),
        ),
    ]
}

/// Moves everything so that `origin` becomes (0, 0).
pub fn set_origin(scene: &Scene, origin: Point) -> Vec<Edit> {
    let transform = Transform::Move(Point::default() - origin);
    let to = transform.mapping();
    let mut edits = transform_shapes(scene, 0..scene.shapes().len(), transform);
    edits.extend(settings(scene, |settings| {
        settings.window = settings.window.as_ref().map(|window| window.map(&to));
        if let Some(backdrop) = &mut settings.backdrop {
            backdrop.origin = to(backdrop.origin);
        }
        settings
            .seeds
            .iter_mut()
            .for_each(|seed| seed.at = to(seed.at));
        if let Some(raster) = &mut settings.raster {
            raster.view = raster
                .view
                .map(|view| Rect::new(to(view.min), to(view.max)))
                .filter(|view| view.has_area());
        }
    }));
    edits
}
