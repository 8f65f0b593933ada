//! Which of a model's symmetries show in the rows of its program.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use crate::{
    error::Run,
    model::{Gate, Islands, Model, Term},
    run::Control,
};

/// The terms that may be read to check symmetries. Any subset of a group serves for branching.
const MOST_WORK: usize = 1 << 21;

impl Program {
    /// The hints of `model` that map its program [with cuts](Self::with_cuts) onto itself, each as the image of every variable.
    /// They are checked row by row, so a wrong hint does no harm.
    pub fn symmetries(&self, model: &Model, control: &Control) -> Run<Vec<Vec<usize>>> {
        let affordable = model.symmetries.len().min(MOST_WORK / (self.size() + 1));
        if affordable == 0 {
            return Ok(Vec::new());
        }
        let model = model.lowered_except(Islands::has_cuts, control)?;
        let same_names = (0..self.variables()).collect_vec();
        let outputs: FxHashMap<Gate, usize> =
            model.definitions().map(|(output, gate)| (gate.renamed(&same_names), output.var())).collect();
        let rows: FxHashSet<_> = self.rows.iter().map(|row| (row.terms, row.capacity)).collect();
        let mut found = Vec::new();
        for symmetry in &model.symmetries[..affordable] {
            control.check()?;
            let mut names = symmetry.iter().map(|&image| image as usize).collect_vec();
            // A gate goes to the gate on the images of its inputs, or stays if there is none.
            for (output, gate) in model.definitions() {
                names.push(outputs.get(&gate.renamed(&names)).copied().unwrap_or(output.var()));
            }
            let holds = names.iter().enumerate().all(|(var, &image)| self.gains[var] == self.gains[image])
                && self.rows.iter().all(|row| rows.contains(&(&Term::renamed(row.terms, &names)[..], row.capacity)))
                && self.islands.iter().all(|islands| islands.is_kept_by(&names))
                && names.iter().all_unique();
            found.extend(holds.then_some(names));
        }
        Ok(found)
    }
}
