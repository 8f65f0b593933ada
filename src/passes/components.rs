//! Splits a model into components that share no constraint. Keeps every solution: each is one solution
//! of every component, and their scores and keys add up.

use itertools::Itertools;

use super::hints;
use crate::{
    error::Run,
    model::{DisjointSets, Lists, Lit, Model, Sum, Term},
    run::{Control, Pace},
};

#[derive(Debug)]
pub struct Component {
    pub model: Model,
    /// The number in the whole model of each of its primary variables.
    pub primaries: Vec<usize>,
}

impl Component {
    /// Writes a solution of this component into one of the whole model.
    pub fn copy_into(&self, values: &[bool], whole: &mut [bool]) {
        self.primaries.iter().zip(values).for_each(|(&var, &value)| whole[var] = value);
    }
}

/// At least one, and the smallest first. The variables that nothing constrains make one together.
pub fn components(model: &Model, control: &Control) -> Run<Vec<Component>> {
    let pace = Pace::new(control);
    let (owners, count) = owners(model, &pace)?;
    if count <= 1 {
        return Ok(vec![Component { model: model.clone(), primaries: (0..model.primaries).collect() }]);
    }
    let members = Lists::grouped(count, owners.iter().copied().zip(0..));
    let mut numbers = vec![0; model.variables()];
    let mut components = Vec::new();
    for variables in (0..count).map(|owner| &members[owner]) {
        pace.tick(variables.len())?;
        variables.iter().enumerate().for_each(|(number, &var)| numbers[var] = number);
        let primaries = variables.iter().copied().filter(|&var| var < model.primaries).collect_vec();
        let gates = variables.iter().filter_map(|&var| model.gate(var)).map(|gate| gate.renamed(&numbers)).collect();
        components.push(Component { model: Model { gates, ..Model::free(primaries.len()) }, primaries });
    }
    for constraint in &model.constraints {
        pace.tick(constraint.lits().count())?;
        let owner = constraint.lits().next().map_or(0, |lit| owners[lit.var()]);
        components[owner].model.constraints.push(constraint.renamed(&numbers));
    }
    let [mut scores, mut keys] =
        [&model.score, &model.key].map(|sum| sum.iter().flat_map(|sum| shares(sum, &owners, &numbers, count)));
    for (owner, Component { model: component, primaries }) in components.iter_mut().enumerate() {
        pace.tick(primaries.len())?;
        (component.score, component.key) = (scores.next(), keys.next());
        let origins = Lists::grouped(primaries.len(), primaries.iter().copied().enumerate());
        hints::inherit(component, model, origins, |var| (owners[var] == owner).then_some(numbers[var]), control)?;
    }
    components.sort_by_key(|component| component.model.variables());
    Ok(components)
}

/// The component of each variable, and the number of components.
fn owners(model: &Model, pace: &Pace) -> Run<(Vec<usize>, usize)> {
    let mut sets = DisjointSets::new(model.variables());
    let mut is_loose = vec![true; model.variables()];
    for (output, gate) in model.definitions() {
        pace.tick(gate.inputs().count())?;
        sets.join(gate.inputs().chain([output]).map(Lit::var).inspect(|&var| is_loose[var] = false));
    }
    for constraint in &model.constraints {
        pace.tick(constraint.lits().count())?;
        sets.join(constraint.lits().map(Lit::var).inspect(|&var| is_loose[var] = false));
    }
    sets.join(is_loose.iter().positions(|&is_loose| is_loose));
    let roots = sets.roots();
    let leaders = roots.iter().enumerate().positions(|(var, &root)| var == root).collect_vec();
    Ok((roots.iter().map(|root| leaders.partition_point(|leader| leader < root)).collect(), leaders.len()))
}

/// Each component's terms of a sum. The first gets the constant too.
fn shares(sum: &Sum, owners: &[usize], numbers: &[usize], count: usize) -> Vec<Sum> {
    let mut shares = vec![Sum::default(); count];
    shares[0].offset = sum.offset;
    for &Term { lit, weight } in &sum.terms {
        shares[owners[lit.var()]].terms.push(Term { lit: lit.renamed(numbers), weight });
    }
    shares
}
