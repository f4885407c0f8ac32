//! Conversions for callers that still deal in strings.

use super::{Custom, Format, ImageError, Loss, Note, Notices, NumberError, ReadError, WriteError};

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Message(String);

fn message(text: impl ToString) -> Custom {
    Custom::new(Message(text.to_string()))
}

impl Format {
    /// The same as [`Format::writable`], as an array.
    pub const WRITTEN: [Format; 10] = [
        Format::Ron,
        Format::Wkt,
        Format::Wkb,
        Format::GeoJson,
        Format::Svg,
        Format::Labelme,
        Format::Godot,
        Format::Numpy,
        Format::Json,
        Format::Rust,
    ];
}

impl ReadError {
    /// An error with no line, whose cause is only words.
    pub fn new(cause: impl ToString) -> ReadError {
        message(cause).into()
    }
}

impl Notices {
    /// Records a silent loss that has no type.
    pub fn lose_unsaid(&mut self) {
        self.lose_silently(message("something was left out"));
    }
}

macro_rules! into_string {
    ($($error:ty),*) => {$(
        impl From<$error> for String {
            fn from(error: $error) -> String {
                error.to_string()
            }
        }
    )*};
}

into_string!(ImageError, NumberError, WriteError);

macro_rules! from_string {
    ($($target:ident),*) => {$(
        impl From<String> for $target {
            fn from(text: String) -> $target {
                $target::Custom(message(text))
            }
        }

        impl From<&str> for $target {
            fn from(text: &str) -> $target {
                $target::Custom(message(text))
            }
        }
    )*};
}

from_string!(Loss, Note);
