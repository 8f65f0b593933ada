use itertools::Itertools;

use super::*;
use crate::{
    source::Source,
    syntax::files,
    testing::{brute_force, puzzle},
};

/// The reasons why `squares` is no solution of `text`.
fn reasons(text: &str, squares: &str) -> Vec<String> {
    let puzzle = puzzle(text);
    let placement = files::placement(&Source::new("test", squares).whole(), &puzzle).unwrap();
    let breaches = check(&puzzle, placement, &Control::default()).unwrap().err().unwrap_or_default();
    breaches.into_iter().flat_map(|breach| breach.faults).map(|fault| fault.reason).collect()
}

#[test]
fn each_rule_tells_a_good_placement_from_a_bad_one() {
    for (rules, good, bad) in [
        ("use queens; no attacks", "a1 b3", "a1 d4"),
        ("use queens; no attacks; walls b2", "a1 c3", "a1 a3"),
        ("use queens; no attacks; holes b2", "a1 b3", "a1 c3"),
        ("use queens, pawns; no attacks among queens", "Qa1 Pb1 Qc1", "Qa1 Qb1 Pc1"),
        ("use queens, pawns; no attacks among queens; xray", "Qa1 Qb3", "Qa1 Pb1 Qc1"),
        ("use bishops; no attacks; cylinder", "a1 c2", "a1 d2"),
        ("use kings; no attacks; torus", "a1 c3", "a1 d4"),
        ("use white pawns, black pawns; no attacks from black to white", "pa1 Pb2", "pb2 Pa1"),
        ("use slider = R2; no attacks", "a1 d1", "a1 c1"),
        ("use rooks; no rectangles", "a1 a3 d1 d4", "a1 a3 d1 d3"),
        ("use rooks; no rectangles 2 x 3", "a1 a2 a3 b1 b2 b3", "a1 b1 c1 a2 b2 c2"),
        ("use stones; no squares", "a2 b1 c2 b3", "a1 a3 c1 c3"),
        ("use stones; no tilted squares", "a1 a3 d1 d3", "a2 c1 d3 b4"),
        ("use stones; each line: stones <= 2", "a1 b2 c4", "a1 b2 d4"),
        ("use stones; symmetric rotate90", "a2 c1 d3 b4", "a2 d3"),
        ("use stones; symmetric diagonal", "a4 a1 d4", "a1"),
        ("use stones; place stone on b2", "b2 c2", "c2"),
        ("use stones; each window 2 x 2: stones <= 1; torus", "a1 c1", "a1 d4"),
        ("use queens; each empty: attackers >= 1", "a1 c3", "a1 b1"),
        ("use rooks; each rook: targets = 1", "a1 b1", "a1 b1 c1"),
        ("use stones; if stone on a1 then stones on dark % 2 = 0", "a1 b2", "a1 b1"),
        ("use stones; connected stones", "a1 a2 b2", "a1 b2"),
        ("use stones; connected stones by fF", "a2 b1 c2", "a1 a2"),
        ("use stones; connected stones; cylinder", "a1 d1", "a1 a4"),
        ("use stones; connected stones by R; walls b1; holes a2", "a1 a3", "a1 c1"),
        ("use stones; each row: islands of stones <= 1", "a1 b1 d2", "a1 a2 b2 c2 c1"),
        ("use stones; each island of empty: cells <= 6", "a1 b2 c3 d4", "a1 b2 c3"),
        ("use stones; distinct rows", "a1 b2 c3", "a1 b2"),
        ("use stones, kings; distinct columns", "Sa1 Kb1 Sc2", "Sa1 Sb1 Sc2"),
        ("use stones; distinct differences", "a1 b1 a2", "a1 b1 c3 d3"),
        ("use stones; distinct differences; cylinder", "a1 b1", "a1 c1"),
        ("use stones; distinct distances", "a1 b1 d1", "a1 b1 a2"),
        ("use stones; numbers random(1, 1, 0); each row: distinct numbers", "a1 a2", "a1 b1"),
        ("use stones; each tromino: stones <= 2; walls b2", "a1 b1 c2", "a1 b1 a2"),
        ("use stones; shape ell = (0, 0), (0, 1), (1, 0); each fixed ell: stones <= 2", "a1 b1 a2", "a1 a2 b2"),
        ("use stones; shape ell = (0, 0), (0, 1), (1, 0); each scaled ell: stones <= 2", "a1 b2 c1", "a1 a4 d1"),
        ("use stones; shape ell = (0, 0), (0, 1), (1, 0); each similar ell: stones <= 2", "a1 a3 b1", "a1 b3 c2 d2"),
        ("use stones; each stone: count(line: stones = 2) = 2", "a1 b1 a2", "a1 b1 c1"),
        ("use stones; row numbers 1 . 0 .; each numbered row: stones = number", "a4 a1 b1", "a4 a2"),
        ("use cannons; no attacks; xray", "a1 c1 c2", "a1 b1 d1"),
        ("use cannons; no attacks; walls c1", "a1 b1 d1", "a1 a2 a4"),
        ("use cannons; no attacks; torus", "a1 c1", "a1 b1 c1"),
        ("use cannons, stones; each cannon: targets(cells) = 2", "Ca1 Sb1 Sd1", "Ca1 Sb1 Sc1"),
        ("use grasshoppers, stones; no attacks", "Ga1 Sb1 Sd1", "Ga1 Sc1 Sd1"),
        ("use grasshoppers, stones; no attacks; holes c1", "Ga1 Sb1 Sd1", "Ga1 Sb2 Sc3"),
        ("use horses, stones; no attacks; xray", "Ha1 Sa2 Sb3", "Ha1 Sb2 Sb3"),
        ("use horses, stones; no attacks; walls a2; holes b1", "Ha1 Sb3", "Ha1 Sc2"),
        ("use elephant = nA, stones; no attacks", "Ea1 Sb2 Sc3", "Ea1 Sb1 Sc3"),
        ("param k = 2; use slider = (R + N) range k; no attacks", "a1 d1", "a1 c1"),
    ] {
        let text = format!("board 4x4; {rules}");
        assert_eq!(reasons(&text, good), [""; 0], "{good} under {rules}");
        assert!(!reasons(&text, bad).is_empty(), "{bad} under {rules}");
    }
}

