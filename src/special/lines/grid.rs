//! Two families of lines, with every cell where a line of one crosses a line of the other.

/// Which cells must be attacked along their lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    None,
    Empty,
    All,
}

impl Cover {
    /// So many pieces on a line cover all of it.
    pub fn enough(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Empty => 1,
            Self::All => 2,
        }
    }
}

/// What a line asks of its undecided cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Quota {
    /// The fewest and the most pieces still to come.
    pub need: u32,
    pub room: u32,
    /// Its pieces so far, up to [`Cover::enough`].
    pub held: u32,
}

/// The cells that two lines share. At most one of them can take a piece.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// One of each side.
    pub lines: [usize; 2],
    /// How many are neither given nor banned.
    pub open: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct GridLine {
    pub quota: Quota,
    /// 0 or 1.
    pub side: usize,
    /// Lines of different components never cross.
    pub component: usize,
}

pub struct Grid {
    /// Parallel lines are in their order across the board.
    pub lines: Vec<GridLine>,
    /// In order.
    pub crossings: Vec<Crossing>,
    pub cover: Cover,
}

impl Grid {
    /// For each line, its crossings.
    pub fn incidence(&self) -> Vec<Vec<Crossing>> {
        let mut incidence = vec![Vec::new(); self.lines.len()];
        for crossing in &self.crossings {
            crossing.lines.iter().for_each(|&line| incidence[line].push(*crossing));
        }
        incidence
    }
}
