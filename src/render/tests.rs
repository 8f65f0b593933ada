use super::*;
use crate::testing::puzzle;

const FEATURES: &str = "use white queens, black dragon = RK; cylinder\nboard\n.2.\n*..\nend\nregions\nAAB\nCCB\nend";

fn two_pieces() -> Placement {
    Placement::new(vec![(Pos::new(0, 0), 0), (Pos::new(1, 2), 1)])
}

fn plain(puzzle: &Puzzle, placement: &Placement, marked: &[Pos]) -> Vec<String> {
    let marks: Vec<_> = marked.iter().map(|&pos| (pos, Mark::Broken)).collect();
    lines(&Picture { marks: &marks, ..Picture::new(puzzle, placement) })
}

fn lines(picture: &Picture) -> Vec<String> {
    let coloured = board(picture);
    anstream::adapter::strip_str(&coloured).to_string().lines().map(|line| line.trim_end().into()).collect()
}

fn written(format: PlacementFormat, puzzle: &Puzzle, placement: &Placement) -> String {
    let mut out = Vec::new();
    write_placement(&mut out, format, puzzle, placement).unwrap();
    String::from_utf8(out).unwrap()
}

/// The texts of a well-formed SVG whose references all resolve and whose numbers are all finite.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    for target in document.descendants().filter_map(|node| node.attribute("href")) {
        assert!(document.descendants().any(|node| node.attribute("id") == Some(&target[1..])), "{target}");
    }
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| Some(node.text()?.into()))
        .collect()
}

#[test]
fn a_plain_board_has_coordinates_and_no_key() {
    let placement = Placement::of_one_kind([Pos::new(0, 1)]);
    assert_eq!(plain(&puzzle("board 2x3; use queens"), &placement, &[]), ["2  .  Q  .", "1  .  .  .", "   a  b  c"]);
}

#[test]
fn every_feature_shows_without_colour() {
    let expected = [
        "  ┌───────┬───┐",
        "2 │[Q]  2 │ . │",
        "  ├───────┤   │",
        "1 │ *   . │ d │",
        "  └───────┴───┘",
        "    a   b   c",
        "Q = white queen, d = black dragon, * = hole, # or a number = wall",
        "[ ] = breaks a rule, left and right edges joined, region A at a2, region B at c2",
        "region C at a1",
    ];
    assert_eq!(plain(&puzzle(FEATURES), &two_pieces(), &[Pos::new(0, 0)]), expected);
}

#[test]
fn a_large_board_is_summarised() {
    let placement = Placement::of_one_kind((0..1000).map(|at| Pos::new(at, at)));
    let lines = plain(&puzzle("board 1000000 x 1000000; use bishops"), &placement, &[Pos::new(0, 26)]);
    assert!(lines[1].starts_with("bishop (1000): a1000000 b999999 ") && lines[1].ends_with(" ..."), "{lines:?}");
    assert_eq!(lines[2], "breaks a rule (1): aa1000000");
}

#[test]
fn the_three_notations() {
    let write = |format| written(format, &puzzle(FEATURES), &two_pieces());
    assert_eq!(write(PlacementFormat::Grid), "Q2.\n*.d\n");
    assert_eq!(write(PlacementFormat::Fen), "Q2/2d\n");
    assert_eq!(write(PlacementFormat::Squares), "Qa2 d@c1\n");
}

#[test]
fn an_svg_shows_numbers_labels_and_a_key() {
    let (puzzle, placement) = (puzzle(FEATURES), two_pieces());
    let svg = svg(&Picture { marks: &[(Pos::new(0, 0), Mark::Broken)], ..Picture::new(&puzzle, &placement) }).unwrap();
    let texts = texts(&svg);
    for expected in ["2", "A", "c", "d", "black dragon", "left and right edges joined"] {
        assert!(texts.iter().any(|text| text == expected), "{expected} is not in {texts:?}");
    }
    assert!(svg.contains(&palette::ALARM.to_string()));
}

#[test]
fn print_is_black_and_white_with_nothing_but_the_puzzle() {
    let (puzzle, placement) = (puzzle(FEATURES), two_pieces());
    let marks = [(Pos::new(1, 1), Mark::Attacked), (Pos::new(0, 2), Mark::Differs)];
    let picture = Picture { marks: &marks, style: Style::Print, ..Picture::new(&puzzle, &placement) };
    let (alone, sheet) = (svg(&picture).unwrap(), svg_sheet(&puzzle, &[picture]).unwrap());
    assert_eq!(texts(&alone), ["d", "2"]);
    for svg in [alone, sheet] {
        let mut colours = svg.split("=\"#").skip(1).filter(|rest| !rest.starts_with(['p', 'b']));
        assert!(colours.all(|rest| rest.starts_with("000000") || rest.starts_with("ffffff")), "{svg}");
    }
    assert_eq!(lines(&picture), ["┌───────┬───┐", "│ Q   2 │[.]│", "├───────┤   │", "│ *   + │ d │", "└───────┴───┘"]);
}

