//! The library with no threads, files or processes, as in a browser.

use std::time::Duration;

use peaceable::{
    BuiltIn, DeduceOptions, ExportFormat, ExportOptions, GenerateOptions, Options, Outcome, Puzzle, Selection, Status,
    Stop, Vary,
};

const QUEENS: &str = "board 8x8; use queens; no attacks; queens = 8";
const KNIGHT_DOMINATION: &str = "board 6x6; use knights; each empty: attackers >= 1; minimize knights";

fn puzzle(text: &str) -> Puzzle {
    Puzzle::parse(text).unwrap()
}

/// More threads are asked for than there are.
fn options() -> Options {
    Options::new().threads(4)
}

fn optimum(text: &str, options: &Options) -> i64 {
    match peaceable::solve(&puzzle(text), options).unwrap() {
        Outcome::Optimal { objective, .. } => objective,
        other => panic!("{other:?} for {text}"),
    }
}

fn count(text: &str, selection: &Selection) -> Option<u128> {
    peaceable::count(&puzzle(text), selection, &options()).unwrap().exact()?.to_u128()
}

#[test]
fn auto_runs_its_engines_in_turn() {
    // OEIS A006075, A250000 and A075458.
    assert_eq!(optimum(KNIGHT_DOMINATION, &options()), 8);
    let armies = "use white queens, black queens; no attacks between white and black; white = black; maximize white";
    assert_eq!(optimum(&format!("board 6x6; {armies}"), &options()), 5);
    assert_eq!(optimum("board 8x8; use queens; each empty: attackers >= 1; minimize queens", &options()), 5);
    // The best is the ring round the border.
    let still_life = "use kings; each king: 2 <= attackers <= 3; each empty: attackers != 3; maximize kings";
    assert_eq!(optimum(&format!("board 4x4; {still_life}"), &options()), 12);
}

#[test]
fn the_general_engines_need_no_thread() {
    for engine in ["frontier", "branch", "varisat", "ilp"] {
        assert_eq!(optimum(KNIGHT_DOMINATION, &options().engine(engine)), 8, "{engine}");
    }
}

#[test]
fn it_generates_and_deduces() {
    let wanted = GenerateOptions::new([Vary::Walls, Vary::Numbers]).size(7, 7);
    let text = BuiltIn::named("akari").unwrap().builder().generate(&wanted, &options()).unwrap().puzzle.unwrap();
    let report = puzzle(&text).deduce(&DeduceOptions::new().counts(true).spare(true), &options()).unwrap();
    assert_eq!((report.status, report.spare), (Status::Unique, Some(Vec::new())));
}

#[test]
fn it_counts() {
    // OEIS A002562, A063443 and A006076.
    assert_eq!(count(QUEENS, &Selection::new().up_to_symmetry()), Some(12));
    assert_eq!(count("board 5x5; use kings; no attacks", &Selection::new()), Some(6427));
    assert_eq!(count(KNIGHT_DOMINATION, &Selection::new().up_to_symmetry()), Some(23));
}

#[test]
fn it_lists_each_solution_once() {
    for (text, expected) in [(QUEENS, 92), (KNIGHT_DOMINATION, 127), ("board 4x4; use kings; no attacks", 314)] {
        let solutions = peaceable::solutions(&puzzle(text), &Selection::new(), &options()).unwrap();
        let listed: Vec<_> = solutions.map(Result::unwrap).collect();
        assert_eq!(listed.len(), expected, "{text}");
        assert_eq!(listed.iter().collect::<std::collections::HashSet<_>>().len(), expected, "{text}");
    }
}

#[test]
fn it_exports() {
    let mut dimacs = Vec::new();
    peaceable::export(&puzzle(QUEENS), &ExportOptions::new(ExportFormat::Cnf), &options(), &mut dimacs).unwrap();
    assert!(String::from_utf8(dimacs).unwrap().contains("p cnf 64 "));
}

#[test]
fn it_compares_its_own_engines() {
    let lineup = peaceable::Lineup::new().engines(["queens", "varisat"]).seeds([1, 2]);
    let compared = puzzle(QUEENS).compare(&lineup, None, &options()).unwrap();
    assert_eq!((compared.reports.len(), compared.verdict.unwrap()), (2, peaceable::Status::Solved));
    assert!(puzzle(QUEENS).compare(&lineup.solvers(["kissat {}"]), None, &options()).is_err());
}

#[test]
fn a_time_limit_holds() {
    let hard = puzzle(&KNIGHT_DOMINATION.replace("6x6", "40x40"));
    let outcome = peaceable::solve(&hard, &options().time_limit(Duration::from_millis(300))).unwrap();
    assert!(matches!(outcome, Outcome::Feasible { stop: Stop::TimeLimit, .. } | Outcome::Unknown(Stop::TimeLimit)));
}

#[test]
fn the_memory_of_the_host_does_not_count() {
    let held = std::hint::black_box(vec![1_u8; 400 << 20]);
    let knights = puzzle("board 10x10; use knights; no attacks");
    let counted = peaceable::count(&knights, &Selection::new(), &options().memory_limit(200 << 20)).unwrap();
    assert!(counted.exact().is_some(), "{counted:?} beside {} bytes", held.len());
}
