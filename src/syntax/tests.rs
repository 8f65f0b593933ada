use super::*;
use crate::testing::{brute_force, puzzle};

fn parsed(text: &str) -> Result<Parsed, Error> {
    Recipe::new(Source::new("test", text)).parse()
}

fn solutions(rules: &str) -> usize {
    brute_force(&puzzle(&format!("board 2x3; use stones; {rules}"))).len()
}

#[test]
fn spellings_and_order_do_not_matter() {
    let plain = format!("{:?}", puzzle("board 3x4; use queens; queens <= 2; queens != 1; maximize -queens"));
    for text in [
        "BOARD 3 × 4\nUse Queen\nqueen ≤ 2 # why not\nQUEENS ≠ 1\nmaximise −queens",
        "maximize -queens; queens <= (\n2\n); queens != 1; use queens;; board 3 x 4",
        "\u{feff}param r = 3\r\nboard r x (r + 1)\r\nuse queens\r\nqueens <= r - 1\r\nqueens != 1\r\nmaximize -queens",
    ] {
        assert_eq!(format!("{:?}", puzzle(text)), plain, "{text}");
    }
}

#[test]
fn operators_bind_and_round_as_specified() {
    for (rules, count) in [
        ("stones = 1 + 2 * 2", 6),
        ("stones = -7 / 2 + 5", 6),
        ("stones = -7 % 4", 6),
        ("(stones - 7) % 6 = 0", 6),
        ("1 <= stones <= 2", 21),
        ("not stones = 0 and stones = 1 or stones = 6", 7),
        ("if stone on a1 then stones = 1", 33),
        ("stones = min(abs(-2), max(1, 3))", 15),
        ("no stones on dark", 8),
        ("stones in rank 1 = 3; no stones in row 1", 1),
        ("each row: stones = all stones in row 1", 20),
        ("count(column: stones = 2) = 2", 9),
        ("sum(stone: col) = 2", 3),
    ] {
        assert_eq!(solutions(rules), count, "{rules}");
    }
}

#[test]
fn a_slip_is_an_error_at_its_word() {
    for (statement, word, says) in [
        ("no atacks", "atacks", "did you mean `attacks`"),
        ("use kinghts", "kinghts", "did you mean `knight"),
        ("maximze queens", "maximze", "did you mean `maximize`"),
        ("queens = m", "m", "`m`"),
        ("place queen on j9", "j9", "board"),
        ("no queens in row 9", "9", "row"),
        ("no queens in row n - 1", "n", "row (n - 1)"),
        ("each region: queens = 1", "region", "regions"),
        ("each clue: queens near K = number", "clue", "numbers"),
        ("each window 9 x 2: queens = 1", "window", "board"),
        ("each row: queens in row 1 = 1", "row 1", "all"),
        ("each row: count(column: no queens) = 1", "column", "domain"),
        ("queens", "queens", "number"),
        ("no queens and queens on a1", "queens on", "no"),
        ("queens * queens = 4", "*", "constant"),
        ("queens = 1 / 0", "/", "zero"),
        ("queens = 9223372036854775807 + 1", "9223372036854775807", "64"),
        ("param a1 = 3", "a1", "square"),
        ("use fairy = mQ", "m", "m"),
        ("use mines", "mines", "`use mines = K`"),
        ("use mine = none", "none", "`use mine = stone`"),
        ("dominate", "dominate", "`each empty: attackers >= 1`"),
        ("each queen: attacks = 2", "attacks", "`each queen: targets = 2`"),
        ("no three in line", "three", "`each line: pieces <= 2`"),
        ("use n rooks", "n", "`use queens; queens = 2`"),
        ("use rooks with range 2", "with", "`use rook = R2`"),
        ("queens mod 2 = 0", "mod", "`%`"),
        ("max queens", "queens", "`maximize`"),
        ("count(queens) = 3", ")", "`kings = 3`"),
        ("maximize sum(number)", "number", "`sum(queen: number)`"),
        ("all queens on border", "all", "`queens on border = queens`"),
        ("toroidal", "toroidal", "`torus`"),
        ("exactly 3 queens", "exactly", "`queens = 8`"),
        ("each window 2n x 2: queens = 1", "n", "`2 * n`"),
        ("use 2 rooks", "2", "`use queens; queens = 2`"),
        ("piece giraffe = leaper(1, 4)", "giraffe", "`use giraffe = leaper(1, 4)`"),
        ("8 queens", "queens", "`queens = 8`"),
        ("every row: queens = 1", "every", "`each row: queens = 1`"),
        ("row 1: queens = 1", "row", "`queens in row 1 = 2`"),
        ("each square: attackers = 1", "square", "`each cell`"),
        ("each row and column: queens = 1", "and", "one `each` statement"),
        ("no queens on edge", "edge", "`border`"),
        ("no queens on diagonal", "diagonal", "`[row = col]`"),
        ("no queens in column a", "a", "`column 1`"),
        ("no queens in row 1..2", "..", "`[row <= 2]`"),
        ("no queens on a1-b2", "b2", "`a1..b2`"),
        ("no queens on a1, b2", ",", "`{a1, b2}`"),
        ("queens = 1 or 2", "2", "`queens = 1 or queens = 2`"),
        ("torus; each line: queens <= 2", "line", "joined"),
    ] {
        let text = format!("param n = 8\nboard n x n\nuse queens\n{statement}");
        let error = parsed(&text).err().unwrap_or_else(|| panic!("{statement} is accepted"));
        assert_eq!(error.line(), Some(4), "{error}");
        assert!(statement[error.column().unwrap() - 1..].contains(word), "{error}");
        assert!(error.to_string().contains(statement) && error.to_string().contains(says), "{error}");
    }
}

