//! A way for other code to put a type of its own among the errors and the notices.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

/// A cause, a loss or a note whose type is defined by whoever raises it: a higher layer, or a
/// format in its own file. Two are equal if they say the same.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Custom(Arc<dyn Error + Send + Sync>);

impl Custom {
    /// Wraps a value, whose `Display` gives the words.
    pub fn new(value: impl Error + Send + Sync + 'static) -> Custom {
        Custom(Arc::new(value))
    }

    /// The wrapped value, if it is a `T`.
    pub fn downcast_ref<T: Error + 'static>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }
}

impl fmt::Display for Custom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Custom) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Custom {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_value_keeps_its_type_and_its_words() {
        let custom = Custom::new(fmt::Error);
        assert_eq!(custom.downcast_ref(), Some(&fmt::Error));
        assert_eq!(custom.to_string(), fmt::Error.to_string());
    }
}
