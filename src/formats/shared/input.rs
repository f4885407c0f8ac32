//! What the table of formats hands to a format, to recognise and to read.

use std::path::Path;

use super::framing::past_comments;
use crate::scene::Kind;

/// What a reader is told besides the input itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The absolute path of the file, if it is one.
    pub path: Option<&'a Path>,
    /// What bare coordinates are to be.
    pub wanted: Option<Kind>,
    /// A table's x and y columns, by name or by number from 1.
    pub columns: Option<&'a [String; 2]>,
}

/// A text whose format is to be told. It may be only the head of the input.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    /// All of the text.
    pub text: &'a str,
    /// The text from its first word on, past white space and comments.
    pub start: &'a str,
    /// The columns that were asked for, should it be a table.
    pub columns: Option<&'a [String; 2]>,
}

impl<'a> Sample<'a> {
    /// Finds where the text starts.
    pub fn new(text: &'a str, columns: Option<&'a [String; 2]>) -> Sample<'a> {
        Sample {
            text,
            start: past_comments(text),
            columns,
        }
    }
}
