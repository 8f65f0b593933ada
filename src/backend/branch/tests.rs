use fastrand::Rng;
use itertools::Itertools;

use super::{
    Branch, ascent,
    cuts::{self, Vertex},
    descent::Descent,
    node::{Node, most_steps},
    proof::Proof,
    prover::Prover,
    proximal::Proximal,
    relaxation::{Relaxation, all_levels},
    simplex::{Basis, Simplex, Termination},
    tableau::Tableau,
};
use crate::{
    backend::local::{Bounds, Meter},
    cpu::Cpu,
    engine::{Engine, Scoreboard},
    model::{
        Constraint, Lit, Model, Sum, Term,
        program::{Domain, Program, Rows},
        samples::{
            Record, best_by_brute_force, knight_domination, random_graph_model, random_islands_model, random_model,
            solutions,
        },
    },
    run::Control,
};

/// Lower than the value of any program here.
const NO_CUTOFF: f64 = -1e13;

fn random_models() -> impl Iterator<Item = Model> {
    (0..1000).map(random_model).chain((0..500).map(random_graph_model)).chain((0..200).map(random_islands_model))
}

/// Kings that do not attack each other, each worth from 1 to `most`.
fn heavy_kings(side: usize, most: i64) -> Model {
    let (mut model, mut rng) = (Model::free(side * side), Rng::with_seed(1));
    for corner in (0..side * (side - 1)).filter(|corner| corner % side < side - 1) {
        let block = [0, 1, side, side + 1].map(|step| Lit::positive(corner + step));
        model.constraints.push(Constraint::AtMostOne(block.into_iter().collect()));
    }
    let terms = (0..side * side).map(|cell| Term { lit: Lit::positive(cell), weight: rng.i64(1..=most) }).collect();
    Model { score: Some(Sum { offset: 0, terms }), ..model }
}

/// The proved optimum, or `None` for a proof that there is no solution.
fn optimum(model: &Model, threads: usize) -> Option<i64> {
    let record = Record::new(model);
    Branch.search(model, &record, &Control::new(threads, None).with_patience(true)).unwrap();
    assert_eq!(record.bound(), record.best().unwrap_or(i64::MIN), "{model:?}");
    record.best()
}

/// With the optimum in hand from the heuristics, a bound that is too low could go unseen.
fn optimum_by_the_prover_alone(model: &Model) -> Option<i64> {
    let control = Control::default();
    let program = Program::with_cuts(model, &control).unwrap();
    let (mut prover, mut bounds) = (Prover::new(program.symmetries(model, &control).unwrap()), Bounds::new(&program));
    while !bounds.is_settled() {
        prover.advance(&program, &mut bounds, 1 << 17, 1, &mut Meter::new(&control)).unwrap();
    }
    Some(program.score(bounds.value()?))
}

/// `None` if the relaxation has no solution.
fn relax(model: &Model, meter: &mut Meter) -> Option<(Program, Domain, Simplex)> {
    let program = Program::of(model, meter.control).unwrap();
    let domain = Domain::new(&program)?;
    let mut simplex = Simplex::new(&program, &domain, &Basis::of_slacks(&program), meter).unwrap();
    let ended = simplex.solve(NO_CUTOFF, most_steps(&program), meter).unwrap();
    (ended == Termination::Optimal).then_some((program, domain, simplex))
}

#[test]
fn agrees_with_brute_force_on_random_models() {
    for model in random_models() {
        let expected = best_by_brute_force(&model);
        assert_eq!(optimum(&model, 1), expected, "{model:?}");
        assert_eq!(optimum_by_the_prover_alone(&model), expected, "{model:?}");
        assert_eq!(optimum(&Model { score: None, ..model }, 1), expected.map(|_| 0));
    }
}

/// OEIS A006075.
#[test]
fn proves_knight_domination() {
    for (side, knights) in (3..).zip([4, 4, 5, 8, 10, 12, 14, 16, 21, 24]) {
        assert_eq!(optimum(&knight_domination(side), 1), Some(-knights));
        assert_eq!(optimum_by_the_prover_alone(&knight_domination(side)), Some(-knights));
    }
    assert_eq!(optimum(&knight_domination(13), 3), Some(-28));
}

#[test]
fn a_bound_from_elsewhere_does_not_spoil_a_tree_that_is_under_way() {
    let control = Control::default();
    let meter = &mut Meter::new(&control);
    for (model, nodes_before) in random_models().cartesian_product(1..6) {
        let Some(best) = best_by_brute_force(&model) else { continue };
        let (program, domain, simplex) = relax(&model, meter).unwrap();
        let (root, mut bounds) = (Node { domain, relaxation: Relaxation::Sparse(simplex) }, Bounds::new(&program));
        let mut descent = Descent::new(program.clone(), root, &mut bounds, 0, meter).unwrap();
        for nodes in 0.. {
            if nodes == nodes_before {
                bounds.prove(program.value_above(best) - 1);
            }
            if bounds.is_settled() {
                break;
            }
            descent.advance(&[], &mut bounds, 0, 1, meter).unwrap();
        }
        assert_eq!(bounds.value().map(|value| program.score(value)), Some(best), "{model:?}");
    }
}

