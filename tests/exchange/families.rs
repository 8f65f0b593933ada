//! Families of exports, their levels, comments and order.

use std::{fs, io::Read};

use itertools::{Itertools, iproduct};
use sha2::{Digest, Sha256};

use super::{
    FORMATS,
    common::{Folder, run},
    exported_count, projected_solutions,
};

fn files(folder: &Folder) -> usize {
    fs::read_dir(folder.path("")).unwrap().count()
}

fn without_comments(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !matches!(line.get(1..3), Some(" |" | " >"))).collect()
}

#[test]
fn a_family_has_a_manifest_and_each_file_is_that_of_its_own_command() {
    let folder = Folder::new();
    let manifest = folder.run("export queens n=4..6 --amo pairwise,bimander -o 'all/q{N}-{amo}.cnf' --json");
    assert_eq!((manifest.code, manifest.objects().len()), (0, 6));
    for entry in manifest.objects() {
        let (n, amo) = (&entry["params"]["n"], entry["amo"].as_str().unwrap());
        assert_eq!(entry["file"], format!("all/q{n}-{amo}.cnf"));
        let text = folder.read(entry["file"].as_str().unwrap());
        assert_eq!(text, run(&format!("export queens n={n} --amo {amo}")).out);
        assert!(text.contains(&format!("p cnf {} {}\n", entry["variables"], entry["clauses"])));
        assert_eq!(entry["sha256"], Sha256::digest(&text).iter().map(|byte| format!("{byte:02x}")).join(""));
        assert_eq!(entry["bytes"], text.len());
    }
    // Up to four literals, every encoding is pairwise.
    assert_eq!(manifest.field("same_as"), "null,all/q4-pairwise.cnf,null,null,null,null");
    assert_eq!(
        manifest.err.trim(),
        "warning: all/q4-bimander.cnf is the same as all/q4-pairwise.cnf, but for its comments"
    );
}

#[test]
fn a_family_with_a_bad_name_writes_nothing() {
    let folder = Folder::new();
    for (arguments, says) in [
        ("queens n=4..5 --amo all -o 'q{n}.cnf'", "q4.cnf would be written twice"),
        ("queens n=4,5,4 -o 'q{n}.cnf'", "q4.cnf would be written twice"),
        ("knights rows=1,11 cols=11,1 -o 'k{rows}{cols}.lp'", "k111.lp would be written twice"),
        ("queens n=4..5 -o 'q{n}-{m}.cnf'", "`{m}`"),
        ("queens n=4..5", "a file for each run"),
        ("queens --json", "`--json` needs a file"),
        ("knights --bound 'optimun + 1' -o k.cnf", "optimun"),
        ("knights --bound knights -o k.cnf", "not a constant"),
        ("queens --bound optimum -o q.cnf", "needs an objective"),
        ("queens n=3 --with 'maximize queens' --bound optimum -o q.cnf", "no solution"),
    ] {
        let ran = folder.run(&format!("export {arguments}"));
        ran.assert_refused(&[says]);
        assert_eq!(files(&folder), 0, "{arguments}");
    }
    assert_eq!(folder.run("export queen-domination n=20 --bound optimum --time-limit 0.1 -o q.cnf").code, 3);
    assert_eq!(files(&folder), 0);
}

#[test]
fn bounds_from_the_optimum_are_satisfiable_or_not_by_construction() {
    // OEIS A072567 and A075458.
    for (puzzle, beyond, bounds) in
        [("zarankiewicz rows=3..4", '+', "6,7,9,10"), ("queen-domination n=4..5", '-', "2,1,3,2")]
    {
        let folder = Folder::new();
        let manifest = folder.run(&format!(
            "export {puzzle} --bound optimum --bound 'optimum {beyond} 1' -o '{{{}}}-{{bound}}.cnf' --json",
            puzzle.split([' ', '=']).nth(1).unwrap()
        ));
        assert_eq!(
            (manifest.field("bound"), manifest.field("satisfiable")),
            (bounds.into(), "true,false,true,false".into())
        );
        for entry in manifest.objects() {
            let solutions = projected_solutions(&folder.read(entry["file"].as_str().unwrap()));
            assert_eq!(entry["satisfiable"], !solutions.is_empty());
        }
    }
    assert_eq!(run("export knights rows=3 --bound 'rows * cols - 4'").out, run("export knights rows=3 --bound 5").out);
}

#[test]
fn compressed_files_hold_the_same_text() {
    let (folder, text) = (Folder::new(), run("export knights --to lp").out);
    for name in ["k.lp.gz", "k.lp.xz"] {
        let entry = folder.run(&format!("export knights -o {name} --json")).object();
        let (stored, mut read) = (fs::read(folder.path(name)).unwrap(), String::new());
        match name {
            "k.lp.gz" => flate2::read::GzDecoder::new(&stored[..]).read_to_string(&mut read).unwrap(),
            _ => lzma_rust2::XzReader::new(&stored[..], false).read_to_string(&mut read).unwrap(),
        };
        assert!(read == text && stored.len() < text.len() / 2 && entry["bytes"] == stored.len(), "{name}");
    }
}

