//! Real solvers run on our exports, and real checkers on our proofs.
//!
//! Run `.ci/install-solvers`, then `cargo test --release --test outside_solvers`. A missing program
//! fails its test.

mod common;

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
};

use common::{Folder, Ran};

#[derive(Clone, Copy)]
enum Expected {
    Solved,
    Infeasible,
    /// The optimum, and the next better value.
    Optimum(i64, i64),
}

const DOMINATION: &str = "-e 'board 5x5; use queens; each empty: attackers >= 1; minimize queens'";
const TRIANGLES: &str =
    "-e 'board 4x4; use stones; shape ell = (0, 0), (0, 1), (1, 0); each similar ell: stones <= 2; maximize stones'";
const SULTAN: &str = "queens --with 'maximize sum(queen: 8 * (row - 1) + col)'";

const CASES: &[(&str, Expected)] = &[
    // OEIS A000170.
    ("queens", Expected::Solved),
    ("queens n=3", Expected::Infeasible),
    // OEIS A030978, A072567, A075458 and A001366.
    ("knights rows=5", Expected::Optimum(13, 14)),
    ("zarankiewicz rows=4", Expected::Optimum(9, 10)),
    (DOMINATION, Expected::Optimum(3, 2)),
    ("-e 'board 4x4; use queens; queens = 4; maximize count(empty: no attackers)'", Expected::Optimum(1, 2)),
    // OEIS A369692, A271906, A003022 and A008404; two cannons fit on each line.
    ("connected-domination n=4", Expected::Optimum(7, 6)),
    (TRIANGLES, Expected::Optimum(6, 7)),
    ("golomb length=6", Expected::Optimum(4, 5)),
    ("costas n=5", Expected::Solved),
    (
        "-e 'board 3x3; use cannons; each cannon: targets(cannons) + attackers < 1; maximize cannons'",
        Expected::Optimum(6, 7),
    ),
    // The sample of UVa 167.
    (SULTAN, Expected::Optimum(260, 261)),
    // By construction: no rule, a rule that cannot hold, and negative weights beside a constant.
    ("-e 'board 2x2; use stones'", Expected::Solved),
    ("-e 'board 2x2; use stones; stones = 5'", Expected::Infeasible),
    ("-e 'board 1x3; use stones; minimize 9 + sum(stone: 5 * col - 11)'", Expected::Optimum(2, 1)),
];

/// The words that start a program. Debian's are on the path.
fn launcher(program: &str) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let installed = root.join(env::var_os("PEACEABLE_SOLVERS").unwrap_or("target/solvers".into()));
    let words = match program {
        "rate" | "rc2.py" => vec![installed.join("bin").join(program)],
        "fz" => vec![installed.join("or-tools/bin/fz")],
        _ if program.ends_with(".py") => {
            vec![installed.join("bin/python"), root.join("tests/outside_solvers").join(program)]
        }
        _ => vec![program.into()],
    };
    words.iter().map(|word| word.to_str().unwrap().into()).collect()
}

