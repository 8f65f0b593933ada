//! What surrounds a grid: a title, its size, rank and file labels, a frame and a caption.
//!
//! A line is dropped only when it is clearly one of these, so that a faulty first or last row is
//! reported rather than lost.

use std::{cmp::Ordering, ops::Range};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    doubts, frame,
    grid::{Form, Grid},
    split::{self, Split},
};
use crate::{error::Error, puzzle::Board};

/// How a row is split, and into how many entries.
type Facts = (Split, usize);

/// The rows of a grid, and the lines above and below them.
pub struct Page<'a> {
    pub rows: Vec<&'a str>,
    pub margins: Vec<&'a str>,
}

impl<'a> Page<'a> {
    /// The rows are what remains when margins are peeled off the top and the bottom.
    pub fn unranked(lines: &[&'a str], form: Form) -> Self {
        let shapes: Vec<_> = lines.iter().map(|line| shape(frame::inside(line), form)).collect();
        let Some(usual @ (split, cols)) = split::commonest(shapes.iter().rev().flatten().copied()) else {
            return Self { rows: lines.to_vec(), margins: Vec::new() };
        };
        let sound = lines.iter().zip(&shapes).filter(|(_, shape)| **shape == Some(usual));
        let known = sound.flat_map(|(line, _)| split.entries(line)).collect();
        let is_row = |&at: &usize| {
            let line = lines[at];
            let is_margin = || files(line) == Some(cols) || size(line).is_some() || is_prose(line, usual, &known);
            shapes[at] == Some(usual) || !is_margin()
        };
        let first = (0..lines.len()).find(is_row).unwrap_or(0);
        let end = (0..lines.len()).rfind(is_row).map_or(lines.len(), |last| last + 1);
        Self::new(lines, first..end, lines[first..end].to_vec())
    }

    /// The rows are the lines that are numbered in order, on the left, the right or both.
    pub fn ranked(lines: &[&'a str]) -> Option<Self> {
        let numbered = |lines: &[&'a str], label: fn(&str) -> Option<(u32, &str)>| {
            let (ranks, rows): (Vec<_>, Vec<_>) = lines.iter().map(|line| label(line).unzip()).unzip();
            let run = longest_numbering(&ranks)?;
            Some((rows[run.clone()].iter().flatten().copied().collect_vec(), run))
        };
        let sides = [numbered(lines, right_label), numbered(lines, left_label)];
        let (rows, run) = sides.into_iter().flatten().max_by_key(|(rows, _)| rows.len())?;
        let on_both_sides = lines[run.clone()].iter().zip(&rows).map(|(line, row)| {
            let (rank, row) = right_label(row)?;
            (left_label(line)?.0 == rank).then_some(row)
        });
        let rows = on_both_sides.collect::<Option<_>>().filter(|_| run.len() > 1).unwrap_or(rows);
        let page = Self::new(lines, run, rows);
        (page.rows.len() > 1 || page.margins.iter().any(|line| files(line).is_some())).then_some(page)
    }

    fn new(lines: &[&'a str], body: Range<usize>, rows: Vec<&'a str>) -> Self {
        Self { rows, margins: [&lines[..body.start], &lines[body.end..]].concat() }
    }

    pub fn has_file_labels(&self, cols: u32) -> bool {
        self.margins.iter().any(|line| files(line) == Some(cols as usize))
    }

    /// Every line that was left out has to fit the grid that remains. Gives a warning if one may not.
    pub fn check_margins(&self, grid: &Grid, form: Form) -> Result<Option<Error>, Error> {
        let (rows, cols) = (grid.rows, grid.cols);
        let (mut known, mut doubt) = (None, None);
        for &line in &self.margins {
            if files(line) == Some(cols as usize) {
                continue;
            }
            let known = known.get_or_insert_with(|| grid.entries().map(|(_, entry)| entry).collect());
            let fault = match size(line) {
                Some((one, None)) if one == rows => continue,
                Some((one, Some(other))) if [(rows, cols), (cols, rows)].contains(&(one, other)) => continue,
                Some(_) => format!("this line is neither a row nor the size of the {rows} x {cols} grid"),
                None if is_backwards(line) => "the files run backwards: draw the board from White's side".into(),
                None if is_prose(line, (grid.split, cols as usize), known) => {
                    doubt = doubt.or(doubts::lost_row(line, grid, form)?);
                    continue;
                }
                None => format!("this line is not a title, and it does not fit the labels of a {rows} x {cols} grid"),
            };
            return Err(form.error(line, fault));
        }
        Ok(doubt)
    }
}

/// The shape of a line by itself, if all its entries are valid.
fn shape(line: &str, form: Form) -> Option<Facts> {
    let split = Split::choose(&[line], Split::Drawing);
    let width = split.entries(line).try_fold(0, |width, entry| (form.check)(entry).ok().map(|()| width + 1))?;
    form.size.is_none_or(|(_, cols)| cols as usize == width).then_some((split, width))
}

/// Whether `line` has a real word, and is not largely made of entries that the grid has.
fn is_prose(line: &str, (split, cols): Facts, known: &FxHashSet<&str>) -> bool {
    let mut parts = split::words(line).collect_vec();
    let is_one_word = parts.len() == 1;
    if is_one_word && split == Split::Characters {
        parts = split.entries(parts[0]).collect();
        let has_both_cases = line.contains(char::is_uppercase) && line.contains(char::is_lowercase);
        let has_few_letters = line.chars().filter(|c| c.is_alphanumeric()).unique().count() < 3;
        if has_few_letters || (parts.len() == cols && !has_both_cases) {
            return false;
        }
    }
    let familiar = parts.iter().filter(|part| split.entries(part).all(|entry| known.contains(entry))).collect_vec();
    let is_foreign = match (2 * familiar.len()).cmp(&parts.len()) {
        Ordering::Less => true,
        // As in `Puzzle 12` above a grid that has a 12.
        Ordering::Equal => !is_one_word && !familiar.iter().any(|part| has_word(part)),
        Ordering::Greater => false,
    };
    // Neighbours in a row of regions are often alike, and words in a title are not.
    let repeats = parts.iter().tuple_windows().filter(|(one, next)| one == next).count();
    has_word(line) && is_foreign && 4 * repeats < parts.len()
}

/// Whether two different letters stand side by side.
pub fn has_word(line: &str) -> bool {
    line.chars().tuple_windows().any(|(one, next)| one != next && one.is_alphabetic() && next.is_alphabetic())
}

/// The numbers of a line such as `8`, `8 8`, `8x8` or `n = 8`.
pub fn size(line: &str) -> Option<(u32, Option<u32>)> {
    let line = line.strip_prefix(['n', 'N']).and_then(|rest| rest.trim_start().strip_prefix('=')).unwrap_or(line);
    let parts = split::words(line).flat_map(|word| word.split(['x', 'X', '×'])).filter(|part| !part.is_empty());
    let mut numbers = parts.map(|part| part.parse().ok());
    match (numbers.next()??, numbers.next(), numbers.next()) {
        (rows, None, _) => Some((rows, None)),
        (rows, Some(cols), None) => Some((rows, Some(cols?))),
        _ => None,
    }
}

fn labels(line: &str) -> Vec<&str> {
    match split::words(line).collect_vec() {
        words if words.len() == 1 => Split::Characters.entries(words[0]).collect(),
        words => words,
    }
}

/// How many columns a line such as `a b c`, `ABC` or `1 2 3` labels.
fn files(line: &str) -> Option<usize> {
    let labels = labels(line);
    let counts_from = |first: u32| (first..).zip(&labels).all(|(number, label)| label.parse() == Ok(number));
    (!labels.is_empty() && (are_file_names(labels.iter()) || counts_from(1) || counts_from(0))).then_some(labels.len())
}

fn is_backwards(line: &str) -> bool {
    let labels = labels(line);
    labels.len() > 1 && are_file_names(labels.iter().rev())
}

fn are_file_names<'a>(labels: impl Iterator<Item = &'a &'a str>) -> bool {
    (0..).zip(labels).all(|(col, label)| label.eq_ignore_ascii_case(&Board::file_name(col)))
}

/// The number that starts a line, and the row after it.
fn left_label(line: &str) -> Option<(u32, &str)> {
    let line = line.strip_prefix('|').map_or(line, |inside| inside.trim_start_matches(split::is_space));
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rank = line[..line.len() - rest.len()].parse().ok()?;
    let rest = rest.trim_start_matches(split::is_space);
    let row = rest.strip_prefix(['\t', ',', ';', ':', ')']).unwrap_or(rest).trim_start_matches(split::is_space);
    (!row.is_empty()).then_some((rank, row))
}

/// The number that ends a line, and the row before it.
fn right_label(line: &str) -> Option<(u32, &str)> {
    let rest = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let rank = line[rest.len()..].parse().ok()?;
    let rest = rest.trim_end_matches(split::is_space);
    let row = rest.strip_suffix(['\t', ',', ';']).unwrap_or(rest).trim_end_matches(split::is_space);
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
