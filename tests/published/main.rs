//! Published answers, on every path that leads to them. The README beside this file names the sources.

#[path = "../common/mod.rs"]
mod common;

use common::run;

const SAT: &str = if cfg!(cadical) { "cadical" } else { "varisat" };

#[track_caller]
fn assert_gives(command: &str, field: &str, expected: &str) {
    assert_eq!(run(&format!("{command} --json")).field(field), expected, "{command}");
}

fn square(rules: &str, size: &str) -> String {
    format!("-e 'param n = 1; board n x n; {rules}' n={size}")
}

/// Runs every command of one group of `values.tsv`.
fn assert_group(group: &str) {
    let rows = include_str!("values.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| row[0] == group).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let [_, source, field, values, command] = row[..] else { panic!("{row:?} does not have five fields") };
        let ran = run(&format!("{} --json", command.replace("cadical", SAT)));
        assert_eq!(ran.field(field), values, "{source}: {command}");
        let is_proved = |status: &str| match field {
            "objective" => status == "optimal",
            _ => matches!(status, "solved" | "counted" | "infeasible"),
        };
        assert!(ran.field("status").split(',').all(is_proved), "{command}: {ran:?}");
        assert_eq!(ran.code, i32::from(ran.field("status").contains("infeasible")), "{command}");
    }
}

#[test]
fn queens_knights_and_rooks() {
    assert_group("core");
}

#[test]
fn variants_across_the_language() {
    assert_group("variants");
}

#[test]
fn islands_shapes_distinctness_and_hoppers() {
    assert_group("rules");
}

#[test]
fn cubes_hexagons_and_moebius_strips() {
    assert_group("boards");
    // A068940, on a board large enough for the search to need its bounds.
    assert_gives("solve cube-queens n=5 --engine backtrack", "objective", "13");
    assert_gives("solve cube-queens n=5 --engine backtrack", "status", "optimal");
}

#[test]
fn queens_are_counted_by_every_engine() {
    // A000170 and A002562.
    let all = "1,0,0,2,10,4,40,92,352,724,2680,14200,73712,365596,2279184,14772512,95815104";
    let classes = "1,0,0,1,2,1,6,12,46,92,341,1787,9233,45752,285053,1846955,11977939";
    for (engine, most) in [("auto", 17), ("backtrack", 12), ("frontier", 10), (SAT, 9), ("varisat", 8), ("ilp", 6)] {
        let first = |terms: &str| terms.split(',').take(most).collect::<Vec<_>>().join(",");
        assert_gives(&format!("count queens n=1..{most} --engine {engine}"), "count", &first(all));
        assert_gives(&format!("count queens n=1..{most} --engine {engine} --up-to-symmetry"), "count", &first(classes));
    }
}

#[test]
fn knights_and_rooks_reach_their_optima_on_every_engine() {
    for engine in ["auto", "special", SAT, "varisat", "ilp", "branch", "frontier"] {
        // UVa 696 and A072567.
        assert_gives(&format!("solve knights rows=2 cols=1..9 --engine {engine}"), "objective", "2,4,4,4,6,8,8,8,10");
        assert_gives(&format!("solve zarankiewicz rows=1..4 --engine {engine}"), "objective", "1,3,6,9");
    }
    assert_gives("solve zarankiewicz rows=5..13", "objective", "12,16,21,24,29,34,39,45,52");
}

#[test]
fn counts_far_beyond_enumeration() {
    for (_source, rules, size, count) in [
        ("A018807", "use kings; no attacks; maximize kings", "20", "26568150968269086211"),
        ("A141243", "use knights; no attacks", "13", "2933480442104347575000834468"),
        ("A002465", "use bishops; no attacks; pieces = n", "12", "17029582652416"),
        ("A287227", "use queens; no attacks", "12", "633443407"),
        ("A133791", "use kings; each empty: attackers >= 1", "11", "1370556061582419558173913152072112161"),
        ("A051223", "use amazons; no attacks; pieces = n", "17", "1330622"),
        ("A032522", "use queens; no attacks; pieces = n; symmetric rotate180", "20", "144620"),
        ("A103330", "use queens, pawns; queens = n + 1; pawns = 1; no attacks among queens", "10", "2288"),
        ("A182408", "use knights; no attacks; torus", "8", "10163241031"),
    ] {
        assert_gives(&format!("count {}", square(rules, size)), "count", count);
    }
}

#[test]
fn optima_that_need_a_proof() {
    let armies = "use white queens, black queens; no attacks between white and black; white = black; maximize white";
    for (_source, rules, size, objective) in [
        ("A085801", "use queens; no attacks; torus; maximize queens", "12", "10"),
        ("A075458", "use queens; each empty: attackers >= 1; minimize pieces", "12", "6"),
        ("A006075", "use knights; each empty: attackers >= 1; minimize pieces", "12", "24"),
        ("A250000", armies, "9", "12"),
        ("A001366", "use queens; queens = n; maximize count(empty: no attackers)", "9", "18"),
        ("A051754", "use queens; each queen: targets = 1; maximize queens", "9", "12"),
        ("A191873", "use rooks; no rectangles; no rooks on [row = col]; maximize rooks", "8", "24"),
    ] {
        let ran = run(&format!("solve {} --json", square(rules, size)));
        assert_eq!([ran.field("status"), ran.field("objective")], ["optimal", objective], "{rules}");
    }
}
