//! A rooted tree in which a subtree can be moved in constant time.

pub const ROOT: usize = 0;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Links {
    parent: u32,
    first_child: u32,
    previous_sibling: u32,
    next_sibling: u32,
}

pub struct SpanningTree(Vec<Links>);

impl SpanningTree {
    /// Every other node is a child of the root.
    pub fn star(nodes: usize) -> Self {
        let mut tree =
            Self(vec![Links { parent: NONE, first_child: NONE, previous_sibling: NONE, next_sibling: NONE }; nodes]);
        (ROOT + 1..nodes).for_each(|node| tree.attach(node, ROOT));
        tree
    }

    pub fn parent(&self, node: usize) -> usize {
        self.0[node].parent as usize
    }

    pub fn reparent(&mut self, node: usize, parent: usize) {
        let Links { parent: old_parent, previous_sibling, next_sibling, .. } = self.0[node];
        match previous_sibling {
            NONE => self.0[old_parent as usize].first_child = next_sibling,
            previous => self.0[previous as usize].next_sibling = next_sibling,
        }
        if next_sibling != NONE {
            self.0[next_sibling as usize].previous_sibling = previous_sibling;
        }
        self.attach(node, parent);
    }

    /// Each node comes after its parent.
    pub fn subtree(&self, top: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(top), move |&(mut node)| {
            if self.0[node].first_child != NONE {
                return Some(self.0[node].first_child as usize);
            }
            while node != top && self.0[node].next_sibling == NONE {
                node = self.parent(node);
            }
            (node != top).then(|| self.0[node].next_sibling as usize)
        })
    }

    fn attach(&mut self, node: usize, parent: usize) {
        let next_sibling = std::mem::replace(&mut self.0[parent].first_child, node as u32);
        self.0[node] = Links { parent: parent as u32, previous_sibling: NONE, next_sibling, ..self.0[node] };
        if next_sibling != NONE {
            self.0[next_sibling as usize].previous_sibling = node as u32;
        }
    }
}
