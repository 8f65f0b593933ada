//! The table of a range of runs: aligned or as CSV, row by row as they finish, or in a markup at the end.

use itertools::Itertools;
use peaceable::{Batch, Error, Markup, Report, Status};

use super::{columns, console::Console};

pub struct Table<'a> {
    batch: &'a Batch,
    /// What the count is split by.
    keys: &'a [String],
    style: Style,
    /// The parameters that tell the rows apart.
    params: Vec<&'a str>,
    /// The columns after them.
    columns: Vec<Column>,
    has_header: bool,
    /// The runs so far, for a markup.
    reports: Vec<Report>,
}

#[derive(Clone, Copy)]
pub enum Style {
    Aligned,
    Csv,
    Markup(Markup),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Key,
    SecondKey,
    Count,
    Solutions,
    Objective,
    Bound,
}

impl<'a> Table<'a> {
    pub fn new(batch: &'a Batch, keys: &'a [String], style: Style) -> Self {
        let params = if batch.ranges().next().is_some() { batch.ranges().collect() } else { batch.names().collect() };
        Self { batch, keys, style, params, columns: Vec::new(), has_header: false, reports: Vec::new() }
    }

    /// `columns` are the same for every run.
    pub fn add(&mut self, console: &mut Console, mut report: Report, columns: Vec<Column>) -> Result<(), Error> {
        self.columns = columns;
        match self.style {
            Style::Aligned => self.aligned(console, &report),
            Style::Csv => self.csv(console, &report),
            Style::Markup(_) => {
                report.placement = None;
                self.reports.push(report);
                Ok(())
            }
        }
    }

    /// A table in a markup leaves out statuses and bounds if they say nothing.
    pub fn finish(mut self, console: &mut Console) -> Result<(), Error> {
        let (Style::Markup(markup), false) = (self.style, self.reports.is_empty()) else { return Ok(()) };
        if let Some(matrix) = self.batch.matrix(&self.reports).filter(|_| self.keys.is_empty()) {
            return console.print(&markup.table(&matrix));
        }
        let is_proved = self.reports.iter().all(|report| matches!(report.status, Status::Counted | Status::Optimal));
        self.columns.retain(|&column| column != Column::Bound || !is_proved);
        let with_status = |line: Vec<String>, status| line.into_iter().chain((!is_proved).then_some(status)).collect();
        let mut lines = vec![with_status(self.headers(), "status".into())];
        for report in &self.reports {
            lines.extend(self.rows(report).into_iter().map(|row| with_status(row, report.status.to_string())));
        }
        console.print(&markup.table(&lines))
    }

    /// A run's row, or one for each value of its keys.
    fn rows(&self, report: &Report) -> Vec<Vec<String>> {
        let params = self.params.iter().map(|name| report.param(name).map(|value| value.to_string())).collect_vec();
        let parts = report.by.iter().flatten().map(Some).pad_using(1, |_| None);
        let rows = parts.map(|part| {
            let cell = |column: &Column| match column {
                Column::Key => part.map(|part| part.value.to_string()),
                Column::SecondKey => part.and_then(|part| part.second).map(|value| value.to_string()),
                Column::Count => part.map(|part| &part.count).or(report.count.as_ref()).map(ToString::to_string),
                Column::Solutions => part.and_then(|part| part.solutions.as_ref()).map(ToString::to_string),
                Column::Objective => report.objective.map(|objective| objective.to_string()),
                Column::Bound => report.bound.map(|bound| bound.to_string()),
            };
            params.iter().cloned().chain(self.columns.iter().map(cell)).map(Option::unwrap_or_default).collect()
        });
        rows.collect()
    }

    fn headers(&self) -> Vec<String> {
        let name = |column: &Column| match column {
            Column::Key if self.keys.len() == 1 && !matches!(self.style, Style::Markup(_)) => "value",
            Column::Key => &self.keys[0],
            Column::SecondKey => &self.keys[1],
            Column::Count => "count",
            Column::Solutions => "solutions",
            Column::Objective => "objective",
            Column::Bound => "bound",
        };
        let names = self.params.iter().copied().chain(self.columns.iter().map(name));
        names.map(|name| name.replace(char::is_control, " ")).collect()
    }

    fn csv(&mut self, console: &mut Console, report: &Report) -> Result<(), Error> {
        let last = [report.status.to_string(), report.engine.clone().unwrap_or_default(), report.seconds().to_string()];
        let mut rows = self.rows(report);
        rows.iter_mut().for_each(|row| row.extend(last.clone()));
        if !std::mem::replace(&mut self.has_header, true) {
            rows.insert(0, [self.headers(), ["status", "engine", "seconds"].map(String::from).into()].concat());
        }
        console.write(|out| columns::write_csv(out, &rows))
    }

    /// The widths are fixed in advance, since later rows are not known yet.
    fn aligned(&mut self, console: &mut Console, report: &Report) -> Result<(), Error> {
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
        let (status, engine) = (report.status.to_string(), report.engine.as_deref().unwrap_or(""));
        self.rows(report).iter().try_for_each(|row| console.line(line(row, &status, engine, &report.shown_time())))
    }
}
