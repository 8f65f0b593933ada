//! `deduce` and `generate`, as a setter uses them. What a SAT solver has generated is confirmed by another engine.

mod common;

use common::{Folder, run};
use itertools::Itertools;
use peaceable::{BuiltIn, GenerateOptions, Options, Puzzle, PuzzleBuilder, Selection, Status, Vary};
use serde_json::json;

const MINES: &str = "use mine = K; each clue: no mines and mines near K = number";

fn model(name: &str) -> PuzzleBuilder {
    BuiltIn::named(name).unwrap().builder()
}

fn generated(rules: &PuzzleBuilder, wanted: &GenerateOptions, seed: u64) -> String {
    let report = rules.generate(wanted, &Options::new().seed(seed)).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(report.status, Status::Unique, "{report}");
    assert!(report.depth.is_some());
    report.puzzle.unwrap()
}

/// Up to two, by an engine that shares no search with the generator.
fn solutions(text: &str, engine: &str) -> u128 {
    let puzzle = Puzzle::parse(text).unwrap_or_else(|error| panic!("{error}"));
    let report = puzzle.count(&Selection::new().limit(2), &Options::new().engine(engine));
    report.unwrap_or_else(|error| panic!("{error}\n{text}")).count.unwrap().to_u128().unwrap()
}

/// The text once for each clue in its grids, with that clue rubbed out.
fn without_each_clue(text: &str) -> Vec<String> {
    let (mut variants, mut grid, mut start) = (Vec::new(), "", 0);
    for line in text.split_inclusive('\n') {
        if !line.starts_with(' ') {
            grid = line.trim();
        } else if grid != "regions" {
            for (at, entry) in line.match_indices(|entry| !" .#\n".contains(entry)) {
                let is_wall = grid == "board" && entry.parse::<u8>().is_ok();
                variants.push(format!(
                    "{}{}{}",
                    &text[..start + at],
                    if is_wall { '#' } else { '.' },
                    &text[start + at + 1..]
                ));
            }
        }
        start += line.len();
    }
    variants
}

#[test]
fn generated_clues_leave_one_solution_and_none_is_spare() {
    let guards = Puzzle::builder("use kings; each empty: attackers >= 1; minimize kings");
    let armies =
        "use white rooks, black rooks; each row: white = 1 and black = 1; each column: white = 1 and black = 1";
    let cases = [
        (model("akari"), vec![Vary::Walls, Vary::Numbers], 8),
        (Puzzle::builder(MINES), vec![Vary::Numbers], 6),
        (model("queens"), vec![Vary::Pieces], 7),
        (model("queens"), vec![Vary::Holes], 6),
        (Puzzle::builder(armies), vec![Vary::Holes, Vary::Pieces], 4),
        (Puzzle::builder("use kings; no attacks; maximize kings"), vec![Vary::Holes], 4),
        (guards, vec![Vary::Pieces], 5),
    ];
    for (rules, varied, side) in cases {
        let text = generated(&rules, &GenerateOptions::new(varied).size(side, side), 1);
        assert_eq!(solutions(&text, "frontier"), 1, "{text}");
        let looser = without_each_clue(&text);
        assert!(!looser.is_empty(), "{text}");
        looser.iter().for_each(|looser| assert_eq!(solutions(looser, "frontier"), 2, "{text}\n{looser}"));
    }
}

#[test]
fn generated_regions_are_whole_and_leave_one_solution() {
    let cases = [("regions-queens", 7, 7), ("star-battle", 9, 9), ("norinori", 6, 7)];
    for (name, side, count) in cases {
        let wanted = GenerateOptions::new([Vary::Regions]).size(side, side).region_count(count);
        let text = generated(&model(name), &wanted, 2);
        assert_eq!(solutions(&text, if name == "norinori" { "frontier" } else { "backtrack" }), 1, "{text}");
        // A region in separate parts would get a warning.
        assert_eq!(Puzzle::parse(&text).unwrap().warnings().collect_vec(), [""; 0]);
        let sizes = text.split_once("\nregions\n").unwrap().1.chars().filter(char::is_ascii_uppercase).counts();
        assert_eq!((sizes.len(), sizes.values().sum()), (count, side * side), "{text}");
        assert!(sizes.values().all(|&size| size >= 2 && size * count <= 3 * side * side), "{text}");
    }
}

