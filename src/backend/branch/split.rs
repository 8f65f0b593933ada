//! The independent components of a program, each with the model's symmetries that it keeps.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    backend::{
        lists::Lists,
        local::program::{Program, Reduced, Rows},
        reduction::{Image, root},
    },
    error::Run,
    model::{Gate, Lit, Model, Term},
    run::Control,
};

/// The terms that may be read to check symmetries. Any subset of a group serves for branching.
const SYMMETRY_WORK: usize = 1 << 21;

/// The image of each variable.
pub type Symmetry = Vec<usize>;

pub struct Component {
    pub program: Program,
    /// The number of each variable in the whole program.
    pub variables: Vec<usize>,
}

/// The smallest comes first.
pub fn components(program: &Program) -> Vec<Component> {
    let mut parents = (0..program.variables()).collect_vec();
    for (a, b) in program.rows.iter().flat_map(|row| row.terms.iter().tuple_windows()) {
        let (a, b) = (root(&mut parents, a.lit.var()), root(&mut parents, b.lit.var()));
        parents[a.max(b)] = a.min(b);
    }
    let roots = (0..parents.len()).map(|var| root(&mut parents, var)).collect_vec();
    let members = Lists::grouped(roots.len(), roots.iter().copied().zip(0..));
    let root_of_row = |index: usize| Some((roots[program.rows.get(index).terms.first()?.lit.var()], index));
    let rows_of = Lists::grouped(roots.len(), (0..program.rows.len()).filter_map(root_of_row));
    let mut numbers = vec![0; roots.len()];
    let component = |root: usize| {
        let variables: Vec<usize> = members[root].to_vec();
        variables.iter().enumerate().for_each(|(number, &var)| numbers[var] = number);
        let (mut rows, mut terms) = (Rows::default(), Vec::new());
        for row in rows_of[root].iter().map(|&index| program.rows.get(index)) {
            terms.extend(rename(row.terms, &numbers));
            rows.add(&mut terms, row.capacity);
        }
        Component { program: Program::new(variables.iter().map(|&var| program.gains[var]).collect(), rows), variables }
    };
    let all = (0..roots.len()).filter(|&var| roots[var] == var).map(component);
    all.sorted_by_key(|component| component.variables.len()).collect()
}

fn rename(terms: &[Term], names: &[usize]) -> impl Iterator<Item = Term> {
    terms.iter().map(|term| Term { lit: rename_literal(term.lit, names), ..*term })
}

pub fn rename_literal(lit: Lit, names: &[usize]) -> Lit {
    Lit::new(names[lit.var()], lit.is_positive())
}

/// What the model's symmetries do to the variables of the reduced program, where they do anything.
pub fn candidates(model: &Model, reduced: &Reduced, control: &Control) -> Run<Vec<Vec<Option<usize>>>> {
    let affordable = SYMMETRY_WORK / (reduced.program.rows.size() + model.variables() + 1);
    let mut found = Vec::new();
    for symmetry in model.symmetries.iter().take(affordable) {
        control.check()?;
        let mut names = vec![None; reduced.program.variables()];
        for (var, image) in extend_to_gates(model, symmetry).into_iter().enumerate() {
            if let (Image::Same(from), Image::Same(to)) = (reduced.images[var], reduced.images[image]) {
                names[from.var()] = Some(to.var());
            }
        }
        found.push(names);
    }
    Ok(found)
}

/// A gate goes to the gate on the images of its inputs, or stays if there is none.
fn extend_to_gates(model: &Model, symmetry: &[u32]) -> Symmetry {
    let form = |gate: &Gate| match gate {
        Gate::And(inputs) => (inputs.iter().copied().map(Term::unit).sorted().collect_vec(), inputs.len() as i64),
        Gate::AtLeast(terms, least) => (terms.iter().copied().sorted().collect_vec(), *least),
    };
    let outputs: FxHashMap<_, _> = model.definitions().map(|(output, gate)| (form(gate), output.var())).collect();
    let mut names = symmetry.iter().map(|&image| image as usize).collect_vec();
    for (output, gate) in model.definitions() {
        let (terms, least) = form(gate);
        let image = (rename(&terms, &names).sorted().collect_vec(), least);
        names.push(outputs.get(&image).copied().unwrap_or(output.var()));
    }
    names
}

impl Component {
    /// The candidates that map the component onto itself. Presolve may have spoilt any of them, so
    /// each is checked row by row.
    pub fn symmetries(&self, candidates: &[Vec<Option<usize>>]) -> Vec<Symmetry> {
        let Program { gains, rows, .. } = &self.program;
        let known: FxHashSet<_> = rows.iter().map(|row| (row.terms, row.capacity)).collect();
        let restrict = |names: &Vec<Option<usize>>| -> Option<Symmetry> {
            self.variables.iter().map(|&var| self.variables.binary_search(&names[var]?).ok()).collect()
        };
        let holds = |names: &Symmetry| {
            names.iter().all_unique()
                && names.iter().enumerate().all(|(var, &image)| gains[var] == gains[image])
                && rows.iter().all(|row| known.contains(&(rename(row.terms, names).sorted().as_slice(), row.capacity)))
        };
        candidates.iter().filter_map(restrict).filter(holds).collect()
    }
}
