//! Truth tables: every encoding accepts exactly the right assignments, and propagates.

use itertools::{Itertools, iproduct};
use varisat::ExtendFormula;

use super::*;
use crate::{
    error::{ErrorKind, Halt},
    model::{Constraint, Gate, Term},
};

fn model_of(inputs: usize, constraint: Constraint) -> Model {
    Model { constraints: vec![constraint], ..Model::free(inputs) }
}

fn inputs(count: usize) -> Vec<Lit> {
    (0..count).map(Lit::positive).collect()
}

fn counting(count: usize, min: usize, max: usize) -> Model {
    let terms = inputs(count).into_iter().map(Term::unit).collect();
    model_of(count, Constraint::Linear { terms, min: min as i64, max: max as i64 })
}

fn with_amo(amo: AmoEncoding) -> Encodings {
    Encodings { amo, ..Encodings::default() }
}

fn with_cardinality(cardinality: CardinalityEncoding) -> Encodings {
    Encodings { cardinality, ..Encodings::default() }
}

fn clauses(model: &Model, encodings: Encodings) -> Vec<Vec<Lit>> {
    let mut clauses = Vec::new();
    let sink = |clause: &[Lit]| {
        assert!(clause.iter().map(|lit| lit.var()).all_unique(), "{clause:?}");
        clauses.push(clause.to_vec());
        Ok(())
    };
    Encoder::new(model, &[], encodings, sink, &Control::default()).unwrap();
    clauses
}

fn assignments(count: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1u32 << count).map(move |bits| (0..count).map(|var| bits >> var & 1 == 1).collect())
}

fn assert_truth_table(model: &Model, encodings: Encodings) {
    assert_accepts_only_solutions(model, encodings, assignments(model.primaries));
}

fn assert_accepts_only_solutions(model: &Model, encodings: Encodings, tried: impl Iterator<Item = Vec<bool>>) {
    let convert = |lit: &Lit| varisat::Lit::from_dimacs(lit.dimacs() as isize);
    let mut solver = varisat::Solver::new();
    for clause in clauses(model, encodings) {
        solver.add_clause(&clause.iter().map(convert).collect_vec());
    }
    for values in tried {
        solver.assume(&values.iter().enumerate().map(|(var, &value)| convert(&Lit::new(var, value))).collect_vec());
        let expected = model.constraints.iter().all(|constraint| constraint.holds(&model.extend(&values)));
        assert_eq!(solver.solve().unwrap(), expected, "{encodings:?} {values:?} {model:?}");
    }
}

/// The literals that unit propagation derives, or `None` at a conflict.
fn propagate(clauses: &[Vec<Lit>], assumed: &[Lit]) -> Option<rustc_hash::FxHashSet<Lit>> {
    let mut known: rustc_hash::FxHashSet<Lit> = assumed.iter().copied().collect();
    loop {
        let before = known.len();
        for clause in clauses {
            if let Ok(open) = clause.iter().filter(|&&lit| !known.contains(&!lit)).at_most_one() {
                known.insert(*open?);
            }
        }
        if known.len() == before {
            return Some(known);
        }
    }
}

/// Once `allowed` of `lits` are true, propagation makes all the others false.
fn assert_propagates(clauses: &[Vec<Lit>], lits: &[Lit], allowed: usize) {
    for chosen in lits.iter().copied().combinations(allowed) {
        let known = propagate(clauses, &chosen).expect("the bound is kept");
        assert!(lits.iter().all(|lit| chosen.contains(lit) || known.contains(&!*lit)), "{chosen:?} of {lits:?}");
    }
}

#[test]
fn at_most_one_has_the_right_truth_table_and_propagates() {
    for (&amo, count) in iproduct!(AmoEncoding::ALL, (1..=10).chain([17, 26, 50])) {
        let model = model_of(count, Constraint::AtMostOne(inputs(count).into()));
        assert_propagates(&clauses(&model, with_amo(amo)), &inputs(count), 1);
        if count <= 10 {
            assert_truth_table(&model, with_amo(amo));
        }
    }
}

