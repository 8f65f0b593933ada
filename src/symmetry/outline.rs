//! A sorted outline of a puzzle's image under a symmetry. If it equals the puzzle's own, the symmetry
//! keeps the puzzle. `None` means that the image cannot be told.

use itertools::Itertools;

use crate::puzzle::{
    Area, Board, Compared, Comparison, Cond, Demand, Domain, Expr, Focus, Group, Grouping, Islands, KindId, KindSet,
    Line, Move, Pos, Puzzle, Rule, Selector, Set, Symmetry, Transform, Vector,
};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outline {
    Node(&'static str, Vec<Outline>),
    Number(i64),
    Kinds(KindSet),
    Positions(Vec<Pos>),
    Moves(Move),
    Map(Transform, Vec<KindId>),
}

pub fn of_image(puzzle: &Puzzle, symmetry: &Symmetry) -> Option<Outline> {
    let Puzzle { board, kinds, xray: _, rules, objective, key } = puzzle;
    let moves_kept = kinds
        .iter()
        .zip(&symmetry.kinds)
        .all(|(kind, &image)| kind.moves.transformed(symmetry.transform) == kinds[image].moves);
    let image = Outliner { board, symmetry, moves_kept, as_many_as: equally_many(puzzle) };
    let mut forms = Vec::new();
    // Under `white = black`, `maximize white` is kept by exchanging the colours.
    for (a, b) in rules.iter().filter_map(|rule| equal_numbers(&rule.demand)) {
        forms.push(unordered("as many", vec![image.kinds(KindSet::only(a)), image.kinds(KindSet::only(b))]));
    }
    for rule in rules.iter().filter(|rule| equal_numbers(&rule.demand).is_none()) {
        forms.push(image.demand(&rule.demand)?);
    }
    for (role, expr) in
        objective.iter().map(|goal| ("objective", &goal.expr)).chain(key.iter().map(|key| ("key", &key.0)))
    {
        forms.push(Outline::Node(role, vec![image.expr(expr, true)?]));
    }
    Some(unordered("puzzle", forms.into_iter().sorted().dedup().collect()))
}

/// Adds `white = red` to `white = black = red`, so that the rules single out none of the three.
pub fn with_implied_equalities(puzzle: &Puzzle) -> Puzzle {
    let (classes, mut closed) = (equally_many(puzzle), puzzle.clone());
    let total = |kind| Expr::size(Set::of(Selector::Pieces(KindSet::only(kind))));
    closed.rules.retain(|rule| equal_numbers(&rule.demand).is_none());
    for [a, b] in (0..classes.len()).array_combinations().filter(|&[a, b]| classes[a] == classes[b]) {
        closed.rules.push(Rule::derived(Demand::Holds(Cond::Compare(total(a), Comparison::Equal, total(b)))));
    }
    closed
}

/// For each kind, the first of which every solution has equally many.
fn equally_many(puzzle: &Puzzle) -> Vec<KindId> {
    let mut firsts = (0..puzzle.kinds.len()).collect_vec();
    for (a, b) in puzzle.rules.iter().filter_map(|rule| equal_numbers(&rule.demand)) {
        let (kept, replaced) = (firsts[a].min(firsts[b]), firsts[a].max(firsts[b]));
        firsts.iter_mut().filter(|kind| **kind == replaced).for_each(|kind| *kind = kept);
    }
    firsts
}

/// The two kinds of a rule that says only that there are equally many of them.
fn equal_numbers(demand: &Demand) -> Option<(KindId, KindId)> {
    match demand {
        Demand::Holds(Cond::Compare(Expr::Size(left), Comparison::Equal, Expr::Size(right))) => {
            sole_kind(left).zip(sole_kind(right))
        }
        _ => None,
    }
}

fn sole_kind(set: &Set) -> Option<KindId> {
    match set.bare()? {
        Selector::Pieces(kinds) => kinds.iter().exactly_one().ok(),
        _ => None,
    }
}

fn unordered(name: &'static str, mut parts: Vec<Outline>) -> Outline {
    parts.sort();
    Outline::Node(name, parts)
}

fn numbers<const N: usize>(name: &'static str, values: [i64; N]) -> Outline {
    Outline::Node(name, values.map(Outline::Number).into())
}

struct Outliner<'a> {
    board: &'a Board,
    symmetry: &'a Symmetry,
    moves_kept: bool,
    /// For each kind, the first of which every solution has equally many.
    as_many_as: Vec<KindId>,
}

