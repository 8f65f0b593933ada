//! The lines that say where an export or a proof comes from.

use itertools::Itertools;
use peaceable::Puzzle;

use super::input::{PuzzleArguments, PuzzleInput, as_setting};

/// A longer puzzle is only named in a header.
const LONGEST_QUOTED_TEXT: usize = 10_000;

/// Header lines with the command that makes a file again, and the puzzle's text if that command lacks it.
pub fn origin(
    verb: &str,
    arguments: &PuzzleArguments,
    input: &PuzzleInput,
    puzzle: &Puzzle,
    options: impl Iterator<Item = String>,
) -> Vec<String> {
    let PuzzleArguments { words, text, with, .. } = arguments;
    // Of a range, the command has only this run.
    let values = input.batch.names().filter_map(|name| {
        let (_, value) = puzzle.params().iter().find(|param| param.0.to_lowercase() == name.to_lowercase())?;
        Some(format!("{name}={value}"))
    });
    let words = words.iter().filter(|word| as_setting(word).is_none());
    let command = (words.map(|word| quoted(&word.to_string_lossy())))
        .chain(values)
        .chain(text.iter().map(|text| format!("-e {}", quoted(text))))
        .chain(with.iter().map(|statement| format!("--with {}", quoted(statement))))
        .chain(arguments.grids().map(|(option, _, path)| format!("{option} {}", quoted(&path.to_string_lossy()))))
        .chain(options)
        .join(" ");
    let mut lines =
        vec![format!("Made by version {} with:", env!("CARGO_PKG_VERSION")), format!("peaceable {verb} {command}")];
    let source = input.text.as_str();
    if text.is_none() && source.len() <= LONGEST_QUOTED_TEXT {
        let is_changed = input.batch.names().next().is_some() || !with.is_empty() || arguments.grids().next().is_some();
        let heading = if is_changed {
            "The puzzle, before that command's parameters and options change it:"
        } else {
            "The puzzle:"
        };
        lines.push(heading.to_owned());
        lines.extend(source.lines().filter(|line| !line.trim().is_empty()).map(|line| format!("  {line}")));
    }
    lines
}

/// As a shell reads it. `shlex` would also quote `n=8`.
fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "=-_./".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
