//! On random tiny puzzles: lemmas hold, and an independent checker accepts the proofs.

use itertools::Itertools;

use super::{lemmas::add_lemmas, *};
use crate::{
    compile::{Level, Reason, trace},
    testing::{brute_force, placements, puzzle, random_puzzle},
};

#[test]
fn lemmas_follow_from_the_statements_and_symmetry_breaking_keeps_a_solution() {
    let (control, mut checked) = (Control::default(), 0);
    for text in (0..300).map(random_puzzle) {
        let puzzle = Puzzle { objective: None, ..puzzle(&text) };
        let [literal, aided] = [Level::Literal, Level::AsSolved].map(|level| trace(&puzzle, level, &control).unwrap());
        if aided.contradiction().is_some() {
            continue;
        }
        let mut model = literal.model;
        let lemmas = add_lemmas(&mut model, &aided, &control).unwrap();
        let mut solutions = Vec::new();
        for placement in placements(&puzzle) {
            let mut values = vec![false; model.primaries];
            placement.pieces().iter().for_each(|&(pos, kind)| values[puzzle.variable(kind, pos)] = true);
            solutions.extend(model.score_if_solution(&values).map(|_| model.extend(&values)));
        }
        assert_eq!(solutions.len(), brute_force(&puzzle).len(), "{text}");
        let implied =
            lemmas.iter().filter(|lemma| aided.sections[lemma.section].reason != Reason::Symmetry).collect_vec();
        assert!(solutions.iter().all(|values| implied.iter().all(|lemma| lemma.lit.holds(values))), "{text}");
        let is_leader = |values: &Vec<bool>| lemmas.iter().all(|lemma| lemma.lit.holds(values));
        assert_eq!(solutions.iter().any(is_leader), !solutions.is_empty(), "{text}");
        checked += implied.len();
    }
    assert!(checked > 100);
}

#[cfg(cadical)]
#[test]
fn an_independent_checker_accepts_every_proof() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, options) = (ProofFolder::new(scratch.path()).unwrap(), Options::new());
    for text in (300..600).map(random_puzzle) {
        let puzzle = puzzle(&text);
        let best = brute_force(&puzzle).iter().map(|solution| solution.score()).max();
        if best.is_some() && puzzle.objective.is_none() {
            continue;
        }
        Refutation { puzzle: &puzzle, best, options: &options }.write(&folder, &Control::default()).unwrap();
        let [cnf, lrat] = [FORMULA, LRAT].map(|name| fs::read_to_string(scratch.path().join(name)).unwrap());
        let clause = |line: &str| line.split(' ').map(|lit| lit.parse().unwrap()).filter(|&lit| lit != 0).collect();
        let clauses = cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(clause).collect_vec();
        assert_eq!(ordeal_lrat::check(&clauses, &lrat), Ok(()), "{text}");
    }
}
