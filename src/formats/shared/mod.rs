//! What several formats share.

pub mod fit;
pub mod json;
pub mod number;
pub mod paths;
pub mod scanner;
pub mod simple;
