//! An order of the variables that needs no hint: next comes whichever opens the fewest links and closes the most.

use std::{cmp::Reverse, collections::BinaryHeap};

use itertools::Itertools;

use super::Links;
use crate::model::{Lists, Order};

const NOT_YET: usize = usize::MAX;

impl Links<'_> {
    /// Among equals the variable touched first wins, which keeps the frontier compact.
    pub fn greedy(&self) -> Order {
        let (variables, links) = (self.model.variables(), self.iter().collect_vec());
        let members = links.iter().enumerate().flat_map(|(link, vars)| vars.iter().map(move |&var| (var, link)));
        let links_of = Lists::grouped(variables, members);
        let mut undecided = links.iter().map(|vars| vars.len()).collect_vec();
        let mut widening = (0..variables).map(|var| links_of[var].len() as i64).collect_vec();
        let (mut touched, mut ranks) = (vec![NOT_YET; variables], vec![NOT_YET; variables]);
        let entry = |var: usize, widening: i64, touched: usize| Reverse((touched == NOT_YET, widening, touched, var));
        let mut heap: BinaryHeap<_> = (0..variables).map(|var| entry(var, widening[var], NOT_YET)).collect();
        let mut next_rank = 0;
        while let Some(Reverse((.., var))) = heap.pop() {
            if ranks[var] != NOT_YET {
                continue;
            }
            ranks[var] = next_rank;
            next_rank += 1;
            for &link in &links_of[var] {
                let gain = i64::from(undecided[link] == links[link].len()) + i64::from(undecided[link] == 2);
                undecided[link] -= 1;
                for &other in links[link].iter().take_while(|_| gain > 0) {
                    widening[other] -= gain;
                    touched[other] = touched[other].min(next_rank);
                    heap.push(entry(other, widening[other], touched[other]));
                }
            }
        }
        Order::new("in a greedy order", move |var| [ranks[var], 0])
    }
}
