//! The two surfaces that show the scene, the canvas and the raster panel, and their input.

mod backdrop;
mod grid;
mod input;
mod overlay;
mod pen;
mod places;
mod raster;
mod scene;
mod texture;
mod view;

pub use input::Input;
pub use overlay::draw_overlay;
pub use pen::Pen;
pub use places::Places;
pub use raster::RasterView;
pub use scene::CanvasView;
pub use view::Surface;
