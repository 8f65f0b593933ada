//! Cubes, hexagons and Möbius strips, against their definitions.

use itertools::Itertools;

use super::{Recipe, files};
use crate::{
    puzzle::Placement,
    source::Source,
    symmetry,
    testing::{brute_force, puzzle},
    verify,
};

#[test]
fn pieces_have_their_steps() {
    let steps = |board: &str, moves: &str| {
        puzzle(&format!("board {board}; use man = {moves}")).kinds[0].moves.directions().count()
    };
    let among_cubes = ["wazir", "ferz", "knight", "king", "queen", "unicorn", "leaper(1, 2, 3)", "pawn", "vW"];
    assert_eq!(among_cubes.map(|moves| steps("3x3x3", moves)), [6, 12, 24, 26, 26, 8, 48, 4, 2]);
    let among_hexagons = ["rook", "bishop", "queen", "king", "knight", "leaper(-1, 2) + N", "pawn", "sW"];
    assert_eq!(among_hexagons.map(|moves| steps("hexagon 3", moves)), [6, 6, 12, 12, 12, 12, 3, 2]);
}

#[test]
fn a_piece_attacks_these_cells() {
    for (text, attacked) in [
        ("board triangle 4; use knights; place knight on (1, 1)", "(4,2) (4,3)"),
        ("board hexagon 2; use bishops; place bishop on (1, 1)", "(2,3) (3,2)"),
        ("board triangle 4; use horses, stones; place horse on (1, 1); place stone on (2, 1)", "(4,3)"),
        ("board 3x3x3; use unicorns; place unicorn on (1, 1, 3)", "(2,2,2) (3,3,1)"),
        ("board 3x1x2; torus; use man = step(-1, 0, 1); place man on (1, 1, 2)", "(3,1,1)"),
        ("board 3x2; moebius; use rooks; place rook on a3", "b3 a2 a1 b1"),
        ("board 5x3; moebius; use man = ride(1, 1); place man on c5", "a2 b3 c4 a1"),
    ] {
        let puzzle = puzzle(text);
        let cells = verify::attacked(&puzzle, &Placement::new(puzzle.givens().collect()));
        let names = cells.into_iter().map(|pos| puzzle.board.name(pos)).sorted().join(" ");
        assert_eq!(names, attacked.split(' ').sorted().join(" "), "{text}");
    }
}

#[test]
fn boards_have_their_symmetries() {
    let boards = [
        "3x3x3",
        "2x3x3",
        "2x3x4",
        "3x3x3; cylinder",
        "triangle 4",
        "hexagon 3",
        "rhombus 3x3",
        "rhombus 3x4",
        "4x4; moebius",
    ];
    let order = |board| {
        symmetry::of_puzzle(&puzzle(&format!("board {board}; use queens; no attacks; no queens on border"))).len()
    };
    assert_eq!(boards.map(order), [48, 16, 8, 16, 6, 12, 4, 2, 4]);
}

#[test]
fn areas_and_groups_have_their_sizes() {
    for (board, number, value) in [
        ("3x4x5", "cells on border", 54),
        ("3x4x5", "cells on corners", 8),
        ("3x4x5", "cells in layer 2", 20),
        ("3x4x5", "cells in row 2", 15),
        ("3x4x5", "cells in [layer = col]", 12),
        ("3x4x5", "cells in (1, 1, 1)..(2, 2, 3)", 12),
        ("3x4x5", "sum(pillar: cells * col)", 180),
        ("3x4x5", "count(window 2 x 2 x 2: cells = 8)", 24),
        // The lines of noughts and crosses in space.
        ("3x3x3", "count(line: cells = 3)", 49),
        ("hexagon 3", "cells", 19),
        ("hexagon 3", "cells on border", 12),
        ("hexagon 3", "cells on corners", 6),
        ("hexagon 3", "count(diagonal: cells >= 0)", 5),
        ("triangle 4", "cells on border", 9),
        ("triangle 4", "cells in random(50, 1)", 5),
        ("triangle 4", "count(domino: cells = 2)", 18),
        ("3x4; moebius", "count(window 2 x 2: cells = 4)", 8),
    ] {
        let puzzle = puzzle(&format!("board {board}; use stones; maximize ({number}) + stones"));
        let empty = verify::solution(&puzzle, Placement::default(), &Default::default()).unwrap().unwrap();
        assert_eq!(empty.score(), value, "{number} on {board}");
    }
}

