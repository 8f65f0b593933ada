//! Turns a problem and an order into steps on packed states.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::{
    super::diagram::{Diagram, Field, Lease, Limits, Packing, Rules, StepOrder},
    bans::Bans,
    problem::{Problem, SHORT_CLIQUE, clique},
    step::{MOST_WORDS, Step, branch_of},
    totals::Running,
    values::Goal,
};
use crate::{
    error::Run,
    model::{Constraint, Gate, Lit, Lits, Model, Term},
    run::Pace,
};

/// A helper in so many cliques, such as "this cell is occupied", is worth a step of its own and a ban.
const SHARED_BY: usize = 3;
/// A count folds less than a search does, since it may try several orders.
const LIMITS: Limits = Limits { folded_words: 1 << 15, ..Limits::USUAL };

/// What a state records, in a given order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    /// Whether shared gates too are folded into the rules above them. That merges more states, and makes them wider.
    pub folds_gates: bool,
    /// Whether a taken line bans each of its variables. As a diagram it is one bit, but then states stay apart in
    /// which different lines rule out the same.
    pub spreads_lines: bool,
}

/// The state of no demands is all zeros. After the last step, only the key is left in a state.
pub struct Programme {
    pub steps: Vec<Step>,
    /// The variable of each step. A helper that is folded away has none.
    pub vars: Vec<usize>,
    /// The bits in use after each step.
    pub widths: Vec<u32>,
    pub words: usize,
    pub goal: Goal,
    /// Of no bits, if there is no key.
    pub key: Field,
    /// The totals over much of the board, each with the steps after which it has a value.
    pub global_totals: Vec<(Field, Range<usize>)>,
    /// In all diagrams, which is a measure of the time that it took to make them.
    pub nodes: usize,
}

impl Programme {
    /// `None` if some state needs more words than a state may have.
    pub fn new(problem: &Problem, order: &StepOrder, form: Form, pace: &Pace) -> Run<Option<Self>> {
        let model = problem.model();
        let (banning, others): (Vec<_>, Vec<_>) = problem.cliques.iter().partition(|lits| form.bans(lits, problem));
        let Some(Rules { diagrams, totals }) = rules(problem, &banning, &others, order, form, pace)? else {
            return Ok(Some(Self::with_no_solution()));
        };
        let (bans, global) = (Bans::new(banning, order), global_totals(problem, order));
        let local = totals.iter().map(|total| Running::of(total, order)).collect_vec();
        let totals = || global.iter().chain(&local);
        let leases = chain!(totals().map(|total| total.lease), bans.leases(), diagrams.iter().map(Diagram::lease));
        let leases = leases.collect_vec();
        let widths = Lease::widths(leases.iter().copied(), model.variables());
        let packing = widths.iter().all(|&bits| bits as usize <= 64 * MOST_WORDS).then(|| Packing::of(&leases));
        let Some(Packing { fields, words }) = packing.filter(|packing| packing.words <= MOST_WORDS) else {
            return Ok(None);
        };

        pace.tick(64 * model.variables() + 8 * model.size())?;
        let (mut steps, mut unused) = (vec![Step::default(); model.variables()], fields.iter().copied());
        totals().zip(&mut unused).for_each(|(total, field)| total.write(field, problem, order, &mut steps));
        bans.write(&mut unused, &mut steps);
        let mut is_taken = order.vars.iter().map(|&var| var < model.primaries).collect_vec();
        for (diagram, field) in diagrams.iter().zip(unused) {
            for (layer, &step) in diagram.steps.iter().enumerate() {
                steps[step as usize].add_layer(field, &diagram.graph, layer);
                is_taken[step as usize] = true;
            }
        }
        for term in model.score.iter().flat_map(|score| &score.terms) {
            steps[order.step(term.lit.var()) as usize].branches[branch_of(term.lit)].gain = term.weight as u64;
        }

        let taken = is_taken.iter().positions(|&is_taken| is_taken).collect_vec();
        let time = |step: u32| taken.partition_point(|&earlier| earlier < step as usize);
        let spans = global.iter().map(|total| time(total.lease.first)..time(total.lease.last));
        let has_key = model.key.as_ref().is_some_and(|key| !key.terms.is_empty());
        Ok(Some(Self {
            steps: steps.into_iter().zip(is_taken).filter_map(|(step, is_taken)| is_taken.then_some(step)).collect(),
            vars: taken.iter().map(|&step| order.vars[step]).collect(),
            widths: taken.iter().map(|&step| widths[step]).collect(),
            words,
            goal: if problem.has_score() { Goal::CountBest } else { Goal::Count },
            key: if has_key { fields[0] } else { Field::default() },
            global_totals: fields.iter().copied().zip(spans).collect(),
            nodes: diagrams.iter().map(|diagram| diagram.graph.size()).sum(),
        }))
    }

    fn with_no_solution() -> Self {
        let mut step = Step::default();
        step.branches.iter_mut().for_each(|branch| branch.is_barred = true);
        let (steps, vars, widths, key) = (vec![step], vec![0], vec![0], Field::default());
        Self { steps, vars, widths, words: 1, goal: Goal::Count, key, global_totals: Vec::new(), nodes: 0 }
    }
}

impl Form {
    fn bans(self, clique: &[Lit], problem: &Problem) -> bool {
        let is_kept = |var| var < problem.model().primaries || problem.cliques_on(var).count() >= SHARED_BY;
        (self.spreads_lines || clique.len() <= SHORT_CLIQUE)
            && (!self.folds_gates || clique.iter().all(|lit| is_kept(lit.var())))
    }
}

/// The key comes first.
pub fn global_totals(problem: &Problem, order: &StepOrder) -> Vec<Running> {
    let key = problem.model().key.iter().filter(|key| !key.terms.is_empty()).map(|key| Running::key(&key.terms, order));
    let sums = problem.model().constraints.iter().filter_map(|constraint| match constraint {
        Constraint::Linear { terms, min, max } if problem.is_global(constraint) => {
            Some(Running::between(terms, *min, *max, order))
        }
        _ => None,
    });
    key.chain(sums).collect()
}

/// The diagrams of all but the `banning` cliques and the global sums.
fn rules(
    problem: &Problem,
    banning: &[&Lits],
    other_cliques: &[&Lits],
    order: &StepOrder,
    form: Form,
    pace: &Pace,
) -> Run<Option<Rules>> {
    let model = problem.model();
    let (global, local): (Vec<_>, Vec<_>) = model.constraints.iter().partition(|sum| problem.is_global(sum));
    let local = local.into_iter().filter(|constraint| clique(constraint).is_none()).cloned();
    let constraints = local.chain(other_cliques.iter().map(|&lits| Constraint::AtMostOne(lits.clone()))).collect();
    let rest = Model { constraints, gates: model.gates.clone(), ..Model::free(model.primaries) };
    let inputs = rest.constraints.iter().flat_map(Constraint::lits).chain(rest.gates.iter().flat_map(Gate::inputs));
    let wanted = chain!(
        banning.iter().flat_map(|lits| lits.iter().copied()),
        global.iter().flat_map(|sum| sum.lits()),
        model.score.iter().chain(&model.key).flat_map(|sum| &sum.terms).map(|term| term.lit),
        inputs.duplicates_by(|lit| lit.var()).filter(|_| !form.folds_gates)
    );
    let wanted = wanted.filter(|lit| lit.var() >= model.primaries).map(Term::unit).collect_vec();
    Rules::of(&rest, &wanted, order, LIMITS, pace)
}
