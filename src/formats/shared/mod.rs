//! What several formats share.

pub mod custom;
pub mod feature;
pub mod fit;
pub mod json;
pub mod limits;
pub mod number;
pub mod paths;
pub mod scanner;
pub mod simple;
