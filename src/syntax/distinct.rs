//! The conditions that start with `distinct`.

use super::parser::{Context, Parser};
use crate::{
    error::Error,
    puzzle::{Compared, Cond, Edges, Form, Line, Measure, Selector, Set},
};

const THINGS: [&str; 6] = ["rows", "columns", "cols", "differences", "distances", "numbers"];

impl Parser<'_> {
    pub fn at_distinct(&self) -> bool {
        self.at_unreserved("distinct", THINGS.contains(&self.peek_at(1)))
    }

    pub fn distinct(&mut self) -> Result<Cond, Error> {
        let start = self.at;
        self.at += 1;
        let lines = [("rows", Line::Row), ("columns", Line::Column), ("cols", Line::Column)];
        let compared = if let Some(line) = self.choose(&lines) {
            self.need(!matches!(self.board()?.form, Form::Triangle | Form::Hexagon), start)
                .map_err(|error| error.help("its lines differ in length"))?;
            Compared::Contents(line)
        } else if self.eat("differences") {
            self.need(self.board()?.edges != Edges::Moebius, start)?;
            Compared::Pairs(Measure::Differences, self.compared_set(start)?)
        } else if self.eat("distances") {
            self.need_open_edges(start)?;
            Compared::Pairs(Measure::Distances, self.compared_set(start)?)
        } else if self.eat("numbers") {
            self.need_numbers(start)?;
            Compared::Numbers(self.compared_set(start)?)
        } else {
            let error = self.expected("`rows`, `columns`, `differences`, `distances` or `numbers`");
            return Err(error.suggest(self.peek(), THINGS));
        };
        Ok(Cond::distinct(compared))
    }

    fn compared_set(&mut self, start: usize) -> Result<Set, Error> {
        let set = if self.eat("of") { self.set()? } else { Set::of(Selector::Pieces(self.all_kinds())) };
        if self.context == Context::Position && set.bare().is_some() {
            let warning = self.since(start).error("under a position this set has at most one member");
            let help = "say where to look, as in `of pieces near K` or `of all pieces`";
            self.scope.warnings.borrow_mut().push(warning.help(help));
        }
        Ok(set)
    }
}
