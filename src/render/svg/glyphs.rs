//! The pieces as paths in a box of 100 x 100, so that no chess font is needed.

use super::{Anchor, Pen};
use crate::{
    puzzle::Kind,
    render::{
        Style,
        palette::{self, Rgb},
    },
};

/// The side of a glyph's box.
pub const BOX: f64 = 100.0;

struct Glyph {
    name: &'static str,
    /// Filled shapes, from the back to the front.
    shapes: &'static [&'static str],
    /// Thin strokes on top of them.
    detail: &'static str,
}

const BASE: &str = "M24 87v-4q0-7 7-7h38q7 0 7 7v4z";
const DISC: &str = "M16 50a34 34 0 1 0 68 0a34 34 0 1 0-68 0z";
const STONE: Glyph = Glyph { name: "stone", shapes: &[DISC], detail: "" };

const GLYPHS: [Glyph; 8] = [
    Glyph {
        name: "king",
        shapes: &[
            "M46 9h8v8h8v8h-8v17h-8v-17h-8v-8h8z",
            "M31 76C29 66 16 59 16 48C16 33 39 29 50 44C61 29 84 33 84 48C84 59 71 66 69 76z",
            BASE,
        ],
        detail: "M50 46v20M31 68q19-5 38 0",
    },
    Glyph {
        name: "queen",
        shapes: &[
            "M30 76L14 32L32 54L31 22L44 50L50 17L56 50L69 22L68 54L86 32L70 76z",
            "M9 30a5 5 0 1 0 10 0a5 5 0 1 0-10 0zM26 20a5 5 0 1 0 10 0a5 5 0 1 0-10 0zM45 15a5 5 0 1 0 10 0a5 5 0 1 0-10 0z\
             M64 20a5 5 0 1 0 10 0a5 5 0 1 0-10 0zM81 30a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
            BASE,
        ],
        detail: "M31 68q19-5 38 0",
    },
    Glyph {
        name: "rook",
        shapes: &["M31 76L35 42L27 35V16H38V24H44.5V16H55.5V24H62V16H73V35L65 42L69 76z", BASE],
        detail: "M38 42h24",
    },
    Glyph {
        name: "bishop",
        shapes: &[
            "M35 76L39 64C22 52 35 32 50 21C65 32 78 52 61 64L65 76z",
            "M44 16a6 6 0 1 0 12 0a6 6 0 1 0-12 0z",
            BASE,
        ],
        detail: "M57 36L48 49M42 64h16",
    },
    Glyph {
        name: "knight",
        shapes: &[
            "M31 76C31 62 46 58 48 45C42 50 36 49 29 57C23 60 15 54 17 48L33 25L34 12L44 20\
                   C68 19 77 44 72 76z",
            BASE,
        ],
        detail: "M36 33l-1.5 2M52 28C63 34 66 48 65 66",
    },
    Glyph {
        name: "pawn",
        shapes: &[
            "M33 76C41 68 44 60 44 51H36Q36 43 45 42H55Q64 43 64 51H56C56 60 59 68 67 76z",
            "M38 31a12 12 0 1 0 24 0a12 12 0 1 0-24 0z",
            BASE,
        ],
        detail: "",
    },
    Glyph { name: "star", shapes: &["M50 13L60 40L89 41L66 59L74 87L50 71L26 87L34 59L11 41L40 40z"], detail: "" },
    STONE,
];

/// A kind with no colour is dark, unless it has to be told from a black one.
pub fn fill(kind: &Kind, kinds: &[Kind], style: Style) -> Rgb {
    let has_black = kinds.iter().any(|kind| kind.colour == Some("black"));
    match (style, kind.colour) {
        (Style::Screen, _) => palette::of_kind(kind).unwrap_or(if has_black { Rgb(0xc5d3e3) } else { palette::INK }),
        (Style::Print, Some("black")) => palette::BLACK,
        (Style::Print, None) if !has_black && has_shape(kind) => palette::BLACK,
        (Style::Print, _) => palette::PAPER,
    }
}

/// Whether the kind has a shape of its own, rather than its letter on a disc.
pub fn has_shape(kind: &Kind) -> bool {
    GLYPHS.iter().any(|glyph| glyph.name == kind.name)
}

/// `None` for a letter on a disc. In print, letters tell apart what only colours would, and a lone kind needs none.
fn glyph_of(kind: &Kind, kinds: &[Kind], style: Style) -> Option<&'static Glyph> {
    let own = GLYPHS.iter().find(|glyph| glyph.name == kind.name);
    let looks_alike = |other: &&Kind| other.name == kind.name && fill(other, kinds, style) == fill(kind, kinds, style);
    match style {
        Style::Screen => own,
        Style::Print if kinds.len() == 1 => own.or(Some(&STONE)),
        Style::Print => own.filter(|_| kinds.iter().filter(looks_alike).count() == 1),
    }
}

/// Whether there is room for a number in its middle.
pub fn is_blank_disc(kind: &Kind, kinds: &[Kind], style: Style) -> bool {
    glyph_of(kind, kinds, style).is_some_and(|glyph| glyph.name == STONE.name)
}

pub fn draw(kind: &Kind, kinds: &[Kind], style: Style) -> String {
    let (fill, ink, glyph) = (fill(kind, kinds, style), style.ink(), glyph_of(kind, kinds, style));
    let shapes = glyph.map_or(&[DISC][..], |glyph| glyph.shapes).iter().map(|shape| format!("<path d=\"{shape}\"/>"));
    let on_top = match glyph {
        Some(Glyph { detail: "", .. }) => String::new(),
        Some(Glyph { detail, .. }) => format!(
            "<path d=\"{detail}M32 76h36\" fill=\"none\" stroke=\"{}\" stroke-width=\"3\" stroke-linecap=\"round\"/>",
            style.ink_on(fill)
        ),
        None => {
            let pen = Pen { size: 44.0, colour: style.ink_on(fill), anchor: Anchor::Middle };
            format!("<g font-weight=\"bold\">{}</g>", pen.write(BOX / 2.0, BOX / 2.0, &kind.mark.to_string()))
        }
    };
    let shapes: String = shapes.collect();
    format!("<g fill=\"{fill}\" stroke=\"{ink}\" stroke-width=\"3\" stroke-linejoin=\"round\">{shapes}</g>{on_top}")
}
