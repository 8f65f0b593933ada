use std::time::Duration;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{dimensions::Dimensions, field::prime_base, plane::ProjectivePlane, table::BoundTable};
use crate::{
    run::Control,
    solve::{Found, Options, search},
    testing::{assert_engine_agrees, puzzle},
};

/// A072567 in the OEIS, and from 25 on Collins, Riasanovsky, Wallace and Radziszowski.
const NO_TWO_BY_TWO: [u64; 31] = [
    1, 3, 6, 9, 12, 16, 21, 24, 29, 34, 39, 45, 52, 56, 61, 67, 74, 81, 88, 96, 105, 108, 115, 122, 130, 138, 147, 156,
    165, 175, 186,
];
/// A350304 in the OEIS.
const NO_THREE_BY_THREE: [u64; 10] = [1, 4, 8, 13, 20, 26, 33, 42, 49, 60];

fn solve_with(options: Options, text: &str) -> Found {
    let options = options.engine("rooks").threads(1);
    search(&puzzle(text), &options, &options.start().unwrap()).unwrap()
}

fn solve(text: &str) -> Found {
    solve_with(Options::new(), text)
}

/// A time limit makes the engine patient. This one is never reached.
fn solve_patiently(text: &str) -> Found {
    solve_with(Options::new().time_limit(Duration::from_secs(3600)), text)
}

fn optimum(found: Found) -> Option<u64> {
    found.best.filter(|_| found.stop.is_none()).map(|best| best.score() as u64)
}

fn table_bound(dimensions: Dimensions, steps: u64) -> u64 {
    BoundTable::new(dimensions).tighten(steps, &Control::default()).unwrap()
}

/// Tries every multiset of rows.
fn most_pieces(dimensions: Dimensions, rows: &mut Vec<u32>) -> u64 {
    if rows.len() == dimensions.rows {
        return rows.iter().map(|row| u64::from(row.count_ones())).sum();
    }
    let mut most = 0;
    for row in 0..=rows.last().copied().unwrap_or((1 << dimensions.cols) - 1) {
        let shared = |others: Vec<&u32>| others.into_iter().fold(row, |cols, other| cols & other).count_ones() as usize;
        if rows.iter().combinations(dimensions.height - 1).all(|others| shared(others) < dimensions.width) {
            rows.push(row);
            most = most.max(most_pieces(dimensions, rows));
            rows.pop();
        }
    }
    most
}

#[test]
fn lines_of_a_plane_meet_once() {
    let orders = (2..=32).filter(|&order| prime_base(order).is_some()).collect_vec();
    assert_eq!(orders, [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29, 31, 32]);
    for order in orders {
        let plane = ProjectivePlane::new(order, &Control::default()).unwrap();
        assert_eq!(plane.points_on_a_line(), order as usize + 1);
        let first = plane.incident(0).collect_vec();
        assert!((1..plane.size).all(|line| plane.incident(line).filter(|point| first.contains(point)).count() == 1));
    }
}

#[test]
fn the_table_is_exact_on_tiny_boards() {
    for (rows, cols, height, width) in iproduct!(1..=5, 1..=4, 2..=4, 2..=4) {
        let dimensions = Dimensions { rows, cols, height, width };
        let most = most_pieces(dimensions, &mut Vec::new());
        for dimensions in [dimensions, dimensions.transposed()] {
            assert_eq!(table_bound(dimensions, 100_000), most, "{dimensions:?}");
        }
    }
}

#[test]
fn bounds_are_never_below_published_values() {
    for (side, values) in [(2, &NO_TWO_BY_TWO[..]), (3, &NO_THREE_BY_THREE[..])] {
        for ((n, &value), steps) in iproduct!((1..).zip(values), [0, 100, 3000]) {
            assert!(table_bound(Dimensions { rows: n, cols: n, height: side, width: side }, steps) >= value, "{n}");
        }
    }
}

#[test]
fn small_square_boards_are_settled() {
    for (side, values) in [(2, &NO_TWO_BY_TWO[..16]), (3, &NO_THREE_BY_THREE[..])] {
        for (n, &value) in (1..).zip(values) {
            let text = format!("board {n} x {n}; use rooks; no rectangles {side} x {side}; maximize rooks");
            assert_eq!(optimum(solve_patiently(&text)), Some(value), "{text}");
        }
    }
}

#[test]
fn planes_and_long_boards_are_settled_at_once() {
    for (rows, cols, value) in [(21, 21, 105), (133, 133, 1596), (25, 30, 150), (5, 9000, 9010), (9000, 5, 9010)] {
        let text = format!("board {rows} x {cols}; use rooks; no rectangles; maximize rooks");
        assert_eq!(optimum(solve(&text)), Some(value), "{text}");
    }
}

#[test]
fn symmetry_reaches_what_no_plane_gives() {
    for (n, pieces) in [(23, 115), (34, 204), (36, 221)] {
        assert!(
            solve_patiently(&format!("board {n} x {n}; use rooks; no rectangles; rooks >= {pieces}")).best.is_some()
        );
    }
}

#[test]
fn totals_are_constructed_or_refuted() {
    let at_least = |n: u32, k: u32| solve(&format!("board {n} x {n}; use rooks; no rectangles; rooks >= {k} * {n}"));
    for (n, k) in (100..=1000).step_by(31).map(|n| (n, 8)).chain([(8, 3), (20_000, 3)]) {
        assert!(at_least(n, k).best.is_some(), "{n}");
    }
    for (n, k) in [(8, 4), (56, 8), (10_000_000, 4000)] {
        let found = at_least(n, k);
        assert!(found.best.is_none() && found.stop.is_none(), "{n}");
    }
}

#[test]
fn lines_are_permuted_round_closed_and_given_cells() {
    // The first is A191873 in the OEIS.
    for (n, rule, value) in
        [(8, "no rooks on [row = col]", 24), (13, "holes [row = col]", 52), (21, "place rook on a1, b1", 105)]
    {
        let text = format!("board {n} x {n}; use rooks; no rectangles; {rule}; maximize rooks");
        assert_eq!(optimum(solve_patiently(&text)), Some(value), "{text}");
    }
}

#[test]
fn agrees_with_brute_force() {
    let extras = [
        "holes a1",
        "walls b2",
        "torus",
        "no rooks on [row = col]",
        "place rook on a2, b1",
        "place rook on (1, 2)..(2, 3)",
        "rooks >= 6",
        "rooks = 7",
        "rooks <= 4",
        "2 * rooks >= 11",
        "empty <= 3",
        "no rectangles 3 x 3",
    ];
    let goals = ["", "maximize rooks", "minimize rooks", "minimize empty", "maximize 3 * rooks - 2"];
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let (cols, height, width) = (rng.u32(3..=4), rng.u32(2..=3), rng.u32(2..=3));
        let (goal, rules) = (rng.choice(goals).unwrap(), rng.choose_multiple(extras, 2).join("; "));
        let text = format!("board 3 x {cols}; use rooks; no rectangles {height} x {width}; {rules}; {goal}");
        assert!(assert_engine_agrees("rooks", &text).search, "{text}");
    }
}

#[test]
fn declines_other_rules() {
    for rules in
        ["no attacks", "no rectangles 1 x 2", "no rectangles; no attacks", "no rectangles 2x3; no rectangles 3x2"]
    {
        assert!(!assert_engine_agrees("rooks", &format!("board 3 x 3; use rooks; {rules}")).search, "{rules}");
    }
}
