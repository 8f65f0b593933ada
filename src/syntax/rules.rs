//! The statements that make demands, and the objective.

use itertools::Itertools;

use super::parser::Parser;
use crate::{
    error::Error,
    puzzle::{
        Comparison, Cond, Demand, Domain, Expr, KindId, Lattice, Objective, Selector, Sense, Set, Symmetry, Terrain,
        Transform,
    },
};

/// `mirror` and `flip` are those of the picture.
fn transforms(lattice: Lattice) -> Vec<(&'static str, Transform)> {
    let sixth = Transform::ROTATE_60;
    let rotations = match lattice {
        Lattice::Hexagons => vec![("rotate60", sixth), ("rotate120", sixth.then(sixth))],
        Lattice::Squares | Lattice::Cubes => vec![("rotate90", Transform::ROTATE_90)],
    };
    let others = [
        ("rotate180", Transform::ROTATE_180),
        ("mirror", lattice.mirror()),
        ("flip", lattice.mirror().then(Transform::ROTATE_180)),
        ("diagonal", Transform::DIAGONAL),
        ("antidiagonal", Transform::ANTIDIAGONAL),
    ];
    [&rotations[..], &others].concat()
}

impl Parser<'_> {
    pub fn objective(&mut self) -> Result<Option<Objective>, Error> {
        let senses = [
            ("maximize", Sense::Maximize),
            ("maximise", Sense::Maximize),
            ("minimize", Sense::Minimize),
            ("minimise", Sense::Minimize),
        ];
        let Some(sense) = self.choose(&senses) else { return Ok(None) };
        let expr = self.expression()?;
        self.finish().map(|()| Some(Objective { sense, expr, span: self.statement.span() }))
    }

    pub fn demand(&mut self) -> Result<Demand, Error> {
        let demand = match (self.peek(), self.peek_at(1)) {
            ("each", _) => self.after(1, Self::each)?,
            ("place", _) => self.after(1, Self::place)?,
            ("symmetric", _) => self.after(1, Self::symmetric)?,
            ("no", "attacks") => self.after(2, Self::no_attacks)?,
            ("no", "rectangles") => self.after(2, Self::no_rectangles)?,
            ("no", "squares" | "tilted") => self.after(1, Self::no_squares)?,
            _ => Demand::Holds(self.condition()?),
        };
        self.finish()?;
        self.scope.warnings.borrow_mut().extend(self.warning_on(&demand));
        Ok(demand)
    }

    fn after(&mut self, words: usize, parse: fn(&mut Self) -> Result<Demand, Error>) -> Result<Demand, Error> {
        self.at += words;
        parse(self)
    }

    fn each(&mut self) -> Result<Demand, Error> {
        if self.at_island_domain() {
            return self.each_island();
        }
        self.over_domain(Self::condition).map(|(domain, cond)| Demand::Each(domain, cond))
    }

    fn place(&mut self) -> Result<Demand, Error> {
        let (kind, board) = (self.one_kind()?, self.board()?);
        if !self.eat("in") {
            self.expect("on")?;
        }
        let mut cells = Vec::new();
        self.listed_areas(|pos| {
            let obstacle = match board.terrain(pos) {
                Terrain::Cell => {
                    cells.push(pos);
                    return crate::limits::PIECES.check(cells.len());
                }
                Terrain::Hole => "hole",
                Terrain::Wall => "wall",
            };
            Err(Error::input(format!("no piece can be placed on {}, which is a {obstacle}", board.name(pos))))
        })?;
        Ok(Demand::Place { kind, cells: cells.into_iter().sorted().dedup().collect() })
    }

    fn one_kind(&mut self) -> Result<KindId, Error> {
        let (start, all) = (self.at, &self.scope.kinds);
        let kinds = self.kinds()?;
        let uncoloured = kinds
            .iter()
            .filter(|&kind| all[kind].colour.is_none() && kinds.iter().all(|other| all[other].name == all[kind].name));
        kinds.iter().exactly_one().ok().or(uncoloured.exactly_one().ok()).ok_or_else(|| {
            let choices = kinds.iter().map(|kind| format!("`{}`", all[kind].full_name())).join(" or ");
            self.since(start).error("this is more than one kind of piece").help(format!("write {choices}"))
        })
    }

    fn symmetric(&mut self) -> Result<Demand, Error> {
        let (start, board, transforms) = (self.at, self.board()?, transforms(self.scope.lattice));
        let names = transforms.iter().map(|&(name, _)| name).collect_vec();
        let Some(transform) = self.choose(&transforms) else {
            return Err(self.expected(&format!("one of {}", names.join(", "))).suggest(self.peek(), names));
        };
        if !board.turns().contains(&transform) {
            return Err(self.since(start).error(match board.lattice() {
                Lattice::Squares => format!("this symmetry needs a square board, not {}", board.geometry),
                Lattice::Cubes | Lattice::Hexagons => {
                    format!("the {} board does not have this symmetry", board.geometry)
                }
            }));
        }
        Ok(Demand::Symmetric(Symmetry::of(transform, self.scope.kinds.len())))
    }

    fn no_attacks(&mut self) -> Result<Demand, Error> {
        if self.eat("between") {
            let from = self.kinds()?;
            self.expect("and")?;
            return Ok(Demand::NoAttacks { from, to: self.kinds()?, mutual: true });
        }
        if self.eat("from") {
            let from = self.kinds()?;
            self.expect("to")?;
            return Ok(match self.selector()? {
                Selector::Pieces(to) => Demand::NoAttacks { from, to, mutual: false },
                other => Demand::Each(
                    Domain::Set(Set::of(other)),
                    Cond::Compare(Expr::Attackers(from), Comparison::Equal, Expr::Const(0)),
                ),
            });
        }
        let among = if self.eat("among") { self.kinds()? } else { self.all_kinds() };
        Ok(Demand::NoAttacks { from: among, to: among, mutual: false })
    }

    fn no_rectangles(&mut self) -> Result<Demand, Error> {
        self.need_squares()?;
        let has_size = self.token(self.at).is_some() && self.peek() != "of";
        let (rows, cols) = if has_size { self.size()? } else { (2, 2) };
        Ok(Demand::NoRectangles { rows, cols, of: self.members()? })
    }

    fn no_squares(&mut self) -> Result<Demand, Error> {
        let tilted = self.eat("tilted");
        self.expect("squares")?;
        self.need_squares()?;
        self.need_open_edges(0)?;
        Ok(Demand::NoSquares { tilted, of: self.members()? })
    }

    fn need_squares(&self) -> Result<(), Error> {
        let help = "declare a `shape`, and say `each scaled NAME: pieces <= 3`";
        self.need(self.scope.lattice == Lattice::Squares, 0).map_err(|error| error.help(help))
    }

    fn members(&mut self) -> Result<Selector, Error> {
        if self.eat("of") { self.selector() } else { Ok(Selector::Pieces(self.all_kinds())) }
    }
}
