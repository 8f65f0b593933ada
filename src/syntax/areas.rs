//! Areas: squares, blocks, lines, regions and the rest.

use super::{
    files,
    parser::{Context, Parser},
    words::LINES,
};
use crate::{
    error::Error,
    puzzle::{Area, Board, Corner, Expr, Focus, Form, Group, Grouping, Lattice, Line, Operator, Pos},
};

const AREA_WORDS: [&str; 10] =
    ["row", "column", "rank", "this", "border", "corners", "light", "dark", "region", "random"];

impl Parser<'_> {
    /// `all` is whether the set that it belongs to looks past the current group.
    pub fn area(&mut self, all: bool) -> Result<Area, Error> {
        let (start, board) = (self.at, self.board()?);
        if let Some(line) =
            self.choose(&[("row", Line::Row), ("rank", Line::Row), ("column", Line::Column), ("col", Line::Column)])
        {
            let area = self.numbered_line(line, start)?;
            return self.outside_own_group(Grouping::Lines(line), all, start).map(|()| area);
        }
        if self.eat("layer") {
            self.need(board.form == Form::Cuboid, start)?;
            let area = self.numbered_line(Line::Pillar, start)?;
            return self.outside_own_group(Grouping::Layers, all, start).map(|()| area);
        }
        if self.eat("region") {
            self.need_regions(start)?;
            let area = Area::Group(Group::Region(self.region_label(board)?));
            return self.outside_own_group(Grouping::Regions, all, start).map(|()| area);
        }
        if self.eat("this") {
            return self.this_group(start);
        }
        if self.peek() == "random" {
            return self.random_area();
        }
        if self.eat("[") {
            return self.meeting_condition(board, start);
        }
        if self.eat("{") {
            let areas = self.nested(self.context, |parser| parser.separated(",", |parser| parser.area(all)))?;
            return self.expect("}").map(|()| Area::Union(areas));
        }
        if self.eat("corners") {
            return Ok(Area::Listed(board.corners()));
        }
        if self.eat("border") {
            return Ok(Area::Border);
        }
        if let Some(dark) = self.choose(&[("light", false), ("dark", true)]) {
            let colours = |error: Error| error.help("their three colours are `[(row + col) % 3 = 0]` and so on");
            return self.need(board.lattice() != Lattice::Hexagons, start).map_err(colours).map(|()| Area::Dark(dark));
        }
        let before = self.at + self.copied;
        let from = self.corner(board)?;
        self.count_copy(before)?;
        let to = if self.eat("..") { self.corner(board)? } else { from.clone() };
        let corners = Box::new((from, to));
        let block = Area::Block(corners.clone(), self.since(start));
        if block.is_fixed() {
            Area::bounds(&corners, &self.since(start), board, Focus::Board)?;
        }
        Ok(block)
    }

    /// Reads `AREA, …` to the statement's end, and calls `each` with every position.
    pub fn listed_areas(&mut self, mut each: impl FnMut(Pos) -> Result<(), Error>) -> Result<(), Error> {
        self.separated(",", |parser| {
            let start = parser.at;
            let positions = parser.area(true)?.positions(parser.board()?, Focus::Board);
            positions
                .and_then(|positions| positions.into_iter().try_for_each(&mut each))
                .map_err(|error| error.at(&parser.since(start)))
        })?;
        self.finish()
    }

    fn corner(&mut self, board: &Board) -> Result<Corner, Error> {
        if self.peek() == "(" {
            let (start, mut numbers) = (self.at, self.tuple(Self::constant)?);
            if board.form != Form::Cuboid {
                numbers.insert(0, Expr::Const(1));
            }
            let error = |_| self.since(start).error(format!("a position on this board is `{}`", board.axes()));
            return numbers.try_into().map_err(error);
        }
        let Some(pos) = board.square(self.peek()) else {
            let error = self.expected("an area, such as `c4`, `(2, 3)`, `row 1` or `border`");
            return Err(error.suggest(self.peek(), AREA_WORDS));
        };
        let pos = pos.map_err(|error| error.at(&self.here()))?;
        self.at += 1;
        Ok(board.coordinates(pos).parts().map(|index| Expr::Const(index + 1)))
    }

    /// The positions at which a coordinate has some value. For [`Line::Pillar`] that is the layer.
    fn numbered_line(&mut self, line: Line, start: usize) -> Result<Area, Error> {
        let (board, word, number_start) = (self.board()?, self.statement.tokens[start].spelling(), self.at);
        if !(self.is_number(0) || self.param().is_some() || self.peek() == "(") {
            return Err(self.expected("a number, a parameter or an expression in parentheses"));
        }
        let before = self.at + self.copied;
        let number = self.constant_primary()?;
        self.count_copy(before)?;
        self.refuse_loose_arithmetic(word, number_start)?;
        let axis = match line {
            Line::Pillar => 0,
            Line::Row => 1,
            _ => 2,
        };
        let count = board.size().parts()[axis];
        let number = match number {
            Expr::Const(number) if !(1..=count).contains(&number) => {
                return Err(self
                    .since(start)
                    .error(format!("there is no {word} {number} on the {} board", board.geometry)));
            }
            Expr::Const(rank) if word == "rank" => Expr::Const(count + 1 - rank),
            rank if word == "rank" => {
                Expr::Add(vec![Expr::Const(count + 1), Expr::apply(Operator::Times, Expr::Const(-1), rank)])
            }
            number => number,
        };
        if let (Expr::Const(number), 2) = (&number, board.dimensions()) {
            return Ok(Area::Group(Group::Line(line, *number as u32 - 1)));
        }
        let (mut first, mut last) = ([1; 3].map(Expr::Const), board.size().parts().map(Expr::Const));
        (first[axis], last[axis]) = (number.clone(), number);
        Ok(Area::Block(Box::new((first, last)), self.since(start)))
    }

    /// `row n - 1` could be a row, or a set's size less one.
    fn refuse_loose_arithmetic(&mut self, word: &str, number_start: usize) -> Result<(), Error> {
        let is_constant =
            |parser: &Self, ahead| parser.is_number(ahead) || parser.scope.params.contains_key(parser.peek_at(ahead));
        if !matches!(self.peek(), "+" | "-" | "*" | "/" | "×") || !is_constant(self, 1) {
            return Ok(());
        }
        let mut length = 2;
        while matches!(self.peek_at(length), "*" | "/" | "×") {
            if !is_constant(self, length + 1) {
                return Ok(());
            }
            length += 2;
        }
        self.at += length;
        let span = self.since(number_start);
        let error = span.error(format!("it is not clear where the number of the {word} ends"));
        Err(error.help(format!("write `{word} ({})`, or put the set in parentheses", span.text())))
    }

    fn outside_own_group(&self, grouping: Grouping, all: bool, start: usize) -> Result<(), Error> {
        if all || self.context != Context::Group(grouping) {
            return Ok(());
        }
        let span = self.since(start);
        let error = span.error("inside a group, a set means only its members in that group");
        Err(error.help(format!("for the whole of it, write `all` before the set: `all pieces in {}`", span.text())))
    }

    fn this_group(&mut self, start: usize) -> Result<Area, Error> {
        let grouping = match self.lines_or_layers()? {
            Some(grouping) => grouping,
            None if self.eat("region") => self.need_regions(start).map(|()| Grouping::Regions)?,
            None => {
                return Err(self
                    .expected("`row`, `column`, `diagonal`, `antidiagonal` or `region`")
                    .suggest(self.peek(), LINES.map(|(word, _)| word)));
            }
        };
        if self.context != Context::Position && self.context != Context::Group(grouping) {
            let span = self.since(start);
            return Err(span
                .error(format!("`{}` needs a current position", span.text()))
                .help("use it under a set, as in `each empty: queens in this row >= 1`"));
        }
        Ok(Area::This(grouping))
    }

    fn meeting_condition(&mut self, board: &Board, start: usize) -> Result<Area, Error> {
        let cond = self.nested(Context::Position, Self::condition)?;
        self.expect("]")?;
        if !cond.is_constant() {
            return Err(self
                .since(start)
                .error("an area cannot depend on the placement")
                .help("`count(cell: …)` counts the cells that meet any condition"));
        }
        let positions = Area::Where(Box::new(cond)).positions(board, Focus::Board);
        positions.map(Area::Listed).map_err(|error| error.at(&self.since(start)))
    }

    /// A label may be several tokens, such as `2a` or `sky-blue`; the longest that exists is meant.
    fn region_label(&mut self, board: &Board) -> Result<u32, Error> {
        let labels = board.regions.as_ref().map_or(&[][..], |regions| &regions.labels);
        let start = self.at;
        for end in (start + 1..=self.statement.tokens.len().min(start + 8)).rev() {
            self.at = end;
            let typed = files::canonical(self.since(start).text());
            if let Some(region) = labels.iter().position(|label| files::canonical(label) == typed) {
                return Ok(region as u32);
            }
        }
        self.at = start;
        let known = labels.iter().take(20).map(String::as_str).collect::<Vec<_>>().join(", ");
        Err(self.expected("the label of one of the puzzle's regions").help(format!("the labels are {known}")))
    }
}
