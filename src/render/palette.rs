//! The colours that the terminal and the SVG share.

use std::fmt;

use super::Style;
use crate::puzzle::{Board, Kind, Lattice, Pos, Regions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rgb(pub u32);

pub const PAPER: Rgb = Rgb(0xffffff);
pub const BLACK: Rgb = Rgb(0x000000);
pub const INK: Rgb = Rgb(0x22262e);
pub const FAINT_INK: Rgb = Rgb(0x666b73);
pub const LIGHT: Rgb = Rgb(0xf3e0bd);
pub const DARK: Rgb = Rgb(0xd4ab80);
/// The third colour of hexagons.
const MIDDLE: Rgb = Rgb(0xe4c69e);
pub const WALL: Rgb = Rgb(0x3c414a);
pub const ALARM: Rgb = Rgb(0xd7191c);
pub const SEAM: Rgb = Rgb(0x1f6fd0);
pub const OPEN: Rgb = Rgb(0xcfe3fb);
/// Light enough for ink to show on it.
const HOT: Rgb = Rgb(0xf4694a);

const REGIONS: [(&str, &str, u32); 12] = [
    ("purple", "🟪", 0xd0b3f2),
    ("orange", "🟧", 0xffc58f),
    ("blue", "🟦", 0xa3c8ff),
    ("green", "🟩", 0xb4e3a4),
    ("white", "⬜", 0xf4f4f4),
    ("red", "🟥", 0xff9d94),
    ("yellow", "🟨", 0xf7f29a),
    ("brown", "🟫", 0xcdb291),
    ("pink", "🩷", 0xffc2e2),
    ("cyan", "🩵", 0xa5ecec),
    ("grey", "⬛", 0xb4b7bd),
    ("lime", "💚", 0xd9f77e),
];

/// A region that is labelled with a colour gets that colour, if all of them are.
pub fn of_regions(regions: &Regions) -> Vec<Rgb> {
    let named = regions.labels.iter().map(|label| {
        let entry = REGIONS.iter().find(|(name, emoji, _)| label.eq_ignore_ascii_case(name) || label == emoji);
        entry.map(|entry| Rgb(entry.2))
    });
    let in_turn = || REGIONS.iter().cycle().take(regions.labels.len()).map(|entry| Rgb(entry.2)).collect();
    named.collect::<Option<_>>().unwrap_or_else(in_turn)
}

/// The colour that a kind was declared with.
pub fn of_kind(kind: &Kind) -> Option<Rgb> {
    Some(match kind.colour? {
        "white" => PAPER,
        "black" => INK,
        "red" => Rgb(0xc62f2f),
        "green" => Rgb(0x2b8a3e),
        "blue" => Rgb(0x2563c9),
        "yellow" => Rgb(0xffd92e),
        "orange" => Rgb(0xfb8c1e),
        "purple" => Rgb(0x8139b5),
        "pink" => Rgb(0xf78fc1),
        "brown" => Rgb(0x7d4e24),
        "cyan" => Rgb(0x3fd0e0),
        _ => Rgb(0x9a9fa6),
    })
}

/// From paper at 0 to the deepest colour at `hottest`.
pub fn heat(percent: u8, hottest: u8) -> Rgb {
    let depth = f64::from(percent) / f64::from(hottest.max(1));
    let [red, green, blue] = HOT.channels().map(|hot| 255 - (depth * f64::from(255 - hot)) as u8);
    Rgb(u32::from_be_bytes([0, red, green, blue]))
}

impl Style {
    /// `colour`, or black in print.
    pub(super) fn dark(self, colour: Rgb) -> Rgb {
        if self == Self::Print { BLACK } else { colour }
    }

    pub(super) fn ink(self) -> Rgb {
        self.dark(INK)
    }

    /// Ink or paper, whichever shows better on `ground`.
    pub(super) fn ink_on(self, ground: Rgb) -> Rgb {
        if ground.contrast() == PAPER { PAPER } else { self.ink() }
    }
}

impl Rgb {
    fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Ink or paper, whichever shows better on this colour.
    pub fn contrast(self) -> Self {
        let [red, green, blue] = self.channels().map(u32::from);
        if 3 * red + 6 * green + blue > 1280 { INK } else { PAPER }
    }

    /// A near one of the 256 colours that terminals have: a grey, or one of the 6 x 6 x 6 cube.
    pub fn for_terminal(self) -> anstyle::Color {
        let channels @ [red, green, blue] = self.channels();
        let is_grey = red.abs_diff(green).max(green.abs_diff(blue)) < 12 && (8..=238).contains(&green);
        let [red, level, blue] = channels.map(|channel| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 });
        anstyle::Ansi256Color(if is_grey { 232 + (green - 8) / 10 } else { 16 + 36 * red + 6 * level + blue }).into()
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// No two neighbours share one.
pub fn of_cell(board: &Board, pos: Pos) -> Rgb {
    match board.lattice() {
        Lattice::Hexagons => [MIDDLE, LIGHT, DARK][((pos.row + pos.col) % 3) as usize],
        _ if board.is_dark(pos) => DARK,
        _ => LIGHT,
    }
}
