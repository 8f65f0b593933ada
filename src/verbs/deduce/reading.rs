//! Whether a rule depends on the board's numbers, on its regions, or on its holes other than by keeping pieces off them.
//! Where it is in doubt, it does.

use crate::puzzle::{Area, Compared, Cond, Coordinate, Demand, Domain, Expr, Group, Grouping, Selector, Set};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    Numbers,
    Regions,
    Holes,
}

pub fn depends_on(demand: &Demand, feature: Feature) -> bool {
    let reader = Reader { feature, skips_own_number: false };
    match demand {
        Demand::Holds(cond) => reader.cond(cond),
        Demand::InGroup(..) | Demand::InCopy(..) | Demand::AtPosition(..) => true,
        Demand::Each(domain, cond) => reader.domain(domain) || reader.cond(cond),
        Demand::EachIsland(islands, cond) => reader.set(&islands.of) || reader.cond(cond),
        Demand::NoRectangles { of, .. } | Demand::NoSquares { of, .. } => reader.selector(*of),
        Demand::Place { .. } | Demand::NoAttacks { .. } | Demand::Symmetric(_) => false,
    }
}

/// For a condition at a position.
pub fn depends_on_other_numbers(cond: &Cond) -> bool {
    Reader { feature: Feature::Numbers, skips_own_number: true }.cond(cond)
}

#[derive(Clone, Copy)]
struct Reader {
    feature: Feature,
    skips_own_number: bool,
}

impl Reader {
    /// For what is evaluated at other positions.
    fn elsewhere(self) -> Self {
        Self { skips_own_number: false, ..self }
    }

    fn cond(self, cond: &Cond) -> bool {
        match cond {
            Cond::Compare(left, _, right) => self.expr(left) || self.expr(right),
            Cond::Not(inner) => self.cond(inner),
            Cond::And(parts) | Cond::Or(parts) => parts.iter().any(|part| self.cond(part)),
        }
    }

    fn expr(self, expr: &Expr) -> bool {
        match expr {
            Expr::Coordinate(Coordinate::Number) => self.feature == Feature::Numbers && !self.skips_own_number,
            Expr::Const(_) | Expr::Coordinate(_) | Expr::Attackers(_) => false,
            Expr::Add(terms) => terms.iter().any(|term| self.expr(term)),
            Expr::Apply(_, sides) => self.expr(&sides.0) || self.expr(&sides.1),
            Expr::Size(set) => self.set(set),
            Expr::Targets(selector) => self.selector(*selector),
            Expr::Count(over) => self.domain(&over.0) || self.elsewhere().cond(&over.1),
            Expr::Sum(over) => self.domain(&over.0) || self.elsewhere().expr(&over.1),
            Expr::Islands(islands) => self.set(&islands.of),
            Expr::Repeat(compared) => match &**compared {
                Compared::Contents(_) => self.feature == Feature::Holes,
                Compared::Numbers(set) => self.feature == Feature::Numbers || self.set(set),
                Compared::Pairs(_, set) => self.set(set),
            },
        }
    }

    fn domain(self, domain: &Domain) -> bool {
        match domain {
            Domain::Set(set) => self.set(set),
            _ => self.feature == Feature::Regions && matches!(domain, Domain::Groups(Grouping::Regions)),
        }
    }

    fn set(self, set: &Set) -> bool {
        self.selector(set.selector) || set.area.as_ref().is_some_and(|area| self.elsewhere().area(area))
    }

    fn area(self, area: &Area) -> bool {
        match area {
            Area::Where(cond) => self.cond(cond),
            Area::Union(areas) => areas.iter().any(|area| self.area(area)),
            Area::Block(corners, _) => corners.0.iter().chain(&corners.1).any(|side| self.expr(side)),
            Area::This(Grouping::Regions) | Area::Group(Group::Region(_)) => self.feature == Feature::Regions,
            Area::Listed(_) | Area::This(_) | Area::Group(_) | Area::Border | Area::Dark(_) => false,
        }
    }

    fn selector(self, selector: Selector) -> bool {
        match selector {
            Selector::Pieces(_) => false,
            Selector::Empty | Selector::Cells => self.feature == Feature::Holes,
            // A clue may lie on a hole, which nothing attacks.
            Selector::Clues => self.feature != Feature::Regions,
        }
    }
}
