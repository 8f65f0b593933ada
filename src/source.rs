//! Named texts, and places in them for errors to point at.

use std::{fmt, ops::Range, sync::Arc};

use crate::error::Error;

/// A text with the name that errors call it by: a path, `-e` or `--with`.
#[derive(Clone)]
pub struct Source {
    name: Arc<str>,
    text: Arc<String>,
}

impl Source {
    /// Drops a byte-order mark and makes every line end `\n`, so that no reader has to.
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { name: name.into(), text: Arc::new(text) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span { source: self.clone(), range }
    }

    pub fn whole(&self) -> Span {
        self.span(0..self.text.len())
    }
}

/// A range of bytes in a [`Source`].
#[derive(Clone)]
pub struct Span {
    source: Source,
    range: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    pub fn source_name(&self) -> &str {
        &self.source.name
    }

    /// The place of `part`, which is a slice of this span's text.
    pub fn of(&self, part: &str) -> Span {
        let start = (part.as_ptr() as usize).wrapping_sub(self.source.text.as_ptr() as usize);
        let range = start..start.saturating_add(part.len());
        match self.source.text.get(range.clone()) {
            Some(_) => self.source.span(range),
            None => self.clone(),
        }
    }

    pub fn offset_in(&self, source: &Source) -> Option<usize> {
        Arc::ptr_eq(&self.source.text, &source.text).then_some(self.range.start)
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self)
    }

    pub fn line(&self) -> usize {
        self.before().bytes().filter(|&byte| byte == b'\n').count() + 1
    }

    pub fn column(&self) -> usize {
        self.before()[self.line_start()..].chars().count() + 1
    }

    /// The first line of the span, cut short if it is very long, and the span's range within it.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        const CONTEXT: usize = 20_000;
        let text = self.source.text();
        let from = text.ceil_char_boundary(self.line_start().max(self.range.start.saturating_sub(CONTEXT)));
        let rest = &text[self.range.start..text.floor_char_boundary(self.range.start + CONTEXT)];
        let to = self.range.start + rest.find('\n').unwrap_or(rest.len());
        (&text[from..to], self.range.start - from..self.range.end.min(to) - from)
    }

    fn before(&self) -> &str {
        &self.source.text[..self.range.start]
    }

    fn line_start(&self) -> usize {
        self.before().rfind('\n').map_or(0, |end| end + 1)
    }
}

/// Prints nothing of the place, so that equal rules print alike wherever they were written.
impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("_")
    }
}
