//! The rasteriser and the renderer.
