//! Plots of running times. Each line has a mark and dashes of its own, so that it needs no colour.

use itertools::Itertools;

use super::{
    Anchor, Pen,
    axes::{Axes, HEIGHT, LABEL, LEFT, MARGIN, Scale, TOP, WIDTH},
    document,
};
use crate::render::palette::{self, Rgb};

const LEGEND_LINE: f64 = 20.0;
const TEXT: Pen = Pen { anchor: Anchor::Start, ..LABEL };
/// Time-outs at one size stand side by side, at most this far apart.
const DODGE: f64 = 11.0;
/// A line of a cactus plot has no more marks, which would hide its dashes.
const MOST_MARKS: usize = 12;

// The lengths of these three lists have no common factor, so that no two lines look alike.
/// After Okabe and Ito, for colour-blind readers, with their two lightest made dark enough for print.
const COLOURS: [u32; 7] = [0x0072b2, 0xd55e00, 0x009e73, 0x000000, 0xb8558c, 0xa87400, 0x3d93c4];
const DASHES: [&str; 5] = ["none", "8 4", "2 3", "9 3 2 3", "4 4"];
/// A circle, a square, a triangle, a diamond, a triangle on its tip, a cross, a star and an hourglass.
const MARKS: [&str; 8] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.6-3.6h7.2v7.2h-7.2",
    "m0-5l4.8 8.4h-9.6",
    "m0-5.4l4.4 5.4l-4.4 5.4l-4.4-5.4",
    "m0 5l4.8-8.4h-9.6",
    "m-1.4-5h2.8v3.6h3.6v2.8h-3.6v3.6h-2.8v-3.6h-3.6v-2.8h3.6",
    "m0-5.6l1.4 3.7l3.9.2l-3 2.5l1 3.8l-3.3-2.2l-3.3 2.2l1-3.8l-3-2.5l3.9-.2",
    "m-4-4.4h8l-8 8.8h8",
];

type Point = (f64, f64);

/// One engine's times by size.
#[derive(Clone, Debug)]
pub struct Series {
    pub name: String,
    /// Each is a size and the seconds that it took.
    pub points: Vec<(i64, f64)>,
    /// The sizes at which it met the time limit.
    pub timeouts: Vec<i64>,
}

/// Time against size. A time-out is a hollow mark on the line of the `limit`, in seconds.
pub fn plot(title: &str, x_label: &str, series: &[Series], limit: f64) -> String {
    let points = || series.iter().flat_map(|series| series.points.iter().filter(|point| point.1.is_finite()));
    let timeouts = || series.iter().flat_map(|series| series.timeouts.iter().copied());
    let axes = Axes {
        across: Scale::of_numbers(points().map(|point| point.0).chain(timeouts())),
        up: Scale::of_times(points().map(|point| point.1).chain(timeouts().map(|_| limit))),
    };
    let (mut body, has_timeouts) = (axes.draw(x_label, "time"), timeouts().next().is_some());
    if has_timeouts {
        body += &limit_line(&format!("M{LEFT} {:.1}h{WIDTH}", axes.y(limit)));
        body += &TEXT.write(
            LEFT + 8.0,
            axes.y(limit) - 13.0,
            &format!("time limit, {limit} s; a hollow mark is a time-out"),
        );
    }
    let sizes =
        timeouts().chain(points().map(|point| point.0)).map(|size| axes.x(size as f64)).sorted_by(f64::total_cmp);
    let room = sizes.dedup().tuple_windows().map(|(left, right)| right - left).fold(2.0 * MARGIN, f64::min);
    for (index, own) in series.iter().enumerate() {
        let late = |&size: &i64| {
            let others = series.iter().positions(|other| other.timeouts.contains(&size)).collect_vec();
            let place = others.partition_point(|&other| other < index) as f64 - (others.len() - 1) as f64 / 2.0;
            (axes.x(size as f64) + place * DODGE.min(room / others.len() as f64), axes.y(limit))
        };
        let finite = own.points.iter().filter(|point| point.1.is_finite());
        let solved = finite.map(|&(size, seconds)| (axes.x(size as f64), axes.y(seconds))).collect_vec();
        let late = own.timeouts.iter().map(late).collect_vec();
        let all = solved.iter().chain(&late).sorted_by(|a, b| a.0.total_cmp(&b.0));
        // From one time-out to the next there is nothing to draw.
        let steps = all.tuple_windows().filter(|(from, to)| !(late.contains(from) && late.contains(to)));
        let path = steps.map(|(from, to)| format!("M{}L{}", at(*from), at(*to))).join("");
        body += &(line(index, &path) + &marks(index, &solved, true) + &marks(index, &late, false));
    }
    with_legend(title, body, &series.iter().map(|series| series.name.clone()).collect_vec())
}

