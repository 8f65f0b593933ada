//! The `shape` statement, and shapes as domains.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    lexer::Statement,
    moves::vector,
    parser::{Declarations, Parser, abridged},
    words::{self, POLYOMINOES},
};
use crate::{
    error::Error,
    limits,
    puzzle::{Domain, Edges, Freedom, Lattice, Shape, Vector, polyominoes},
    source::Span,
};

const FREEDOMS: [(&str, Freedom); 3] =
    [("fixed", Freedom::Fixed), ("scaled", Freedom::Scaled), ("similar", Freedom::Similar)];

pub fn declare(scope: &mut Declarations, statements: &[Statement]) -> Result<(), Error> {
    for (number, statement) in statements.iter().enumerate().filter(|(_, statement)| statement.declares_shape()) {
        let mut parser = Parser::after_keyword(scope, statement, number);
        let name = parser.new_shape_name()?.to_string();
        let shape =
            statement.grid.as_ref().map_or_else(|| parser.listed_shape(), |grid| drawn_shape(grid, scope.lattice))?;
        if shape.is_empty() {
            return Err(statement.span().error("this shape has no position").help("draw its positions with `x`"));
        }
        limits::SHAPE.check(shape.len()).map_err(|error| error.at(&statement.span()))?;
        scope.shapes.insert(name, shape);
    }
    Ok(())
}

/// Among cubes, a blank line starts the next layer.
fn drawn_shape(grid: &Span, lattice: Lattice) -> Result<Shape, Error> {
    let (mut shape, mut width) = (Shape::new(), None);
    let lines = grid.text().lines().map(str::trim).collect_vec();
    let layers = lines.split(|line| line.is_empty() && lattice == Lattice::Cubes).filter(|layer| !layer.is_empty());
    let rows = layers.zip(0..).flat_map(|(layer, deep)| {
        layer.iter().filter(|line| !line.is_empty()).zip(0..).map(move |(&line, down)| (line, deep, down))
    });
    for (line, deep, down) in rows {
        let entries = || line.matches(|entry: char| !entry.is_whitespace());
        for (entry, right) in entries().zip(0..) {
            match entry {
                "x" | "X" => shape.push(Vector { deep, down, right }),
                "." => {}
                _ => return Err(grid.of(entry).error("a shape is drawn with `x` and `.`")),
            }
            limits::SHAPE.check(shape.len()).map_err(|error| error.at(&grid.of(entry)))?;
        }
        let (found, wanted) = (entries().count(), *width.get_or_insert(entries().count()));
        if found != wanted {
            let error = grid.of(line).error(format!("this row is {found} wide, but the first is {wanted} wide"));
            return Err(error.help("fill it up with `.`"));
        }
    }
    Ok(shape)
}

impl<'a> Parser<'a> {
    fn new_shape_name(&mut self) -> Result<&'a str, Error> {
        let word = self.peek();
        let fault = if words::is_keyword(word) {
            "is a keyword"
        } else if self.at_set() {
            "names pieces"
        } else if self.scope.shapes.contains_key(word) {
            "is declared already"
        } else {
            self.at += 1;
            return Ok(word);
        };
        Err(self.here().error(format!("`{}` {fault}, so it cannot name a new shape", abridged(self.typed()))))
    }

    fn listed_shape(&mut self) -> Result<Shape, Error> {
        let example = "write `shape ell = (0, 0), (0, 1), (1, 0)`, or draw it on the lines after `shape ell`";
        self.expect("=").map_err(|error| error.help(example))?;
        let mut shape = Shape::new();
        self.separated(",", |parser| {
            let start = parser.at;
            let offset = vector(&parser.offset()?);
            if shape.contains(&offset) {
                return Err(parser.since(start).error("the shape has this offset already"));
            }
            shape.push(offset);
            limits::SHAPE.check(shape.len()).map_err(|error| error.at(&parser.since(start)))
        })?;
        self.finish().map_err(|error| error.help("separate the offsets with commas")).map(|()| shape)
    }

    /// The domain that the next words name, if they name the copies of a shape.
    pub fn copies(&mut self) -> Result<Option<Domain>, Error> {
        let start = self.at;
        let (names_shape, shape_follows) = (self.shapes_named(self.peek()), self.shapes_named(self.peek_at(1)));
        let is_freedom = |word| self.at_unreserved(word, shape_follows.is_some());
        let (freedom, shapes) = match (FREEDOMS.into_iter().find(|(word, _)| is_freedom(word)), names_shape) {
            (_, Some(shapes)) if shape_follows.is_none() && !self.at_set() => (Freedom::Turned, shapes),
            (Some((_, freedom)), _) => {
                self.at += 1;
                let unknown = || {
                    let error =
                        self.expected("the name of a shape").help("declare it, as in `shape pair = (0, 0), (0, 1)`");
                    error.suggest(self.peek(), self.shape_names())
                };
                (freedom, shape_follows.ok_or_else(unknown)?)
            }
            _ => return Ok(None),
        };
        self.at += 1;
        if freedom == Freedom::Similar {
            self.need_open_edges(start)?;
        }
        self.need(freedom != Freedom::Fixed || self.board()?.edges != Edges::Moebius, start)?;
        let copies = freedom.copies(&shapes, self.board()?).map_err(|error| error.at(&self.since(start)))?;
        Ok(Some(Domain::Copies(Arc::new(copies))))
    }

    fn shapes_named(&self, word: &str) -> Option<Vec<Shape>> {
        let singulars = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
        let declared = singulars.into_iter().find_map(|name| self.scope.shapes.get(name?));
        let built_in = || POLYOMINOES.iter().zip(2..).find(|(name, _)| words::names(word, name));
        declared
            .map(|shape| vec![shape.clone()])
            .or_else(|| built_in().map(|(_, size)| polyominoes(self.scope.lattice, size)))
    }

    /// The words that a misspelt shape may have been.
    pub fn shape_names(&self) -> Vec<String> {
        let built_in = POLYOMINOES.into_iter().chain(FREEDOMS.map(|(word, _)| word)).map(String::from);
        self.scope.shapes.keys().cloned().sorted().chain(built_in).collect()
    }
}
