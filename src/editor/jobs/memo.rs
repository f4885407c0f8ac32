//! A result that is quick enough to make within a frame.

/// Keeps a value for as long as its key stays the same.
pub struct Memo<K, T> {
    held: Option<(K, T)>,
}

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Memo { held: None }
    }
}

impl<K: PartialEq, T> Memo<K, T> {
    /// The value for `key`, which `make` is asked for only if the key is new.
    pub fn update(&mut self, key: K, make: impl FnOnce(&K) -> T) -> &T {
        self.held.take_if(|(held, _)| *held != key);
        let (_, value) = self.held.get_or_insert_with(|| {
            let value = make(&key);
            (key, value)
        });
        value
    }

    /// Forgets the value.
    pub fn clear(&mut self) {
        self.held = None;
    }

    /// The value for the last key.
    pub fn get(&self) -> Option<&T> {
        self.held.as_ref().map(|(_, value)| value)
    }

    /// The value, if it is for this key.
    pub fn get_for(&self, key: &K) -> Option<&T> {
        let (held, value) = self.held.as_ref()?;
        (held == key).then_some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_made_again_only_for_a_new_key() {
        let mut memo = Memo::default();
        assert_eq!(*memo.update(1, |_| "first"), "first");
        assert_eq!(*memo.update(1, |_| "second"), "first");
        assert_eq!(*memo.update(2, |_| "third"), "third");
        assert_eq!(memo.get_for(&1), None);
    }
}
