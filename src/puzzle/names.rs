//! What users call a board and its positions.

use std::fmt;

use itertools::Itertools;

use super::{Form, Geometry, Pos, Vector};
use crate::error::Error;

/// As the `board` statement has it.
impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { layers, height, cols, .. } = *self;
        match self.form {
            Form::Rectangle => write!(f, "{height} x {cols}"),
            Form::Cuboid => write!(f, "{layers} x {height} x {cols}"),
            Form::Triangle => write!(f, "triangle {cols}"),
            Form::Hexagon => write!(f, "hexagon {}", cols.div_ceil(2)),
            Form::Rhombus => write!(f, "rhombus {height} x {cols}"),
        }
    }
}

impl Geometry {
    /// How many numbers name a position.
    pub fn dimensions(&self) -> usize {
        if self.form == Form::Cuboid { 3 } else { 2 }
    }

    /// What they stand for.
    pub fn axes(&self) -> &'static str {
        if self.form == Form::Cuboid { "(layer, row, col)" } else { "(row, col)" }
    }

    /// The position that users call `(row, col)` or `(layer, row, col)`, counting from 1.
    pub fn locate(&self, numbers: &[i64]) -> Result<Pos, Error> {
        let at = self.coordinates_of(numbers)?;
        self.in_grid(at).filter(|&pos| self.has(pos)).ok_or_else(|| self.outside(at))
    }

    fn coordinates_of(&self, numbers: &[i64]) -> Result<Vector, Error> {
        let from_one = match (numbers, self.dimensions()) {
            (&[row, col], 2) => [1, row, col],
            (&[layer, row, col], 3) => [layer, row, col],
            _ => return Err(Error::input(format!("a position on the {self} board is `{}`", self.axes()))),
        };
        Ok(Vector::of(from_one).map(|number| number.wrapping_sub(1)))
    }

    pub(super) fn outside(&self, at: Vector) -> Error {
        Error::input(format!("{} is outside the {self} board", self.tuple(at, ", ")))
    }

    fn tuple(&self, at: Vector, comma: &str) -> String {
        format!("({})", at.map(|part| part.wrapping_add(1)).parts()[3 - self.dimensions()..].iter().join(comma))
    }

    /// The position with a chess name such as `c4`; `None` if `name` does not look like one.
    pub fn square(&self, name: &str) -> Option<Result<Pos, Error>> {
        let (file, rank) = Self::file_and_rank(name)?;
        let outside = |_| Error::input(format!("`{name}` is outside the {self} board"));
        let pos = self.locate(&[i64::from(self.rows) - rank + 1, file]);
        Some(if self.form == Form::Cuboid { pos } else { pos.map_err(outside) })
    }

    /// The file and rank, from 1, of a word that is letters and then digits.
    pub fn file_and_rank(name: &str) -> Option<(i64, i64)> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if letters.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let add_letter = |file: i64, letter: u8| {
            file.saturating_mul(26).saturating_add(i64::from(letter.to_ascii_lowercase() - b'a') + 1)
        };
        Some((letters.bytes().fold(0, add_letter), digits.parse().unwrap_or(i64::MAX)))
    }

    /// The chess name of a square, and the numbers of any other position.
    pub fn name(&self, pos: Pos) -> String {
        match self.form {
            Form::Rectangle => format!("{}{}", Self::file_name(pos.col), self.rows - pos.row),
            _ => self.tuple(self.coordinates(pos), ","),
        }
    }

    /// The first few of the positions, written as an area.
    pub fn list(&self, positions: &[Pos]) -> String {
        const SHOWN: usize = 6;
        let names: Vec<String> = positions.iter().take(SHOWN).map(|&pos| self.name(pos)).collect();
        format!("{{{}{}}}", names.join(", "), if positions.len() > SHOWN { ", …" } else { "" })
    }

    /// `a` to `z`, then `aa`, `ab` and so on.
    pub fn file_name(col: u32) -> String {
        let mut name = if col < 26 { String::new() } else { Self::file_name(col / 26 - 1) };
        name.push(char::from(b'a' + (col % 26) as u8));
        name
    }
}
