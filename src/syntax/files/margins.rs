//! What surrounds a grid: a title, its size, rank and file labels, and a caption.
//!
//! A line is dropped only when it is clearly one of these, so that a faulty first or last row is
//! reported rather than lost.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    markup,
    split::{self, DELIMITERS, SplitBy, Splitter, is_bar, is_space},
};
use crate::{error::Error, puzzle::Geometry, source::Span};

/// The rows of a grid, and the lines above and below them.
pub struct Page<'a> {
    pub rows: Vec<&'a str>,
    pub margins: Vec<&'a str>,
}

impl<'a> Page<'a> {
    /// The rows are what remains when margins are peeled off the top and the bottom.
    pub fn unranked(lines: &[&'a str], known_size: Option<(u32, u32)>, is_valid: &dyn Fn(&str) -> bool) -> Self {
        let shape = |line: &str| {
            let split = Splitter::of(&[line], true);
            let width = split.entries(line).try_fold(0, |width, entry| is_valid(entry).then_some(width + 1))?;
            known_size.is_none_or(|(_, cols)| cols as usize == width).then_some((split, width))
        };
        let shapes = lines.iter().map(|line| shape(markup::inside(line))).collect_vec();
        let Some(usual @ (split, cols)) = split::commonest(shapes.iter().rev().flatten().copied()) else {
            return Self { rows: lines.to_vec(), margins: Vec::new() };
        };
        let sound = lines.iter().zip(&shapes).filter(|(_, shape)| **shape == Some(usual)).map(|(line, _)| *line);
        let known = sound.clone().flat_map(|line| split.entries(line)).collect();
        // Labels of several words make a row look like a title, but a title does not fill the fields of a row.
        let filled = |line| Splitter::FIELDS.entries(line).filter(|field| !field.is_empty() && is_valid(field)).count();
        let full = sound.map(filled).max().filter(|&fields| fields > 1);
        let is_row = |(line, shape): (&&'a str, &Option<_>)| {
            let is_caption =
                || (size(line).is_some() || is_prose(line, split, cols, &known)) && Some(filled(line)) != full;
            *shape == Some(usual) || !(files(line) == Some(cols) || is_caption())
        };
        let first = lines.iter().zip(&shapes).position(is_row).unwrap_or(0);
        let end = lines.iter().zip(&shapes).rposition(is_row).map_or(lines.len(), |last| last + 1);
        Self::new(lines, first..end, lines[first..end].to_vec())
    }

    /// The rows are the lines that are numbered in order, on the left, the right or both.
    pub fn ranked(lines: &[&'a str]) -> Option<Self> {
        // Bars alone are the borders of regions, between two rows.
        let lines = lines.iter().copied().filter(|line| !line.chars().all(|c| is_bar(c) || is_space(c))).collect_vec();
        let numbered = |label: fn(&str) -> Option<(u32, &str)>| {
            let (ranks, rows): (Vec<_>, Vec<_>) = lines.iter().map(|line| label(line).unzip()).unzip();
            let run = longest_numbering(&ranks)?;
            Some((rows[run.clone()].iter().flatten().copied().collect_vec(), run))
        };
        let (rows, run) =
            [right_label, left_label].into_iter().filter_map(numbered).max_by_key(|(rows, _)| rows.len())?;
        let on_both_sides = lines[run.clone()].iter().zip(&rows).map(|(line, row)| {
            let (rank, row) = right_label(row)?;
            (left_label(line)?.0 == rank).then_some(row)
        });
        let rows = on_both_sides.collect::<Option<_>>().filter(|_| run.len() > 1).unwrap_or(rows);
        let page = Self::new(&lines, run, rows);
        (page.rows.len() > 1 || page.margins.iter().any(|line| files(line).is_some())).then_some(page)
    }

    fn new(lines: &[&'a str], body: Range<usize>, rows: Vec<&'a str>) -> Self {
        Self { rows, margins: [&lines[..body.start], &lines[body.end..]].concat() }
    }

    pub fn has_file_labels(&self, cols: u32) -> bool {
        self.margins.iter().any(|line| files(line) == Some(cols as usize))
    }

    /// Every line that was left out has to fit the rectangle of `rows` that remains.
    pub fn check_margins(&self, rows: &[&str], split: Splitter, span: &Span) -> Result<(), Error> {
        let (height, width) = (rows.len(), split.entries(rows[0]).count());
        let mut known = None;
        for &line in self.margins.iter().filter(|line| files(line) != Some(width) && !is_size(line, height, width)) {
            let known = known.get_or_insert_with(|| rows.iter().flat_map(|row| split.entries(row)).collect());
            let is_backwards = labels(line).len() > 1 && are_file_names(labels(line).iter().rev());
            let fault = match size(line) {
                Some(_) => format!("this line is neither a row nor the size of the {height} x {width} grid"),
                None if is_backwards => "the files run backwards: draw the board from White's side".into(),
                None if is_prose(line, split, width, known) => continue,
                None => {
                    format!("this line is not a title, and it does not fit the labels of a {height} x {width} grid")
                }
            };
            return Err(span.of(line).error(fault));
        }
        Ok(())
    }
}

/// Whether `line` has a real word, and is not largely made of the `known` entries of the grid.
fn is_prose(line: &str, split: Splitter, cols: usize, known: &FxHashSet<&str>) -> bool {
    let mut parts = split::words(line).collect_vec();
    let is_one_word = parts.len() == 1;
    if is_one_word && split.by == SplitBy::Character {
        parts = split.entries(parts[0]).collect();
        let has_both_cases = line.contains(char::is_uppercase) && line.contains(char::is_lowercase);
        let has_few_letters = line.chars().filter(|c| c.is_alphanumeric()).unique().count() < 3;
        if has_few_letters || (parts.len() == cols && !has_both_cases) {
            return false;
        }
    }
    let familiar = parts.iter().filter(|part| split.entries(part).all(|entry| known.contains(entry))).collect_vec();
    // Half may be familiar if they are no words, as in `Puzzle 12` above a grid that has a 12.
    let is_half_excused = !is_one_word && !familiar.iter().any(|part| has_word(part));
    let is_foreign = 2 * familiar.len() < parts.len() + usize::from(is_half_excused);
    // Neighbours in a row of regions are often alike, and words in a title are not.
    let repeats = parts.iter().tuple_windows().filter(|(one, next)| one == next).count();
    // `[0, 1] top` is a row with a remark, but `[ ] = breaks a rule` is the key to a drawing.
    let starts_with_row = !is_one_word && line.starts_with('[') && !line.starts_with("[ ]");
    has_word(line) && !starts_with_row && is_foreign && 4 * repeats < parts.len()
}

/// Whether two different letters stand side by side.
pub fn has_word(line: &str) -> bool {
    line.chars().tuple_windows().any(|(one, next)| one != next && one.is_alphabetic() && next.is_alphabetic())
}

/// Whether the first row is blank, or is file labels, or names such as `c1, c2` that the next row does not have.
pub fn has_header(rows: &[&str]) -> bool {
    let [first, next, ..] = rows else { return false };
    let names = || Splitter::FIELDS.entries(first).filter(|name| !name.is_empty());
    let are_names = names().all(|name| name.len() > 1 && name.contains(char::is_alphabetic)) && names().count() != 1;
    files(first).is_some() || are_names && names().chain(Splitter::FIELDS.entries(next).unique()).all_unique()
}

/// The rows and perhaps the columns that a line such as `8`, `8x8`, `n = 8` or `8 8 1` starts with.
fn size(line: &str) -> Option<(usize, Option<usize>)> {
    let line = line.strip_prefix(['n', 'N']).and_then(|rest| rest.trim_start().strip_prefix('=')).unwrap_or(line);
    let parts = split::words(line).flat_map(|word| word.split(['x', 'X', '×'])).filter(|part| !part.is_empty());
    match parts.take(4).map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?[..] {
        [rows] => Some((rows, None)),
        [rows, cols] | [rows, cols, _] => Some((rows, Some(cols))),
        _ => None,
    }
}

pub fn is_size(line: &str, rows: usize, cols: usize) -> bool {
    size(line).is_some_and(|size| [(rows, None), (rows, Some(cols)), (cols, Some(rows))].contains(&size))
}

/// How many columns a line such as `a b c`, `ABC` or `1 2 3` labels.
pub fn files(line: &str) -> Option<usize> {
    let labels = labels(line);
    let counts_from = |first: u32| (first..).zip(&labels).all(|(number, label)| label.parse() == Ok(number));
    (!labels.is_empty() && (are_file_names(labels.iter()) || counts_from(1) || counts_from(0))).then_some(labels.len())
}

fn labels(line: &str) -> Vec<&str> {
    split::words(line)
        .exactly_one()
        .map_or_else(Itertools::collect_vec, |word| Splitter::CHARACTERS.entries(word).collect())
}

fn are_file_names<'a>(labels: impl Iterator<Item = &'a &'a str>) -> bool {
    (0..).zip(labels).all(|(col, label)| label.eq_ignore_ascii_case(&Geometry::file_name(col)))
}

/// The number that starts a line, and the row after it.
fn left_label(line: &str) -> Option<(u32, &str)> {
    let line = line.strip_prefix(is_bar).map_or(line, |inside| inside.trim_start_matches(is_space));
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rank = line[..line.len() - rest.len()].parse().ok()?;
    let rest = rest.trim_start_matches(is_space);
    let row = rest.strip_prefix(['\t', ',', ';', ':', ')']).unwrap_or(rest).trim_start_matches(is_space);
    (!row.is_empty()).then_some((rank, row))
}

/// The number that ends a line, and the row before it.
fn right_label(line: &str) -> Option<(u32, &str)> {
    let rest = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let rank = line[rest.len()..].parse().ok()?;
    let rest = rest.trim_end_matches(is_space);
    let row = rest.strip_suffix(DELIMITERS).unwrap_or(rest).trim_end_matches(is_space);
    (!row.is_empty()).then_some((rank, row))
}

/// The longest stretch that counts down to 1, or up from 0 or 1.
fn longest_numbering(ranks: &[Option<u32>]) -> Option<Range<usize>> {
    let length = |first: u32, ranks: &mut dyn Iterator<Item = &Option<u32>>| {
        (first..).zip(ranks).take_while(|(expected, rank)| **rank == Some(*expected)).count()
    };
    let stretches = ranks.iter().enumerate().flat_map(|(at, rank)| {
        let up = length(rank.map_or(0, |rank| rank.min(1)), &mut ranks[at..].iter());
        let down = length(1, &mut ranks[..=at].iter().rev());
        [at..at + up, at + 1 - down..at + 1]
    });
    stretches.filter(|stretch| !stretch.is_empty()).min_by_key(|stretch| std::cmp::Reverse(stretch.len()))
}
