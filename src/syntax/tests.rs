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
        ("islands of stones by K + 1 = 3", 9),
        ("not connected stones and distinct rows", 22),
        ("shape bar\n x . x\n end\neach bar: stones = 1", 16),
        ("column numbers 2, ., -0; each numbered column: stones = number", 4),
        ("row numbers ..; each row: stones = number", 1),
        ("holes random(50, 7)", 8),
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
        ("no tetrominoes", "tetrominoes", "`each tetromino: empty >= 1`"),
        ("klein", "klein", "`moebius`"),
        ("each window 2x2x2x2: queens = 1", "2x2x2x2", "at most 2 sides"),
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
        ("torus; distinct distances", "distinct", "joined"),
        ("cylinder; each similar domino: queens <= 1", "similar", "joined"),
        ("conected queens", "conected", "did you mean `connected`"),
        ("queens connected", "connected", "`connected stones`"),
        ("islands queens = 1", "queens", "`islands of stones`"),
        ("count(island of queens: cells = 1) = 2", "island", "starts a statement"),
        ("each island of queens: cells * queens = 4", "cells", "constant"),
        ("each island of queens: count(row: queens = 1) = 1", "row", "inside another group"),
        ("connected queens by horse", "horse", "`by` ignores pieces"),
        ("each queen: no queens near pR", "pR", "`near` ignores pieces"),
        ("distinct diferences", "diferences", "did you mean `differences`"),
        ("distinct numbers", "distinct", "no numbers"),
        ("each tetramino: queens = 1", "tetramino", "did you mean `tetromino`"),
        ("each scaled ell: queens = 1", "ell", "declare it"),
        ("shape line = (0, 0)", "line", "keyword"),
        ("shape pair = (0, 0), (0, 0)", "(0, 0)", "already"),
        ("shape pair (0, 0)", "(0, 0)", "`shape ell = "),
        ("shape pair", "shape", "`end`"),
        ("row numbers 1 2", "row", "8 in all, not 2"),
        ("row numbers 1 2 3 4 5 6 7 ?", "?", "`.`"),
        ("each numbered row: queens = 1", "numbered", "`row numbers"),
        ("each column: queens = number", "number", "`column numbers"),
        ("use fairy = pW", "pW", "before a rider"),
        ("use fairy = nR", "nR", "`N`, `D` or `A`"),
        ("use fairy = N range 2", "N", "`NN range 2`"),
        ("use fairy = R range (1 - 2)", "(1", "at least 0"),
        ("horses = 2", "horses", "`use horses`"),
        ("holes random(101, 1)", "random", "0 to 100"),
        ("holes random(10)", "random", "`random(PERCENT, SEED)`"),
        ("numbers random(5, 1, 1)", "numbers", "no number from 5 to 1"),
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

#[test]
fn a_later_word_is_free_as_a_name() {
    let texts = [
        "param NAME = 2; board NAME x NAME; use stones; NAME = stones; no rectangles 1 x NAME of stones; NAME * 2 > 1",
        "board 2x2; use NAME = R; NAME on a1; NAME = 2; each NAME: NAME near W = 1; count(NAME on dark: NAME) = 1",
        "board 2x2; use white NAMEs = N, black NAMEs; no attacks; if NAMEs on a1 then no black NAMEs; maximize NAMEs",
        "use stones\nregions\nNAME b\nb b\nend\nstones in region NAME = 1 and stones = 2",
    ];
    for (word, text) in itertools::iproduct!(words::LATER_WORDS, texts) {
        let [own, plain] = [word, "thing"].map(|name| puzzle(&text.replace("NAME", name)));
        let meaning = |puzzle: &Puzzle| {
            let moves = puzzle.kinds.iter().map(|kind| &kind.moves).collect_vec();
            format!("{moves:?} {:?} {:?}", puzzle.rules, puzzle.objective)
        };
        assert_eq!(meaning(&own), meaning(&plain), "{word} in {text}");
        assert_eq!(own.kinds[0].name, plain.kinds[0].name.replace("thing", word));
    }
}

#[test]
fn a_later_word_works_beside_a_name_like_it() {
    let text = "board 1x3; param rows = 1; use island = stone; distinct rows; \
        islands of islands = islands; islands = 1; each island of island: cells = rows";
    assert_eq!(brute_force(&puzzle(text)).len(), 3);
    assert_eq!(solutions("shape domino = (0, 0), (1, 1); each fixed domino: stones = 2"), 4);
}

#[test]
fn a_drawn_shape_is_part_of_the_wording() {
    let wording = |shape| Recipe::new(Source::new("test", format!("shape s\n{shape}\nend"))).wording(&[]).unwrap();
    assert_ne!(wording("xx"), wording("x\nx"));
}

#[test]
fn moves_have_several_spellings() {
    let moves = |text| puzzle(&format!("board 1x1; use fairy = {text}")).kinds.remove(0).moves;
    for (one, other) in [("W0", "R"), ("LJ", "CZ"), ("Q range 3", "K3"), ("R range 0", "stone"), ("fpR", "pfWW")] {
        assert_eq!(moves(one), moves(other));
    }
}

#[test]
fn too_many_copies_are_refused_at_once() {
    for domain in ["similar tromino", "scaled hexomino"] {
        let error = parsed(&format!("board 3000 x 3000; use stones; each {domain}: stones <= 2")).err().unwrap();
        assert!(error.message().contains("copies of a shape"), "{error}");
    }
}