#[test]
fn no_cut_removes_a_solution() {
    let (control, mut count) = (Control::default(), 0);
    let meter = &mut Meter::new(&control);
    for model in random_models() {
        // Brute force tries the helpers too, and islands can have many.
        let relaxed = relax(&model, meter).filter(|(program, ..)| program.gains.len() <= 18);
        let Some((program, domain, mut simplex)) = relaxed else { continue };
        let (levels, mut rows) = (all_levels(&domain, simplex.levels()), Rows::default());
        let vertex = Vertex { program: &program, domain: &domain, levels: &levels };
        cuts::separate(&vertex, &mut simplex, &mut rows, meter).unwrap();
        count += rows.len();
        let cuts = Program::new(program.gains.clone(), rows);
        assert!(solutions(&program.to_model()).iter().all(|values| cuts.allows(values)), "{model:?}");
    }
    assert!(count > 300, "only {count} cuts");
}

/// Levels that keep every row, and prices that prove their value, show each other to be optimal.
#[test]
fn the_simplex_reaches_an_optimum_and_mends_it_after_fixing() {
    let control = Control::default();
    let meter = &mut Meter::new(&control);
    for model in [heavy_kings(30, 99), heavy_kings(20, 2), knight_domination(16)] {
        let (program, domain, simplex) = relax(&model, meter).unwrap();
        let mut node = Node { domain, relaxation: Relaxation::Sparse(simplex) };
        loop {
            let levels = node.relaxation.levels(&node.domain);
            let vertex = Vertex { program: &program, domain: &node.domain, levels: &levels };
            assert!(program.rows.iter().all(|row| vertex.load(row.terms) <= row.capacity as f64 + 1e-5));
            let value: f64 = program.gains.iter().zip(&levels).map(|(&gain, level)| gain as f64 * level).sum();
            let proof = Proof::new(&program, &node.domain, &node.relaxation.prices(), meter).unwrap();
            assert!((proof.level() - value).abs() < 0.03, "{} against {value}", proof.level());
            let Some(&(lit, _)) = node.fractional().first() else { break };
            assert!(node.fix(&program, vec![lit], meter).unwrap());
            node.relaxation.compact(&program, &node.domain, meter).unwrap();
            assert_eq!(node.relaxation.solve(NO_CUTOFF, most_steps(&program), meter).unwrap(), Termination::Optimal);
        }
    }
}

/// HiGHS gives 21.417 for this relaxation.
#[test]
fn every_instruction_set_reaches_the_same_optimum() {
    let control = Control::default();
    let meter = &mut Meter::new(&control);
    let program = Program::of(&knight_domination(12), &control).unwrap();
    let domain = Domain::new(&program).unwrap();
    let mut simplex = Simplex::new(&program, &domain, &Basis::of_slacks(&program), meter).unwrap();
    let start = Tableau::new(&mut simplex, &domain, meter).unwrap();
    let solved = |cpu| {
        let mut tableau = start.clone();
        assert_eq!(tableau.solve_with(cpu, NO_CUTOFF, 1000).0, Termination::Optimal);
        assert!((tableau.value() + 21.417).abs() < 0.002);
        tableau.levels().collect::<Vec<_>>()
    };
    let fastest = solved(Cpu::best());
    Cpu::available().for_each(|cpu| assert_eq!(solved(cpu), fastest));
}

#[test]
fn dual_ascent_finds_the_tiling_by_blocks() {
    let control = Control::default();
    let meter = &mut Meter::new(&control);
    let program = Program::of(&heavy_kings(30, 1), &control).unwrap();
    let prices = ascent::prices(&program, meter).unwrap();
    assert_eq!(Proof::new(&program, &Domain::new(&program).unwrap(), &prices, meter).unwrap().bound(), 15 * 15);
}

#[test]
fn the_first_order_bound_is_near_that_of_the_simplex() {
    let control = Control::default();
    let meter = &mut Meter::new(&control);
    for model in [heavy_kings(30, 99), knight_domination(20)] {
        let (program, domain, simplex) = relax(&model, meter).unwrap();
        let (mut proximal, mut bounds) = (Proximal::new(&program), Bounds::new(&program));
        while !proximal.is_finished {
            proximal.advance(&program, &domain, &mut bounds, 1 << 20, meter).unwrap();
        }
        let excess = bounds.bound as f64 - simplex.value();
        assert!((-1.0..0.02 * simplex.value().abs()).contains(&excess), "{excess} above {}", simplex.value());
    }
}
