//! The verbs as users type them: what they print, and how they exit.

mod common;

use std::io::{BufRead, BufReader};

use common::{Folder, finish, run};
use itertools::Itertools;

#[test]
fn each_status_has_its_exit_code() {
    for (command, status, code) in [
        ("solve queens", "solved", 0),
        ("solve knights", "optimal", 0),
        ("count queens n=3", "counted", 0),
        ("count queens --limit 92", "at_least", 0),
        ("count queens --limit 93", "counted", 0),
        ("count queens --shard 1/2", "partial", 0),
        ("solve queens n=3", "infeasible", 1),
        ("list queens n=3", "infeasible", 1),
        ("solve queens n=3..4", "infeasible,solved", 1),
        ("solve peaceable-queens n=30 --time-limit 1", "feasible", 3),
        ("count queens n=22 --time-limit 0.1", "unknown", 3),
    ] {
        let ran = run(&format!("{command} --json"));
        assert_eq!((ran.field("status").as_str(), ran.code), (status, code), "{command}");
    }
}

#[test]
fn an_unfinished_count_and_a_shard_have_no_count() {
    for command in ["count queens n=22 --time-limit 0.1 --json", "count queens --shard 1/1"] {
        assert!(run(command).object().get("count").is_none(), "{command}");
    }
}

