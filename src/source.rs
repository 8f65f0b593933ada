//! Named texts, and places in them for errors to point at.

use std::{fmt, ops::Range, sync::Arc};

use encoding_rs::{UTF_8, WINDOWS_1252};

/// DOS programs end a text file with this.
const END_OF_FILE: char = '\x1a';

/// Why the bytes of the named file are not text.
#[derive(Debug)]
pub enum NotText {
    ZeroByte(String),
    /// They break the rules of the encoding that their byte-order mark names.
    Malformed(String),
}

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

    /// Reads bytes in the encoding that their byte-order mark names, or else as UTF-8 or Windows-1252.
    ///
    /// A statistical detector is no use here: grids are not prose, and it takes `····` for Chinese or Cyrillic.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, NotText> {
        let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let (text, _, is_malformed) = unmarked.decode(bytes);
        if text.contains('\0') {
            Err(NotText::ZeroByte(name.into()))
        } else if is_malformed {
            Err(NotText::Malformed(name.into()))
        } else {
            Ok(Self::new(name, text.trim_end_matches(END_OF_FILE)))
        }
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

    pub fn line(&self) -> usize {
        self.before().bytes().filter(|&byte| byte == b'\n').count() + 1
    }

    pub fn column(&self) -> usize {
        self.before()[self.line_start()..].chars().count() + 1
    }

    /// The first line of the span, cut short if it is very long, and the span's range within it.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        /// Bytes kept on each side, so that a report never has to lay out a line of megabytes.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let texts = ["é · x\n", "“a”", "····\n····\n", "ÄÄÖÖ\nÜÜßß\n", "1\u{a0}200;–3\n"];
        for text in texts {
            let marked = format!("\u{feff}{text}");
            let dos = WINDOWS_1252.encode(&format!("{}\x1a", text.replace('\n', "\r\n"))).0.into_owned();
            let wide = [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)];
            for bytes in [text.into(), marked.into_bytes(), dos].into_iter().chain(wide) {
                assert_eq!(Source::decode("test", &bytes).unwrap().text(), text);
            }
        }
    }

    #[test]
    fn zero_bytes_with_no_mark_are_not_text() {
        for bytes in [&b"red,red\nred,blue\0"[..], b"PK\x03\x04\x14\0", &utf16("AB\nCD", u16::to_le_bytes)] {
            assert!(matches!(Source::decode("test", bytes), Err(NotText::ZeroByte(_))));
        }
        assert!(matches!(Source::decode("test", b"\xff\xfe."), Err(NotText::Malformed(_))));
    }
}