impl Outliner<'_> {
    fn demand(&self, demand: &Demand) -> Option<Outline> {
        Some(match demand {
            Demand::Holds(cond) => self.cond(cond, true)?,
            Demand::Each(domain, cond) => Outline::Node("each", vec![self.domain(domain)?, self.cond(cond, false)?]),
            Demand::EachIsland(islands, cond) => {
                Outline::Node("each", vec![self.islands(islands)?, self.cond(cond, false)?])
            }
            Demand::AtPosition(pos, cond) => {
                Outline::Node("at", vec![self.positions(&[*pos]), self.cond(cond, false)?])
            }
            Demand::InGroup(group, cond) => {
                Outline::Node("in", vec![self.positions(&group.positions(self.board)), self.cond(cond, false)?])
            }
            Demand::InCopy(positions, cond) => {
                Outline::Node("in", vec![self.positions(positions), self.cond(cond, false)?])
            }
            Demand::Place { kind, cells } => {
                Outline::Node("place", vec![self.kinds(KindSet::only(*kind)), self.positions(cells)])
            }
            Demand::NoAttacks { .. } if !self.moves_kept => return None,
            &Demand::NoAttacks { from, to, mutual: true } => unordered("peace", vec![self.kinds(from), self.kinds(to)]),
            &Demand::NoAttacks { from, to, mutual: false } => {
                Outline::Node("no attacks", vec![self.kinds(from), self.kinds(to)])
            }
            &Demand::NoRectangles { rows, cols, of } => {
                Outline::Node("no rectangles", vec![self.size(rows, cols), self.selector(of)?])
            }
            &Demand::NoSquares { tilted, of } => {
                Outline::Node("no squares", vec![Outline::Number(tilted.into()), self.selector(of)?])
            }
            Demand::Symmetric(own) if own.shift == Vector::ZERO && self.symmetry.shift == Vector::ZERO => {
                let image = self.symmetry.inverse().then(own).then(self.symmetry);
                let Symmetry { transform, kinds, .. } = image.inverse().min(image);
                Outline::Map(transform, kinds)
            }
            Demand::Symmetric(_) => return None,
        })
    }

    /// `top` is whether a bare set here means the whole board.
    fn cond(&self, cond: &Cond, top: bool) -> Option<Outline> {
        let all = |parts: &[Cond]| parts.iter().map(|part| self.cond(part, top)).collect::<Option<Vec<_>>>();
        Some(match cond {
            Cond::Compare(left, comparison, right) => {
                let (left, right) = (self.expr(left, top)?, self.expr(right, top)?);
                let written = |left, comparison: Comparison, right| {
                    Outline::Node("compare", vec![left, Outline::Number(comparison as i64), right])
                };
                written(left.clone(), *comparison, right.clone()).min(written(right, comparison.swapped(), left))
            }
            Cond::Not(inner) => Outline::Node("not", vec![self.cond(inner, top)?]),
            Cond::And(parts) => unordered("and", all(parts)?),
            Cond::Or(parts) => unordered("or", all(parts)?),
        })
    }

    fn expr(&self, expr: &Expr, top: bool) -> Option<Outline> {
        Some(match expr {
            Expr::Const(value) => Outline::Number(*value),
            Expr::Coordinate(coordinate) => match coordinate.axis() {
                Some(axis) => self.coordinate(axis),
                None => self.numbers_kept().then(|| numbers("number", []))?,
            },
            Expr::Add(terms) => unordered("add", terms.iter().map(|term| self.expr(term, top)).collect::<Option<_>>()?),
            Expr::Apply(operator, sides) => Outline::Node(
                "apply",
                vec![Outline::Number(*operator as i64), self.expr(&sides.0, top)?, self.expr(&sides.1, top)?],
            ),
            Expr::Size(set) => match sole_kind(set).filter(|_| top) {
                Some(kind) => numbers("total", [self.as_many_as[self.symmetry.kinds[kind]] as i64]),
                None => self.set(set)?,
            },
            Expr::Attackers(_) | Expr::Targets(_) if !self.moves_kept => return None,
            Expr::Attackers(kinds) => Outline::Node("attackers", vec![self.kinds(*kinds)]),
            Expr::Targets(selector) => Outline::Node("targets", vec![self.selector(*selector)?]),
            Expr::Count(parts) => Outline::Node("count", vec![self.domain(&parts.0)?, self.cond(&parts.1, false)?]),
            Expr::Sum(parts) => Outline::Node("sum", vec![self.domain(&parts.0)?, self.expr(&parts.1, false)?]),
            Expr::Islands(islands) => self.islands(islands)?,
            Expr::Repeat(compared) => Outline::Node("repeat", vec![self.compared(compared)?]),
        })
    }

    /// Its image is known from its weights, from its value at the centre, and from the shift along it.
    fn coordinate(&self, axis: Vector) -> Outline {
        let weights = self.symmetry.transform.apply_to_coordinate(axis);
        let ([deep, down, right], shift) = (weights.parts(), weights.dot(self.symmetry.shift));
        numbers("coordinate", [deep, down, right, self.board.sixfold_centre().dot(axis), shift])
    }

    fn islands(&self, Islands { of, by }: &Islands) -> Option<Outline> {
        // A ride leaves a wall but does not reach one, so among clues its direction matters.
        let is_directed = of.selector == Selector::Clues || !self.board.retraces_move(by);
        let by = if is_directed { by.clone() } else { by.plus(&by.reversed()) };
        Some(Outline::Node("islands", vec![self.set(of)?, Outline::Moves(self.symmetry.transform.apply_to_move(&by))]))
    }

    fn compared(&self, compared: &Compared) -> Option<Outline> {
        Some(match compared {
            Compared::Contents(line) => self.grouping(Grouping::Lines(*line))?,
            Compared::Numbers(set) => Outline::Node("numbers", vec![self.selector(Selector::Clues)?, self.set(set)?]),
            Compared::Pairs(measure, set) => {
                Outline::Node("pairs", vec![Outline::Number(*measure as i64), self.set(set)?])
            }
        })
    }

    fn domain(&self, domain: &Domain) -> Option<Outline> {
        match domain {
            Domain::Set(set) => self.set(set),
            Domain::Groups(grouping) => self.grouping(*grouping),
            Domain::Copies(copies) => {
                let images = copies.outline(self.symmetry, self.board);
                Some(Outline::Node("copies", images.into_iter().map(Outline::Positions).collect()))
            }
        }
    }

    fn set(&self, Set { all, selector, near, area }: &Set) -> Option<Outline> {
        let mut parts = vec![Outline::Number((*all).into()), self.selector(*selector)?];
        parts.extend(near.iter().map(|moves| Outline::Moves(self.symmetry.transform.apply_to_move(moves))));
        if let Some(area) = area {
            parts.push(self.area(area)?);
        }
        Some(Outline::Node("set", parts))
    }

    fn area(&self, area: &Area) -> Option<Outline> {
        match area {
            _ if area.is_fixed() => {
                area.positions(self.board, Focus::Board).ok().map(|positions| self.positions(&positions))
            }
            Area::This(grouping) => self.grouping(*grouping),
            Area::Union(areas) => {
                Some(unordered("union", areas.iter().map(|area| self.area(area)).collect::<Option<_>>()?))
            }
            _ => None,
        }
    }

    fn grouping(&self, grouping: Grouping) -> Option<Outline> {
        Some(match grouping {
            Grouping::Lines(line) => numbers("lines", [self.line(line)? as i64]),
            Grouping::Layers => {
                numbers("layers", self.symmetry.transform.apply_to_vector(Vector::DEEP).either_way().parts())
            }
            Grouping::Numbered(line) => {
                Outline::Node("numbered", vec![self.selector(Selector::Clues)?, self.grouping(Grouping::Lines(line))?])
            }
            Grouping::Regions => unordered(
                "regions",
                self.board.regions.as_ref()?.members.iter().map(|region| self.positions(region)).collect(),
            ),
            Grouping::Windows { rows, cols } => Outline::Node("windows", vec![self.size(rows, cols)]),
            Grouping::Straights => numbers("straights", []),
        })
    }

    fn line(&self, line: Line) -> Option<Line> {
        self.board.line_along(self.symmetry.transform.apply_to_vector(line.direction()))
    }

    fn selector(&self, selector: Selector) -> Option<Outline> {
        match selector {
            Selector::Pieces(kinds) => Some(self.kinds(kinds)),
            Selector::Empty => Some(numbers("empty", [])),
            Selector::Cells => Some(numbers("cells", [])),
            Selector::Clues => self.numbers_kept().then(|| numbers("clues", [])),
        }
    }

    fn size(&self, rows: u32, cols: u32) -> Outline {
        numbers("size", if self.symmetry.transform.transposes() { [cols, rows] } else { [rows, cols] }.map(i64::from))
    }

    fn kinds(&self, kinds: KindSet) -> Outline {
        Outline::Kinds(kinds.iter().map(|kind| self.symmetry.kinds[kind]).collect())
    }

    fn positions(&self, positions: &[Pos]) -> Outline {
        Outline::Positions(positions.iter().map(|&pos| self.symmetry.pos(self.board, pos)).sorted_unstable().collect())
    }

    /// Those on the board, and those beside it.
    fn numbers_kept(&self) -> bool {
        let (board, symmetry) = (self.board, self.symmetry);
        let beside_image = |line: Line, index: u32| {
            let (image, pos) = (self.line(line)?, Group::Line(line, index).positions(board)[0]);
            board.line_number(image, image.through(board, symmetry.pos(board, pos)))
        };
        board.numbers().all(|(pos, number)| board.number(symmetry.pos(board, pos)) == Some(number))
            && board.line_numbers().all(|(line, index, number)| beside_image(line, index) == Some(number))
    }
}
