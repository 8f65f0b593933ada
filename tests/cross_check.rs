//! Engine against engine, on random boards of 5 to 9 a side: too large for brute force, and large enough to reach
//! presolve, prices, cuts and threads. A failure is shrunk before it is shown.

#[path = "../src/testing/random/mod.rs"]
#[expect(dead_code, reason = "the tiny puzzles are for the unit tests")]
mod random;

use std::{collections::BTreeSet, time::Duration};

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use peaceable::{ErrorKind, Options, Puzzle, Report, Selection, Status};

/// A run that is stopped still has a solution and a bound to check.
const TIME_LIMIT: Duration = Duration::from_millis(80);
const SETUP: [&str; 13] = [
    "use",
    "xray",
    "board",
    "torus",
    "cylinder",
    "moebius",
    "holes",
    "walls",
    "regions",
    "numbers",
    "shape",
    "row numbers",
    "column numbers",
];

/// Rules of the kinds that people optimise under, which the whole language seldom gives by chance.
fn usual_rule(rng: &mut Rng) -> String {
    let (near, few) = (rng.choice(["W", "K", "N", "F", "(W + D)"]).unwrap(), rng.u32(1..4));
    let comparison = rng.choice(["=", "<=", ">=", "!="]).unwrap();
    match rng.u32(..11) {
        0 | 1 => "no attacks".into(),
        2 => format!("each empty: attackers >= {}", few.div_ceil(2)),
        3 => format!("each piece: targets {comparison} {few}"),
        4 => format!("each {}: pieces near {near} {comparison} {few}", rng.choice(["piece", "empty"]).unwrap()),
        5 => format!("each cell: (pieces + pieces near {near}) % 2 = {}", few % 2),
        6 => format!("each window {few} x 2: pieces {comparison} 1"),
        7 => format!("each row: pieces <= {few}; each column: pieces {comparison} {few}"),
        8 => format!("pieces {} {}", rng.choice(["=", "<="]).unwrap(), few + 1),
        9 => format!("each piece: no pieces near {near}"),
        _ => format!("holes [({} * row + {few} * col) % 5 = 0]", rng.u32(1..5)),
    }
}

fn usual_objective(rng: &mut Rng) -> String {
    let weights = format!("sum(piece: ({} * row + {} * col) % 13 - {})", rng.u32(1..9), rng.u32(1..9), rng.u32(..4));
    let goals = ["pieces", "pieces", &weights, &weights, "count(cell: attackers >= 1)", "sum(piece: targets(empty))"];
    format!("{} {}", rng.choice(["maximize", "maximize", "minimize"]).unwrap(), rng.choice(goals).unwrap())
}

fn statements(seed: u64) -> Vec<String> {
    let mut rng = Rng::with_seed(!seed);
    let rows = rng.u32(5..=9);
    let cols = if rng.bool() { rows } else { rng.u32(5..=9) };
    let mut statements = random::random_statements(seed, Some((rows, cols)));
    statements.retain(|statement| SETUP.iter().any(|word| statement.starts_with(word)) || rng.u32(..3) == 0);
    statements.extend((0..rng.u32(1..3)).map(|_| usual_rule(&mut rng)));
    if !statements.iter().any(|statement| statement.contains("imize ")) && rng.u32(..6) > 0 {
        statements.push(usual_objective(&mut rng));
    }
    statements
}

/// The engines that proved their answer, or else what is wrong.
fn cross_check(statements: &[String], seed: u64) -> Result<BTreeSet<&'static str>, String> {
    let text = statements.join("\n");
    let Ok(puzzle) = Puzzle::parse(&text) else { return Ok(BTreeSet::new()) };
    let mut reports = Vec::new();
    for (index, engine) in peaceable::engines().into_iter().chain(["auto", "auto"]).enumerate() {
        let options = Options::new().engine(engine).time_limit(TIME_LIMIT).seed(seed % 2);
        let options = options.threads(1 + (index + seed as usize) % 2);
        let counts = seed.is_multiple_of(4).then(|| puzzle.count(&Selection::new(), &options));
        for result in [puzzle.solve(&options)].into_iter().chain(counts) {
            match result {
                Ok(report) => reports.push((engine, report)),
                Err(error) if error.kind() == ErrorKind::Rejected => return Err(format!("{engine}: {error}")),
                Err(_) => {}
            }
        }
    }
    let sign = if text.contains("minimize") { -1 } else { 1 };
    for ((one, found), (other, proved)) in iproduct!(&reports, &reports) {
        let counts_differ = found.count.iter().zip(&proved.count).any(|(one, other)| one != other);
        if counts_differ || best(found, sign) > bound(proved, sign) {
            return Err(format!("{one} says `{found}`, but {other} says `{proved}`"));
        }
    }
    Ok(reports.iter().filter(|(_, report)| report.stop.is_none()).map(|(engine, _)| *engine).collect())
}

