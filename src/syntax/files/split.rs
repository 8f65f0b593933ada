//! Text to lines, and a line to its entries. Every piece is a slice of the text, so errors can point at it.

use std::{cmp::Reverse, hash::Hash, iter, mem};

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

/// These end a field, so two in a row have an empty entry between them.
pub const DELIMITERS: [char; 3] = ['\t', ',', ';'];
/// What spreadsheets put between the thousands of a number.
const NO_BREAK_SPACES: [char; 4] = ['\u{a0}', '\u{202f}', '\u{2007}', '\u{2009}'];

/// What makes one entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SplitBy {
    Character,
    Word,
    /// A whole field, with any spaces inside it.
    Field,
}

/// How the lines of one grid are cut up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Splitter {
    pub by: SplitBy,
    /// Whether bars end fields, square brackets are blanks, single quotes quote, and `None` is an empty entry.
    pub has_markup: bool,
}

impl Splitter {
    pub const FIELDS: Self = Self { by: SplitBy::Field, has_markup: true };
    pub const CHARACTERS: Self = Self { by: SplitBy::Character, has_markup: false };

    /// By words if any of `lines` has a separator, or else by characters.
    pub fn of(lines: &[&str], has_markup: bool) -> Self {
        let words = Self { by: SplitBy::Word, has_markup };
        if lines.iter().any(|line| line.contains(|c| words.separates(c))) { words } else { Self::CHARACTERS }
    }

    /// An empty field comes as an empty entry.
    pub fn entries(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let has_other_separators = line.contains(|c| self.separates(c) && !NO_BREAK_SPACES.contains(&c));
        let (mut rest, mut field_is_empty) = (Some(line), true);
        iter::from_fn(move || {
            loop {
                let text = rest?.trim_start_matches(|c| self.is_blank(c));
                let first = text.chars().next();
                if first.is_some_and(|first| !self.ends_field(first)) {
                    let (entry, after) = self.first_entry(text, has_other_separators);
                    (rest, field_is_empty) = (Some(after), false);
                    return Some(entry);
                }
                rest = first.map(|delimiter| &text[delimiter.len_utf8()..]);
                if mem::replace(&mut field_is_empty, true) {
                    return Some(&text[..0]);
                }
            }
        })
    }

    fn first_entry(self, text: &str, keeps_thousands: bool) -> (&str, &str) {
        if self.by == SplitBy::Character {
            return first_character(text);
        }
        if let Some(quoted) = first_string(text).filter(|_| text.starts_with('"') || self.has_markup) {
            return quoted;
        }
        let is_inner_space = |at| self.by == SplitBy::Field || keeps_thousands && parts_thousands(text, at);
        let ends_entry = |&(at, c): &(usize, char)| self.ends_field(c) || self.is_blank(c) && !is_inner_space(at);
        let (entry, rest) = text.split_at(text.char_indices().find(ends_entry).map_or(text.len(), |(at, _)| at));
        let is_missing = self.has_markup && matches!(entry, "None" | "null" | "nan");
        (if is_missing { &entry[..0] } else { entry.trim_end_matches(|c| self.is_blank(c)) }, rest)
    }

    fn separates(self, c: char) -> bool {
        self.ends_field(c) || self.is_blank(c)
    }

    pub fn ends_field(self, c: char) -> bool {
        DELIMITERS.contains(&c) || (self.has_markup && is_bar(c))
    }

    fn is_blank(self, c: char) -> bool {
        is_space(c) || (self.has_markup && matches!(c, '[' | ']'))
    }
}

/// The first character as a reader sees it, with its accents or the other parts of an emoji, and the rest.
pub fn first_character(text: &str) -> (&str, &str) {
    text.split_at(text.graphemes(true).next().map_or(0, str::len))
}

/// What is inside the quotes that `text` starts with, and the rest. A doubled quote does not end it.
pub fn first_string(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let inside = &text[1..];
    let (end, _) = inside.match_indices(quote).step_by(2).find(|(at, _)| !inside[at + 1..].starts_with(quote))?;
    Some((inside[..end].trim(), &inside[end + 1..]))
}

/// Whether a no-break space at `at` has a digit before it and just three after it.
fn parts_thousands(text: &str, at: usize) -> bool {
    let has_three_digits = |rest: &str| rest.bytes().take_while(u8::is_ascii_digit).count() == 3;
    text[at..].strip_prefix(NO_BREAK_SPACES).is_some_and(has_three_digits)
        && text[..at].ends_with(|c: char| c.is_ascii_digit())
}

/// Advice for `1,5;2,5` and `sky blue,red`, where the writer meant one kind of separator, but both kinds split.
pub fn mixed_separators(line: &str) -> Option<&'static str> {
    let joins = |separator: char| {
        line.chars().tuple_windows().any(|(a, b, c)| b == separator && a.is_alphanumeric() && c.is_alphanumeric())
    };
    if line.contains(['"', '\'']) {
        None
    } else if line.contains([';', '\t']) && joins(',') {
        Some("a comma separates entries too, so write whole numbers with digits alone")
    } else if line.contains(DELIMITERS) && joins(' ') {
        Some("a space separates entries too, so put \"sky blue\" or \"1 200\" in double quotes")
    } else {
        let is_one_number = line.split(NO_BREAK_SPACES).skip(1).all(|group| group.len() == 3)
            && !line.contains([' ', '\t', ',', ';', '|']);
        (is_one_number && NO_BREAK_SPACES.into_iter().any(joins)).then_some("for one column, write `[1200]`")
    }
}

/// White space other than a tab, with the invisible spaces that pasted text brings.
pub fn is_space(c: char) -> bool {
    (c.is_whitespace() && c != '\t') || matches!(c, '\u{200b}' | '\u{feff}')
}

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

/// The non-empty entries of a line that is a list rather than a row.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    Splitter { by: SplitBy::Word, has_markup: true }.entries(line).filter(|word| !word.is_empty())
}

/// The lines, trimmed and without blank ones. The tabs around a spreadsheet's empty cells stay.
pub fn lines(text: &str) -> Vec<&str> {
    let lines = text.lines().map(|line| line.trim_matches(is_space)).filter(|line| !line.is_empty()).collect_vec();
    let tabs = |line: &str| line.matches('\t').count();
    let tabbed = lines.iter().map(|line| tabs(line)).filter(|&count| count > 0);
    let usual = commonest(tabbed.clone());
    let rows = lines.iter().filter(|line| Some(tabs(line)) == usual);
    let filled = rows.clone().filter(|row| !row.trim().is_empty());
    let outer_tabs = |row: &&str| (tabs(row) - tabs(row.trim_start()), tabs(row) - tabs(row.trim_end()));
    let is_indented = filled.clone().map(outer_tabs).all_equal()
        && filled.clone().all(|row| !row.trim().contains("\t\t"))
        && (filled.clone().any(|row| row.trim().chars().nth(1).is_some()) || filled.count() == tabbed.clone().count());
    let is_sheet = 2 * rows.count() > tabbed.count().max(lines.len() / 2) && !is_indented;
    let trimmed = lines.iter().map(|&line| if is_sheet && Some(tabs(line)) == usual { line } else { line.trim() });
    trimmed.filter(|line| !line.is_empty()).collect()
}

/// Of equally common values, the one that comes first.
pub fn commonest<T: Copy + Eq + Hash>(values: impl Iterator<Item = T> + Clone) -> Option<T> {
    let counts = values.clone().counts();
    values.min_by_key(|value| Reverse(counts[value]))
}
