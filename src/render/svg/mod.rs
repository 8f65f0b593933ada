//! Pictures in SVG: a board, sheets of boards, and a plot of running times.

mod axes;
mod glyphs;
mod ground;
mod labels;
mod layout;
mod marks;
mod plot;
mod scene;
mod sheets;
mod tiling;

pub use plot::{Series, cactus, plot};
pub use scene::{outlines, svg};
pub use sheets::{svg_captioned, svg_sheet};

use super::{palette, printable};

/// A whole file, of this size in pixels.
fn document(width: f64, height: f64, title: &str, body: &str) -> String {
    let (width, height) = (width.ceil(), height.ceil());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" role=\"img\">\n\
         <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n{body}</svg>\n",
        escape(title),
        palette::PAPER,
    )
}

#[derive(Clone, Copy)]
enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
struct Pen {
    size: f64,
    colour: palette::Rgb,
    anchor: Anchor,
}

impl Pen {
    /// `text` with its middle at height `y`.
    fn write(self, x: f64, y: f64, text: &str) -> String {
        let Self { size, colour, anchor } = self;
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        format!(
            "<text x=\"{x:.1}\" y=\"{:.1}\" font-size=\"{size:.1}\" fill=\"{colour}\" text-anchor=\"{anchor}\">{}</text>\n",
            y + 0.35 * size,
            escape(text),
        )
    }

    /// A generous estimate, since the font is the viewer's.
    fn width_of(self, text: &str) -> f64 {
        0.6 * self.size * unicode_width::UnicodeWidthStr::width(text) as f64
    }
}

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
