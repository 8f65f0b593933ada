//! The language's vocabulary.

use crate::puzzle::{COLOURS, Geometry, Line, Step};

/// The words that start a statement other than a plain condition.
pub const STATEMENTS: &[&str] = &[
    "param",
    "board",
    "regions",
    "numbers",
    "holes",
    "walls",
    "cylinder",
    "torus",
    "use",
    "xray",
    "each",
    "place",
    "no",
    "symmetric",
    "maximize",
    "minimize",
    "maximise",
    "minimise",
];

/// Frozen: a word added to the language later must stay free as a name.
pub const OTHER_KEYWORDS: &[&str] = &[
    "end",
    "as",
    "leaper",
    "rider",
    "step",
    "ride",
    "all",
    "near",
    "in",
    "on",
    "piece",
    "pieces",
    "empty",
    "cell",
    "cells",
    "clue",
    "clues",
    "row",
    "col",
    "column",
    "rank",
    "this",
    "diagonal",
    "antidiagonal",
    "region",
    "border",
    "corners",
    "light",
    "dark",
    "number",
    "attacks",
    "among",
    "between",
    "and",
    "from",
    "to",
    "rectangles",
    "of",
    "squares",
    "tilted",
    "rotate90",
    "rotate180",
    "mirror",
    "flip",
    "window",
    "line",
    "abs",
    "min",
    "max",
    "attackers",
    "targets",
    "count",
    "sum",
    "not",
    "or",
    "if",
    "then",
];

/// The words that are not reserved: a puzzle that has one as a name of its own keeps its meaning.
pub const LATER_WORDS: &[&str] = &[
    "connected",
    "island",
    "islands",
    "by",
    "distinct",
    "rows",
    "columns",
    "differences",
    "distances",
    "shape",
    "fixed",
    "scaled",
    "similar",
    "domino",
    "tromino",
    "tetromino",
    "pentomino",
    "hexomino",
    "numbered",
    "range",
    "random",
    "cannon",
    "grasshopper",
    "horse",
    "unicorn",
    "layer",
    "pillar",
    "triangle",
    "hexagon",
    "rhombus",
    "moebius",
    "rotate60",
    "rotate120",
];

pub const LINES: [(&str, Line); 5] = [
    ("row", Line::Row),
    ("column", Line::Column),
    ("col", Line::Column),
    ("diagonal", Line::Diagonal),
    ("antidiagonal", Line::Antidiagonal),
];

pub fn is_keyword(word: &str) -> bool {
    STATEMENTS.contains(&word) || OTHER_KEYWORDS.contains(&word) || COLOURS.contains(&word)
}

/// Whether `word`, in lower case, is `name` in the singular or the plural.
pub fn names(word: &str, name: &str) -> bool {
    matches!(word.strip_prefix(name.to_lowercase().as_str()), Some("" | "s" | "es"))
}

/// Whether either word is a plural of the other. Both are in lower case.
pub fn are_number_forms(one: &str, other: &str) -> bool {
    let is_plural_of = |plural: &str, singular: &str| {
        names(plural, singular)
            || plural.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem))
    };
    !one.is_empty() && (is_plural_of(one, other) || is_plural_of(other, one))
}

/// Longer words that end in digits are left free as names: no board that people name squares on
/// has a file `size`.
pub fn looks_like_square(word: &str) -> bool {
    Geometry::file_and_rank(word).is_some_and(|(file, _)| file <= 26 * 27)
}

pub struct BuiltInPiece {
    /// Its name, and any other name for it.
    pub names: &'static [&'static str],
    /// A Betza string, plus a step that has no atom.
    pub betza: &'static str,
    /// The numbers of a `leaper` or a `rider`, and its range.
    pub step: Option<(&'static [i64], u32)>,
}

const fn piece(names: &'static [&'static str], betza: &'static str) -> BuiltInPiece {
    BuiltInPiece { names, betza, step: None }
}

pub const BUILT_INS: [BuiltInPiece; 18] = [
    piece(&["king"], "K"),
    piece(&["queen"], "Q"),
    piece(&["rook"], "R"),
    piece(&["bishop"], "B"),
    piece(&["knight"], "N"),
    piece(&["pawn"], "fF"),
    piece(&["stone"], ""),
    piece(&["wazir"], "W"),
    piece(&["ferz"], "F"),
    piece(&["dabbaba"], "D"),
    piece(&["alfil"], "A"),
    piece(&["camel"], "C"),
    piece(&["zebra"], "Z"),
    BuiltInPiece { names: &["giraffe"], betza: "", step: Some((&[1, 4], 1)) },
    piece(&["nightrider"], "NN"),
    piece(&["amazon", "superqueen"], "QN"),
    piece(&["empress", "chancellor"], "RN"),
    piece(&["princess", "archbishop"], "BN"),
];

/// Their names are not reserved.
const LATER_PIECES: [BuiltInPiece; 4] = [
    piece(&["cannon"], "pR"),
    piece(&["grasshopper"], "gQ"),
    piece(&["horse"], "nN"),
    BuiltInPiece { names: &["unicorn"], betza: "", step: Some((&[1, 1, 1], Step::ENDLESS)) },
];

/// The shapes of each size, from 2.
pub const POLYOMINOES: [&str; 5] = ["domino", "tromino", "tetromino", "pentomino", "hexomino"];

/// The built-in piece that `word` names, with that name in the singular.
pub fn built_in(word: &str) -> Option<(&'static str, &'static BuiltInPiece)> {
    named(word, &BUILT_INS)
}

/// The same, for those that a puzzle's own names come before.
pub fn later_piece(word: &str) -> Option<(&'static str, &'static BuiltInPiece)> {
    named(word, &LATER_PIECES)
}

fn named(word: &str, pieces: &'static [BuiltInPiece]) -> Option<(&'static str, &'static BuiltInPiece)> {
    pieces.iter().find_map(|piece| Some((*piece.names.iter().find(|name| names(word, name))?, piece)))
}

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_INS.iter().chain(&LATER_PIECES).flat_map(|piece| piece.names).copied()
}

pub fn plural(name: &str) -> String {
    format!("{name}{}", if name.ends_with(['s', 'z', 'x']) { "es" } else { "s" })
}