/// Runs an outside program in `folder`.
fn outside(folder: &Folder, line: &str) -> Ran {
    let (program, arguments) = line.split_once(' ').unwrap();
    let words = launcher(program);
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command.args(arguments.split(' ')).current_dir(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
    common::finish(
        command.spawn().unwrap_or_else(|error| panic!("cannot run {program}: {error}; run .ci/install-solvers")),
    )
}

/// The status and the objective that a run reports.
#[track_caller]
fn assert_reports(ran: &Ran, status: &str, objective: Option<i64>, context: &str) {
    let report = ran.object();
    assert_eq!((report["status"].as_str(), report["objective"].as_i64()), (Some(status), objective), "{context}");
}

/// Exports, runs `solver`, and decodes the file `answer` if it names one, or else its output.
fn round_trip(puzzle: &str, format: &str, options: &str, solver: &str) -> Ran {
    let (folder, file) = (Folder::new(), format!("in.{}", format.trim_end_matches("-old")));
    assert_eq!(folder.run(&format!("export {puzzle} {options} --to {format} -o {file}")).code, 0);
    let solved = outside(&folder, &solver.replace("{}", &file));
    if !solver.contains("answer") {
        folder.write("answer", &solved.out);
    }
    let shuffled = if options.contains("--shuffle") { "--shuffle" } else { "" };
    let decoded = folder.run(&format!("decode {puzzle} {shuffled} --answer answer --json"));
    assert!(!decoded.err.contains("error"), "{solver} on {format} of {puzzle} {options}: {solved:?}");
    decoded
}

/// An optimum is checked from both sides.
fn assert_answers(format: &str, solver: &str) {
    for &(puzzle, expected) in CASES {
        let check = |options: &str, status: &str, objective: Option<i64>| {
            let context = format!("{solver} on {format} of {puzzle} {options}");
            assert_reports(&round_trip(puzzle, format, options, solver), status, objective, &context);
        };
        match expected {
            Expected::Solved => check("", "solved", None),
            Expected::Infeasible => check("", "claimed_infeasible", None),
            Expected::Optimum(best, better) => {
                match format {
                    "cnf" => check(&format!("--bound {best}"), "solved", Some(best)),
                    _ => check("", "claimed_optimal", Some(best)),
                }
                check(&format!("--bound {better} --break-symmetry"), "claimed_infeasible", None);
            }
        }
    }
}

#[test]
fn cadical() {
    assert_answers("cnf", "cadical {}");
}

#[test]
fn minisat() {
    assert_answers("cnf", "minisat {} answer");
}

#[test]
fn clasp() {
    for format in ["cnf", "wcnf-old", "opb"] {
        assert_answers(format, "clasp {}");
    }
}

#[test]
fn rc2() {
    assert_answers("wcnf", "rc2.py -vv {}");
    assert_answers("wcnf-old", "rc2.py -vv --vnew {}");
}

#[test]
fn glpsol() {
    assert_answers("lp", "glpsol --lp {} -o answer");
    assert_answers("lp", "glpsol --lp {} -w answer");
    assert_answers("mps", "glpsol --mps {} -o answer");
    assert_answers("mps", "glpsol --freemps {} -w answer");
}

#[test]
fn cbc() {
    assert_answers("lp", "cbc {} solve solution answer");
    assert_answers("mps", "cbc {} solve solution answer");
}

#[test]
fn highs() {
    assert_answers("lp", "highs.py {} answer");
    assert_answers("mps", "highs.py {} answer 1");
}

#[test]
fn gecode() {
    assert_answers("fzn", "fzn-gecode {}");
}

#[test]
fn cp_sat() {
    assert_answers("fzn", "fz {}");
}

#[test]
fn every_level_and_order_keeps_the_optimum() {
    for (format, solver) in [
        ("wcnf-old", "clasp {}"),
        ("opb", "clasp {}"),
        ("lp", "glpsol --lp {} -o answer"),
        ("mps", "glpsol --freemps {} -w answer"),
        ("lp", "cbc {} solve solution answer"),
        ("mps", "cbc {} solve solution answer"),
        ("mps", "highs.py {} answer"),
        ("fzn", "fzn-gecode {}"),
    ] {
        for options in ["--plain --annotate", "--as-solved --shuffle", "--annotate --shuffle --bound optimum"] {
            for (puzzle, best) in [("knights rows=4", 8), (DOMINATION, 3)] {
                let context = format!("{solver} on {format} of {puzzle} {options}");
                assert_reports(&round_trip(puzzle, format, options, solver), "claimed_optimal", Some(best), &context);
            }
        }
    }
}

/// The rows of these solvers, after that of one engine of ours.
fn compare(arguments: &str, solvers: &[&str]) -> Ran {
    let mut command = Folder::new().command(&format!("compare {arguments} --engines frontier --time-limit 60 --json"));
    for (program, rest) in solvers.iter().map(|solver| solver.split_once(' ').unwrap()) {
        let launcher = shlex::try_join(launcher(program).iter().map(String::as_str)).unwrap();
        command.arg("--solver-cmd").arg(format!("{program}={launcher} {rest}"));
    }
    common::finish(command.current_dir(env::temp_dir()).spawn().unwrap())
}

#[test]
fn compare_runs_sat_maxsat_pseudo_boolean_mip_and_constraint_solvers() {
    let with_conflicts = ["cadical {}", "minisat {cnf}", "clasp --stats {wcnf-old}", "clasp --stats {opb}"];
    let with_nodes = ["cbc {lp}", "highs.py {mps} {out}", "fzn-gecode -s {fzn}"];
    let solvers = [&with_conflicts[..], &with_nodes, &["rc2.py -vv {wcnf}", "glpsol --lp {lp}", "fz {fzn}"]].concat();
    let ran = compare("zarankiewicz rows=4 --seeds 0..1", &solvers);
    let rows = ran.objects();
    assert_eq!((ran.code, rows.len()), (0, 1 + solvers.len()), "{ran:?}");
    assert!(
        rows.iter().all(|row| row["objective"] == 9 && row["status"].as_str().unwrap().ends_with("optimal")),
        "{ran:?}"
    );
    assert!(
        rows[1..5].iter().all(|row| row["conflicts"].is_u64()) && rows[5..8].iter().all(|row| row["nodes"].is_u64()),
        "{ran:?}"
    );
    let ran = compare("queens n=3", &solvers);
    assert_eq!((ran.code, ran.field("status").matches("infeasible").count()), (1, 1 + solvers.len()), "{ran:?}");
}

#[test]
fn compare_runs_model_counters() {
    // OEIS A000170, A002562 and A002564.
    for (puzzle, count) in
        [("queens n=6", "4"), ("queens n=6 --up-to-symmetry", "1"), ("queens n=3", "0"), (DOMINATION, "186")]
    {
        let ran = compare(&format!("{puzzle} --count"), &["ganak.py {}", "fzn-gecode -a {fzn}"]);
        assert_eq!((ran.field("count"), ran.code), ([count; 3].join(","), 0), "{ran:?}");
    }
    assert_eq!(compare("queens n=6 --count", &["cadical {}", "fzn-gecode {fzn}"]).field("count"), "4,4,null");
}

#[test]
fn numbers_too_wide_for_a_field_of_mps_keep_their_values() {
    // Only b1 and c1 together meet the sum, and they score 5 times the weight.
    let puzzle = "-e 'board 1x3; use stones; sum(stone: 1000000000007 * col) = 5000000000035; \
                  maximize sum(stone: 1234567890123 * col)'";
    for solver in ["glpsol --mps {} -w answer", "cbc {} solve solution answer"] {
        assert_reports(&round_trip(puzzle, "mps", "", solver), "claimed_optimal", Some(6_172_839_450_615), solver);
    }
}

#[test]
fn a_projected_model_counter_gets_published_counts() {
    // OEIS A000170, A002562 and A002564; the knights fill one colour; in UVa 167 every solution scores 260.
    for (puzzle, count) in [
        ("queens --amo sequential", "92"),
        ("queens --break-symmetry", "12"),
        ("queens n=3", "0"),
        ("knights rows=6 --bound 18", "2"),
        (&format!("{DOMINATION} --bound 3"), "186"),
        (&format!("{SULTAN} --bound 260"), "92"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("export {puzzle} --projection-last -o in.cnf"));
        let counted = outside(&folder, "ganak.py in.cnf");
        assert_eq!(counted.out.split_whitespace().last(), Some(count), "{puzzle}: {counted:?}");
    }
}

#[test]
fn sat_solvers_run_as_engines() {
    for command in ["cadical {}", "clasp", "minisat {}", "minisat -verb=0 {} {out}"] {
        assert_eq!(common::run(&format!("count queens n=6 --json --solver-cmd '{command}'")).field("count"), "4");
        for &(puzzle, expected) in CASES {
            let (status, objective) = match expected {
                Expected::Solved => ("solved", None),
                Expected::Infeasible => ("infeasible", None),
                Expected::Optimum(best, _) => ("optimal", Some(best)),
            };
            let line = format!("solve {puzzle} --json --solver-cmd '{command}'");
            assert_reports(&common::run(&line), status, objective, &line);
        }
    }
}

const TORUS: &str = "queens --with torus";

fn proof_of(puzzle: &str) -> Folder {
    let folder = Folder::new();
    let solved = folder.run(&format!("solve {puzzle} --proof proof"));
    assert!(solved.err.contains("the proof is in"), "{solved:?}");
    folder
}

/// The verdicts of two checkers that share no code.
fn verdicts(folder: &Folder) -> [bool; 2] {
    ["rate", "dratify_check.py"].map(|checker| {
        let checked = outside(folder, &format!("{checker} proof/formula.cnf proof/proof.drat"));
        assert!(checked.out.contains("VERIFIED"), "{checked:?}");
        checked.code == 0 && checked.out.contains("s VERIFIED")
    })
}

#[test]
fn two_checkers_accept_proofs() {
    for puzzle in ["queens n=3", TORUS, "zarankiewicz rows=7", DOMINATION, SULTAN, "knights"] {
        assert_eq!(verdicts(&proof_of(puzzle)), [true; 2], "{puzzle}");
    }
}

#[test]
fn two_checkers_reject_a_damaged_proof_and_an_empty_one() {
    let folder = proof_of(TORUS);
    let proof = folder.read("proof/proof.drat");
    let lines: Vec<&str> = proof.lines().filter(|line| !line.starts_with('d')).collect();
    for damaged in [lines[lines.len() * 9 / 10..].join("\n") + "\n", "0\n".into(), String::new()] {
        folder.write("proof/proof.drat", damaged);
        assert_eq!(verdicts(&folder), [false; 2]);
    }
}
