//! `islands of`, `connected` and `each island of`.

use super::parser::{Context, Parser};
use crate::{
    error::Error,
    puzzle::{Comparison, Cond, Demand, Expr, Islands},
};

impl Parser<'_> {
    pub fn at_island_count(&self) -> bool {
        // In `no rectangles 2 x islands of stones` it is a parameter.
        let is_size = self.token(1).is_some_and(|token| token.spelling() == "rectangles");
        self.at_unreserved("islands", self.peek_at(1) == "of" && !is_size)
    }

    pub fn island_count(&mut self) -> Result<Expr, Error> {
        self.at += 1;
        self.expect("of").map_err(|error| error.help("write `islands of stones`"))?;
        self.islands().map(|islands| Expr::Islands(Box::new(islands)))
    }

    pub fn at_connected(&self) -> bool {
        self.at_unreserved("connected", self.starts_set(self.peek_at(1)))
    }

    pub fn connected(&mut self) -> Result<Cond, Error> {
        self.at += 1;
        Ok(Cond::Compare(Expr::Islands(Box::new(self.islands()?)), Comparison::AtMost, Expr::Const(1)))
    }

    pub fn at_island_domain(&self) -> bool {
        let is_shape = self.scope.shapes.contains_key(self.peek()) && self.peek_at(1) != "of";
        !is_shape && ["island", "islands"].into_iter().any(|word| self.at_unreserved(word, self.peek_at(1) == "of"))
    }

    pub fn each_island(&mut self) -> Result<Demand, Error> {
        self.at += 1;
        self.expect("of").map_err(|error| error.help("write `each island of stones: …`"))?;
        let islands = self.islands()?;
        self.expect(":")?;
        Ok(Demand::EachIsland(islands, self.nested(Context::Island, Self::condition)?))
    }

    fn islands(&mut self) -> Result<Islands, Error> {
        let of = self.set()?;
        Ok(Islands { of, by: if self.eat("by") { self.plain_term()? } else { self.scope.lattice.wazir() } })
    }
}
