//! The statements that give the board its geometry: `board`, `cylinder`, `torus` and `moebius`.

use itertools::Itertools;

use super::{
    grids::{Grids, size_of_grid},
    lexer::{Statement, TokenKind},
    numbered,
    parser::{Declarations, Parser},
};
use crate::{
    error::Error,
    limits,
    puzzle::{Board, Edges, Form, Geometry, Lattice},
};

const FORMS: [(&str, Form); 3] = [("triangle", Form::Triangle), ("hexagon", Form::Hexagon), ("rhombus", Form::Rhombus)];

fn sizing(statements: &[Statement]) -> impl Iterator<Item = (usize, &Statement)> {
    numbered(statements, &["board"]).filter(|(_, statement)| statement.grid.is_none())
}

/// The words of the size that follow `board`. A number is an empty word.
fn words(statement: &Statement) -> Vec<&str> {
    statement.tokens[1..].iter().map(|token| token.spelling()).collect()
}

fn is_param(word: &str, statements: &[Statement]) -> bool {
    numbered(statements, &["param"]).any(|(_, statement)| words(statement).first() == Some(&word))
}

/// The form that follows `board`. A parameter of that name wins, unless a number comes next.
fn named_form(statement: &Statement, statements: &[Statement]) -> Option<Form> {
    let (word, form) = FORMS.into_iter().find(|(word, _)| words(statement).first() == Some(word))?;
    let has_number = statement.tokens.get(2).is_some_and(|token| token.kind == TokenKind::Number);
    (has_number || !is_param(word, statements)).then_some(form)
}

/// What the grids are read as. They are read before any size is known, since they set parameters.
pub fn form_of_grids(statements: &[Statement]) -> Form {
    let Some((_, statement)) = sizing(statements).next() else { return Form::Rectangle };
    let signs = words(statement).into_iter().filter(|word| word.starts_with('x') && !is_param(word, statements));
    let is_cuboid = signs.flat_map(|word| word.matches('x')).count() > 1;
    named_form(statement, statements).unwrap_or(if is_cuboid { Form::Cuboid } else { Form::Rectangle })
}

/// The values that a grid gives the parameters that are a whole size, as in `board P x Q`. The first for a name counts.
pub fn sizes_from_grid<'a>(statements: &'a [Statement], grids: &Grids) -> Vec<(&'a str, i64)> {
    let Some((board, _)) = &grids.board else { return Vec::new() };
    let (rows, cols, layers) = (i64::from(board.rows), i64::from(board.cols), grids.layers.len() as i64);
    let sizes = sizing(statements).flat_map(|(_, statement)| match words(statement)[..] {
        ["triangle", side] => vec![(side, rows)],
        ["hexagon", side] => vec![(side, (rows + 1) / 2)],
        [down, "x" | "×", right] | ["rhombus", down, "x" | "×", right] if !down.is_empty() && !right.is_empty() => {
            vec![(down, rows), (right, cols)]
        }
        [deep, "x" | "×", down, "x", right] if layers > 1 => {
            vec![(right, cols), (deep, layers), (down, rows / layers)]
        }
        [_, "x" | "×", _, "x", right] => vec![(right, cols)],
        _ => Vec::new(),
    });
    sizes.collect()
}

/// The board with what its grids show.
pub fn read(scope: &Declarations, statements: &[Statement], grids: &Grids) -> Result<Board, Error> {
    let mut stated: Option<Geometry> = None;
    for (number, statement) in sizing(statements) {
        let geometry = Parser::after_keyword(scope, statement, number).geometry(named_form(statement, statements))?;
        let other = match (&grids.board, stated.replace(geometry)) {
            (Some((drawn, place)), _) if (drawn.rows, drawn.cols) != (geometry.rows, geometry.cols) => {
                size_of_grid(drawn, place)
            }
            (_, Some(earlier)) if earlier != geometry => format!("an earlier statement makes it {earlier}"),
            _ if geometry.form == Form::Cuboid && grids.layers.iter().any(|&rows| rows != geometry.height as usize) => {
                format!("the layers of its grid have {} rows", grids.layers.iter().join(", "))
            }
            _ => continue,
        };
        return Err(statement.span().error(format!("the board is {geometry} here, but {other}")));
    }
    let drawn = grids.board.as_ref().map(|(board, _)| board.clone());
    let board = match stated {
        Some(geometry) => Some(drawn.unwrap_or_else(|| Board::new(geometry.rows, geometry.cols)).reshaped(geometry)),
        None => drawn,
    };
    let mut board = board.ok_or_else(|| {
        Error::input("the puzzle has no board").help("add a line such as `board 8 x 8`, or give `--board FILE`")
    })?;
    board.geometry.edges = edges(scope, statements, &board)?;
    Ok(board)
}

fn edges(scope: &Declarations, statements: &[Statement], board: &Geometry) -> Result<Edges, Error> {
    let mut edges = Edges::Open;
    for (number, statement) in statements.iter().enumerate() {
        let joined = match statement.keyword() {
            "cylinder" => Edges::Cylinder,
            "torus" => Edges::Torus,
            _ if statement.is_moebius() => Edges::Moebius,
            _ => continue,
        };
        Parser::after_keyword(scope, statement, number).finish()?;
        let place = statement.span();
        if board.lattice() == Lattice::Hexagons || board.form == Form::Cuboid && joined == Edges::Moebius {
            return Err(place.error(format!("`{}` has no meaning on the {board} board", place.text())));
        }
        if edges != Edges::Open && (edges == Edges::Moebius) != (joined == Edges::Moebius) {
            return Err(place.error("a Möbius strip cannot be a cylinder or a torus too"));
        }
        edges = edges.max(joined);
    }
    Ok(edges)
}

