//! The runs that ranges, lists and a file of parameters make.

use std::{collections::HashMap, sync::Arc};

use itertools::Itertools;

use super::{Puzzle, Report, Status, Text, report::value_of};
use crate::{
    error::Error,
    limits,
    render::{self, Picture},
    syntax::settings::{self, Params, Setting},
};

/// The parameters of each of several runs.
///
/// ```
/// let triangle = peaceable::Batch::new(None, [("n", "2,3"), ("m", "1..n-1")])?;
/// let values = triangle.runs().map(|params| (params[0].1, params[1].1));
/// assert!(values.eq([(2, 1), (3, 1), (3, 2)]));
/// # Ok::<(), peaceable::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    runs: Vec<Params>,
    /// Every parameter that is set, and whether it is a range.
    names: Vec<(String, bool)>,
}

impl Batch {
    /// Every combination of a line of `file` and a value of each setting, the last moving fastest.
    ///
    /// A line is `NAME=VALUE` words. A setting is a name with values such as `8`, `4..12` or `4,6,8`, which may
    /// use the parameters before it.
    pub fn new<'a>(file: Option<&Text>, settings: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, Error> {
        let runs = file.map_or_else(|| Ok(vec![Vec::new()]), |file| settings::batch(&file.0.whole()))?;
        let names = runs.iter().flatten().map(|(name, _)| name).unique().unique_by(|name| name.to_lowercase());
        let mut batch = Self { names: names.map(|name| (name.to_string(), true)).collect(), runs };
        settings.into_iter().try_for_each(|(name, values)| batch.vary(&Setting { name, values }))?;
        Ok(batch)
    }

    fn vary(&mut self, setting: &Setting) -> Result<(), Error> {
        if self.names().any(|name| name.to_lowercase() == setting.name.to_lowercase()) {
            return Err(Error::input(format!("the parameter `{}` is set twice", setting.name)));
        }
        let (name, mut runs) = (Arc::<str>::from(setting.name), Vec::new());
        for left in &self.runs {
            for values in setting.ranges(left)? {
                limits::RUNS.check(values.size_hint().0.saturating_add(runs.len()))?;
                runs.extend(values.map(|value| [&left[..], &[(name.clone(), value)]].concat()));
            }
        }
        if runs.is_empty() {
            return Err(Error::input(format!("`{name}={}`: the range is empty", setting.values)));
        }
        self.runs = runs;
        self.names.push((setting.name.into(), setting.is_range()));
        Ok(())
    }

    /// Orders the runs of two ranges by antidiagonals, with the first range rising along each. Gives the number
    /// of runs before the first that an endless table would not have in that place.
    pub fn order_by_antidiagonals(&mut self) -> Result<usize, Error> {
        let Some((down, across)) = self.ranges().collect_tuple() else {
            return Err(Error::input("antidiagonals need two ranges").help("as in `rows=1..6 cols=1..7-rows`"));
        };
        let cells = self.ranks(down).into_iter().zip(self.ranks(across));
        let places = cells.map(|(row, col)| (row + col, row));
        let (places, runs): (Vec<_>, _) = places.zip(self.runs.drain(..)).sorted_by_key(|run| run.0).unzip();
        self.runs = runs;
        let endless = (0..).flat_map(|antidiagonal| (0..=antidiagonal).map(move |row| (antidiagonal, row)));
        Ok(places.into_iter().zip(endless).take_while(|(place, expected)| place == expected).count())
    }

    /// For each run, how many other values the parameter had before it first had this one.
    fn ranks(&self, name: &str) -> Vec<usize> {
        let mut seen = HashMap::new();
        let rank = |run: &Params| {
            let next = seen.len();
            *seen.entry(value_of(run, name)).or_insert(next)
        };
        self.runs.iter().map(rank).collect()
    }

    /// The parameters of each run, for [`PuzzleBuilder::param`](crate::PuzzleBuilder::param).
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Vec<(String, i64)>> {
        self.runs.iter().map(|run| run.iter().map(|(name, value)| (name.to_string(), *value)).collect())
    }

    /// Every parameter that is set.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(name, _)| name.as_str())
    }

    /// The parameters that are set by a range, a list or the file.
    pub fn ranges(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter(|(_, is_range)| *is_range).map(|(name, _)| name.as_str())
    }

    /// The results of two ranges as a matrix under a line of headers, for [`Markup::table`](crate::Markup::table).
    /// `None` for any other number of ranges.
    pub fn matrix(&self, reports: &[Report]) -> Option<Vec<Vec<String>>> {
        let (down, across) = self.ranges().collect_tuple()?;
        let cell = |report: &Report| Some(((report.param(down)?, report.param(across)?), report.in_brief()));
        let cells: HashMap<(i64, i64), String> = reports.iter().filter_map(cell).collect();
        let values = |name| reports.iter().filter_map(|report| report.param(name)).sorted().dedup().collect_vec();
        let (rows, cols) = (values(down), values(across));
        let headers = [format!("{down} \\ {across}")].into_iter().chain(cols.iter().map(i64::to_string)).collect();
        let line = |row: i64| {
            let entries = cols.iter().map(|&col| cells.get(&(row, col)).cloned().unwrap_or_default());
            [row.to_string()].into_iter().chain(entries).collect()
        };
        Some([headers].into_iter().chain(rows.into_iter().map(line)).collect())
    }

    /// A sheet with a captioned board for each run, as an SVG file. A run with no solution shows its puzzle as set.
    pub fn svg_sheet(&self, runs: &[(Puzzle, Report)]) -> Result<String, Error> {
        let boards = runs.iter().map(|(puzzle, report)| report.placement.clone().unwrap_or_else(|| puzzle.givens()));
        let boards = boards.collect_vec();
        let caption = |report: &Report| {
            let params = self.ranges().filter_map(|name| Some(format!("{name}={}", report.param(name)?))).join(" ");
            if report.status == Status::Solved { params } else { format!("{params}: {}", report.in_brief()) }
        };
        let pictures: Vec<(Picture, String)> =
            boards.iter().zip(runs).map(|(board, (_, report))| (board.picture(), caption(report))).collect();
        render::svg_captioned(&pictures)
    }
}
