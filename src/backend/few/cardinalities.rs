//! The primary variables, split into groups of which only so many are true.

use itertools::Itertools;

use crate::{
    bits::Bits,
    model::{Constraint, Lit, Model},
};

#[derive(Clone, Copy, PartialEq)]
pub struct Cardinality<const W: usize> {
    pub members: Bits<W>,
    pub least: usize,
    pub most: usize,
}

impl<const W: usize> Cardinality<W> {
    /// What the constraint says of the number of some primary variables, and whether that is all it says.
    pub fn of(constraint: &Constraint, primaries: usize) -> Option<(Self, bool)> {
        let members = |lits: &mut dyn Iterator<Item = Lit>| -> Option<Bits<W>> {
            lits.map(|lit| (lit.is_positive() && lit.var() < primaries).then_some(lit.var())).collect()
        };
        match constraint {
            Constraint::Clause(lits) => {
                let members = members(&mut lits.iter().map(|&lit| !lit))?;
                Some((Self { members, least: 0, most: lits.len().checked_sub(1)? }, true))
            }
            Constraint::AtMostOne(lits) => {
                Some((Self { members: members(&mut lits.iter().copied())?, least: 0, most: 1 }, true))
            }
            Constraint::Linear { terms, min, max } => {
                let total: i64 = terms.iter().map(|term| term.weight).sum();
                let (members, min, max) = match members(&mut terms.iter().map(|term| term.lit)) {
                    Some(members) => (members, *min, *max),
                    None => (members(&mut terms.iter().map(|term| !term.lit))?, total - max, total - min),
                };
                let (lightest, heaviest) = terms.iter().map(|term| term.weight).minmax().into_option()?;
                let least = (min as u64).div_ceil(heaviest as u64) as usize;
                let most = (max / lightest).min(terms.len() as i64) as usize;
                Some((Self { members, least, most }, lightest == heaviest))
            }
            Constraint::Parity(_) | Constraint::Islands(_) => None,
        }
    }
}

pub struct Cardinalities<const W: usize> {
    /// The primary variables that no constraint bans outright.
    pub free: Bits<W>,
    /// Each free variable is in just one.
    pub groups: Vec<Cardinality<W>>,
    pub group_of: Vec<usize>,
}

impl<const W: usize> Cardinalities<W> {
    /// Greedily takes the constraint that allows the smallest share of the variables that are left.
    pub fn of(model: &Model) -> Self {
        let cardinality = |constraint| Some(Cardinality::<W>::of(constraint, model.primaries)?.0);
        let stated = model.constraints.iter().filter_map(cardinality).collect_vec();
        let all: Bits<W> = (0..model.primaries).collect();
        let free = stated
            .iter()
            .filter(|cardinality| cardinality.most == 0)
            .fold(all, |free, cardinality| free - cardinality.members);
        let (mut groups, mut rest) = (Vec::new(), free);
        while !rest.is_empty() {
            let share =
                |cardinality: &&Cardinality<W>| cardinality.most as f64 / (cardinality.members & rest).len() as f64;
            let useful = stated.iter().filter(|cardinality| (cardinality.members & rest).len() > cardinality.most);
            let tightest = useful.min_by(|a, b| share(a).total_cmp(&share(b)));
            let cardinality = tightest.copied().unwrap_or(Cardinality { members: rest, least: 0, most: rest.len() });
            let members = cardinality.members & rest;
            let same = stated.iter().filter(|other| other.members & free == members);
            groups.push(Cardinality {
                members,
                least: same.map(|other| other.least).max().unwrap_or(0),
                ..cardinality
            });
            rest -= members;
        }
        let mut group_of = vec![0; model.primaries];
        for (index, group) in groups.iter().enumerate() {
            group.members.iter().for_each(|var| group_of[var] = index);
        }
        Self { free, groups, group_of }
    }

    /// Whether the groups demand all that `cardinality` does.
    pub fn imply(&self, cardinality: &Cardinality<W>) -> bool {
        let members = cardinality.members & self.free;
        self.groups
            .iter()
            .any(|group| group.members == members && group.least >= cardinality.least && group.most <= cardinality.most)
    }

    pub fn capacity(&self) -> usize {
        self.groups.iter().map(|group| group.most).sum()
    }

    /// About how many assignments keep the cardinalities with `most` true variables or fewer.
    pub fn assignments(&self, most: usize) -> f64 {
        let subsets = |members: usize, most: usize| {
            (0..most.min(members / 2)).fold(1.0, |ways, taken| ways * (members - taken) as f64 / (taken + 1) as f64)
        };
        let by_groups: f64 = self.groups.iter().map(|group| subsets(group.members.len(), group.most)).product();
        by_groups.min(subsets(self.free.len(), most))
    }
}
