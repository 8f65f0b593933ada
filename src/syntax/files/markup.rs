//! Punctuation that lays a grid out: the rules and bars of a drawing, and the brackets of a program's list.

use itertools::Itertools;

use super::split::{self, is_bar, is_space};

/// Drops lines such as `+---+` and `├───┤`, and the fences of a Markdown block.
pub fn without_rules<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let barred = lines.iter().filter(|line| line.contains(is_bar)).collect_vec();
    // Where other rows have dashes too, `| - | - |` is a row of free cells.
    let dashes = if barred.iter().positions(|line| line.contains('-')).eq([1]) { "-" } else { "--" };
    let has_stroke = |line: &str| {
        line.contains(|c| ('\u{2500}'..'\u{2580}').contains(&c) && !is_bar(c))
            || ["+-", "-+", ":-", "-:", "==="].iter().any(|stroke| line.contains(stroke))
            || (barred.len() > 1 && !line.contains(is_bar) && line.contains(['-', '=', '_', '~', '+', '‾', '—']))
            || (inside(line).contains('|')
                && split::words(line).all(|word| word.starts_with(dashes))
                && line.contains('-'))
    };
    let is_rule = |line: &str| line.starts_with("```") || (!line.contains(char::is_alphanumeric) && has_stroke(line));
    lines.iter().copied().filter(|line| !is_rule(line)).collect()
}

/// The row between the bars or the quotes at the ends of `line`.
pub fn inside(line: &str) -> &str {
    match (split::first_string(line), line.strip_prefix(is_bar)) {
        (Some((row, "" | ",")), _) if row.len() > 1 => row,
        (_, Some(rest)) => rest.strip_suffix(is_bar).unwrap_or(rest).trim_matches(is_space),
        _ => line,
    }
}

/// The rows of a list in Python, NumPy, C or MATLAB, which are its innermost brackets, and the lines around it.
pub fn list(text: &str, [open, close]: [char; 2]) -> Option<(Vec<&str>, Vec<&str>)> {
    let is_filler = |c: char| c.is_whitespace() || [',', ';', open, close].contains(&c);
    let (first, last) = (text.find(open)?, text.rfind(close)?);
    let (mut at, mut row_start, mut rows) = (first, None, Vec::new());
    while at <= last {
        let c = text[at..].chars().next()?;
        if c == open {
            row_start = Some(at + 1);
        } else if let Some(start) = row_start.take_if(|_| c == close) {
            rows.push(&text[start..at]);
        } else if row_start.is_none() && !is_filler(c) {
            // Nothing else may stand between rows but a comment.
            at += text[at..].find('\n').filter(|_| matches!(c, '#' | '/'))?;
            continue;
        }
        at = split::first_string(&text[at..]).map_or(at + c.len_utf8(), |(_, rest)| text.len() - rest.len());
    }
    if let ([only], 1) = (&rows[..], text.matches(open).count()) {
        let is_strings = only.trim_start().starts_with(['"', '\'']) && split::words(only).all(|word| word.len() > 1);
        rows = if is_strings { split::words(only).collect() } else { only.trim().split([';', '\n']).collect() };
    }
    let rows = rows.iter().map(|row| row.trim().trim_end_matches(',')).filter(|row| !row.is_empty()).collect_vec();
    // `grid = np.array(` and `dtype=int)` belong to the list.
    let is_code =
        |line: &str| line.contains(['=', '(', ')', '`']) || line.contains("# ") || line.chars().all(is_filler);
    let around = text[..first].lines().chain(text[last + 1..].lines()).filter(|line| !is_code(line)).collect_vec();
    // `[A] [B]` has brackets round its entries, not its rows.
    let is_flat = text.matches(open).count() == rows.len() && rows.len() > text.lines().count();
    let marks_entries = is_flat && rows.iter().all(|row| split::words(row).count() == 1);
    (rows.len() > around.len().max(usize::from(open != '[')) && !marks_entries).then_some((rows, around))
}
