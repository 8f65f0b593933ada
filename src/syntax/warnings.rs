//! What a valid puzzle's author probably did not mean.

use itertools::Itertools;

use super::{
    grids::Grids,
    line_numbers,
    parser::{Declarations, Parser},
};
use crate::{
    error::Error,
    puzzle::{Board, Cond, Demand, Domain, Expr, Form, KindSet, Pos, Selector},
    source::Span,
};

pub fn of_grids(grids: &Grids, scope: &Declarations, board: &Board) -> Vec<Error> {
    let mut warnings = Vec::new();
    if let Some(place) = &grids.regions {
        let padding = padding(board, |pos| board.region(pos).is_none());
        warnings.extend(padding.map(|line| padded(place, &line, "regions has next to no labels")));
        warnings.extend(labels_alike(board).map(|(one, other)| {
            place.error(format!("`{one}` and `{other}` are different regions")).help("case matters in labels")
        }));
        warnings.extend(frame_label(board).map(|label| {
            place
                .error(format!("`{label}` is read as a region that goes round the board"))
                .help("if it is a frame, remove it")
        }));
        if let Some((label, one, other)) = scope.regions_are_groups.get().then(|| split_region(board)).flatten() {
            let (one, other) = (board.name(one), board.name(other));
            let warning = place.error(format!("region `{label}` is in separate parts, at {one} and at {other}"));
            warnings.push(warning.help("they count as one region; if they are two, give each its own label"));
        }
        if !scope.regions_used.get() {
            warnings.push(place.error("no rule uses these regions").help("a rule might be `each region: pieces = 1`"));
        }
    }
    if let Some(place) = &grids.numbers {
        let padding = padding(board, |pos| board.number(pos).is_none());
        warnings.extend(padding.map(|line| padded(place, &line, "numbers has next to none")));
        if !scope.numbers_used.get() {
            let help = "a rule might be `each clue: pieces near K = number`";
            warnings.push(place.error("no rule uses these numbers").help(help));
        }
    }
    for (&line, (place, _)) in scope.line_numbers.borrow().iter().filter(|(_, (_, is_used))| !is_used) {
        let help = format!("a rule might be `each numbered {}: pieces = number`", line_numbers::name(line));
        warnings.push(place.error("no rule uses these numbers").help(help));
    }
    warnings
}

/// A count that is split by a constant has only one row.
pub fn of_key(key: &Expr, place: &Span) -> Option<Error> {
    let warning = || place.error("this key is constant, so every solution has the same value");
    ignores_placement(key).then(|| warning().help("a key might be `pieces`, `pieces in row 1` or `first-row`"))
}

fn ignores_placement(expr: &Expr) -> bool {
    let is_fixed = |domain: &Domain| match domain {
        Domain::Groups(_) | Domain::Copies(_) => true,
        Domain::Set(set) => matches!(set.selector, Selector::Cells | Selector::Clues),
    };
    match expr {
        Expr::Add(terms) => terms.iter().all(ignores_placement),
        Expr::Apply(_, sides) => ignores_placement(&sides.0) && ignores_placement(&sides.1),
        Expr::Count(over) => is_fixed(&over.0) && over.1.is_constant(),
        Expr::Sum(over) => is_fixed(&over.0) && ignores_placement(&over.1),
        _ => expr.is_constant(),
    }
}

/// A punctuation mark that labels the whole border and nothing else.
fn frame_label(board: &Board) -> Option<&String> {
    let label =
        board.regions.as_ref()?.labels.first().filter(|label| label.chars().all(|c| c.is_ascii_punctuation()))?;
    let is_border = |pos: Pos| [0, board.rows - 1].contains(&pos.row) || [0, board.cols - 1].contains(&pos.col);
    board.positions().all(|pos| is_border(pos) == (board.region(pos) == Some(0))).then_some(label)
}