#[test]
fn a_plain_export_infers_nothing() {
    let clauses = |arguments: &str| {
        let cnf = run(&format!("export {arguments}")).out;
        cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(String::from).collect_vec()
    };
    let units = |arguments| clauses(arguments).iter().filter(|clause| clause.split(' ').count() == 2).count();
    // One clause for each of the 42 pairs of neighbours, and one for the given king.
    let kings = "-e 'board 4x4; use kings; no attacks; place king on b2'";
    assert_eq!(
        (clauses(&format!("{kings} --plain")).len(), units(&format!("{kings} --plain")), units(kings)),
        (43, 1, 9)
    );
    assert!(!clauses("knights --bound 33 --plain").contains(&"0".into()));
    let full_row = "1 2 3 4 5 6 0".to_owned();
    assert!(clauses("queens n=6").contains(&full_row) && !clauses("queens n=6 --plain").contains(&full_row));
    assert_eq!(exported_count("queens n=7 --plain"), 40);
}

#[test]
fn a_plain_engine_declines_or_is_given_the_plain_export() {
    for command in ["solve queens --engine queens", "count queens --engine frontier", "solve knights --engine special"]
    {
        run(&format!("{command} --plain")).assert_refused(&["does not apply", "--plain"]);
    }
    assert_eq!(run("count queens n=6 --plain --json").field("count"), "4");
    for (compared, exported) in [("--plain", "--plain"), ("", "--as-solved")] {
        let row = run(&format!("compare rooks n=5 k=2 --engines varisat --json {compared}")).object();
        let header = format!("p cnf {} {}\n", row["variables"], row["clauses"]);
        assert!(run(&format!("export rooks n=5 k=2 {exported}")).out.contains(&header), "{exported}");
    }
    assert!((12..92).contains(&exported_count("queens --as-solved")));
}

#[test]
fn annotations_add_only_comments_and_explain_every_variable() {
    let puzzle =
        "queens n=5 --with 'maximize sum(queen: row * col)' --with 'count(empty: attackers = 1) < 9' --bound 3";
    for (format, options) in iproduct!(
        ["cnf", "wcnf", "opb"],
        [
            "--plain --amo product --cardinality sorting-network",
            "--as-solved --amo bimander --cardinality modulo-totalizer",
            "--shuffle --break-symmetry --amo commander --cardinality bdd",
            "--amo sequential --cardinality sequential",
        ]
    ) {
        let folder = Folder::new();
        let command = format!("export {puzzle} --to {format} {options}");
        let variables =
            folder.run(&format!("{command} --annotate -o file --json")).object()["variables"].as_u64().unwrap();
        let (annotated, bare) = (folder.read("file"), run(&command).out);
        assert_eq!(without_comments(&annotated), without_comments(&bare), "{command}");
        let explained = annotated.lines().filter_map(|line| line[1..].strip_prefix(" | x")?.split_once(": "));
        assert!(explained.map(|(number, _)| number.parse::<u64>().unwrap()).eq(1..=variables), "{command}");
    }
}

#[test]
fn clauses_and_rows_stand_under_their_statements() {
    let puzzle = "-e 'board 1x3; use white kings; no attacks\nkings >= 1' --plain --annotate";
    let cnf = run(&format!("export {puzzle}")).out;
    let expected =
        "c | Statement `no attacks` (-e, line 1)\n-1 -2 0\n-2 -3 0\nc | Statement `kings >= 1` (-e, line 2)\n1 2 3 0\n";
    assert!(cnf.ends_with(expected) && cnf.contains("c | x2: white king b1\n"), "{cnf}");
    let lp = run(&format!("export {puzzle} --to lp")).out;
    assert!(lp.contains(" c1_no_attacks: - x1_white_king_a1 - x2_white_king_b1 >= -1\n"), "{lp}");
    let islands = run("export -e 'board 3x3; use stones\nconnected stones\nstones = 4' --annotate").out;
    let last_heading = islands.lines().rfind(|line| line.starts_with("c | Statement")).unwrap();
    assert_eq!(last_heading, "c | Statement `connected stones` (-e, line 2)");
}

#[test]
fn a_shuffled_export_is_decoded_with_its_seed() {
    for format in FORMATS {
        let shuffled = |seed| run(&format!("export queens n=6 --to {format} --shuffle --seed {seed}")).out;
        assert!(shuffled(1) == shuffled(1) && without_comments(&shuffled(1)) != without_comments(&shuffled(2)));
    }
    let boards = projected_solutions(&run("export queens n=6 --amo sequential --shuffle --seed 7").out)
        .into_iter()
        .map(|trues| {
            let answer = format!("s SATISFIABLE\nv {} 0\n", trues.iter().join(" "));
            assert_eq!(Folder::new().feed("decode queens n=6 --answer -", &answer).code, 4);
            let decoded = Folder::new().feed("decode queens n=6 --answer - --shuffle --seed 7 --format fen", &answer);
            assert!(decoded.code == 0 && decoded.err.is_empty(), "{decoded:?}");
            decoded.out
        });
    assert!(boards.sorted().eq(run("list queens n=6 --format fen").out.split_inclusive('\n').sorted()));
}
