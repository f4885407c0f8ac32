//! The one rule on writing over a file that was read.

use crate::formats::Format;

/// What a file that is about to be replaced was read as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Existing {
    /// The file that the shapes came from.
    Source {
        /// What it was read as.
        format: Format,
        /// Whether it holds something that the scene does not.
        is_lossy: bool,
    },
    /// An image that the scene shows, or a second input.
    Resource,
}

/// What is about to be written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Replacement {
    /// Every shape of the source, edited or not.
    Whole {
        /// What it is written as.
        format: Format,
        /// Whether writing it drops something that the source holds.
        is_lossy: bool,
    },
    /// Some of the shapes, or something that was made from them, such as a picture.
    Derived,
}

/// Why a file may not be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It is an image that the scene shows, or a second input.
    IsResource,
    /// The replacement is not all of its shapes.
    NotWhole,
    /// The replacement is in another format.
    OtherFormat,
    /// Reading it dropped something.
    LossyRead,
    /// Writing the replacement drops something.
    LossyWrite,
}

/// An input may be replaced only by all of its shapes, in its own format, with nothing dropped on
/// the way in or out.
pub fn may_overwrite(existing: Existing, replacement: Replacement) -> Result<(), Refusal> {
    let Existing::Source {
        format: read_as,
        is_lossy: read_is_lossy,
    } = existing
    else {
        return Err(Refusal::IsResource);
    };
    let Replacement::Whole { format, is_lossy } = replacement else {
        return Err(Refusal::NotWhole);
    };

    if format != read_as {
        Err(Refusal::OtherFormat)
    } else if read_is_lossy {
        Err(Refusal::LossyRead)
    } else if is_lossy {
        Err(Refusal::LossyWrite)
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(is_lossy: bool) -> Existing {
        Existing::Source {
            format: Format::Wkt,
            is_lossy,
        }
    }

    fn whole(format: Format, is_lossy: bool) -> Replacement {
        Replacement::Whole { format, is_lossy }
    }

    #[test]
    fn a_file_may_be_replaced_by_all_of_itself() {
        assert_eq!(
            may_overwrite(source(false), whole(Format::Wkt, false)),
            Ok(())
        );
    }

    #[test]
    fn each_way_of_losing_something_is_refused_for_its_own_reason() {
        let same = whole(Format::Wkt, false);
        for (existing, replacement, refusal) in [
            (Existing::Resource, same, Refusal::IsResource),
            (source(false), Replacement::Derived, Refusal::NotWhole),
            (
                source(false),
                whole(Format::Ron, false),
                Refusal::OtherFormat,
            ),
            (source(true), same, Refusal::LossyRead),
            (source(false), whole(Format::Wkt, true), Refusal::LossyWrite),
        ] {
            assert_eq!(may_overwrite(existing, replacement), Err(refusal));
        }
    }
}
