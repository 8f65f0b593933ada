//! Numbers: arithmetic, functions and the sizes of sets. What is known already is folded at once.

use super::{
    conditions::Value,
    parser::{Context, Parser, abridged},
    words,
};
use crate::{
    error::Error,
    puzzle::{Coordinate, Expr, Focus, Grouping, Lattice, Operator, Selector, overflow},
};

const FUNCTIONS: [&str; 10] = ["abs", "min", "max", "attackers", "targets", "count", "sum", "row", "col", "number"];

impl Parser<'_> {
    pub fn expression(&mut self) -> Result<Expr, Error> {
        self.number_from(Self::sum)
    }

    /// An expression that no placement affects.
    pub fn constant(&mut self) -> Result<Expr, Error> {
        self.constant_from(Self::sum)
    }

    pub fn constant_primary(&mut self) -> Result<Expr, Error> {
        self.constant_from(Self::primary)
    }

    /// An expression of numbers and parameters alone.
    pub fn integer(&mut self) -> Result<i64, Error> {
        let start = self.at;
        match self.expression()? {
            Expr::Const(value) => Ok(value),
            _ => Err(self.since(start).error("only numbers and parameters can stand here")),
        }
    }

    fn number_from(&mut self, parse: fn(&mut Self) -> Result<Value, Error>) -> Result<Expr, Error> {
        let start = self.at;
        parse(self).and_then(|value| self.as_number(value, start))
    }

    fn constant_from(&mut self, parse: fn(&mut Self) -> Result<Value, Error>) -> Result<Expr, Error> {
        let start = self.at;
        let expr = self.number_from(parse)?;
        if self.is_constant(&expr) {
            Ok(expr)
        } else {
            Err(self.since(start).error("this depends on the placement, but a constant is needed"))
        }
    }

    fn is_constant(&self, expr: &Expr) -> bool {
        if self.context == Context::Island { expr.is_constant_in_island() } else { expr.is_constant() }
    }

    pub fn sum(&mut self) -> Result<Value, Error> {
        let start = self.at;
        let first = self.product()?;
        if !matches!(self.peek(), "+" | "-") {
            return Ok(first);
        }
        let mut terms = vec![self.as_number(first, start)?];
        while let Some(sign) = self.choose(&[("+", 1), ("-", -1)]) {
            let term = self.number_from(Self::product)?;
            match (&mut terms[..], term) {
                ([Expr::Const(sum)], Expr::Const(term)) => {
                    let folded = if sign < 0 { sum.checked_sub(term) } else { sum.checked_add(term) };
                    *sum = folded.ok_or_else(|| overflow().at(&self.since(start)))?;
                }
                (_, term) if sign < 0 => terms.push(self.apply(Operator::Times, Expr::Const(-1), term, start)?),
                (_, term) => terms.push(term),
            }
        }
        Ok(Value::Number(if terms.len() == 1 { terms.remove(0) } else { Expr::Add(terms) }))
    }

    fn product(&mut self) -> Result<Value, Error> {
        let operators =
            [("*", Operator::Times), ("/", Operator::Divide), ("%", Operator::Remainder), ("×", Operator::Times)];
        self.levelled(|parser| {
            let start = parser.at;
            let mut value = parser.signed()?;
            while let Some(operator) = parser.choose(&operators[..operators.len() - usize::from(parser.in_size)]) {
                let (left, right) = (parser.as_number(value, start)?, parser.number_from(Self::signed)?);
                let product = parser.apply(operator, left, right, start)?;
                if !matches!(product, Expr::Const(_)) {
                    parser.deepen()?;
                }
                value = Value::Number(product);
            }
            Ok(value)
        })
    }

    fn signed(&mut self) -> Result<Value, Error> {
        let start = self.at;
        let Some(sign) = self.choose(&[("+", 1), ("-", -1)]) else { return self.primary() };
        let operand = self.levelled(|parser| parser.deepen().and_then(|()| parser.number_from(Self::signed)))?;
        self.apply(Operator::Times, Expr::Const(sign), operand, start).map(Value::Number)
    }

    fn apply(&self, operator: Operator, left: Expr, right: Expr, start: usize) -> Result<Expr, Error> {
        let located = |error: Error| error.at(&self.since(start));
        if let (Expr::Const(left), Expr::Const(right)) = (&left, &right) {
            return operator.apply(*left, *right).map(Expr::Const).map_err(located);
        }
        let fault = match operator {
            Operator::Times => {
                (!self.is_constant(&left) && !self.is_constant(&right)).then_some("one side of `*` must be a constant")
            }
            Operator::Remainder => (!self.is_constant(&right)).then_some("the right side of `%` must be a constant"),
            _ => (!self.is_constant(&left) || !self.is_constant(&right))
                .then_some("`/`, `abs`, `min` and `max` take constants only"),
        };
        if let Some(fault) = fault {
            return Err(located(Error::input(fault)));
        }
        // A bad divisor is a slip even where the rule is never evaluated.
        if let (Operator::Remainder | Operator::Divide, Expr::Const(right)) = (operator, &right) {
            operator.apply(0, *right).map_err(located)?;
        }
        Ok(Expr::apply(operator, left, right))
    }

    fn primary(&mut self) -> Result<Value, Error> {
        let start = self.at;
        if self.eat("(") {
            let value = self.nested(self.context, Self::value)?;
            return self.expect(")").map(|()| value);
        }
        let expr = if self.is_number(0) {
            let value = self.typed().parse().map_err(|_| overflow().at(&self.here()))?;
            self.at += 1;
            Expr::Const(value)
        } else if self.at_island_count() {
            self.island_count()?
        } else if let Some(param) = self.param() {
            if param.statement >= self.number {
                return Err(self
                    .here()
                    .error(format!("`{}` is used before it is declared", param.name))
                    .help("move its `param` line up"));
            }
            self.at += 1;
            Expr::Const(param.value)
        } else if self.at_set() {
            let set = self.set()?;
            // A set on one square may turn out to be a condition.
            let may_fold = self.context == Context::Board && !self.is_one_square(&set);
            let size = Expr::size(set);
            let is_known = may_fold && size.is_constant();
            if is_known {
                Expr::Const(size.constant(self.board()?, Focus::Board).map_err(|error| error.at(&self.since(start)))?)
            } else {
                size
            }
        } else {
            self.function()?
        };
        Ok(Value::Number(expr))
    }

    fn function(&mut self) -> Result<Expr, Error> {
        let (start, Some(name)) = (self.at, self.word()) else { return Err(self.expected("a number or a set")) };
        if self.at_unreserved("layer", false) && self.scope.lattice == Lattice::Cubes {
            self.at += 1;
            return self.coordinate(Coordinate::Layer, start);
        }
        if !FUNCTIONS.contains(&name) && name != "column" {
            return Err(self.unknown_word(name));
        }
        self.at += 1;
        match name {
            "row" => self.coordinate(Coordinate::Row, start),
            "col" | "column" => self.coordinate(Coordinate::Col, start),
            "number" if self.context != Context::Position => self.number_beside_line(start),
            "number" => {
                if !self.scope.numbers_used.replace(true)
                    && self.scope.board.as_ref().is_some_and(|board| board.numbers().next().is_none())
                {
                    let warning = self.since(start).error("this puzzle has no numbers, so `number` is always 0");
                    self.scope
                        .warnings
                        .borrow_mut()
                        .push(warning.help("add a `numbers` grid, or give `--numbers FILE`"));
                }
                Ok(Expr::Coordinate(Coordinate::Number))
            }
            "attackers" | "targets" => {
                self.current(start)?;
                let all = self.all_kinds();
                Ok(match (name, self.peek() == "(") {
                    ("attackers", true) => Expr::Attackers(self.in_parentheses(Self::kinds)?),
                    ("attackers", false) => Expr::Attackers(all),
                    (_, true) => Expr::Targets(self.in_parentheses(Self::selector)?),
                    (_, false) => Expr::Targets(Selector::Pieces(all)),
                })
            }
            "count" => self
                .in_parentheses(|parser| parser.over_domain(Self::condition))
                .map(|parts| Expr::Count(Box::new(parts))),
            "sum" => self
                .in_parentheses(|parser| parser.over_domain(Self::expression))
                .map(|parts| Expr::Sum(Box::new(parts))),
            "abs" => self
                .in_parentheses(Self::expression)
                .and_then(|inner| self.apply(Operator::Distance, inner, Expr::Const(0), start)),
            _ => {
                let (left, right) = self.in_parentheses(|parser| {
                    Ok((parser.expression()?, parser.expect(",").and_then(|()| parser.expression())?))
                })?;
                self.apply(if name == "min" { Operator::Min } else { Operator::Max }, left, right, start)
            }
        }
    }

    fn in_parentheses<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.expect("(")?;
        let inner = self.nested(self.context, parse)?;
        self.expect(")").map(|()| inner)
    }

    /// It needs a current position, or a group whose positions all share it.
    fn coordinate(&self, coordinate: Coordinate, start: usize) -> Result<Expr, Error> {
        let is_shared = match self.context {
            Context::Group(Grouping::Lines(line)) => {
                coordinate.axis().is_some_and(|axis| axis.dot(line.direction()) == 0)
            }
            Context::Group(Grouping::Layers) => coordinate == Coordinate::Layer,
            _ => false,
        };
        if !is_shared {
            self.current(start)?;
        }
        Ok(Expr::Coordinate(coordinate))
    }

    /// Fails unless there is a current position.
    pub fn current(&self, start: usize) -> Result<(), Error> {
        if self.context == Context::Position {
            return Ok(());
        }
        let span = self.since(start);
        let error = span.error(format!("`{}` needs a current position", span.text()));
        Err(error.help("use it under a set, as in `each queen: …` or `sum(queen: …)`"))
    }

    fn unknown_word(&self, word: &str) -> Error {
        if words::is_keyword(word) {
            return self.expected("a number or a set");
        }
        let mut known = self.selector_words();
        known.extend(itertools::sorted(self.scope.params.keys().cloned()));
        let statements = if self.at == 0 { words::STATEMENTS } else { &["attacks", "rectangles", "squares"] };
        known.extend(
            FUNCTIONS
                .iter()
                .chain(statements)
                .chain(&["connected", "islands", "distinct", "shape"])
                .map(|word| word.to_string()),
        );
        if matches!(word, "layer" | "pillar") && self.scope.lattice != Lattice::Cubes {
            let error = self.here().error(format!("unknown word `{word}`: this board is flat"));
            return error.help("a board with layers has three sizes, as in `board 4 x 4 x 4`");
        }
        if words::later_piece(word).is_some() {
            let error = self.here().error(format!("this puzzle has no `{word}`"));
            return error.help(format!("declare the kind, as in `use {word}`"));
        }
        let word = abridged(word);
        let error = self.here().error(format!("unknown word `{}`", abridged(self.typed())));
        if words::looks_like_square(word) {
            return error.help(format!("a square is an area, as in `queen on {word}`"));
        }
        let error = error.help(format!("declare it, with `param {word} = …` or `use {word} = …`"));
        known.retain(|known| known != word);
        if word.len() > 1 { error.suggest(word, known) } else { error }
    }
}