#[test]
fn what_has_no_meaning_is_an_error() {
    for (text, says) in [
        ("3x3x3; each diagonal: queens = 1", "`diagonal` has no meaning on a board of cubes"),
        ("3x3x3; no rectangles", "no meaning"),
        ("3x3x3; moebius", "no meaning"),
        ("3x3x3; row numbers 1 1 1", "no meaning"),
        ("3x3x3; place queen on a1", "(layer, row, col)"),
        ("3x3x3; place queen on (1, 1)", "(layer, row, col)"),
        ("3x3x3; place queen on (1, 4, 1)", "(1, 4, 1) is outside the 3 x 3 x 3 board"),
        ("3x3x3; each window 2 x 2: queens = 1", "three sizes"),
        ("3x3x3; each row: col = 1", "current position"),
        ("1000x1000x1000", "limit"),
        ("3x3; use unicorns", "no meaning on a board of squares"),
        ("3x3; use man = leaper(1, 1, 1)", "no meaning"),
        ("3x3; each pillar: queens = 1", "no meaning"),
        ("3x3; moebius; torus", "cannot be"),
        ("3x3; moebius; each diagonal: queens = 1", "no meaning on a Möbius strip"),
        ("3x3; moebius; distinct differences", "no meaning"),
        ("3x3; moebius; each fixed domino: queens = 1", "no meaning"),
        ("hexagon 0", "at least 1"),
        ("hexagon 5000", "limit"),
        ("hexgon 3", "did you mean `hexagon`"),
        ("hexagon 3; torus", "no meaning"),
        ("hexagon 3; no queens on dark", "no meaning on a board of hexagons"),
        ("hexagon 3; each antidiagonal: queens = 1", "no meaning"),
        ("hexagon 3; distinct rows", "no meaning"),
        ("hexagon 3; use man = vW", "no step"),
        ("triangle 3; symmetric rotate180", "does not have this symmetry"),
        ("triangle 3; place queen on (1, 2)", "outside the triangle 3 board"),
        ("triangle 3; each window 3 x 2: queens = 1", "does not fit"),
        ("triangle 3\nboard\n.\n...\n...\nend", "row 2 of triangle 3 has 2"),
        ("triangle 2\nboard\n.Q\n..\nend", "`Q` is outside"),
        ("3x2x2\nboard\n..\n..\n..\n\n..\n..\n..\nend", "layers of its grid"),
    ] {
        let error = Recipe::new(Source::new("test", format!("use queens; board {text}"))).parse().err().expect(text);
        assert!(error.to_string().contains(says), "{text}: {error}");
    }
}

#[test]
fn the_new_words_are_free_as_names() {
    let params = "param triangle = 2; param layer = 1; param moebius = 1; param pillar = 0; param x = 2";
    let text = format!("{params}; board triangle x x; use unicorn = K; unicorns = layer + pillar; moebius = 1");
    assert_eq!(brute_force(&puzzle(&text)).len(), 4);
}

#[test]
fn grids_set_sizes_in_each_of_their_forms() {
    for (board, grid, last) in [
        ("triangle n", "  1\n 2 3\n4 5 6", "(3,3)"),
        ("triangle n", "1 * *\n2 3 *\n4 5 6", "(3,3)"),
        ("triangle n", "[[1], [2, 3], [4, 5, 6]]", "(3,3)"),
        ("hexagon n", "1,2,\n3,4,5\n,0,6", "(3,3)"),
        ("rhombus n x m", " 1 2 3\n4 5 6", "(2,3)"),
        ("n x m x m", "1 2\n3 4\n\n. .\n. .\n\n5 6\n. .", "(3,1,2)"),
        ("2 x 1 x n", "[[[1, 2, 3]], [[4, 5, 6]]]", "(2,1,3)"),
    ] {
        let text = format!("param n = 9; param m = 9; board {board}; use stones; maximize sum(stone: number)");
        let recipe = Recipe { numbers: Some(Source::new("grid", grid)), ..Recipe::new(Source::new("test", text)) };
        let parsed = recipe.parse().unwrap_or_else(|error| panic!("{grid}\n{error}"));
        let (pos, _) = parsed.puzzle.board.numbers().find(|&(_, number)| number == 6).unwrap();
        assert_eq!(parsed.puzzle.board.name(pos), last, "{grid}");
        assert!(parsed.warnings.is_empty(), "{grid}");
    }
}

#[test]
fn a_list_of_positions_is_read_strictly() {
    let puzzle = puzzle("board 2x2x2; use kings, rooks");
    let read = |text: &str| files::placement(&Source::new("test", text).whole(), &puzzle);
    assert_eq!(read("K(1, 2, 1), R(2,2,2)").unwrap(), read("..\nK.\n\n..\n.R").unwrap());
    for text in ["(1,1,1)", "K(1,1)", "K(1,3,1)", "K(1,1,1", "K(1,1,1) junk", "Q(1,1,1)", "Ka1"] {
        assert!(read(text).is_err(), "{text}");
    }
}
