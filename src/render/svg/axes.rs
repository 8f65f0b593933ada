//! The frame of a plot: an axis of whole numbers, and a logarithmic one of time.

use itertools::Itertools;

use super::{Anchor, Pen};
use crate::render::palette;

pub const LEFT: f64 = 72.0;
pub const TOP: f64 = 48.0;
pub const WIDTH: f64 = 560.0;
pub const HEIGHT: f64 = 340.0;
pub const LABEL: Pen = Pen { size: 12.0, colour: palette::INK, anchor: Anchor::Middle };
/// Keeps the first and the last marks off the frame.
pub const MARGIN: f64 = 30.0;
/// Times outside this range, zero among them, are drawn at its ends.
const SECONDS: (f64, f64) = (1e-6, 1e9);
const MOST_TICKS: i128 = 12;

/// Its two ends differ.
pub enum Scale {
    Numbers(i128, i128),
    /// In powers of ten of a second.
    Time(i32, i32),
}

fn power(seconds: f64) -> f64 {
    seconds.clamp(SECONDS.0, SECONDS.1).log10()
}

impl Scale {
    pub fn of_numbers(numbers: impl Iterator<Item = i64>) -> Self {
        match numbers.map(i128::from).minmax().into_option().unwrap_or((0, 1)) {
            (first, last) if first == last => Self::Numbers(first - 1, last + 1),
            (first, last) => Self::Numbers(first, last),
        }
    }

    pub fn of_times(seconds: impl Iterator<Item = f64>) -> Self {
        let (low, high) = seconds.map(power).minmax().into_option().unwrap_or((-3.0, 0.0));
        Self::Time(low.floor() as i32, (high.ceil() as i32).max(low.floor() as i32 + 1))
    }

    /// How far along the axis `value` lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        match *self {
            Self::Numbers(first, last) => (value - first as f64) / (last - first) as f64,
            Self::Time(low, high) => (power(value) - f64::from(low)) / f64::from(high - low),
        }
    }

    /// Round values, with their labels.
    fn ticks(&self) -> Vec<(f64, String)> {
        match *self {
            Self::Numbers(first, last) => {
                let mut steps = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
                let step = steps.find(|step| (last - first) / step <= MOST_TICKS).unwrap_or(last - first);
                let multiples = (first + step - 1).div_euclid(step)..=last.div_euclid(step);
                multiples.map(|multiple| ((multiple * step) as f64, (multiple * step).to_string())).collect()
            }
            Self::Time(low, high) => (low..=high).map(|power| (10_f64.powi(power), duration(power))).collect(),
        }
    }
}

/// Ten to the `power` seconds.
fn duration(power: i32) -> String {
    let (unit, shift) = match power {
        ..-3 => ("µs", 6),
        -3..0 => ("ms", 3),
        0.. => ("s", 0),
    };
    format!("{} {unit}", 10_f64.powi(power + shift))
}

pub struct Axes {
    pub across: Scale,
    pub up: Scale,
}

impl Axes {
    pub fn x(&self, value: f64) -> f64 {
        LEFT + MARGIN + (WIDTH - 2.0 * MARGIN) * self.across.share(value)
    }

    pub fn y(&self, value: f64) -> f64 {
        TOP + HEIGHT - (HEIGHT - MARGIN) * self.up.share(value)
    }

    pub fn draw(&self, across: &str, up: &str) -> String {
        let (mut grid, mut labels) = (String::new(), String::new());
        for (value, label) in self.up.ticks() {
            grid += &format!("M{LEFT} {:.1}h{WIDTH}", self.y(value));
            labels += &Pen { anchor: Anchor::End, ..LABEL }.write(LEFT - 8.0, self.y(value), &label);
        }
        for (value, label) in self.across.ticks() {
            grid += &format!("M{:.1} {TOP}v{HEIGHT}", self.x(value));
            labels += &LABEL.write(self.x(value), TOP + HEIGHT + 16.0, &label);
        }
        labels += &LABEL.write(LEFT + WIDTH / 2.0, TOP + HEIGHT + 38.0, across);
        labels += &format!("<g transform=\"rotate(-90)\">{}</g>\n", LABEL.write(-TOP - HEIGHT / 2.0, 14.0, up));
        let axes = format!("<path d=\"M{LEFT} {TOP}v{HEIGHT}h{WIDTH}\" fill=\"none\" stroke=\"{}\"/>\n", palette::INK);
        format!("<path d=\"{grid}\" stroke=\"#e1e3e8\"/>\n{axes}{labels}")
    }
}
