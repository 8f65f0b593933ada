//! Proofs and their notes. `tests/outside_solvers.rs` has the checkers of DRAT.

use std::fs;

use super::{common::Folder, projected_solutions};

#[cfg(cadical)]
fn lrat_is_accepted(cnf: &str, lrat: &str) -> bool {
    let clause = |line: &str| line.split(' ').map(|lit| lit.parse().unwrap()).filter(|&lit| lit != 0).collect();
    let clauses: Vec<Vec<i32>> = cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(clause).collect();
    ordeal_lrat::check(&clauses, lrat).is_ok()
}

#[test]
fn a_proof_comes_with_the_plain_formula_and_a_note() {
    for (puzzle, bound, claim) in [
        ("queens n=3", "", "no solution"),
        ("zarankiewicz rows=4", "--bound 10", "better than 9"),
        ("knights rows=5", "--bound 14", "better than 13"),
    ] {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("solve {puzzle} --proof a/b")).code, i32::from(bound.is_empty()));
        let (formula, plain) =
            (folder.read("a/b/formula.cnf"), folder.run(&format!("export {puzzle} {bound} --plain")).out);
        assert!(projected_solutions(&formula).is_empty());
        assert_eq!(formula.split_once("\np cnf").unwrap().1, plain.split_once("\np cnf").unwrap().1);
        assert!(folder.read("a/b/proof.drat").ends_with("\n0\n"));
        let note = folder.read("a/b/README.txt");
        let words = [claim, "rate formula.cnf proof.drat", "Nothing else is inferred", "No symmetry breaking"];
        assert!(words.iter().all(|words| note.contains(words)), "{note}");
        assert_eq!(fs::read_dir(folder.path("a/b")).unwrap().count(), 3 + usize::from(cfg!(cadical)));
    }
}

#[test]
fn a_solvable_puzzle_gets_no_proof() {
    let folder = Folder::new();
    let solved = folder.run("solve queens --proof proof");
    assert!(solved.code == 0 && solved.err.contains("no proof") && !folder.path("proof").exists(), "{solved:?}");
}

#[test]
fn a_range_gets_a_folder_for_each_proof() {
    let folder = Folder::new();
    assert_eq!(folder.run("solve zarankiewicz rows=2..3 --proof 'z{rows}'").code, 0);
    assert_eq!(folder.run("solve queens n=2..4 --proof all").code, 1);
    for (name, run) in [("z2", "rows=2"), ("z3", "rows=3"), ("all/n=2", "n=2"), ("all/n=3", "n=3")] {
        assert!(folder.read(&format!("{name}/README.txt")).contains(&format!("{run} --proof")), "{name}");
    }
    assert!(!folder.path("all/n=4").exists());
    folder.run("solve zarankiewicz rows=2 cols=2..3 --proof 'y{rows}'").assert_refused(&["y2 would be written twice"]);
}

#[test]
fn a_count_that_is_trusted_is_named() {
    let folder = Folder::new();
    assert!(
        folder
            .run("solve -e 'board 30x30; use kings; no attacks; maximize kings' --proof proof")
            .err
            .contains("it shows nothing")
    );
    let note = folder.read("proof/README.txt");
    assert!(note.contains("- Clause 1. Capacity: ") && note.contains("`maximize kings`"), "{note}");
}

#[cfg(cadical)]
#[test]
fn lrat_is_checked_and_the_note_names_the_last_clauses_of_the_formula() {
    let folder = Folder::new();
    folder.run("solve zarankiewicz rows=7 --proof .");
    let (cnf, lrat, note) = (folder.read("formula.cnf"), folder.read("proof.lrat"), folder.read("README.txt"));
    assert!(lrat_is_accepted(&cnf, &lrat));
    let (half, _) = lrat.split_at(lrat[..lrat.len() / 2].rfind('\n').unwrap() + 1);
    let forged = lrat.replacen(" -", " ", 1);
    assert!([half, &forged, ""].iter().all(|damaged| !lrat_is_accepted(&cnf, damaged)));

    let ranges = note.lines().filter_map(|line| line.strip_prefix("- Clause")?.split(['.', ':']).next());
    let ends: Vec<usize> = ranges.map(|range| range.rsplit(' ').next().unwrap().parse().unwrap()).collect();
    let clauses: Vec<&str> = cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).collect();
    assert!(note.contains("Pair counting") && ends.last() == Some(&clauses.len()), "{note}");
    assert!(clauses[ends[0]..].iter().all(|clause| clause.split(' ').count() == 2));
}

#[cfg(cadical)]
#[test]
fn a_proof_with_derived_constraints_is_checked() {
    let folder = Folder::new();
    let solved = folder.run("solve queens n=12 --with torus --proof . --verbose");
    let derived = solved.err.lines().find_map(|line| line.strip_prefix("proof: ")?.split_once(" of 48 implied"));
    assert!(derived.unwrap().0.parse::<u32>().unwrap() > 0, "{solved:?}");
    assert!(lrat_is_accepted(&folder.read("formula.cnf"), &folder.read("proof.lrat")));
}
