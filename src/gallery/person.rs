use super::template::Template;

/// One enrolled person. Their template stays in its stored form, which takes a third of the memory.
#[derive(Debug, PartialEq)]
pub struct Person {
    /// Their name.
    pub name: String,
    /// How many sessions their template holds.
    pub sessions: u32,
    /// Seconds of activity in those.
    pub seconds: f32,
    /// When the first and the last dated session were added, in Unix milliseconds.
    pub dates: Option<[i64; 2]>,
    pub(super) file: Box<[u8]>,
}

impl Person {
    pub(super) fn new(name: String, template: &Template) -> Self {
        Self::described(name, template, &template.to_bytes())
    }

    /// `None` unless the file is a sound template.
    pub(super) fn open(name: String, file: &[u8]) -> Option<Self> {
        Some(Self::described(name, &Template::from_bytes(file).ok()?, file))
    }

    fn described(name: String, template: &Template, file: &[u8]) -> Self {
        let (sessions, seconds) = (template.sessions(), template.seconds());
        Self { name, sessions, seconds, dates: template.dates(), file: file.into() }
    }

    /// Their movement.
    pub fn template(&self) -> Template {
        // Only an empty template does not open again.
        Template::from_bytes(&self.file).unwrap_or_default()
    }
}