#[test]
fn open_cells_and_shares_are_written_on_the_board() {
    let (puzzle, placement) = (puzzle("use queens\nnumbers\n. 7 .\nend"), Placement::default());
    let drawn = |mark| {
        let marks = [(Pos::new(0, 0), mark), (Pos::new(0, 1), mark)];
        let picture = Picture { marks: &marks, ..Picture::new(&puzzle, &placement) };
        (lines(&picture).remove(0), texts(&svg(&picture).unwrap())[..3].join(" "))
    };
    assert_eq!(drawn(Mark::Open), ("1   ?  7?   .".into(), "? ? 7".into()));
    assert_eq!(drawn(Mark::Share(5)), ("1    5%  7:5%     .".into(), "5% 5% 7".into()));
}

#[test]
fn boards_that_share_a_piece_are_marked_where_they_differ() {
    let [one, near, far] =
        [[0, 1], [0, 2], [3, 4]].map(|cols| Placement::of_one_kind(cols.map(|col| Pos::new(0, col))));
    assert_eq!(differences(&[&one, &near]), [1, 2].map(|col| (Pos::new(0, col), Mark::Differs)));
    assert!(differences(&[&one, &far]).is_empty() && differences(&[&one]).is_empty());
}

#[test]
fn users_text_stays_text_in_an_svg() {
    let (puzzle, placement) = (puzzle("use stones\nregions\n<b>&' ]]>\nend"), Placement::default());
    let picture = svg(&Picture::new(&puzzle, &placement)).unwrap();
    assert_eq!(texts(&picture)[..2], ["<b>&'", "]]>"]);
    let series = [Series { name: "a<b\u{1}".into(), points: vec![(1, 0.5)], timeouts: vec![2] }];
    let texts = texts(&plot("</svg>", "n & m", &series, 1.0));
    assert!(["</svg>", "n & m", "a<b "].iter().all(|expected| texts.contains(&expected.to_string())), "{texts:?}");
}

#[test]
fn a_large_svg_grows_with_its_pieces_alone() {
    let puzzle = puzzle("board 100000 x 100000; use queens; holes row 1");
    let placement = Placement::of_one_kind((1..1000).map(|at| Pos::new(at, 2 * at)));
    let svg = svg(&Picture::new(&puzzle, &placement)).unwrap();
    assert_eq!(texts(&svg), ["100000 x 100000"]);
    assert!(svg.len() < 10_000, "{} bytes", svg.len());
}

#[test]
fn a_sheet_numbers_its_boards() {
    let puzzle = puzzle("board 2x3; use queens, knights");
    assert_eq!(texts(&svg_sheet(&puzzle, &[Picture::new(&puzzle, &two_pieces()); 3]).unwrap()), ["1", "2", "3"]);
    assert_eq!(texts(&svg_sheet(&puzzle, &[]).unwrap()), ["none"]);
}

#[test]
fn a_plot_spans_its_times_and_takes_any_points() {
    let of = |points: &[(i64, f64)]| {
        texts(&plot("title", "n", &[Series { name: "a".into(), points: points.into(), timeouts: Vec::new() }], 10.0))
    };
    assert_eq!(of(&[(5, 2.0), (4, 0.03)]), ["title", "10 ms", "100 ms", "1 s", "10 s", "4", "5", "n", "time", "a"]);
    for points in [&[][..], &[(3, 0.0)], &[(i64::MIN, f64::NAN), (i64::MIN, 1.0), (i64::MAX, 1e9)]] {
        assert!(of(points).len() < 40);
    }
}

#[test]
fn numbers_stand_beside_the_board() {
    let puzzle = puzzle("board 2x3; use rooks; row numbers . 7; column numbers 10 . -5");
    let placement = Placement::of_one_kind([Pos::new(0, 1)]);
    let drawn = plain(&puzzle, &placement, &[]);
    assert_eq!(drawn, ["  ↓10     ↓-5", "2   .   R   .", "1   .   .   .  ←7", "    a   b   c"]);
    let source = crate::source::Source::new("test", drawn.join("\n"));
    assert_eq!(crate::syntax::files::placement(&source.whole(), &puzzle).unwrap(), placement);
    let written = texts(&svg(&Picture::new(&puzzle, &placement)).unwrap());
    assert!(["7", "10", "-5"].iter().all(|number| written.contains(&number.to_string())), "{written:?}");
}