#[test]
fn cardinalities_have_the_right_truth_table_and_propagate() {
    for (&cardinality, count) in iproduct!(CardinalityEncoding::ALL, 1..=8) {
        for (min, max) in iproduct!(0..=count, 0..=count).filter(|(min, max)| min <= max) {
            let (model, encodings) = (counting(count, min, max), with_cardinality(cardinality));
            assert_truth_table(&model, encodings);
            if cardinality == CardinalityEncoding::ModuloTotalizer {
                continue;
            }
            let clauses = clauses(&model, encodings);
            assert_propagates(&clauses, &inputs(count), max);
            assert_propagates(&clauses, &inputs(count).into_iter().map(|lit| !lit).collect_vec(), count - min);
        }
    }
}

#[test]
fn long_counts_are_exact_at_their_bounds() {
    let mut random = fastrand::Rng::with_seed(1);
    for (&cardinality, bound) in iproduct!(CardinalityEncoding::ALL, [3, 140, 290]) {
        let with_count = |count: usize| {
            let mut values = (0..300).map(|var| var < count).collect_vec();
            random.shuffle(&mut values);
            values
        };
        let tried = (bound - 1..=bound + 2).map(with_count);
        assert_accepts_only_solutions(&counting(300, bound, bound + 1), with_cardinality(cardinality), tried);
    }
}

fn random_terms(random: &mut fastrand::Rng, count: usize) -> Vec<Term> {
    let heaviest = [1, 3, 20, 1000, i64::MAX / count as i64][random.usize(..5)];
    (0..count).map(|var| Term { lit: Lit::new(var, random.bool()), weight: random.i64(1..=heaviest) }).collect()
}

/// A sum that some assignment reaches, so that an error of one shows.
fn random_sum(random: &mut fastrand::Rng, terms: &[Term]) -> i64 {
    terms.iter().filter(|_| random.bool()).map(|term| term.weight).sum()
}

#[test]
fn weighted_sums_have_the_right_truth_table_and_fail_by_propagation() {
    let mut random = fastrand::Rng::with_seed(2);
    for (&cardinality, _) in iproduct!(CardinalityEncoding::ALL, 0..60) {
        let terms = random_terms(&mut random, 6);
        let ends = [random_sum(&mut random, &terms), random_sum(&mut random, &terms)];
        let (min, max) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let model = model_of(6, Constraint::Linear { terms: terms.clone(), min, max });
        assert_truth_table(&model, with_cardinality(cardinality));
        if cardinality == CardinalityEncoding::ModuloTotalizer {
            continue;
        }
        let clauses = clauses(&model, with_cardinality(cardinality));
        for too_heavy in terms.iter().copied().combinations(4).filter(|chosen| Term::total(chosen) > max) {
            assert!(propagate(&clauses, &too_heavy.iter().map(|term| term.lit).collect_vec()).is_none());
        }
    }
}

fn random_gated_model(random: &mut fastrand::Rng) -> Model {
    let terms = random_terms(random, 5);
    let mut gate = || Gate::AtLeast(terms.clone(), random_sum(random, &terms).max(1));
    let mut gates = vec![gate(), gate()];
    gates.push(Gate::And([0, 5, 6].map(|var| Lit::new(var, random.bool())).to_vec().into()));
    let lits = [1, 6, 7].map(|var| Lit::new(var, random.bool()))[random.usize(..3)..].to_vec();
    let constraint = if random.bool() { Constraint::Clause(lits.into()) } else { Constraint::AtMostOne(lits.into()) };
    Model { gates, ..model_of(5, constraint) }
}

#[test]
fn gates_keep_their_meaning_in_either_polarity() {
    let mut random = fastrand::Rng::with_seed(3);
    for (&cardinality, _) in iproduct!(CardinalityEncoding::ALL, 0..100) {
        assert_truth_table(&random_gated_model(&mut random), with_cardinality(cardinality));
    }
}

