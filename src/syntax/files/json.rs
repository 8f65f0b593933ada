//! JSON: a grid as an array of rows, and the placement that `solve` and `list` print.

use std::borrow::Cow;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::symbols::{PieceList, quoted};
use crate::{
    error::Error,
    limits,
    puzzle::{Form, Kind, Puzzle},
    source::{Source, Span},
};

#[derive(Deserialize)]
#[serde(expecting = "an object with a `placement`")]
struct PrintedResult<'a> {
    board: Option<PrintedBoard>,
    #[serde(borrow)]
    placement: Option<Vec<PrintedPiece<'a>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `rows` and `cols`")]
struct PrintedBoard {
    layers: Option<u32>,
    rows: u32,
    cols: u32,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `piece`, `row` and `col`")]
struct PrintedPiece<'a> {
    /// Borrowed from the text where it can be, which gives errors their place.
    #[serde(borrow)]
    piece: Cow<'a, str>,
    layer: Option<i64>,
    row: i64,
    col: i64,
}

/// A JSON grid, rewritten with one row to a line. Any other text is left as it is.
///
/// In an object, the grid is the member called `key`, or else the only array of rows. A cuboid may be an
/// array of layers.
pub fn as_rows(span: &Span, form: Form, key: &str) -> Result<Span, Error> {
    limits::POSITIONS.check(span.text().matches(',').count()).map_err(|error| error.at(span))?;
    let layers = |array: &Value| Some(array.as_array()?.iter().map(rows).collect::<Option<Vec<_>>>()?.concat());
    let rows =
        |array: &Value| rows(array).or_else(|| layers(array).filter(|rows| form == Form::Cuboid && !rows.is_empty()));
    let rows = match serde_json::from_str(unfenced(span.text())) {
        Ok(Value::Object(members)) => {
            members.get(key).and_then(rows).or_else(|| members.values().filter_map(rows).exactly_one().ok())
        }
        Ok(Value::Array(flat)) if !flat.is_empty() && flat.iter().all(Value::is_number) => return Ok(span.clone()),
        Ok(array @ Value::Array(_)) => rows(&array),
        _ => return Ok(span.clone()),
    };
    let help = format!("give an array of rows, such as `[[1, 2], [3, 4]]`, by itself or as the member `{key}`");
    let rows = rows.ok_or_else(|| span.error("this JSON is not one grid").help(help))?;
    Ok(Source::new(&format!("the rows of {}", span.source_name()), format!("[{}]", rows.join(",\n"))).whole())
}

fn rows(array: &Value) -> Option<Vec<String>> {
    let entry = |value: &Value| match value {
        Value::String(text) => Some(format!("\"{}\"", text.replace('"', "\"\""))),
        Value::Bool(bit) => Some(u8::from(*bit).to_string()),
        Value::Number(_) | Value::Null => Some(value.to_string()),
        Value::Array(_) | Value::Object(_) => None,
    };
    let row = |row: &Value| match row {
        Value::Array(row) if !row.is_empty() => {
            Some(format!("[{}]", row.iter().map(entry).collect::<Option<Vec<_>>>()?.join(", ")))
        }
        _ => entry(row).filter(|_| row.is_string()),
    };
    array.as_array().filter(|rows| !rows.is_empty())?.iter().map(row).collect()
}

/// Without the fences of a Markdown block.
fn unfenced(text: &str) -> &str {
    text.trim().trim_start_matches("```json").trim_matches('`').trim()
}

pub fn is_placement(text: &str) -> bool {
    let text = unfenced(text);
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
}

pub fn placement(span: &Span, puzzle: &Puzzle) -> Result<PieceList, Error> {
    let (text, board) = (unfenced(span.text()), &puzzle.board);
    let printed = if text.starts_with('[') {
        serde_json::from_str(text).map(|pieces| PrintedResult { board: None, placement: Some(pieces) })
    } else {
        serde_json::from_str(text)
    };
    let PrintedResult { board: size, placement } = printed.map_err(|error| malformed(&span.of(text), &error))?;
    let own = (board.layers, board.height, board.cols);
    if let Some(size) = size.filter(|size| (size.layers.unwrap_or(1), size.rows, size.cols) != own) {
        let size = size.layers.iter().chain([&size.rows, &size.cols]).join(" x ");
        let message = format!("this is for a {size} board, but the puzzle's is {}", board.geometry);
        return Err(span.error(message).help("give the parameters that it was solved with"));
    }
    let pieces = placement.ok_or_else(|| span.error("the JSON has no `placement`"))?;
    let names: Vec<String> = puzzle.kinds.iter().map(Kind::full_name).collect();
    let read = |PrintedPiece { piece, layer, row, col }: &PrintedPiece| {
        let kind = names.iter().position(|name| name.eq_ignore_ascii_case(piece.trim()));
        let unknown = || span.of(piece).error(format!("{} is not one of the puzzle's pieces", quoted(piece)));
        let kind = kind.ok_or_else(|| unknown().suggest(piece, &names))?;
        let numbers = layer.iter().chain([row, col]).copied().collect_vec();
        Ok((board.locate(&numbers).map_err(|error| error.at(&span.of(piece)))?, kind))
    };
    pieces.iter().map(read).collect()
}

fn malformed(span: &Span, error: &serde_json::Error) -> Error {
    let line = span.text().lines().nth(error.line().saturating_sub(1)).unwrap_or(span.text());
    let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let place = span.of(&rest[..rest.ceil_char_boundary(1)]);
    if error.is_syntax() && error.column() == 1 && rest.starts_with('{') {
        return place.error("a second JSON object starts here").help("give one placement at a time");
    }
    let report = error.to_string();
    let cause = report.rsplit_once(" at line ").map_or(&report[..], |(cause, _)| cause);
    place.error(format!("this JSON is not a placement: {}", &cause[..cause.floor_char_boundary(200)]))
}
