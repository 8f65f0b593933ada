//! `compare` with seeds, scores and plots, and with outside solvers played by shell scripts.

use itertools::Itertools;

use super::common::{Folder, Ran, run};

const TWO_KINGS: &str = "-e 'board 1x3; use kings; no attacks; maximize kings'";

/// Each script is a solver of its name, which reads its format.
fn compare(arguments: &str, scripts: &[(&str, &str, &str)]) -> (Ran, Folder) {
    let folder = Folder::new();
    scripts.iter().for_each(|(name, _, script)| _ = folder.write(name, script));
    let commands =
        scripts.iter().map(|(name, format, _)| format!("--solver-cmd '{name}=sh {name} {{{format}}} {{seed}}'"));
    (folder.run(&format!("compare {arguments} {}", commands.format(" "))), folder)
}

#[test]
fn a_solver_that_crashes_lies_or_hangs_spoils_only_its_own_row() {
    let scripts = [
        ("crash", "lp", "kill -SEGV $$"),
        ("denier", "fzn", "echo =====UNSATISFIABLE====="),
        ("boaster", "opb", "echo o -1; echo s OPTIMUM FOUND; echo v x1 -x2 -x3"),
        ("forger", "wcnf", "echo o 0; echo s OPTIMUM FOUND; echo v 111"),
        ("babbler", "mps", "echo hello"),
        ("sleeper", "wcnf-old", "sleep 1000"),
        ("honest", "opb", "echo c conflicts: 12; echo o -2; echo s OPTIMUM FOUND; echo v x1 -x2 x3; exit 30"),
        ("modest", "opb", "echo o -1; echo s SATISFIABLE; echo v x1 -x2 -x3; exit 10"),
    ];
    let (ran, _) = compare(&format!("{TWO_KINGS} --engines varisat --time-limit 2 --json"), &scripts);
    assert_eq!(ran.field("engine"), "varisat,crash,denier,boaster,forger,babbler,sleeper,honest,modest");
    assert_eq!(
        ran.field("status"),
        "optimal,failed,rejected,rejected,rejected,failed,unknown,claimed_optimal,feasible"
    );
    let rows = ran.objects();
    assert!(rows[3]["reason"].as_str().unwrap().contains("varisat found a solution with the objective 2"));
    assert!(rows[1..7].iter().all(|row| row["par2"] == 4.0) && rows[7]["par2"] == rows[7]["seconds"]);
    assert_eq!((ran.code, &rows[7]["conflicts"], &rows[6]["variables"]), (4, &12.into(), &3.into()));
}

#[test]
fn a_counter_is_held_to_our_count() {
    let scripts = [
        ("exact", "cnf", "grep -q 'c p show 1 2 3 0' $1 && echo s SATISFIABLE && echo c s exact arb int 1"),
        ("wrong", "cnf", "echo s mc 2"),
        ("rough", "cnf", "echo s mc 3; echo c s approx arb int 3"),
        ("mip", "lp", ""),
    ];
    let (ran, _) = compare(&format!("{TWO_KINGS} --count --engines frontier --json"), &scripts);
    assert_eq!((ran.field("status"), ran.code), ("counted,counted,rejected,unknown,not_applicable".into(), 4));
    assert_eq!(ran.objects()[1]["objective"], 2);
    let lopsided = "queens n=4 --with 'place queen on b1' --count --up-to-symmetry --engines varisat --json";
    assert_eq!(compare(lopsided, &scripts[1..2]).0.field("status"), "counted,not_applicable");
}

#[test]
fn outside_solvers_get_distinct_names() {
    let commands = ["true", "true {opb}", "true {opb}", "true {opb}", "varisat=true {lp}"];
    let commands = commands.iter().map(|command| format!("--solver-cmd '{command}'")).join(" ");
    let ran = run(&format!("compare queens n=4 --engines varisat --json {commands}"));
    assert_eq!(ran.field("engine"), "varisat,true,true-opb,true-opb-2,true-opb-3,varisat-lp");
    run(&format!("solve queens {commands}")).assert_refused(&["only `compare`"]);
    run("solve queens --solver-cmd 'true {lp}'").assert_refused(&["only a SAT solver"]);
    run("compare queens --solver-cmd 'true {lp} {mps}'").assert_refused(&["two formats"]);
}

#[test]
fn seeds_give_the_median_and_the_range() {
    let script = "[ $2 = 3 ] && sleep 1000; echo c conflicts: ${2}0; echo s OPTIMUM FOUND; echo v x1 -x2 x3";
    let (ran, _) = compare(
        &format!("{TWO_KINGS} --engines external --seeds 1..3 --time-limit 2 --json"),
        &[("odd", "opb", script)],
    );
    let row = ran.object();
    let times = row["runs"].as_array().unwrap().iter().map(|run| run["seconds"].as_f64().unwrap()).collect_vec();
    assert_eq!((ran.field("status"), ran.field("reason")), ("claimed_optimal".into(), "2 of 3 runs finished".into()));
    let figures = ["seconds_min", "seconds", "seconds_max", "conflicts"].map(|name| row[name].as_f64().unwrap());
    assert_eq!(figures, [times[0].min(times[1]), times[0].max(times[1]), times[2], 15.0]);
    assert!((row["par2"].as_f64().unwrap() - (times[0] + times[1] + 4.0) / 3.0).abs() < 1e-5);
    run("compare queens --seeds=-1..1").assert_refused(&["negative"]);
}

#[test]
fn tables_and_plots_show_time_outs() {
    let arguments =
        "queens n=4..5 --engines queens --time-limit 0.5 --format latex --svg times.svg --cactus cactus.svg";
    let (ran, folder) = compare(arguments, &[("a_b", "opb", "sleep 1000")]);
    assert_eq!(ran.out.matches("\\begin{tabular}").count(), 2);
    assert!(
        ran.out.contains("engine & solved & runs & PAR-2") && ran.out.contains("a\\_b & 0 & 2 & 1.00 s"),
        "{}",
        ran.out
    );
    for (name, says) in [("times.svg", "a_b"), ("cactus.svg", "a_b (2 unsolved)")] {
        let svg = folder.read(name);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts = document.descendants().filter_map(|node| node.text()).collect_vec();
        assert!(texts.contains(&says) && texts.iter().any(|text| text.starts_with("time limit, 0.5 s")), "{texts:?}");
    }
}
