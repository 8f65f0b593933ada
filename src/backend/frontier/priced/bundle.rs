//! The first strips: the rules that start in the same lane. Later merges then keep to the direction of the sweep.

use itertools::Itertools;

use super::{
    super::diagram::Construction,
    merge::joined,
    relaxation::{Priced, Relaxation},
};
use crate::{error::Run, run::Pace};

impl Relaxation {
    /// A bundle that is wider than `mean_width` is split. Returns whether any solution may score more than `best`.
    pub fn bundle(&mut self, lanes: &[[usize; 2]], best: Option<i64>, mean_width: usize, pace: &Pace) -> Run<bool> {
        let Some(slack) = self.slack(best) else { return Ok(false) };
        let span = |rule: &Priced| {
            let lanes = rule.diagram.steps.iter().map(|&step| lanes[step as usize]);
            let (first, last) = lanes.minmax().into_option().unwrap_or_default();
            (first, if first[0] == last[0] { last[1] - first[1] } else { usize::MAX })
        };
        let mut rules = self.diagrams.iter().map(|rule| (span(rule), rule)).collect_vec();
        // A rule that an edge or a hole cuts short goes with the whole ones. Broader ones keep to their own kind.
        let median_breadth = rules.iter().map(|((_, breadth), _)| *breadth).sorted().nth(rules.len() / 2).unwrap_or(0);
        rules.iter_mut().for_each(|((_, breadth), _)| *breadth = median_breadth.max(*breadth));
        rules.sort_by_key(|(span, rule)| (*span, rule.diagram.steps[0]));

        let (mut groups, mut bundles) = (rules.chunk_by(|a, b| a.0 == b.0).rev().collect_vec(), Vec::new());
        while let Some(group) = groups.pop() {
            let built = match group {
                &[(_, rule)] => Construction::Done(rule.clone()),
                _ => joined(&group.iter().map(|&(_, rule)| rule).collect_vec(), slack, mean_width, pace)?,
            };
            match built {
                Construction::Done(bundle) => bundles.push(bundle),
                Construction::Empty => return Ok(false),
                Construction::TooLarge => groups.extend([&group[group.len() / 2..], &group[..group.len() / 2]]),
            }
        }
        self.diagrams = bundles;
        Ok(true)
    }
}
