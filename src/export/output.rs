//! Buffered text with the errors of a run, and comments that stay comments.

use std::{
    fmt,
    hash::{DefaultHasher, Hasher},
    io::{self, BufWriter, Write},
};

use super::ExportFormat;
use crate::{
    error::{Error, Halt, Run},
    model::Lit,
};

/// LP has the tightest limit on a line, apart from MPS with its cards.
const LINE_BYTES: usize = 250;
const CARD_BYTES: usize = 80;
const BUFFER_BYTES: usize = 1 << 16;

pub struct Output<'a> {
    target: BufWriter<&'a mut dyn Write>,
    /// Text that is no comment, and is not yet hashed and written.
    pending: Vec<u8>,
    fingerprint: DefaultHasher,
    format: ExportFormat,
}

impl<'a> Output<'a> {
    pub fn new(format: ExportFormat, target: &'a mut dyn Write) -> Self {
        let target = BufWriter::with_capacity(BUFFER_BYTES, target);
        Self { target, pending: Vec::new(), fingerprint: DefaultHasher::new(), format }
    }

    /// What `write!` calls.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Run<()> {
        self.pending.write_fmt(text).map_err(failed)?;
        self.pass_on(BUFFER_BYTES)
    }

    pub fn clause(&mut self, prefix: &str, clause: &[Lit]) -> Run<()> {
        write_dimacs_line(&mut self.pending, prefix, clause.iter().map(|lit| lit.dimacs())).map_err(failed)?;
        self.pass_on(BUFFER_BYTES)
    }

    /// Writes what is pending, if that is `least` bytes or more.
    fn pass_on(&mut self, least: usize) -> Run<()> {
        if self.pending.len() >= least {
            self.fingerprint.write(&self.pending);
            self.target.write_all(&self.pending).map_err(failed)?;
            self.pending.clear();
        }
        Ok(())
    }

    /// Each line gets the format's mark and a bar, since some comments, such as `c p show`, are directives.
    /// A long line goes on after a `>` in place of the bar.
    pub fn comments(&mut self, comments: &[String]) -> Run<()> {
        let (mark, line_bytes) = match self.format {
            ExportFormat::Cnf | ExportFormat::Wcnf | ExportFormat::WcnfOld => ('c', LINE_BYTES),
            ExportFormat::Opb => ('*', LINE_BYTES),
            ExportFormat::Lp => ('\\', LINE_BYTES),
            ExportFormat::Mps => ('*', CARD_BYTES),
            ExportFormat::Fzn => ('%', LINE_BYTES),
        };
        self.pass_on(0)?;
        let width = line_bytes - "c | ".len();
        for line in comments.iter().flat_map(|comment| comment.split('\n')) {
            let line = line.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
            let (mut rest, mut bar) = (line.trim_end(), '|');
            while let Some((piece, tail)) = next_break(rest, width) {
                writeln!(self.target, "{mark} {bar} {piece}").map_err(failed)?;
                (rest, bar) = (tail, '>');
            }
            writeln!(self.target, "{mark} {bar} {rest}").map_err(failed)?;
        }
        Ok(())
    }

    /// Gives a hash of all but the comments.
    pub fn finish(mut self) -> Run<u64> {
        self.pass_on(0)?;
        self.target.flush().map_err(failed)?;
        Ok(self.fingerprint.finish())
    }
}

/// Writes literals and a final 0. It is several times faster than `write!`.
pub fn write_dimacs_line(out: &mut impl Write, prefix: &str, lits: impl Iterator<Item = i32>) -> io::Result<()> {
    out.write_all(prefix.as_bytes())?;
    for lit in lits {
        let mut text = [b' '; 12];
        let (mut start, mut rest) = (text.len() - 1, lit.unsigned_abs());
        while rest > 0 {
            start -= 1;
            text[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        text[start - 1] = b'-';
        out.write_all(&text[start - usize::from(lit < 0)..])?;
    }
    out.write_all(b"0\n")
}

/// Splits a comment that is longer than `width`, or that has `cnf` before a number: drat-trim takes that
/// for the header, even in a comment.
fn next_break(text: &str, width: usize) -> Option<(&str, &str)> {
    let room = &text[..text.floor_char_boundary(width)];
    let starts_with_number = |rest: &str| rest.trim_start_matches([' ', '+', '-']).starts_with(char::is_numeric);
    let mut word_ends = room.match_indices("cnf").map(|(start, word)| start + word.len());
    let at = match word_ends.find(|&end| starts_with_number(&text[end..])) {
        Some(end) => end,
        None if text.len() > width => room.rfind(' ').filter(|&space| space > 0).unwrap_or(room.len()),
        None => return None,
    };
    Some(text.split_at(at))
}

fn failed(cause: io::Error) -> Halt {
    Error::io("write the export", &cause).into()
}