/// How many of its `runs` each engine solves within each time. The engines come with the seconds of those solved.
pub fn cactus(title: &str, engines: &[(String, Vec<f64>)], runs: usize, limit: f64) -> String {
    let has_unsolved = engines.iter().any(|(_, times)| times.len() < runs);
    let times = || engines.iter().flat_map(|(_, times)| times.iter().copied()).chain(has_unsolved.then_some(limit));
    let axes = Axes { across: Scale::of_times(times()), up: Scale::of_numbers([0, runs.max(1) as i64].into_iter()) };
    let mut body = axes.draw("time for a run", &format!("runs solved, of {runs}"));
    if has_unsolved {
        body += &limit_line(&format!("M{:.1} {TOP}v{HEIGHT}", axes.x(limit)));
        body += &Pen { anchor: Anchor::End, ..LABEL }.write(
            axes.x(limit) - 6.0,
            TOP + 8.0,
            &format!("time limit, {limit} s"),
        );
    }
    let end = axes.x(times().fold(0.0, f64::max));
    for (index, (_, times)) in engines.iter().enumerate().filter(|(_, (_, times))| !times.is_empty()) {
        let in_order = times.iter().copied().sorted_by(f64::total_cmp).zip(1..);
        let corners = in_order.map(|(seconds, solved)| (axes.x(seconds), axes.y(solved.into()))).collect_vec();
        let stairs = corners.iter().map(|(x, y)| format!("H{x:.1}V{y:.1}")).join("");
        body += &line(index, &format!("M{}{stairs}H{end:.1}", at((corners[0].0, axes.y(0.0)))));
        let marked = corners.iter().copied().rev().step_by(corners.len().div_ceil(MOST_MARKS));
        body += &marks(index, &marked.collect_vec(), true);
    }
    let name = |(name, times): &(String, Vec<f64>)| match runs - times.len() {
        0 => name.clone(),
        unsolved => format!("{name} ({unsolved} unsolved)"),
    };
    with_legend(title, body, &engines.iter().map(name).collect_vec())
}

fn with_legend(title: &str, plot: String, names: &[String]) -> String {
    let heading = Pen { size: 15.0, ..TEXT };
    let mut body = heading.write(LEFT, TOP / 2.0, title) + &plot;
    let mut width = LEFT + (WIDTH + 24.0).max(heading.width_of(title));
    for (index, name) in names.iter().enumerate() {
        let (x, y) = (LEFT + WIDTH + 20.0, TOP + 8.0 + index as f64 * LEGEND_LINE);
        body += &(line(index, &format!("M{x} {y}h48")) + &marks(index, &[(x + 24.0, y)], true));
        body += &TEXT.write(x + 56.0, y, name);
        width = width.max(x + 68.0 + TEXT.width_of(name));
    }
    document(width, TOP + (HEIGHT + 56.0).max((names.len() + 1) as f64 * LEGEND_LINE), title, &body)
}

fn at((x, y): Point) -> String {
    format!("{x:.1} {y:.1}")
}

fn colour(index: usize) -> Rgb {
    Rgb(COLOURS[index % COLOURS.len()])
}

fn line(index: usize, path: &str) -> String {
    let (colour, dashes) = (colour(index), DASHES[index % DASHES.len()]);
    format!(
        "<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.6\" stroke-dasharray=\"{dashes}\"/>\n"
    )
}

fn limit_line(path: &str) -> String {
    format!("<path d=\"{path}\" stroke=\"{}\" stroke-width=\"0.8\"/>\n", palette::INK)
}

fn marks(index: usize, points: &[Point], is_filled: bool) -> String {
    let (stroke, shape) = (colour(index), MARKS[index % MARKS.len()]);
    let path = points.iter().map(|&point| format!("M{}{shape}z", at(point))).join("");
    let fill = if is_filled { stroke } else { palette::PAPER };
    format!("<path d=\"{path}\" fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"1.2\"/>\n")
}
