//! Expressions as linear sums of literals.

use super::{
    Compiler,
    bit::{Bit, Linear},
    conditions::Spot,
};
use crate::{
    error::Run,
    puzzle::{Expr, Focus, Operator},
};

/// Up to this modulus a remainder is followed term by term, which propagates best.
const SMALL_MODULUS: i64 = 8;
/// Sums of sums repeat their literals, which would pile up unseen by the limit. Past this they are merged.
const MOST_REPEATS: usize = 4;

impl Compiler<'_> {
    pub fn number(&mut self, expr: &Expr, spot: Spot) -> Run<Linear> {
        self.circuit.pace.tick(4)?;
        let (board, focus) = (self.board, spot.focus);
        let mut total = Linear::default();
        match (expr, focus) {
            (Expr::Size(set), _) if spot.island.is_some() => {
                total = Linear::count(self.candidates(set, spot)?.into_iter().map(|(_, member)| member));
            }
            (Expr::Size(set), _) => return self.count_members(set.selector, &set.positions(board, focus)?),
            (Expr::Add(terms), _) => {
                terms.iter().try_for_each(|term| self.number(term, spot).map(|term| total.extend(term)))?
            }
            (Expr::Apply(Operator::Times, sides), _) if !spot.is_constant(expr) => {
                let (factor, other) =
                    if spot.is_constant(&sides.0) { (&sides.0, &sides.1) } else { (&sides.1, &sides.0) };
                total = self.number(other, spot)?.times(factor.constant(board, focus)?)?;
            }
            (Expr::Apply(Operator::Remainder, sides), _) if !spot.is_constant(expr) => {
                let (value, modulus) = (self.number(&sides.0, spot)?.normalised(), sides.1.constant(board, focus)?);
                Operator::Remainder.apply(0, modulus)?;
                total = if modulus <= SMALL_MODULUS {
                    self.remainder_by_terms(value, modulus as usize)?
                } else {
                    self.remainder_by_division(value, modulus.into())?
                };
            }
            (&Expr::Attackers(kinds), Focus::At(pos)) => total = self.attackers(kinds, pos)?,
            (&Expr::Targets(selector), Focus::At(pos)) => total = self.targets(selector, pos, spot.holds)?,
            (Expr::Count(parts), _) => self.for_members(&parts.0, spot, |compiler, spot, member| {
                let holds = compiler.truth(&parts.1, spot)?;
                compiler.circuit.and([member, holds]).map(|counts| total.add(counts, 1))
            })?,
            (Expr::Sum(parts), _) => self.for_members(&parts.0, spot, |compiler, spot, member| {
                let value = compiler.number(&parts.1, spot)?;
                total.extend(compiler.only_if(member, value)?);
                if total.terms.len() > MOST_REPEATS * compiler.circuit.model.variables() {
                    total = std::mem::take(&mut total).normalised();
                }
                Ok(())
            })?,
            (Expr::Islands(islands), _) => total = self.count_islands(islands, spot)?,
            (Expr::Repeat(compared), _) => total = Linear::of(self.repeat(compared, spot)?),
            (Expr::Const(_) | Expr::Coordinate(_) | Expr::Apply(..) | Expr::Attackers(_) | Expr::Targets(_), _) => {
                return Ok(Linear::constant(expr.constant(board, focus)?));
            }
        }
        Ok(total.checked()?)
    }

    /// `value` if `condition` holds, and otherwise 0.
    pub fn only_if(&mut self, condition: Bit, value: Linear) -> Run<Linear> {
        let mut product = Linear::default();
        product.add(condition, value.offset);
        for (lit, weight) in value.terms {
            product.add(self.circuit.and([condition, Bit::Lit(lit)])?, weight);
        }
        Ok(product)
    }

    /// Keeps one bit for each remainder that the terms so far may leave.
    fn remainder_by_terms(&mut self, value: Linear, modulus: usize) -> Run<Linear> {
        let reduce = |number: i128| number.rem_euclid(modulus as i128) as usize;
        let mut leaves: Vec<Bit> =
            (0..modulus).map(|remainder| Bit::Known(remainder == reduce(value.offset))).collect();
        for (lit, weight) in value.terms.into_iter().filter(|term| reduce(term.1) != 0) {
            let before = leaves.clone();
            for remainder in usize::from(modulus == 2)..modulus {
                let taken = self.circuit.and([Bit::Lit(lit), before[reduce(remainder as i128 - weight)]])?;
                let left_out = self.circuit.and([Bit::Lit(!lit), before[remainder]])?;
                leaves[remainder] = self.circuit.or([taken, left_out])?;
            }
            if modulus == 2 {
                leaves[0] = !leaves[1];
            }
        }
        let mut remainder = Linear::default();
        leaves.into_iter().zip(0..).for_each(|(bit, value)| remainder.add(bit, value));
        Ok(remainder)
    }

    /// Long division, with one gate for each binary digit of the quotient.
    fn remainder_by_division(&mut self, mut value: Linear, modulus: i128) -> Run<Linear> {
        value.offset = value.offset.rem_euclid(modulus);
        value.terms.iter_mut().for_each(|term| term.1 %= modulus);
        let digits = i128::BITS - (value.span().end() / modulus).leading_zeros();
        for digit in (0..digits).rev() {
            let fits = self.circuit.at_least(value.clone(), modulus << digit)?;
            value.add(fits, -(modulus << digit));
        }
        Ok(value)
    }
}
