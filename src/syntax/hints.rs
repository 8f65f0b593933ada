//! Advice for the forms that newcomers guess, which no spelling check would lead them from.

use super::{
    lexer::{Statement, TokenKind},
    words,
};
use crate::error::Error;

/// Gives `error` better help, if the words at fault are a known guess.
pub fn improve(error: Error, statements: &[Statement]) -> Error {
    let advice = statements.iter().find_map(|statement| {
        let offset = error.offset_in(&statement.source)?;
        advice(statement, statement.tokens.iter().position(|token| token.range.start == offset)?)
    });
    advice.into_iter().fold(error, Error::help)
}

const NUMBER: &str = "0";

fn advice(statement: &Statement, at: usize) -> Option<&'static str> {
    let word = |index: usize| match statement.tokens.get(index) {
        Some(token) if token.kind == TokenKind::Number => NUMBER,
        token => token.map_or("", |token| token.spelling()),
    };
    let is_square = words::looks_like_square;
    Some(match (word(at.wrapping_sub(1)), word(at), word(at + 1)) {
        (_, "dominate" | "dominating" | "attacked" | "unattacked", _) | (_, "every", "square" | "cell") => {
            "a cell's attackers are counted, as in `each empty: attackers >= 1`"
        }
        (_, "attacks", _) if word(0) == "each" => {
            "the pieces that one attacks are its targets: `each queen: targets = 2`"
        }
        ("no", "two", _) => "write `no attacks`, or `each row: queens <= 1`",
        ("no", "three", _) => "no three in line is `each line: pieces <= 2`",
        ("no", shape, _) if words::POLYOMINOES.iter().any(|name| words::names(shape, name)) => {
            "to keep a shape from being full, write `each tetromino: empty >= 1`"
        }
        ("", "klein" | "sphere" | "projective", _) => "edges can be joined as a `cylinder`, a `torus` or by `moebius`",
        (_, "without" | "except", _) if word(0) == "board" => "take squares out with `holes a1, h8`",
        (_, "with" | "range", _) if word(0) == "use" => {
            "a range is part of the move: `use rook = R2`, or `use rook = R range k`"
        }
        ("", "rows" | "columns", "numbers") | ("row" | "column" | "col", "clues", _) => "write `row numbers 2 0 . 1`",
        (_, "connected", "") if at > 0 => "the word comes first: `connected stones`",
        (_, "components" | "groups" | "polyominoes", _) => "`islands of stones` counts the joined groups",
        (_, "unique" | "different" | "alldifferent", _) => "write `distinct rows`, or `each row: distinct numbers`",
        (_, "mod", _) => "the remainder is `%`",
        _ if at == 1 && matches!(word(0), "max" | "min") => "write `maximize` or `minimize`",
        (_, ")", _) if word(at.wrapping_sub(3)) == "count" => "a set counts itself, as in `kings = 3`",
        ("(", "number", ")") => "say whose numbers: `sum(queen: number)`",
        ("", "all", _) => "to keep them all in an area, write `queens on border = queens`",
        ("", "every" | "for" | "forall" | "one", _) | (_, "per", _) => "a rule for every row is `each row: queens = 1`",
        ("", "row" | "column" | "col", NUMBER) => "a rule for one line is `queens in row 1 = 2`",
        ("", "toroidal" | "cylindrical", _) => "the statements that join edges are `torus` and `cylinder`",
        ("", "nonattacking" | "non" | "independent", _) => "write `no attacks`",
        ("", "exactly" | "at", _) => "a count is a comparison: `queens = 8`, `queens >= 8`",
        ("board", "nxn" | "mxn" | "nxm", _) => "put spaces in, and declare the size: `param n = 8; board n x n`",
        (NUMBER, "n" | "m" | "k", _) => "a product needs its sign, as in `2 * n`",
        ("use", count, name) if count == NUMBER || count.len() == 1 && words::built_in(name).is_some() => {
            "declare the kind, and count it in a rule: `use queens; queens = 2`"
        }
        _ if at == 1 && matches!(word(0), "piece" | "define") => {
            "a new piece is declared as in `use giraffe = leaper(1, 4)`"
        }
        ("=", "none", _) if word(0) == "use" => "a piece that attacks nothing is declared as in `use mine = stone`",
        ("each", "square" | "squares" | "field", _) => "write `each cell`",
        ("each", "number" | "numbers", _) => "the positions that have a number are `each clue`",
        ("each", "rank" | "file", _) => "write `each row` or `each column`",
        ("each", "wall" | "walls", _) => "a rule can see the walls that have a number, as `each clue`",
        (_, "and" | ",", _) if at == 2 && word(0) == "each" => "write one `each` statement for each domain",
        ("on" | "in", "edge" | "edges" | "rim", _) => "write `border`",
        ("on" | "in", "white" | "black", _) => "the colours of the squares are `light` and `dark`",
        ("on" | "in", "diagonal" | "diagonals", _) => "the long diagonals are `[row = col]` and `[row + col = n + 1]`",
        ("on" | "in", "clue" | "clues", _) => "to keep pieces off the numbers, write `each clue: no pieces`",
        ("on" | "in", "file", _) => "columns have numbers: file a is `column 1`",
        ("column" | "col", letter, _) if letter.len() == 1 && letter.starts_with(char::is_lowercase) => {
            "columns have numbers: file a is `column 1`"
        }
        (NUMBER, "..", NUMBER) => "several lines are a rectangle or a condition, as in `[row <= 2]`",
        ("-", square, _) if is_square(square) => "a rectangle is written `a1..b2`",
        ("and", square, _) | (_, ",", square) if is_square(square) => "several areas go in braces: `{a1, b2}`",
        ("or", NUMBER, "") => "each side of `or` is a whole comparison: `queens = 1 or queens = 2`",
        (_, name, "") if at == 1 && words::built_in(name).is_some() => "a count is a comparison: `queens = 8`",
        _ => return None,
    })
}