impl Parser<'_> {
    fn geometry(&mut self, named: Option<Form>) -> Result<Geometry, Error> {
        self.at += usize::from(named.is_some());
        let (form, size) = match named {
            Some(form @ Form::Triangle) => self.side().map(|side| (form, [1, side, side]))?,
            Some(form @ Form::Hexagon) => self.side().map(|side| (form, [1, 2 * side - 1, 2 * side - 1]))?,
            Some(form) => self.size().map(|(rows, cols)| (form, [1, rows, cols]))?,
            None => match self.sizes(3).map_err(|error| self.suggest_form(error))?[..] {
                [layers, rows, cols] => (Form::Cuboid, [layers, rows, cols]),
                ref sides => (Form::Rectangle, [1, sides[0], sides[1]]),
            },
        };
        self.finish()?;
        let within_limits = match form {
            Form::Rectangle => Ok(()),
            Form::Cuboid => limits::POSITIONS.check(size.map(u128::from).iter().product::<u128>()),
            Form::Triangle | Form::Hexagon | Form::Rhombus => limits::HEXAGON_SIDE.check(size[1].max(size[2])),
        };
        within_limits.map_err(|error| error.at(&self.since(1)))?;
        if form == Form::Rectangle && words(self.statement).iter().filter(|&&word| word == "×").count() > 1 {
            let warning = self.since(1).error(format!("this is a flat board of {} x {}", size[1], size[2]));
            self.scope
                .warnings
                .borrow_mut()
                .push(warning.help("a second `×` multiplies; for layers, write `3 x 3 x 3`"));
        }
        Ok(Geometry::new(form, size))
    }

    fn suggest_form(&self, error: Error) -> Error {
        match words(self.statement)[0] {
            word if word.len() < 3 || self.scope.params.contains_key(word) => error,
            "cube" | "cuboid" | "box" => error.help("a cube has three sizes, as in `board 4 x 4 x 4`"),
            "hex" | "hexagonal" => error.help("write `board hexagon 4`, `board triangle 4` or `board rhombus 4 x 5`"),
            word => error.suggest(word, FORMS.map(|(name, _)| name)),
        }
    }

    fn side(&mut self) -> Result<u32, Error> {
        let start = self.at;
        let side = self.integer()?;
        if side < 1 {
            return Err(self.since(start).error(format!("a side must be at least 1, but this is {side}")));
        }
        limits::HEXAGON_SIDE.check(side).map(|()| side as u32).map_err(|error| error.at(&self.since(start)))
    }

    /// `R x C`.
    pub fn size(&mut self) -> Result<(u32, u32), Error> {
        self.sizes(2).map(|sides| (sides[0], sides[1]))
    }

    /// At least two sides and at most `most`, with `x` between them.
    pub fn sizes(&mut self, most: usize) -> Result<Vec<u32>, Error> {
        let start = self.at;
        self.in_size = true;
        let first = self.integer();
        self.in_size = false;
        let mut sides = vec![first?];
        while sides.len() < most {
            match self.glued_sides().filter(|glued| sides.len() + glued.len() <= most) {
                Some(glued) => {
                    self.at += 1;
                    sides.extend(glued);
                }
                None if self.eat("x") || self.eat("×") => sides.push(self.integer()?),
                None if sides.len() > 1 => break,
                None if self.glued_sides().is_some() => {
                    self.at += 1;
                    return Err(self.since(start).error(format!("a size has at most {most} sides here")));
                }
                None => return Err(self.expected("`x`").help("a size is rows and columns, as in `8 x 8`")),
            }
        }
        if sides.iter().any(|&side| side < 1) {
            let (least, found) = (sides.iter().map(|_| 1).join(" x "), sides.iter().join(" x "));
            return Err(self.since(start).error(format!("a size must be at least {least}, but this is {found}")));
        }
        let checked = sides.into_iter().map(|side| limits::SIDE.check(side).map(|()| side as u32));
        checked.try_collect().map_err(|error: Error| error.at(&self.since(start)))
    }

    /// In `8x8` the lexer sees the word `x8`, and in `4x4x4` the word `x4x4`.
    fn glued_sides(&self) -> Option<Vec<i64>> {
        let side = |word: &str| word.parse().ok().or(self.scope.params.get(word).map(|param| param.value));
        let rest = self.peek().strip_prefix('x')?;
        side(rest).map(|side| vec![side]).or_else(|| rest.split('x').map(side).collect())
    }

    /// The error for words, from `start` on, that this board has no use for.
    pub fn meaningless(&self, start: usize) -> Error {
        let board = match self.scope.lattice {
            _ if self.scope.board.as_ref().is_some_and(|board| board.edges == Edges::Moebius) => "a Möbius strip",
            Lattice::Squares => "a board of squares",
            Lattice::Cubes => "a board of cubes",
            Lattice::Hexagons => "a board of hexagons",
        };
        let span = self.since(start);
        span.error(format!("`{}` has no meaning on {board}", span.text()))
    }

    /// Fails with [`meaningless`](Self::meaningless) unless the words from `start` on have a meaning.
    pub fn need(&self, has_meaning: bool, start: usize) -> Result<(), Error> {
        if has_meaning { Ok(()) } else { Err(self.meaningless(start)) }
    }
}