fn best(report: &Report, sign: i64) -> i64 {
    let has_solution =
        report.placement.is_some() || report.count.as_ref().is_some_and(|count| count.to_u128() != Some(0));
    if has_solution { sign * report.objective.unwrap_or(0) } else { i64::MIN }
}

fn bound(report: &Report, sign: i64) -> i64 {
    match report.status {
        Status::Feasible | Status::Unknown => report.bound.map_or(i64::MAX, |bound| sign * bound),
        _ => best(report, sign),
    }
}

/// Drops statements, rows and columns for as long as the puzzle still fails.
fn shrink(mut statements: Vec<String>, fails: impl Fn(&[String]) -> bool) -> Vec<String> {
    while let Some(smaller) = smaller_puzzles(&statements).into_iter().find(|smaller| fails(smaller)) {
        statements = smaller;
    }
    statements
}

fn smaller_puzzles(statements: &[String]) -> Vec<Vec<String>> {
    let mut puzzles = Vec::new();
    for (index, statement) in statements.iter().enumerate() {
        let replaced = |by: &[String]| [&statements[..index], by, &statements[index + 1..]].concat();
        puzzles.push(replaced(&[]));
        if let Some((rows, cols)) = statement.strip_prefix("board ").and_then(|size| size.split_once(" x "))
            && let (Ok(rows), Ok(cols)) = (rows.parse::<u32>(), cols.parse::<u32>())
        {
            let sizes = [(rows - 1, cols - 1), (rows - 1, cols), (rows, cols - 1)];
            let sizes = sizes.into_iter().filter(|(rows, cols)| rows * cols > 0);
            puzzles.extend(sizes.map(|(rows, cols)| replaced(&[format!("board {rows} x {cols}")])));
        }
    }
    puzzles
}

/// `PEACEABLE_FIRST_SEED` moves the seeds, for a longer hunt than the tests have time for.
#[test]
fn the_engines_agree_on_boards_of_five_to_nine() {
    let first: u64 = std::env::var("PEACEABLE_FIRST_SEED").map_or(0, |first| first.parse().unwrap());
    let mut provers = BTreeSet::new();
    for seed in first..first + 200 {
        match cross_check(&statements(seed), seed) {
            Ok(engines) => provers.extend(engines),
            Err(fault) => {
                let small = shrink(statements(seed), |smaller| cross_check(smaller, seed).is_err());
                let fault = cross_check(&small, seed).err().unwrap_or(fault);
                panic!("seed {seed}: {fault}\n{}", small.iter().format("\n"));
            }
        }
    }
    for engine in ["auto", "backtrack", "frontier", "branch", "varisat"] {
        assert!(provers.contains(engine), "{engine} proved nothing");
    }
}

#[test]
fn a_failure_shrinks_to_what_causes_it() {
    let statements = ["board 9 x 7", "use kings", "torus", "no attacks", "kings >= 6"].map(String::from).to_vec();
    let is_too_crowded = |statements: &[String]| {
        let report = Puzzle::parse(&statements.join("\n")).and_then(|puzzle| puzzle.solve(&Options::new()));
        report.is_ok_and(|report| report.placement.is_some_and(|placement| placement.pieces().count() >= 6))
    };
    assert_eq!(shrink(statements, is_too_crowded), ["board 3 x 2", "use kings", "kings >= 6"].map(String::from));
}