/// A region's label, and two of its positions that no path from side to side joins within it.
fn split_region(board: &Board) -> Option<(&String, Pos, Pos)> {
    let regions = board.regions.as_ref()?;
    let (mut is_reached, wazir) = (vec![false; regions.of.len()], board.lattice().wazir());
    regions.labels.iter().zip(&regions.members).find_map(|(label, members)| {
        let first = *members.first()?;
        let mut open = vec![first];
        while let Some(pos) = open.pop() {
            if board.region(pos) == board.region(first) && !std::mem::replace(&mut is_reached[board.index(pos)], true) {
                open.extend(wazir.steps().iter().filter_map(|step| board.offset(pos, step.by)));
            }
        }
        Some((label, first, *members.iter().find(|&&pos| !is_reached[board.index(pos)])?))
    })
}

fn padded(place: &Span, line: &str, lack: &str) -> Error {
    let warning = place.error(format!("{line} of the {lack}, but is part of the board"));
    warning.help("if that is a spreadsheet's padding or title, remove it")
}

/// A row or column with no entry, or a top row with a lone one, where all other positions, and most, have one.
fn padding(board: &Board, is_bare: impl Fn(Pos) -> bool) -> Option<String> {
    let bare_cells = || board.cells().filter(|&pos| is_bare(pos));
    if board.form != Form::Rectangle || 2 * bare_cells().count() as u64 > board.cell_count() {
        return None;
    }
    let bare = bare_cells().collect_vec();
    let (in_row, in_col) = (bare.iter().counts_by(|pos| pos.row), bare.iter().counts_by(|pos| pos.col));
    let is_bare_row = |row: u32| in_row[&row] + usize::from(row == 0 && board.cols > 2) >= board.cols as usize;
    let is_bare_col = |col: u32| in_col[&col] == board.rows as usize;
    let first = bare.first().filter(|_| bare.iter().all(|pos| is_bare_row(pos.row) || is_bare_col(pos.col)))?;
    Some(if is_bare_col(first.col) { format!("column {}", first.col + 1) } else { format!("row {}", first.row + 1) })
}

/// Two labels that differ in case alone, unless the regions are so many that they need both cases.
fn labels_alike(board: &Board) -> Option<(&String, &String)> {
    let labels = Some(&board.regions.as_ref()?.labels).filter(|labels| labels.len() <= 26)?;
    let mut pairs =
        labels.iter().enumerate().flat_map(|(at, one)| labels[at + 1..].iter().map(move |next| (one, next)));
    pairs.find(|(one, other)| one.to_lowercase() == other.to_lowercase())
}

impl Parser<'_> {
    /// `demand` is what the parser has made of its statement.
    pub fn warning_on(&self, demand: &Demand) -> Option<Error> {
        let warn = |message: &str, help: &str| Some(self.statement.span().error(message).help(help));
        let attack =
            |kinds: KindSet| kinds.iter().any(|kind| self.scope.kinds[kind].moves.directions().next().is_some());
        let words = || self.statement.tokens.iter().map(|token| token.spelling());
        match demand {
            &Demand::NoAttacks { from, to, mutual } if !(attack(from) || mutual && attack(to)) => warn(
                "this rule forbids nothing, since stones do not attack",
                "to keep them apart, write `each stone: no stones near K`",
            ),
            Demand::Each(..) if words().contains("attackers") && !attack(self.all_kinds()) => {
                warn("`attackers` is always 0, since stones do not attack", "count neighbours with `stones near K`")
            }
            Demand::Each(Domain::Set(set), Cond::Compare(Expr::Targets(_), ..)) if set.selector == Selector::Empty => {
                warn("`targets` is 0 on an empty cell", "the pieces that attack it are its `attackers`")
            }
            Demand::Each(Domain::Set(set), _) if set.selector == Selector::Clues => {
                let board = self.scope.board.as_ref()?;
                if words().contains("attackers") && board.numbers().any(|(pos, _)| !board.is_cell(pos)) {
                    return warn(
                        "some clues are on walls or holes, which nothing attacks",
                        "count the pieces a move away instead, as in `knights near N = number`",
                    );
                }
                let mut condition = words().skip_while(|&word| word != ":").chain([""]).tuple_windows();
                condition.find(|&(word, next)| word == "clue" && !matches!(next, "near" | "in" | "on" | ":"))?;
                warn("`clue` is 1 on every clue", "the clue's value is `number`")
            }
            _ => None,
        }
    }
}
