//! Many short lists in one allocation.

use std::ops::Index;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lists<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts items into `count` lists by the number that comes with each, keeping their order.
    pub fn grouped(count: usize, numbered: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        numbered.clone().for_each(|(list, _)| starts[list + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let mut next = starts.clone();
        let mut items = vec![T::default(); starts[count]];
        numbered.for_each(|(list, item)| {
            items[next[list]] = item;
            next[list] += 1;
        });
        Self { starts, items }
    }
}

impl<T> Lists<T> {
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    /// The number of items in all lists.
    pub fn size(&self) -> usize {
        self.items.len()
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }
}