#[test]
fn a_grid_sets_the_size_unless_the_size_is_fixed() {
    let grid = "\nboard\n...\n.#.\nend\nuse rooks";
    let sized = parsed(&format!("param r = 8; param c = 8; board r x c{grid}")).unwrap();
    assert_eq!(sized.params, [("r".to_string(), 2), ("c".to_string(), 3)]);
    assert!(parsed(&format!("board 8x8{grid}")).is_err());
}

#[test]
fn unused_grids_get_a_warning() {
    let text = "use rooks\nregions\nAB\nAB\nend\n";
    assert_eq!(parsed(text).unwrap().warnings.len(), 1);
    assert!(parsed(&format!("{text}each region: rooks = 1")).unwrap().warnings.is_empty());
}

#[test]
fn a_likely_mistake_gets_a_warning() {
    for (text, says) in [
        ("board 2x2; use rooks; maximize sum(rook: number)", "no numbers"),
        ("board 2x2; use stones; each empty: attackers >= 1", "stones do not attack"),
        ("board 2x2; use kings; each empty: targets >= 1", "`targets` is 0"),
        ("board 2x2; use stones; no attacks", "stones do not attack"),
        ("use mine = K\nboard\n.2\n..\nend\neach clue: mines near K = clue", "`clue` is 1"),
        ("use rooks; maximize sum(rook: number)\nnumbers\n1,2,\n3,4,\nend", "column 3 of the numbers"),
        ("use rooks; each region: rooks = 1\nregions\nABA\nCCC\nend", "`A` is in separate parts, at a2 and at c2"),
        ("use mine = K\nboard\n.#\n..\nend\neach clue: mines near K = number", "no clues"),
        ("use rooks; each region: rooks = 1\nregions\nCc\nCC\nend", "`C` and `c`"),
        ("use rooks; each region: rooks = 1\nregions\n,A,B\n1,x,y\n2,x,y\nend", "look like labels"),
    ] {
        let warnings = parsed(text).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].message().contains(says), "{text}: {warnings:?}");
    }
    assert!(parsed("board 2x2; use stones, rooks; no attacks between stones and rooks").unwrap().warnings.is_empty());
}

#[test]
fn a_region_is_whole_across_joined_edges() {
    assert!(parsed("use rooks; cylinder; each region: rooks = 1\nregions\nABA\nCCC\nend").unwrap().warnings.is_empty());
}

#[test]
fn a_constant_key_gets_a_warning() {
    let warnings = |key: &str| {
        let recipe = Recipe::new(Source::new("test", "param n = 3; board n x n; use rooks"));
        Recipe { key: Some(Source::new("key", key)), ..recipe }.parse().unwrap().warnings.len()
    };
    assert_eq!(["3", "n + cells", "sum(cell: row)", "rooks", "count(row: rooks = 1)"].map(warnings), [1, 1, 1, 0, 0]);
}

#[test]
fn a_name_declared_in_either_number_works_in_both() {
    let count = |text: &str| brute_force(&puzzle(&format!("board 1x3; {text}"))).len();
    assert_eq!(count("use mines = K; each mine: no mines near K"), 5);
    assert_eq!(count("use battery = K; batteries = 1"), 3);
    assert_eq!(count("use mines = K; param mine = 3; mines = mine"), 1);
}