#[test]
fn a_sweep_is_not_chosen_for_queens_that_it_could_never_finish() {
    for puzzle in ["n=24", "n=28", "n=25 --with 'no queens on corners'"] {
        let folder = Folder::new();
        let mut child = folder.command(&format!("count queens {puzzle} --checkpoint saved")).spawn().unwrap();
        while !folder.path("saved").exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(folder.read("saved").contains(r#""engine":"queens""#), "{puzzle}");
    }
}

#[test]
fn the_fewest_queens_are_found_before_their_covers_are_swept() {
    for options in ["--threads 1", "--checkpoint c"] {
        assert_eq!(run(&format!("count queen-domination --json {options}")).field("count"), "4860");
    }
}

#[test]
fn a_stopped_search_has_a_valid_board_and_a_bound() {
    let folder = Folder::new();
    let ran = folder.run("solve peaceable-queens n=30 --time-limit 1 --json");
    assert!(ran.object()["objective"].as_i64().unwrap() < ran.object()["bound"].as_i64().unwrap());
    assert_eq!(folder.feed("verify peaceable-queens n=30 --placement -", &ran.out).code, 0);
}

#[test]
fn a_puzzle_comes_from_a_file_the_input_or_the_arguments() {
    let (folder, text) = (Folder::new(), "param n = 5; board n x n; use rooks; no attacks; rooks = n");
    folder.write("mine.puzzle", text);
    for ran in [
        folder.run("count mine.puzzle n=4 --json"),
        folder.feed("count - n=4 --json", text),
        folder.run(&format!("count -e '{text}' n=4 --json")),
    ] {
        assert_eq!(ran.field("count"), "24");
    }
}

#[test]
fn several_ranges_make_every_combination() {
    assert_eq!(run("solve knights rows=1..2 cols=2..4 --json").field("objective"), "2,3,4,4,4,4");
    assert_eq!(run("count queens n=4..6 --format bfile").out, "4 2\n5 10\n6 4\n");
    let csv = run("count queens n=4..5 --format csv").out;
    assert!(csv.starts_with("n,count") && csv.lines().count() == 3, "{csv}");
}

#[test]
fn classes_by_first_row_come_with_their_solutions() {
    let by = run("count queens --up-to-symmetry --by first-row --json").object()["by"].clone();
    let part = |value, count, solutions| serde_json::json!({"value": value, "count": count, "solutions": solutions});
    assert_eq!(by, serde_json::json!([part(1, "2", "16"), part(2, "7", "56"), part(3, "3", "20")]));
}

#[test]
fn a_list_has_each_solution_once() {
    for (options, lines) in [("", 92), ("--up-to-symmetry", 12), ("--limit 5", 5), ("--engine varisat", 92)] {
        let ran = run(&format!("list queens --format fen {options}"));
        assert_eq!((ran.out.lines().count(), ran.out.lines().unique().count()), (lines, lines), "{options}");
    }
}

#[test]
fn a_closed_pipe_ends_a_list_quietly() {
    let folder = Folder::new();
    let mut child = folder.command("list queens n=20 --format fen").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let ran = finish(child);
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
}

#[test]
fn verify_names_the_corners_of_a_rectangle() {
    let ran = Folder::new().feed("verify zarankiewicz rows=4 --placement -", "a1 a3 d1 d3 b2");
    assert_eq!(ran.code, 1);
    assert!(["a1", "a3", "d1", "d3"].iter().all(|corner| ran.out.contains(corner)), "{}", ran.out);
}

#[test]
fn verify_marks_every_fault_and_counts_those_that_it_does_not_list() {
    let command = "verify -e 'board 5x5; use kings; each cell: attackers >= 1; each row: kings = 1' --placement -";
    let ran = run(command);
    assert_eq!(ran.out.matches("[.]").count(), 25, "{ran:?}");
    assert!(ran.out.contains("and 13 more") && ran.out.contains("in row 1 (rank 5)"), "{ran:?}");
    assert_eq!(run(&format!("{command} --json")).object()["broken"][0]["reasons"].as_array().unwrap().len(), 25);
}

#[test]
fn draw_shows_the_given_pieces_and_no_others() {
    let (folder, puzzle) = (Folder::new(), "draw queens n=2 --with 'place queen on a1; holes b2'");
    assert_eq!(folder.run(puzzle).out.split_whitespace().join(" "), "2 . * 1 Q . a b * = hole");
    assert_eq!(folder.run(&format!("{puzzle} --svg q.svg")).code, 0);
    assert!(roxmltree::Document::parse(&folder.read("q.svg")).is_ok());
}

#[test]
fn what_has_no_effect_is_pointed_out() {
    for (arguments, says) in [
        ("export queens n=4 --engine varisat", "`--engine` has no effect"),
        ("solve queens --engine varisat --solver-cmd nothing", "`--solver-cmd` has no effect"),
        ("solve queens --engine queens --amo product", "`--amo` has no effect"),
        ("list queens n=4 --engine ilp --cardinality totalizer", "`--cardinality` has no effect"),
        ("solve queens --engine varisat --threads 2", "`--threads` has no effect"),
        ("export queens --to lp --amo product", "`--amo` has no effect"),
        ("export queens --with 'place queen on b1' --break-symmetry", "`--break-symmetry` has no effect"),
        ("count queens --all", "`--all` has no effect"),
        ("list queens n=4 --swap-colours", "`--swap-colours` has no effect"),
        ("compare queens --engines queens --amo all", "`--amo` has no effect"),
        ("compare queens --engines varisat --plain --also-plain", "`--also-plain` has no effect"),
        ("explain queens n=3 --format fen", "`--format` has no effect"),
        ("explain queens n=3 --svg q.svg", "q.svg is not written"),
        ("solve queens n=3 --svg q.svg", "q.svg is not written"),
        ("solve queens n=2..4 --format fen", "no board for n=3"),
        ("solve queens --svg q.png", "holds SVG"),
        ("count queens --by first-row --limit 5", "is not split"),
        ("count queens n=4..5 --offset 3", "`--offset` has no effect"),
    ] {
        let ran = run(arguments);
        assert!(ran.code < 2 && ran.err.contains(says), "{arguments}: {ran:?}");
    }
}

#[test]
fn a_verb_that_runs_no_engine_names_each_option_for_one() {
    let for_engines = ["--engine ilp", "--solver-cmd x", "--plain", "--threads 1", "--seed 0", "--verbose"];
    let for_clauses = ["--amo product", "--cardinality totalizer"];
    for (verb, input) in [("export --to opb", ""), ("verify --placement -", "a1"), ("decode --answer -", "SAT\n1 0")] {
        let is_used = |option: &str| option == "--plain" && verb.starts_with("export");
        for option in for_engines.iter().chain(&for_clauses).filter(|option| !is_used(option)) {
            let ran = Folder::new().feed(&format!("{verb} queens n=1 {option}"), input);
            let says = format!("`{}` has no effect", option.split(' ').next().unwrap());
            assert!(ran.code == 0 && ran.err.contains(&says), "{verb} {option}: {ran:?}");
        }
    }
}

#[test]
fn what_has_an_effect_is_not_pointed_out() {
    for arguments in [
        "solve queens --amo product --plain --seed 1 --threads 2",
        "solve queens n=3 --engine queens --amo product --proof proof",
        "export queens --amo product --break-symmetry --time-limit 100",
        "count peaceable-queens n=3 --all --swap-colours",
    ] {
        let ran = run(arguments);
        assert!(ran.code < 2 && !ran.err.contains("warning"), "{arguments}: {ran:?}");
    }
}

#[test]
fn a_bad_value_is_called_an_error_once() {
    for option in
        ["export --amo all", "solve --cardinality all", "export --to smt", "count --shard 3", "compare --amo x"]
    {
        assert_eq!(run(&format!("{option} queens")).err.matches("error:").count(), 1, "{option}");
    }
}

#[test]
fn grids_have_a_blank_line_between_them() {
    for (command, boards) in [("solve queens n=3..5", 2), ("list queens n=4..5", 12), ("explain queens n=4..5", 2)] {
        assert_eq!(run(&format!("{command} --format grid")).out.split("\n\n").count(), boards, "{command}");
    }
}

#[test]
fn slips_are_refused_with_the_likely_fix() {
    run("solve -e 'board 8x8; use qeens'").assert_refused(&["qeens", "queen", "^"]);
    run("solve queens m=5").assert_refused(&["`m`"]);
    run("solve quens").assert_refused(&["queens"]);
    run("solve queens --engine fast").assert_refused(&["fast", "varisat"]);
    run("solve queens --engine matching").assert_refused(&["does not apply"]);
    run("solve queens --amo ladders").assert_refused(&["sequential"]);
    run("export queens --engine fast").assert_refused(&["fast"]);
    run("list queens --svg -").assert_refused(&["--svg"]);
    run("solve queens --with 'queens in row 2 × 2 = 0'").assert_refused(&["row 2"]);
    Folder::new().feed("verify - --placement -", "board 2x2; use queens").assert_refused(&["only once"]);
    Folder::new()
        .feed("solve -e 'param n = 5; board 2 x n; use queens' --board -", "...\n...")
        .assert_refused(&["2 x"]);
    run("count queens --shard 0/3").assert_refused(&["from 1"]);
}

#[test]
fn one_thread_repeats_exactly() {
    for puzzle in ["queen-domination", "no-three-in-line n=8", "knight-domination n=9", "zarankiewicz rows=10"] {
        let board = || run(&format!("solve {puzzle} --threads 1 --seed 7 --format fen")).out;
        assert_eq!(board(), board(), "{puzzle}");
    }
}

#[test]
fn compare_runs_every_engine_that_applies() {
    let ran = run("compare queens n=6 --count --json");
    assert!(ran.objects().iter().all(|report| report["count"] == "4"), "{ran:?}");
    for engine in ["queens", "backtrack", "frontier", "varisat", "ilp"] {
        assert!(ran.field("engine").split(',').contains(&engine), "{engine}");
    }
}

#[test]
fn compare_shows_engines_that_time_out_or_do_not_apply() {
    let ran = run("compare queens n=13 --count --engines queens,ilp,knights --time-limit 1 --json");
    assert_eq!((ran.field("status").as_str(), ran.code), ("counted,unknown,not_applicable", 0));
}

#[test]
fn compare_covers_encodings_and_sizes() {
    let folder = Folder::new();
    let ran = folder.run("compare queens n=8..9 --engines varisat --amo all --format csv --svg plot.svg");
    let clauses = ran.out.lines().skip(1).map(|line| line.split(',').nth(6).unwrap().parse::<u32>().unwrap());
    assert_eq!(clauses.unique().count(), 10, "{}", ran.out);
    assert_eq!(roxmltree::Document::parse(&folder.read("plot.svg")).unwrap().root_element().tag_name().name(), "svg");
}

#[test]
fn the_sizes_in_a_comparison_include_the_objective() {
    for job in ["", "--count"] {
        let ran = run(&format!("compare knight-domination n=4 --engines varisat --cardinality all --json {job}"));
        // For a count, a decision diagram is as large as a sequential counter.
        assert_eq!(ran.field("clauses").split(',').unique().count(), 4, "{ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_solver_that_lies_is_caught() {
    let folder = Folder::new();
    folder.write("denies.sh", "echo s UNSATISFIABLE; exit 20").write("crashes.sh", "kill -9 $$");
    assert_eq!(folder.run("compare queens --engines varisat --solver-cmd 'sh denies.sh {}'").code, 4);
    folder.run("solve queens --solver-cmd 'sh crashes.sh {}'").assert_refused(&["sh"]);
    for solver in ["sh crashes.sh", "no-such-solver"] {
        let ran = folder.run(&format!("compare queens --engines varisat --solver-cmd '{solver}' --json"));
        assert_eq!((ran.field("status").as_str(), ran.code), ("solved,failed", 2));
    }
}

#[test]
fn explain_leaves_out_spare_statements() {
    let ran = run("explain queens --with 'no queens on h8' --with 'place queen on a1, b2, d7' --json");
    let conflict = ran.object()["conflict"].to_string();
    assert_eq!(ran.code, 0);
    assert!(conflict.contains("no attacks") && conflict.contains("place queen"), "{conflict}");
    assert!(!conflict.contains("h8") && !conflict.contains("queens = n"), "{conflict}");
    assert_eq!(conflict.matches("d7").count(), 1, "only the statement's text names the spare square: {conflict}");
}

#[test]
fn explain_takes_islands_and_names_the_copies_of_a_shape() {
    let explain = |rules| run(&format!("explain -e 'board 3x3; use stones; place stone on a1, c3; {rules}'")).out;
    let apart = explain("connected stones; distinct distances");
    assert!(apart.contains("connected stones") && apart.contains("distinct distances"), "{apart}");
    assert!(explain("each scaled domino: stones <= 1; place stone on a3").contains("needed for: {a3, "));
}

#[test]
fn explain_names_lines_as_rules_and_as_pictures_do() {
    let explain = |rules| run(&format!("explain -e 'board 3x3; use kings; {rules}'")).out;
    assert!(explain("each row: kings = 1; no kings on row 1").contains("needed for: row 1 (rank 3)"));
    assert!(explain("each column: kings = 1; no kings on column 2").contains("needed for: column 2 (file b)"));
}

#[test]
fn the_command_line_sees_only_the_public_api() {
    // The compiler sees to that, for as long as the binary and the library share no module.
    let modules = |text: &'static str| text.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    assert!(modules(include_str!("../src/main.rs")).eq(["cli"]));
    assert!(!modules(include_str!("../src/lib.rs")).contains(&"cli"));
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/cli")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert!(!text.contains("#[path") && !text.contains("include!"));
    }
}

#[test]
fn every_verb_has_help_with_an_example_and_a_completion() {
    let completions = run("completions bash").out;
    for verb in ["solve", "count", "list", "verify", "export", "decode", "compare", "explain", "merge", "models"] {
        assert!(run(&format!("{verb} --help")).out.contains("Example"), "{verb}");
        assert!(completions.contains(verb), "{verb}");
    }
}

#[test]
fn quick_forecasts_get_no_listing_beside_them() {
    let counted = run("count queens n=14 --up-to-symmetry --threads 1 --verbose");
    assert!(counted.out.contains("45752 classes"), "{counted:?}");
    assert!(!counted.err.contains("forecasts take long"), "{counted:?}");
}