#[test]
fn walls_alone_can_leave_one_solution() {
    let rules = Puzzle::builder("use rooks; no attacks; maximize rooks");
    let text = generated(&rules, &GenerateOptions::new([Vary::Walls]).size(5, 5).density(28), 0);
    assert_eq!((solutions(&text, "frontier"), text.matches('#').count()), (1, 7), "{text}");
}

#[test]
fn a_seed_repeats_and_seeds_differ() {
    let wanted = GenerateOptions::new([Vary::Regions]).size(6, 6);
    let texts = [1, 2, 3, 1].map(|seed| generated(&model("regions-queens"), &wanted, seed));
    assert!(texts[..3].iter().all_unique() && texts[0] == texts[3], "{texts:?}");
}

#[test]
fn the_file_keeps_the_rules_and_what_is_not_varied() {
    let ran = run("generate queens n=6 --with 'no queens on corners' --with 'holes c3' --vary pieces --engine varisat");
    assert!(ran.out.starts_with("param n = 6\nboard n x n\n") && ran.out.contains("no queens on corners\n"), "{ran:?}");
    assert!(ran.out.contains('*') && ran.err.starts_with("unique: look-ahead of depth"), "{ran:?}");
    assert_eq!(Folder::new().feed("deduce - --json", &ran.out).field("status"), "unique");
    let walls = |text: &str| text.split_once("\nboard\n").unwrap().1.replace(|c: char| c.is_ascii_digit(), "#");
    assert_eq!(walls(&run("generate akari --vary numbers").out), walls(&run("models akari").out));
}

#[test]
fn rules_that_allow_no_such_puzzle_get_an_answer() {
    let ran = run("generate star-battle --vary regions --size 5x5 --json");
    assert_eq!((ran.code, ran.field("status")), (1, "infeasible".into()), "{ran:?}");
    let ran = run("generate -e 'use stones; each region: stones = 1' --vary regions --size 4x4 --time-limit 0.2");
    assert!(ran.code == 3 && ran.out.is_empty() && ran.err.contains("no puzzle with one solution"), "{ran:?}");
    run("generate queens --vary regions").assert_refused(&["no rule uses regions"]);
    run("generate queens --vary numbers").assert_refused(&["each clue"]);
    run("generate queens --vary colours").assert_refused(&["`colours` cannot be varied"]);
    run("generate queens --vary pieces --size 0x4").assert_refused(&["at least one row"]);
    run("generate queens --vary pieces --density 5").assert_refused(&["walls are not varied"]);
    run("generate queens --vary pieces --engine ilp").assert_refused(&["SAT engine"]);
    run("generate norinori --vary regions --region-count 99").assert_refused(&["1 to 36 regions"]);
}

#[test]
fn deduce_gives_its_status_cells_and_exit_code() {
    let row = "deduce -e 'board 1x3; use queens; queens = 2; place queen on a1' --json";
    let several = run(&format!("{row} --counts --spare")).object();
    assert_eq!((&several["status"], &several["count"]), (&json!("multiple"), &json!("2")));
    assert_eq!(several["forced"], json!([{"row": 1, "col": 1, "piece": "queen"}]));
    assert_eq!(several["cells"][2], json!({"row": 1, "col": 3, "piece": "queen", "count": "1"}));
    assert_eq!((&several["spare"], several.get("placement")), (&json!([]), None));
    let one = run(&format!("{row} --with 'holes b1' --spare")).object();
    assert_eq!((&one["status"], &one["spare"]), (&json!("unique"), &json!([{"row": 1, "col": 1}])));
    assert_eq!(run("deduce queens n=3").code, 1);
    let stopped = run("deduce peaceable-queens n=30 --time-limit 0.1 --json");
    assert_eq!((stopped.code, stopped.field("status"), stopped.field("forced")), (3, "unknown".into(), "[]".into()));
}

#[test]
fn an_address_is_a_puzzle() {
    assert_eq!(run("deduce 'https://puzz.link/p?akari/3/3/j4j' --format squares").out, "b3 a2 c2 b1\n");
    run("solve 'https://puzz.link/p?masyu/3/3/000'").assert_refused(&["genre `masyu`"]);
}
