//! Bounds on weighted sums of pieces.

/// Beyond every sum, yet far from overflow.
pub const UNBOUNDED: i64 = 1 << 56;

/// Pieces in order, with weights that are not 0.
pub type PieceTerms = Vec<(usize, i64)>;

/// Pieces that can add only so much, such as a clique of the conflict graph.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct CoverPart {
    pub terms: PieceTerms,
    /// The most that its terms add up to.
    pub worth: i64,
}

/// Holds each term with a positive weight once.
pub type Partition = Vec<CoverPart>;

/// Bounds on a weighted sum of pieces.
#[derive(Clone)]
pub struct Quota {
    pub terms: PieceTerms,
    pub least: i64,
    /// [`UNBOUNDED`] if a weight is negative, so that a sum that is too great never recovers.
    pub most: i64,
    pub covers: Vec<Partition>,
}

impl Quota {
    pub fn new(terms: PieceTerms, least: i64, most: i64) -> Self {
        let clamp = |bound: i64| bound.clamp(-UNBOUNDED, UNBOUNDED);
        Self { terms, least: clamp(least), most: clamp(most), covers: Vec::new() }
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.terms.iter().map(|&(piece, _)| piece)
    }

    pub fn only_grows(&self) -> bool {
        self.terms.iter().all(|&(_, weight)| weight > 0)
    }

    pub fn is_unweighted(&self) -> bool {
        self.terms.iter().all(|&(_, weight)| weight == 1)
    }
}