#[test]
fn rows_have_the_models_solutions() {
    let holds = |row: &Inequality, values: &[bool]| {
        let sum: i128 = row.coefficients.iter().filter(|(var, _)| values[*var]).map(|&(_, c)| i128::from(c)).sum();
        match row.relation {
            Relation::AtLeast => sum >= row.bound,
            Relation::AtMost => sum <= row.bound,
            Relation::Equal => sum == row.bound,
        }
    };
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let (model, mut all) = (random_gated_model(&mut random), Vec::new());
        let mut keep = |_, row| {
            all.push(row);
            Ok(())
        };
        rows(&model, &[], &Control::default(), &mut keep).unwrap();
        for primaries in assignments(5) {
            let mut extensions = assignments(3).map(|helpers| [primaries.clone(), helpers].concat());
            let accepted = extensions.any(|values| all.iter().all(|row| holds(row, &values)));
            assert_eq!(accepted, model.constraints[0].holds(&model.extend(&primaries)), "{model:?}");
        }
    }
}

#[test]
fn a_gate_gets_only_the_half_that_is_used() {
    let model = Model {
        gates: vec![Gate::And(inputs(3).into()); 2],
        ..model_of(3, Constraint::Clause(vec![Lit::new(3, false)].into()))
    };
    assert_eq!(
        size(&model, &[], Encodings::default(), &Control::default()).unwrap(),
        Size { variables: 5, clauses: 2 }
    );
}

#[test]
fn counters_are_cut_at_the_nearer_end() {
    for (&cardinality, (min, max)) in iproduct!(CardinalityEncoding::ALL, [(0, 3), (997, 1000), (3, 997)]) {
        // The modulo totalizer only counts upwards, so each side of 3 to 997 costs it a count up to 998.
        let counts_far = cardinality == CardinalityEncoding::ModuloTotalizer && (min, max) == (3, 997);
        let most = if counts_far { 150_000 } else { 20_000 };
        assert!(clauses(&counting(1000, min, max), with_cardinality(cardinality)).len() < most);
    }
}

#[test]
fn a_diagram_shares_the_nodes_of_amounts_that_ask_the_same() {
    // Any 10 of these weigh less than any 11, so there are no more nodes than a count has.
    let terms = (0..20).map(|var| Term { lit: Lit::positive(var), weight: (1 << 30) + (1 << var) }).collect();
    let model = model_of(20, Constraint::Linear { terms, min: 0, max: (11 << 30) - 1 });
    let [weighted, counted] = [model, counting(20, 0, 10)]
        .map(|model| size(&model, &[], with_cardinality(CardinalityEncoding::Bdd), &Control::default()).unwrap());
    assert_eq!(weighted, counted);
}

#[test]
fn an_encoding_that_would_explode_is_refused_before_any_clause() {
    let pairwise = (counting(100_000, 0, 1), with_amo(AmoEncoding::Pairwise));
    let totalizer = (counting(100_000, 0, 50_000), with_cardinality(CardinalityEncoding::Totalizer));
    for (model, encodings) in [pairwise, totalizer] {
        let refused = Encoder::new(&model, &[], encodings, |_: &[Lit]| panic!("a clause"), &Control::default()).err();
        assert!(matches!(refused, Some(Halt::Failed(error)) if error.kind() == ErrorKind::Limit));
    }
}

#[test]
fn names_and_aliases_parse() {
    assert!(AmoEncoding::ALL.iter().all(|amo| amo.to_string().parse().ok() == Some(*amo)));
    assert!(CardinalityEncoding::ALL.iter().all(|counter| counter.to_string().parse().ok() == Some(*counter)));
    assert_eq!("Sorting_Network".parse().ok(), Some(CardinalityEncoding::SortingNetwork));
    assert!("prodcut".parse::<AmoEncoding>().unwrap_err().to_string().contains("did you mean `product`?"));
}
