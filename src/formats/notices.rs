//! What a reader skipped, or a writer could not hold. Each thing is said once.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notices {
    messages: Vec<String>,
    lossy: bool,
}

impl Notices {
    /// Something worth knowing, by which nothing was lost.
    pub fn note(&mut self, message: impl AsRef<str>) {
        if !self.messages.iter().any(|said| said == message.as_ref()) {
            self.messages.push(message.as_ref().to_owned());
        }
    }

    /// Something that was left out or changed.
    pub fn lose(&mut self, message: impl AsRef<str>) {
        self.lossy = true;
        self.note(message);
    }

    /// What nobody expects in the output, such as comments. The input is still not to be replaced.
    pub fn lose_unsaid(&mut self) {
        self.lossy = true;
    }

    pub(crate) fn lose_z(&mut self) {
        self.lose("Z and M values were dropped");
    }

    pub(crate) fn lose_empty(&mut self) {
        self.lose("empty geometries were skipped");
    }

    pub fn append(&mut self, other: &Notices) {
        self.lossy |= other.lossy;
        other.messages.iter().for_each(|message| self.note(message));
    }

    pub fn is_lossy(&self) -> bool {
        self.lossy
    }

    pub fn messages(&self) -> &[String] {
        &self.messages
    }
}
