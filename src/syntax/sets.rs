//! Selectors, sets and domains.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    moves::vector,
    parser::{Context, Parser},
    words::{self, LINES},
};
use crate::{
    error::Error,
    puzzle::{COLOURS, Copies, Domain, Edges, Grouping, Kind, KindSet, Lattice, Line, Selector, Set, Vector},
};

impl Parser<'_> {
    /// Whether the next word starts a set.
    pub fn at_set(&self) -> bool {
        self.word().is_some_and(|word| self.starts_set(word))
    }

    pub fn starts_set(&self, word: &str) -> bool {
        word == "all"
            || colour_named(word).is_some()
            || self.general_selector(word).is_some()
            || words::built_in(word).is_some()
            || !self.kinds_named(word).is_empty()
    }

    pub fn set(&mut self) -> Result<Set, Error> {
        self.board()?;
        let all = self.eat("all");
        let selector = self.selector()?;
        if self.peek() == "near" && self.context != Context::Position {
            return Err(self
                .here()
                .error("`near` needs a current position")
                .help("use it under a set, as in `each queen: no queens near K`"));
        }
        let near = self.eat("near").then(|| self.plain_term()).transpose()?;
        let area = (self.eat("in") || self.eat("on")).then(|| self.area(all)).transpose()?;
        Ok(Set { all, selector, near, area })
    }

    pub fn selector(&mut self) -> Result<Selector, Error> {
        let start = self.at;
        let colour = colour_named(self.peek());
        self.at += usize::from(colour.is_some());
        let word = self.word().filter(|_| colour.is_none() || self.param().is_none()).unwrap_or("");
        let general =
            self.general_selector(word).filter(|general| colour.is_none() || matches!(general, Selector::Pieces(_)));
        let named = match general {
            Some(Selector::Pieces(all)) => Some(all),
            Some(other) => {
                self.at += 1 + usize::from(other == Selector::Empty && words::names(self.peek_at(1), "cell"));
                self.scope.numbers_used.set(self.scope.numbers_used.get() || other == Selector::Clues);
                return Ok(other);
            }
            None => Some(self.kinds_named(word)).filter(|kinds| !kinds.is_empty() || words::built_in(word).is_some()),
        };
        if named.is_none() && colour.is_none() {
            return Err(self
                .expected("a kind of piece, `pieces`, `empty`, `cells` or `clues`")
                .suggest(word, self.selector_words()));
        }
        self.at += usize::from(named.is_some());
        let chosen = self.kinds_where(|id, kind| {
            named.is_none_or(|named| named.contains(id)) && colour.is_none_or(|colour| kind.colour == Some(colour))
        });
        if chosen.is_empty() {
            let span = self.since(start);
            let example = if named.is_some() { span.text().to_string() } else { format!("{} queens", span.text()) };
            return Err(span
                .error(format!("this puzzle has no `{}`", span.text()))
                .help(format!("declare the kind, as in `use {example}`")));
        }
        Ok(Selector::Pieces(chosen))
    }

    /// A selector of pieces, as those that attack must be.
    pub fn kinds(&mut self) -> Result<KindSet, Error> {
        let start = self.at;
        match self.selector()? {
            Selector::Pieces(kinds) => Ok(kinds),
            _ => Err(self.since(start).error("only pieces can stand here")),
        }
    }

    /// The words that a misspelt selector may have been.
    pub fn selector_words(&self) -> Vec<String> {
        let names = self.scope.kinds.iter().flat_map(|kind| [words::plural(&kind.name), kind.name.clone()]);
        let colours = self.scope.kinds.iter().filter_map(|kind| kind.colour);
        names.chain(colours.chain(["pieces", "empty", "cells", "clues"]).map(String::from)).collect()
    }

    pub fn all_kinds(&self) -> KindSet {
        self.kinds_where(|_, _| true)
    }

    fn kinds_where(&self, wanted: impl Fn(usize, &Kind) -> bool) -> KindSet {
        self.scope.kinds.iter().enumerate().filter(|(id, kind)| wanted(*id, kind)).map(|(id, _)| id).collect()
    }

    fn kinds_named(&self, word: &str) -> KindSet {
        Some(self.kinds_declared_as(word))
            .filter(|kinds| !kinds.is_empty())
            .unwrap_or_else(|| self.kinds_guessed_as(word))
    }

    /// `mine` after `use mines = K`, and `batteries` after `use battery = K`. Any other meaning of the word wins.
    pub fn kinds_guessed_as(&self, word: &str) -> KindSet {
        let is_taken = words::is_keyword(word)
            || self.scope.params.contains_key(word)
            || words::built_in(word).is_some()
            || colour_named(word).is_some()
            || self.general_selector(word).is_some()
            || !self.kinds_declared_as(word).is_empty();
        self.kinds_where(|_, kind| !is_taken && words::are_number_forms(word, &kind.name.to_lowercase()))
    }

    /// The kinds with this very name, or else those that have it as a plural or another name.
    fn kinds_declared_as(&self, word: &str) -> KindSet {
        let aliases = words::built_in(word).map_or(&[][..], |(_, piece)| piece.names);
        let readings = [
            self.kinds_where(|_, kind| kind.name.to_lowercase() == word),
            self.kinds_where(|_, kind| words::names(word, &kind.name)),
            self.kinds_where(|_, kind| aliases.contains(&kind.name.as_str())),
        ];
        readings.into_iter().find(|kinds| !kinds.is_empty()).unwrap_or_default()
    }

    fn general_selector(&self, word: &str) -> Option<Selector> {
        match word {
            "piece" | "pieces" => Some(Selector::Pieces(self.all_kinds())),
            "empty" | "emptys" | "empties" => Some(Selector::Empty),
            "cell" | "cells" => Some(Selector::Cells),
            "clue" | "clues" => Some(Selector::Clues),
            _ => None,
        }
    }

    /// `DOMAIN:`, and then `body` with the domain's members as its context.
    pub fn over_domain<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<(Domain, T), Error> {
        let start = self.at;
        let domain = self.domain()?;
        let context = match &domain {
            Domain::Groups(_) | Domain::Copies(_) if !matches!(self.context, Context::Board | Context::Position) => {
                let error = self.since(start).error("a group cannot be the domain inside another group");
                return Err(error.help("a set can: `count(queens in this row: …)`"));
            }
            Domain::Copies(_) => Context::Copy,
            Domain::Groups(Grouping::Numbered(line)) => Context::Group(Grouping::Lines(*line)),
            Domain::Groups(grouping) => Context::Group(*grouping),
            Domain::Set(set) if set.selector == Selector::Clues => {
                self.need_numbers(start).map(|()| Context::Position)?
            }
            Domain::Set(_) => Context::Position,
        };
        self.expect(":")?;
        Ok((domain, self.nested(context, body)?))
    }

    fn domain(&mut self) -> Result<Domain, Error> {
        let start = self.at;
        self.board()?;
        if let Some(copies) = self.copies()? {
            return Ok(copies);
        }
        if self.at_island_domain() {
            let error = self.here().error("islands are a domain only for an `each` that starts a statement");
            return Err(error.help("`islands of stones` counts them"));
        }
        let grouping = if let Some(lines) = self.lines_or_layers()? {
            lines
        } else if let Some(numbered) = self.numbered_lines()? {
            numbered
        } else if self.eat("region") {
            self.need_regions(start)?;
            self.scope.regions_are_groups.set(true);
            Grouping::Regions
        } else if self.eat("line") {
            self.need_open_edges(start)?;
            Grouping::Straights
        } else if self.eat("window") {
            return self.windows(start);
        } else if self.at_set() {
            return self.set().map(Domain::Set);
        } else {
            let groups = LINES
                .map(|(word, _)| word)
                .into_iter()
                .chain(["region", "window", "line", "numbered", "island"])
                .map(String::from);
            return Err(self
                .expected("a set, or a group such as `row`")
                .suggest(self.peek(), groups.chain(self.selector_words()).chain(self.shape_names())));
        };
        Ok(Domain::Groups(grouping))
    }

    /// The family that the next word names, if it is one of those.
    pub fn lines_or_layers(&mut self) -> Result<Option<Grouping>, Error> {
        let start = self.at;
        let grouping = match self.choose(&LINES) {
            Some(line) => Grouping::Lines(line),
            None if self.at_unreserved("pillar", false) && self.eat("pillar") => Grouping::Lines(Line::Pillar),
            None if self.at_unreserved("layer", false) && self.eat("layer") => Grouping::Layers,
            None => return Ok(None),
        };
        let exists = match grouping {
            Grouping::Lines(line) => self.board()?.lines().contains(&line),
            _ => self.scope.lattice == Lattice::Cubes,
        };
        self.need(exists, start).map(|()| Some(grouping))
    }

    fn windows(&mut self, start: usize) -> Result<Domain, Error> {
        let board = self.board()?;
        let sides = self.sizes(board.dimensions())?;
        if sides.len() < board.dimensions() {
            return Err(self.expected("`x`").help("among cubes a window has three sizes, as in `window 1 x 2 x 2`"));
        }
        let misfit = || {
            self.since(start).error(format!(
                "a {} window does not fit on the {} board",
                sides.iter().join(" x "),
                board.geometry
            ))
        };
        let last = vector(&sides.iter().map(|&side| i64::from(side) - 1).collect_vec());
        board.in_grid(last).ok_or_else(misfit)?;
        if board.rectangle().is_some() {
            return Ok(Domain::Groups(Grouping::Windows { rows: sides[0], cols: sides[1] }));
        }
        let copies = board.check_walkable().and_then(|()| Copies::of([Vector::ZERO.up_to(last).collect()], board));
        let copies = copies.map_err(|error| error.at(&self.since(start)))?;
        if copies.size() == 0 { Err(misfit()) } else { Ok(Domain::Copies(Arc::new(copies))) }
    }

    pub fn need_regions(&self, start: usize) -> Result<(), Error> {
        self.scope.regions_used.set(true);
        match &self.board()?.regions {
            Some(regions) if !regions.labels.is_empty() => Ok(()),
            _ => Err(self
                .since(start)
                .error("this puzzle has no regions")
                .help("add a `regions` grid, or give `--regions FILE`")),
        }
    }

    /// A grid that has no number yet draws only a warning.
    pub fn need_numbers(&self, start: usize) -> Result<(), Error> {
        self.scope.numbers_used.set(true);
        if self.board()?.numbers().next().is_none() {
            let slip = self.since(start).error("this puzzle has no numbers, so it has no clues");
            if !self.scope.has_room_for_clues {
                return Err(slip.help("add a `numbers` grid, or give `--numbers FILE`"));
            }
            self.scope.warnings.borrow_mut().push(slip.help("until its grid has a number, this covers nothing"));
        }
        Ok(())
    }

    pub fn need_open_edges(&self, start: usize) -> Result<(), Error> {
        let span = self.since(start);
        match self.board()?.edges {
            Edges::Open => Ok(()),
            _ => Err(span.error(format!("`{}` has no meaning on a board with joined edges", span.text()))),
        }
    }
}

fn colour_named(word: &str) -> Option<&'static str> {
    COLOURS.into_iter().find(|colour| words::names(word, colour))
}
