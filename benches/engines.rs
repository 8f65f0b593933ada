//! Each fast path, the encoder and the back ends. Within a group, all rows do the same job.

use std::io;

use criterion::{Criterion, criterion_group, criterion_main};
use peaceable::{AmoEncoding, CardinalityEncoding, ExportFormat, ExportOptions, Options, Puzzle, Selection};

const SAT: &str = if cfg!(cadical) { "cadical" } else { "varisat" };
const QUEENS: &str = "use queens; no attacks; queens = n";
const KNIGHTS: &str = "use knights; no attacks; maximize knights";
const ARMIES: &str =
    "use white queens, black queens; no attacks between white and black; white = black; maximize white";

fn puzzle(n: u32, rules: &str) -> Puzzle {
    Puzzle::parse(&format!("param n = {n}; board n x n; {rules}")).expect("the puzzle is valid")
}

fn on(engine: &str) -> Options {
    Options::new().engine(engine).threads(1)
}

fn race<T>(criterion: &mut Criterion, name: &str, rivals: Vec<(String, Options)>, job: impl Fn(&Options) -> T) {
    let mut group = criterion.benchmark_group(name);
    for (label, options) in rivals {
        group.bench_function(label, |bencher| bencher.iter(|| job(&options)));
    }
}

fn engines(names: &[&str]) -> Vec<(String, Options)> {
    names.iter().map(|&name| (name.into(), on(name))).collect()
}

fn solving(criterion: &mut Criterion) {
    let jobs: [(&str, u32, &str, &[&str]); 9] = [
        ("queens", 100_000, QUEENS, &["queens"]),
        ("queens", 12, QUEENS, &["queens", "backtrack", "local", SAT, "ilp"]),
        ("knights", 8, KNIGHTS, &["knights", "matching", "frontier", "branch", "ilp"]),
        ("holed knights", 200, &format!("{KNIGHTS}; holes [(row * row + 3 * col) % 7 = 0]"), &["matching"]),
        ("rooks", 1000, "use rooks; no rectangles; rooks >= 8 * n", &["rooks"]),
        ("zarankiewicz", 6, "use rooks; no rectangles; maximize rooks", &["rooks", SAT]),
        ("armies", 6, ARMIES, &["armies", SAT]),
        ("domination", 8, "use queens; each empty: attackers >= 1; minimize queens", &["cover", SAT]),
        ("kings", 10, "use kings; no attacks; maximize kings", &["auto", "frontier", "branch", "varisat"]),
    ];
    for (name, n, rules, names) in jobs {
        let puzzle = puzzle(n, rules);
        race(criterion, &format!("solve {name} {n}"), engines(names), |options| {
            peaceable::solve(&puzzle, options).expect("the engine applies")
        });
    }
}

fn counting(criterion: &mut Criterion) {
    let jobs: [(&str, u32, &str, &[&str]); 3] = [
        ("queens", 14, QUEENS, &["queens", "backtrack"]),
        ("queens", 8, QUEENS, &["queens", "backtrack", "frontier", SAT]),
        ("knights", 10, "use knights; no attacks", &["frontier"]),
    ];
    for (name, n, rules, names) in jobs {
        let puzzle = puzzle(n, rules);
        race(criterion, &format!("count {name} {n}"), engines(names), |options| {
            peaceable::count(&puzzle, &Selection::new(), options).expect("the engine applies")
        });
    }
}

fn encodings(criterion: &mut Criterion) {
    let amos = || AmoEncoding::ALL.iter().map(|&amo| (amo.to_string(), on(SAT).amo(amo))).collect();
    let (queens, cnf) = (puzzle(60, QUEENS), ExportOptions::new(ExportFormat::Cnf));
    race(criterion, "export queens 60", amos(), |options| {
        peaceable::export(&queens, &cnf, options, io::sink()).expect("it is within the limits")
    });
    race(criterion, "at most one, queens 60", amos(), |options| {
        peaceable::solve(&queens, options).expect("it applies")
    });
    let guards = puzzle(8, "use knights; each empty: attackers >= 1; minimize knights");
    let counters = CardinalityEncoding::ALL.iter().map(|&counter| (counter.to_string(), on(SAT).cardinality(counter)));
    race(criterion, "cardinality, knight domination 8", counters.collect(), |options| {
        peaceable::solve(&guards, options).expect("it applies")
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = solving, counting, encodings
}
criterion_main!(benches);
