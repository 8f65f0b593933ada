//! Input past a limit is refused, and a run obeys its own limits.
#![cfg(target_os = "linux")]

mod common;

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use common::{BINARY, Folder, Ran, finish, run};

/// The system ends a run that takes 2 GB of address space or 20 s of the processor.
fn capped(folder: &Folder, arguments: &str) -> Ran {
    under("ulimit -v 2000000; ulimit -t 20", folder, arguments)
}

fn under(ulimit: &str, folder: &Folder, arguments: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{ulimit}; exec \"$@\""), "sh", BINARY]);
    shell.args(shlex::split(arguments).unwrap()).current_dir(folder.path(""));
    finish(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn each_limit_is_named_by_its_refusal() {
    let folder = Folder::new();
    folder.write("deep", format!("board 2x2; use stones; stones = {}1{}", "(".repeat(100_000), ")".repeat(100_000)));
    folder.write("long", format!("board 2x2; use stones; stones = 1{}", " + 1".repeat(2_100_000)));
    let doubling = (0..28).fold("row = 1".into(), |inner: String, _| format!("no cells and cells in [{inner}] = 1"));
    folder.write("doubling", format!("board 1x1; use stones; {doubling}"));
    std::fs::File::create(folder.path("huge")).unwrap().set_len(1 << 32).unwrap();
    for (arguments, limit) in [
        ("solve huge", "bytes in a file"),
        ("solve /dev/zero", "bytes in a file"),
        ("solve long", "words in a puzzle"),
        ("solve doubling", ""),
        ("solve deep", "levels of nesting"),
        ("solve queens n=99999999999", "rows or columns"),
        ("solve knights rows=1000000", "pieces in a placement"),
        ("export queens n=100000 -o out.cnf", "in a model"),
        ("export rooks n=2000 -o out.cnf", "in a model"),
        ("count queens n=1..99999999", "runs in a range"),
        ("count queens --threads 99999", "threads"),
        ("count queens --shard 1/99999999", "shards"),
    ] {
        capped(&folder, arguments).assert_refused(&["past the limit of", limit]);
    }
}

#[test]
fn large_jobs_below_the_limits_fit_under_the_cap() {
    for arguments in ["solve queens n=1000000", "solve rooks n=10000", "export queens n=500 -o out.cnf"] {
        assert_eq!(capped(&Folder::new(), arguments).code, 0, "{arguments}");
    }
}

#[test]
fn every_engine_stops_at_the_time_limit() {
    let sat = if cfg!(cadical) { "cadical" } else { "varisat" };
    let generic = ["auto", "local", "branch", "ilp", "varisat", sat];
    let searches = generic.map(|engine| format!("solve knight-domination n=40 --engine {engine}"));
    let others = [
        "count queens n=23",
        "count amazons n=26 --engine backtrack",
        "count queens n=18 --engine frontier",
        "solve peaceable-queens n=25 --engine armies",
        "solve queen-domination n=24 --engine cover",
        "solve zarankiewicz rows=45 --engine rooks",
        "solve queens n=1200 --engine varisat",
    ];
    for arguments in searches.iter().map(String::as_str).chain(others) {
        let ran = capped(&Folder::new(), &format!("{arguments} --threads 2 --time-limit 0.2 --json"));
        assert_eq!(ran.code, 3, "{arguments}: {ran:?}");
    }
}

#[test]
fn reading_stops_at_the_time_limit() {
    let endless = "-e 'param n = 9; board n x n; use stones; holes [cells in this row = 1]' n=5000";
    let ran = capped(&Folder::new(), &format!("count {endless} --time-limit 0.1 --json"));
    assert_eq!((ran.code, ran.field("status").as_str()), (3, "unknown"), "{ran:?}");
    assert!(ran.err.contains("while the puzzle was read with n=5000"), "{ran:?}");
}

#[test]
fn a_sweep_stops_at_the_memory_limit() {
    let ran = run("count -e 'board 20x20; use knights; no attacks' --engine frontier --memory-limit 60M --json");
    assert_eq!(ran.code, 3);
    assert!(ran.field("reason").contains("memory"), "{ran:?}");
}

#[test]
fn a_limit_on_the_address_space_stops_a_run_and_does_not_abort_it() {
    let sat = if cfg!(cadical) { "cadical" } else { "varisat" };
    for ulimit in ["ulimit -v 400000", "ulimit -d 300000"] {
        for arguments in [
            format!("solve queens n=800 --engine {sat}"),
            "count -e 'board 22x22; use knights; no attacks' --engine frontier --threads 2".into(),
        ] {
            let ran = under(ulimit, &Folder::new(), &format!("{arguments} --json"));
            assert!(ran.code == 3 && ran.field("reason").contains("memory"), "{ulimit}; {arguments}: {ran:?}");
        }
        let small = under(ulimit, &Folder::new(), "solve knight-domination n=10 --threads 4 --json");
        assert_eq!(small.field("objective"), "16");
    }
}

#[test]
fn an_engine_that_cannot_count_says_why() {
    run("count queens --engine knights").assert_refused(&["neither counts nor lists"]);
    run("count knights rows=40 --all --engine frontier").assert_refused(&["`frontier` does not apply", "state"]);
}

#[test]
fn a_refused_thread_is_done_without() {
    let folder = Folder::new();
    // No system grants a stack of this size.
    let without_threads = |arguments: &str| {
        let mut command = folder.command(&format!("{arguments} --threads 2 --json"));
        finish(command.env("RUST_MIN_STACK", (1u64 << 60).to_string()).spawn().unwrap())
    };
    assert_eq!(without_threads("count queens n=14").field("count"), "365596");
    assert_eq!(without_threads("solve peaceable-queens n=9 --engine armies").field("objective"), "12");
    assert_eq!(without_threads("solve queen-domination").field("objective"), "5");
    assert_eq!(without_threads("list queens").objects().len(), 92);
    assert_eq!(without_threads("count queens --checkpoint c").field("count"), "92");
}

#[test]
fn ctrl_c_ends_a_run_with_its_status() {
    let folder = Folder::new();
    let mut child = folder.command("solve peaceable-queens n=30 --verbose --json").spawn().unwrap();
    let mut reasons = BufReader::new(child.stderr.take().unwrap());
    reasons.read_line(&mut String::new()).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let ran = finish(child);
    assert!(ran.code == 3 && ["feasible", "unknown"].contains(&ran.field("status").as_str()), "{ran:?}");
}