#[test]
fn a_rectangle_is_named_by_its_four_corners() {
    let reason = reasons("board 8x8; use rooks; no rectangles", "a1 b2 b7 g2 g7").concat();
    assert!(["b2", "b7", "g2", "g7"].iter().all(|corner| reason.contains(corner)), "{reason}");
}

#[test]
fn a_fault_names_its_island_or_its_repeat() {
    for (rule, says) in [
        ("connected stones", "the number of islands is 2, and must be at most 1"),
        ("each island of stones: cells = 1", "in {a1, b1}, the value is 2, and must be 1"),
        ("distinct rows", "row 1 and row 2 are the same"),
        ("each row: distinct differences of empty", "the vector from a4 to b4 is that from b4 to c4"),
    ] {
        let reasons = reasons(&format!("board 4x4; use stones; {rule}"), "a1 b1 d1");
        assert!(reasons[0].ends_with(says), "{reasons:?}");
    }
}

#[test]
fn a_piece_never_attacks_itself_around_a_small_torus() {
    assert_eq!(reasons("board 1x1; torus; use amazons; no attacks", "a1"), [""; 0]);
    assert_eq!(reasons("board 2x2; torus; use queens; each queen: attackers = 1", "a1 b2"), [""; 0]);
}

#[test]
fn every_corruption_of_a_solution_is_rejected() {
    let (puzzle, control) = (puzzle("board 4x4; use queens; no attacks; queens = 4"), Control::default());
    let solutions = brute_force(&puzzle);
    assert_eq!(solutions.len(), 2);
    for solution in &solutions {
        let pieces = solution.placement().pieces();
        let anywhere = puzzle.board.positions().chain([Pos::new(4, 0), Pos::new(0, 4)]).map(|pos| Some((pos, 0)));
        let replacements = anywhere.chain([None, Some((pieces[0].0, 1))]).collect_vec();
        for (index, &replacement) in itertools::iproduct!(0..=pieces.len(), &replacements) {
            let kept = pieces.iter().enumerate().filter(|&(at, _)| at != index).map(|(_, &piece)| piece);
            let corrupted = Placement::new(kept.chain(replacement).collect());
            if corrupted != *solution.placement() {
                let error = Error::from(accept(&puzzle, corrupted, "test", &control).unwrap_err());
                assert_eq!(error.kind(), ErrorKind::Rejected);
            }
        }
    }
}

#[test]
fn a_huge_sparse_board_is_checked_without_walking_it() {
    let text = "board 1000000 x 1000000; use queens; no attacks; no rectangles";
    let puzzle = puzzle(text);
    let is_solution = |last: Pos| {
        let placement = Placement::of_one_kind([Pos::new(0, 0), Pos::new(1, 2), last]);
        solution(&puzzle, placement, &Control::default()).unwrap().is_some()
    };
    assert!(is_solution(Pos::new(999_999, 999_998)));
    assert!(!is_solution(Pos::new(999_999, 999_999)));
}

#[test]
fn a_sparse_board_gives_the_attacks_that_walking_gives() {
    let (mut random, control) = (fastrand::Rng::with_seed(1), Control::default());
    for (moves, xray) in itertools::iproduct!(["Q", "NN", "DD + AA", "R3 + ride(-2, 4) + ride(0, -3)"], ["", "xray"]) {
        let rules = format!("use man = {moves}; walls (3, 3), (5, 1), (7, 7); holes (2, 6); {xray}");
        let [small, huge] = [12, 5000].map(|n| puzzle(&format!("board {n} x {n}; {rules}")));
        let placement = Placement::of_one_kind(small.board.cells().filter(|_| random.u8(..3) == 0));
        let attacks = |puzzle: &Puzzle| {
            let (position, mut attacks) = (Occupancy::new(puzzle, &placement, &control), Vec::new());
            for index in 0..placement.pieces().len() {
                position.attacked_pieces(index, |pos, _| attacks.push((index, pos))).unwrap();
            }
            attacks
        };
        assert!(!attacks(&small).is_empty());
        assert_eq!(attacks(&small), attacks(&huge), "{rules}");
    }
}
