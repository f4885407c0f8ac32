//! Geometry that is made from a whole scene.

use polylab::geom::point;
use polylab::geom::query::region::area_of_valid;
use polylab::probe::rays::{Horizon, visible};

use crate::testing::{scene, valid};

#[test]
fn a_far_horizon_does_not_coarsen_a_small_room() {
    let room = scene("POLYGON((0 0,4 0,4 4,0 4))");
    let seen = valid(visible(&room, point(2.0, 1.0), Horizon::Reach(1e30)));
    assert_eq!(area_of_valid(&seen), 16.0);
}
