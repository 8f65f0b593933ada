//! Every built-in model against a known value. Each model's comment names the source.

mod common;

use std::{collections::BTreeSet, fs, path::Path};

use common::run;

/// A verb, a model with its arguments, a field of the JSON, and its values.
const KNOWN: &[(&str, &str, &str, &str)] = &[
    ("count", "queens n=1..8", "count", "1,0,0,2,10,4,40,92"),
    ("solve", "knights rows=1..8", "objective", "1,4,5,8,13,18,25,32"),
    ("solve", "rooks", "status", "solved"),
    ("solve", "rooks n=8 k=3..4", "status", "solved,infeasible"),
    ("solve", "zarankiewicz rows=1..7", "objective", "1,3,6,9,12,16,21"),
    ("count", "toroidal-queens n=1..7", "count", "1,0,0,0,10,0,28"),
    ("count", "amazons n=1..11", "count", "1,0,0,0,0,0,0,0,0,4,44"),
    ("count", "queens-and-pawns n=6..8", "count", "16,20,128"),
    ("solve", "queen-domination n=1..8", "objective", "1,1,1,2,3,3,4,5"),
    ("count", "queen-domination n=7", "count", "86"),
    ("solve", "knight-domination n=1..8", "objective", "1,4,4,4,5,8,10,12"),
    ("solve", "peaceable-queens n=1..6", "objective", "0,0,1,2,4,5"),
    ("count", "peaceable-queens --up-to-symmetry --swap-colours", "count", "35"),
    ("count", "no-three-in-line n=1..6", "count", "0,1,2,11,32,50"),
    ("solve", "crowded-board", "objective", "21"),
    ("count", "mixed-set", "count", "4"),
    ("count", "hexagonal-rooks n=1..5", "count", "1,2,6,28,244"),
    ("count", "hexagon-queens n=1..5", "count", "1,0,0,2,0"),
    ("solve", "cube-queens n=1..4", "objective", "1,1,4,7"),
    ("solve", "connected-domination n=1..6", "objective", "1,2,3,7,11,14"),
    ("solve", "snake n=1..6", "objective", "1,3,7,11,17,24"),
    ("count", "costas n=1..8", "count", "1,2,4,12,40,116,200,444"),
    ("solve", "golomb length=10,11,16,17", "objective", "4,5,5,6"),
    ("count", "takuzu n=2,4,6", "count", "2,72,4140"),
    ("count", "regions-queens", "count", "1"),
    ("count", "star-battle", "count", "1"),
    ("count", "akari", "count", "1"),
    ("count", "norinori", "count", "1"),
    ("count", "hitori", "count", "1"),
    ("count", "nurikabe", "count", "1"),
];

#[test]
fn every_model_gives_its_known_values() {
    for (verb, model, field, expected) in KNOWN {
        assert_eq!(run(&format!("{verb} {model} --json")).field(field), *expected, "{verb} {model}");
    }
}

#[test]
fn the_sample_grids_have_the_solutions_that_they_were_made_from() {
    for (model, squares) in [
        ("regions-queens", "e8 c7 a6 h5 b4 f3 d2 g1"),
        ("star-battle", "d9 h9 b8 f8 d7 i7 b6 g6 e5 i5 c4 g4 a3 e3 c2 h2 a1 f1"),
        ("akari", "c7 e7 d6 g6 f4 b2 e2 c1"),
        ("norinori", "b6 d6 f6 b5 d5 f5 a4 c4 e4 a3 c3 e3 b2 d2 f2 b1 d1 f1"),
        ("hitori", "b7 d7 g7 f6 c5 b4 e4 c3 f3 b2 e2 g2 c1"),
        ("nurikabe", "c6 f6 a5 b5 c5 d5 e5 f5 c4 f4 a3 b3 c3 d3 e3 f3 c2 f2 c1 e1 f1"),
    ] {
        assert_eq!(run(&format!("solve {model} --format squares")).out.trim(), squares, "{model}");
    }
}

#[test]
fn every_file_is_built_in_tested_and_documented() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (listing, page) = (run("models").out, fs::read_to_string(root.join("docs/gallery.md")).unwrap());
    let mut names = BTreeSet::new();
    for file in fs::read_dir(root.join("models")).unwrap() {
        let path = file.unwrap().path();
        let (name, text) = (path.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let summary = text.lines().next().and_then(|line| line.strip_prefix("# ")).expect("a summary comes first");
        assert_eq!(run(&format!("models {name}")).out, text);
        assert!(listing.contains(summary.trim_end_matches('.')), "{name} is not listed");
        assert!(page.contains(&format!("../models/{name}.puzzle")), "{name} is not in docs/gallery.md");
        names.insert(name.to_string());
    }
    assert_eq!(names, KNOWN.iter().map(|(_, model, ..)| model.split(' ').next().unwrap().to_string()).collect());
}
