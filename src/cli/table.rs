//! The table of a range of runs, printed row by row as they finish.

use itertools::Itertools;
use peaceable::{Error, Report, Status};

use super::{
    columns,
    console::{Console, Exit},
    input::{PuzzleInput, value_of},
    output::Format,
};

pub struct Table {
    format: Option<Format>,
    /// The parameters that tell the rows apart.
    params: Vec<String>,
    /// The columns after them.
    columns: Vec<Column>,
    has_header: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Key,
    Count,
    Solutions,
    Objective,
    Bound,
}

impl Table {
    pub fn new(input: &PuzzleInput, format: Option<Format>) -> Result<Self, Error> {
        let ranges = input.ranges().map(|(name, _)| name.to_string()).collect_vec();
        if format == Some(Format::Bfile) && ranges.len() > 1 {
            return Err(Error::input("a b-file has one index, so only one parameter can be a range")
                .help("`--format csv` takes several"));
        }
        let params = if ranges.is_empty() { input.given().map(String::from).collect() } else { ranges };
        Ok(Self { format, params, columns: Vec::new(), has_header: false })
    }

    /// Prints a run's row, or one for each value of its key. `columns` are the same for every run.
    pub fn add(&mut self, console: &mut Console, report: &Report, columns: &[Column]) -> Result<Exit, Error> {
        self.columns = columns.to_vec();
        let params = self
            .params
            .iter()
            .filter_map(|name| value_of(&report.params, name))
            .map(|value| value.to_string())
            .collect_vec();
        let parts = report.by.iter().flatten().map(Some).pad_using(1, |_| None);
        let rows = parts.map(|part| {
            let cell = |column: &Column| match column {
                Column::Key => part.map(|part| part.value.to_string()),
                Column::Count => part.map(|part| &part.count).or(report.count.as_ref()).map(ToString::to_string),
                Column::Solutions => part.and_then(|part| part.solutions.as_ref()).map(ToString::to_string),
                Column::Objective => report.objective.map(|objective| objective.to_string()),
                Column::Bound => report.bound.map(|bound| bound.to_string()),
            };
            params.iter().cloned().chain(columns.iter().map(|column| cell(column).unwrap_or_default())).collect_vec()
        });
        match self.format {
            Some(Format::Bfile) => self.bfile(console, report, rows.collect()),
            Some(_) => self.csv(console, report, rows.collect()),
            None => self.aligned(console, report, rows.collect()),
        }
        .map(|()| report.status.into())
    }

    fn headers(&self) -> Vec<String> {
        let name = |column: &Column| match column {
            Column::Key => "value",
            Column::Count => "count",
            Column::Solutions => "solutions",
            Column::Objective => "objective",
            Column::Bound => "bound",
        };
        self.params.iter().cloned().chain(self.columns.iter().map(name).map(String::from)).collect()
    }

    /// Only what is proved goes into a b-file.
    fn bfile(&self, console: &mut Console, report: &Report, rows: Vec<Vec<String>>) -> Result<(), Error> {
        let is_split = self.columns.first() == Some(&Column::Key);
        let (index, value) = if is_split { (self.params.len(), self.params.len() + 1) } else { (0, self.params.len()) };
        let only_param = (report.params.len() == 1)
            .then(|| report.params[0].1.to_string())
            .filter(|_| self.params.is_empty() && !is_split);
        if self.columns.is_empty() || index == value && only_param.is_none() {
            return Err(Error::input("a b-file needs a parameter to run over, and a count or an objective")
                .help("as in `count queens n=1..12 --format bfile`"));
        }
        if !matches!(report.status, Status::Counted | Status::Optimal) {
            console.note(format!("no line for {}: {}", rows[0][..self.params.len()].join(", "), report.status));
            return Ok(());
        }
        rows.iter()
            .filter(|row| !row[index].is_empty())
            .try_for_each(|row| console.line(format!("{} {}", only_param.as_ref().unwrap_or(&row[index]), row[value])))
    }

    fn csv(&mut self, console: &mut Console, report: &Report, mut rows: Vec<Vec<String>>) -> Result<(), Error> {
        let last = [report.status.to_string(), report.engine.clone().unwrap_or_default(), report.seconds().to_string()];
        rows.iter_mut().for_each(|row| row.extend(last.clone()));
        if !std::mem::replace(&mut self.has_header, true) {
            rows.insert(0, [self.headers(), ["status", "engine", "seconds"].map(String::from).into()].concat());
        }
        console.write(|out| columns::write_csv(out, &rows))
    }

    /// The widths are fixed in advance, since later rows are not known yet.
    fn aligned(&mut self, console: &mut Console, report: &Report, rows: Vec<Vec<String>>) -> Result<(), Error> {
        let headers = self.headers();
        let width = |header: &String| if header == "count" || header == "solutions" { 16 } else { header.len().max(4) };
        let line = |cells: &[String], status: &str, engine: &str, time: &str| {
            let cells =
                cells.iter().zip(&headers).map(|(cell, header)| format!("{cell:>0$}  ", width(header))).join("");
            format!("{cells}{status:<10}  {engine:<9}  {time:>9}")
        };
        if !std::mem::replace(&mut self.has_header, true) {
            console.line(line(&headers, "status", "engine", "time"))?;
        }
        rows.iter().try_for_each(|row| {
            console.line(line(
                row,
                &report.status.to_string(),
                report.engine.as_deref().unwrap_or(""),
                &report.shown_time(),
            ))
        })
    }
}
