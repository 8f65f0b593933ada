//! Grids and placements in every form that is read, and those that are refused or get a warning.

use itertools::Itertools;
use peaceable::{Error, Placement, PlacementFormat, Puzzle};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

const READS_REGIONS: &str = "use rooks; each rook: rooks in this region = 1";
const READS_NUMBERS: &str = "use rooks; maximize sum(rook: number)";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn written(format: PlacementFormat, placement: &Placement) -> String {
    let mut out = Vec::new();
    placement.write(format, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// The board that `text` draws, as a plain grid with `/` between its rows.
fn board(text: &str) -> Result<String, Error> {
    let puzzle = Puzzle::builder("use white queens, black queens, knights").board(text).build()?;
    Ok(written(PlacementFormat::Grid, &puzzle.givens()).lines().join("/"))
}

/// A drawing of the borders between the regions.
fn regions(text: &str) -> Result<String, Error> {
    Ok(Puzzle::builder(READS_REGIONS).regions(text).build()?.givens().to_string())
}

/// The numbers in the board's drawing, with `/` between its rows.
fn numbers(text: &str) -> Result<String, Error> {
    let puzzle = Puzzle::builder(READS_NUMBERS).numbers(text).build()?;
    let drawing = puzzle.givens().to_string();
    Ok(drawing.lines().take(puzzle.rows()).map(|row| row.split_whitespace().skip(1).join(" ")).join("/"))
}

fn squares(puzzle: &Puzzle, text: &str) -> Result<String, Error> {
    Ok(written(PlacementFormat::Squares, &puzzle.parse_placement(text)?).trim().into())
}

#[track_caller]
fn assert_all_read(read: impl Fn(&str) -> Result<String, Error>, expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read(text).map_err(|error| error.to_string()).as_deref(), Ok(expected), "reading {text:?}");
    }
}

/// Each case is a text, the line at fault, and a part of the message.
#[track_caller]
fn assert_all_refused(read: impl Fn(&str) -> Result<String, Error>, cases: &[(&str, usize, &str)]) {
    for &(text, line, cause) in cases {
        let error = read(text).expect_err(text);
        assert!(error.line() == Some(line) && error.message().contains(cause), "reading {text:?}:\n{error}");
    }
}

#[test]
fn boards_as_people_save_them() {
    assert_all_read(
        board,
        ".Q*/.../#2q",
        &[
            "\n  .Q*  \n\n\t...\n#2q",
            "\t. Q *\n\t. . .\n\t# 2 q\n",
            "\t.\tQ\t*\n\t.\t.\t.\n\t#\t2\tq\n",
            ",Q,*\n,,\n#,2,q",
            "; Q; *\n;;\n\"#\";\"2\";\"q\"",
            "\tQ\t*\n\t\t\n#\t2\tq",
            "Sheet one\n\tQ\t*\n\t\t\n#\t2\tq",
            "My board,,\n,Q,*\n,,\n#,2,q",
            "-♕*\n_·-\n#2♛\u{fe0e}",
            "-Q*\n---\n#2q",
            "3\n.Q*\n...\n#2q",
            "Puzzle 12\n=========\n3 x 3\n.Q*\n...\n#2q\nby Anna, 2024-01-05",
            "# a small board\n3 3\n.Q*\n...\n#2q",
            "3 . Q *\n2 . . .\n1 # 2 q\n  a b c",
            " abc\n3.Q*3\n2...2\n1#2q1\n abc",
            "3 .Q*\n2 ...\n1 #2q",
            ",A,B,C\n1,,Q,*\n2,,,\n3,#,2,q",
            "\ta\tb\tc\n3\t\tQ\t*\n2\t\t\t\n1\t#\t2\tq",
            "  1 2 3\n1 . Q *\n2 . . .\n3 # 2 q",
            "a b c\n. Q *\n. . .\n# 2 q",
            "+---+\n|.Q*|\n|...|\n|#2q|\n+---+",
            "+---+---+---+\n|   | Q | * | 3\n+---+---+---+\n|   |   |   | 2\n| # | 2 | q | 1\n  a   b   c",
            "|   | a | b | c |\n|---|---|---|---|\n| 3 |   | Q | * |\n| 2 |   |   |   |\n| 1 | # | 2 | q |",
        ],
    );
    assert_all_read(board, ".../.#./...", &["\t\t\n\t#\t\n\t\t\n"]);
}

#[test]
fn a_grid_that_is_valid_as_it_stands_keeps_every_line() {
    assert_all_read(board, "2../1..", &["2 . .\n1 . ."]);
    assert_all_read(regions, &regions("ABC\nDDE").unwrap(), &["abc\nAAB"]);
    assert_all_read(numbers, "2 2/1 2/3 4", &["2 2\n1 2\n3 4"]);
}

#[test]
fn faulty_boards_are_refused_at_their_line() {
    assert_all_refused(
        board,
        &[
            ("...\n..\n...", 2, "too short"),
            ("..\n...\n...", 1, "too short"),
            ("...\n...\n....", 3, "too long"),
            ("Title\n...\n...\n..", 4, "too short"),
            ("- x -\n- - -", 1, "a wall or a hole"),
            ("xxx\n...\n...", 1, "a wall or a hole"),
            ("....\n....\n.xo.", 3, "a wall or a hole"),
            ("RNBK\n....\n....", 1, "`R` is not"),
            ("...\n.R.", 2, "`R` is not"),
            ("010\n000", 1, "digits alone"),
            ("4\n...\n...\n...", 1, "size"),
            ("3 . . .\n2 . .\n1 . . .\n  a b c", 2, "too short"),
            ("1 . . Q\n2 . . .\n3 . . .\n  c b a", 4, "backwards"),
            ("Title\n2 . . .\n1 . . #", 2, "rank labels or entries"),
            ("\n", 1, "empty"),
        ],
    );
}

#[test]
fn a_shared_letter_is_refused_and_the_marks_are_read() {
    let drawn = |text: &str| Puzzle::builder("use red queens, blue queens").board(text).build();
    for shared in ["Q.", "♕."] {
        assert!(drawn(shared).unwrap_err().message().contains("queen"));
    }
    let original = drawn("..").unwrap().placement([(1, 1, "blue queen"), (1, 2, "red queen")]).unwrap();
    let read = drawn(&written(PlacementFormat::Grid, &original)).unwrap().givens();
    assert!(read.pieces().eq(original.pieces()));
}

#[test]
fn region_labels_are_letters_words_numbers_or_emoji() {
    assert_all_read(
        regions,
        &regions("AAB\nC.B\nCDD").unwrap(),
        &[
            "aaA\nb-A\nbcc",
            "red red blue\ngreen . blue\ngreen pink pink",
            "\"sky blue\",\"sky blue\",red\n7,,red\n7,x,x",
            "10\t10\t11\n12\t\t11\n12\t1\t1",
            "🟥🟥⬜\u{fe0f}\n🟦·⬜\n🟦🟩🟩",
            "Queens #123\n🟥🟥⬜\n🟦·⬜\n🟦🟩🟩",
            "Monday\nAAB\nC.B\nCDD",
            "Daily puzzle\n3\nAAB\nC.B\nCDD",
            "Daily puzzle\n1 1 2\n3 . 2\n3 4 4",
            "  a b c\n3 A A B\n2 C . B\n1 C D D",
            "  abc\n3 AAB\n2 C.B\n1 CDD",
        ],
    );
}

#[test]
fn a_short_row_of_regions_is_not_taken_for_a_title() {
    assert_all_refused(
        regions,
        &[
            ("AAB\nCCDD\nCCDD", 1, "too short"),
            ("ABC\nABCD\nABCD", 1, "too short"),
            ("AABB\nAABB\nCCD", 3, "too short"),
            ("red red\nblue blue pink\nblue blue pink", 1, "too short"),
            ("red blue\nblue blue pink\nblue blue pink", 1, "too short"),
            ("A B\nC C D\nC C D", 1, "too short"),
            ("1 2\n3 3 4\n3 3 4", 1, "size"),
        ],
    );
}

#[test]
fn numbers_as_people_save_them() {
    let texts = ["1 -20\n2 .", "1;−20\n2.0;", "Scores for today\n+1 -20\n2 -", "  a b\n2 1 -20\n1 2 _"];
    assert_all_read(numbers, "1 -20/2 .", &texts);
    assert_all_read(numbers, "12/-4", &["[12]\n[-4]"]);
    assert_all_refused(
        numbers,
        &[
            ("1 2\n3 1.5", 2, "`1.5`"),
            ("1 2 three\n1 2 4\n5 6 7", 1, "`three`"),
            ("1,2,3\n4,5,6\n7,#REF!,9", 3, "`#REF!`"),
            ("about 3,1,4,1\n9,2,6,5\n5,8,9,7", 1, "`about`"),
            ("3;1;none;1\n9;2;6;5\n5;8;9;7", 1, "`none`"),
            ("1 99999999999999999999", 1, "64-bit"),
        ],
    );
}

#[test]
fn a_grid_that_may_be_misread_gets_a_warning() {
    let warnings = |text: &str| {
        let as_numbers = Puzzle::builder(READS_NUMBERS).numbers(text).build();
        let puzzle = as_numbers.or_else(|_| Puzzle::builder(READS_REGIONS).regions(text).build()).unwrap();
        let summary = |warning: &str| {
            let (message, place) = warning.lines().next_tuple().unwrap();
            format!("{}: {}", place.split(':').nth(1).unwrap(), message.trim_start_matches("warning: "))
        };
        puzzle.warnings().map(summary).join("; ")
    };
    for (text, expected) in [
        (",1,2\n1,5,7\n2,7,5", "1: these look like labels, but are read as part of a 3 x 3 grid"),
        (",A,B\n1,x,y\n2,x,y\n3,z,z", "1: these look like labels, but are read as part of a 4 x 3 grid"),
        ("[[1, 2], [3, 4], [5, 6]]", ""),
        ("c1,c2\nx,x\ny,y", "1: these look like labels, but are read as part of a 3 x 2 grid"),
        ("####\n#AB#\n####", "1: `#` is read as a region that goes round the board"),
        ("1\u{a0}200\n5\u{a0}000", "1: this row is read as 2 entries"),
        ("1 2 3\n2 3 1\n3 1 2", ""),
        ("1 2 3\n4 5 6\n7 oops 9", "3: this line is taken for a title, and left out of the grid"),
        (",,lots,\n,1,,\n2,,,3", "1: this line is taken for a title, and left out of the grid"),
        ("1,5;2,5\n4,5;5,5", "1: this row is read as 4 entries"),
        ("sky blue,red\nred,sky blue", "1: this row is read as 3 entries"),
        ("2 2\n1 1\n0 1", "1: this looks like the size, but is read as part of a 3 x 2 grid"),
        ("1 1\n0 1\n\n5 5\n0 0", "4: this is read as more rows of one 4 x 2 grid"),
        ("12\n34\n56", "1: this row is read as 2 entries"),
        ("Scores for today\n1 2\n3 4", ""),
        ("1, 2, 3\n4, 5, 6", ""),
    ] {
        assert_eq!(warnings(text), expected, "{text}");
    }
}

#[test]
fn every_format_of_a_placement() {
    let queens = puzzle("board 4x4; use queens");
    assert_all_read(
        |text| squares(&queens, text),
        "b4 d3 a2 c1",
        &[
            ".Q..\n...Q\nQ...\n..Q.",
            "4\n.O..\n...O\nO...\n..O.",
            "0100\n0001\n1000\n0010",
            "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
            ".0..\n...0\n0...\n..0.",
            "-*--\n---*\n*---\n--*-",
            "\tx\t\t\n\t\t\tx\nx\t\t\t\n\t\tx\t",
            "·♛··\n···♕\nQ···\n··♛·",
            "1Q2/3Q/Q3/2Q1",
            "My best try\n1q2/3q/q3/2q1 w - - 0 1",
            "a2 b4 c1 d3",
            "Qa2, Qb4;\n♕c1\tQ@d3",
            "Solution 1\nA2 B4\nC1 QD3",
            "2 4 1 3",
            "4\n2,4,1,3",
            "4\n2\n4\n1\n3",
            "[2, 4, 1, 3]",
            "2413",
            "(1,2) (2,4) (3,1) (4,3)",
            "[(1, 2), (2, 4),\n (3, 1), (4, 3)]",
            "Answer: b4, d3, a2 and c1.",
            "My answer: 2 4 1 3",
            "Qb4?\nd3\na2\nc1",
            r#"{"status":"solved","board":{"rows":4,"cols":4},"placement":[{"piece":"queen","row":1,"col":2},
               {"piece":"queen","row":2,"col":4},{"piece":"queen","row":3,"col":1},{"piece":"queen","row":4,"col":3}]}"#,
        ],
    );
    assert_all_read(|text| squares(&queens, text), "", &["", "4/4/4/4", "0000\n0000\n0000\n0000"]);
    assert_all_read(|text| squares(&queens, text), "b4 a2", &["2 - 1 -"]);
}

#[test]
fn faulty_placements_are_refused_at_their_line() {
    let queens = puzzle("board 4x4; use queens");
    assert_all_refused(
        |text| squares(&queens, text),
        &[
            (".Q..\n...Q\nQ..\n..Q.", 3, "too short"),
            (".Q..\n...Q\nQ...", 3, "3 rows"),
            (".Q..\n...x\nQ...\n..Q.", 2, "cannot both"),
            ("1Q2/3Q/Q3", 1, "3 ranks"),
            ("1Q2/3Q/Q4/4", 1, "5 cells"),
            ("4/4/4/4\n4/4/4/4", 2, "more after"),
            ("a1\ne1", 2, "outside"),
            ("a1 b", 1, "not a square"),
            ("1 2\n2 4\n3 1\n4 3", 1, "pairs"),
            ("Q b4, Q d3", 1, "`Q` is not a square"),
            ("(1, 2) (5, 1)", 1, "outside"),
            ("xxx1\nxQxx\nxxxx\nxxxx", 1, "cannot both"),
            ("1 3 0 2", 1, "outside"),
            ("2 4 1", 1, "3 column numbers"),
            ("{\"status\":\"infeasible\"}", 1, "no `placement`"),
            ("{\"placement\":[]}\n{\"placement\":[]}", 2, "second"),
            ("{\"board\":{\"rows\":5,\"cols\":5},\"placement\":[]}", 1, "5 x 5"),
            ("[\n{\"piece\":\"rook\",\"row\":1,\"col\":1}]", 2, "`rook`"),
            ("[\n{\"piece\":\"queen\",\"row\":0,\"col\":1}]", 2, "outside"),
        ],
    );
    let mixed = puzzle("board 2x2; use queens, knights");
    let cases = [("a1", 1, "which piece"), ("1 2", 1, "which piece"), ("Q.\n.K", 2, "`K`"), ("ka1", 1, "`k` is not")];
    assert_all_refused(|text| squares(&mixed, text), &cases);
}

#[test]
fn a_placement_may_show_the_board_or_not() {
    let akari = puzzle("use lamp = R\nboard\n.1.\n#*.\nend");
    let read = |text: &str| squares(&akari, text);
    assert_all_read(read, "a2", &["L1.\n#*.", "L..\n...", "Ox-\nxx-", "100\n000", "11.\n#*."]);
    assert_all_read(read, "a2 a1", &["L1.\nL*.", "x..\nx..", "a1 a2"]);
    assert_all_read(read, "a2 a2", &["a2 a2"]);
    assert_all_refused(read, &[("L1*\n#*.", 1, "c2 is a cell")]);
}

#[test]
fn long_file_names_are_told_from_piece_letters() {
    let one = puzzle("board 2 x 1000; use black queens");
    assert_all_read(|text| squares(&one, text), "qa1", &["qa1", "QA1", "q@qa1", "Qqa1"]);
    let two = puzzle("board 2 x 1000; use white queens, black queens");
    assert_all_read(|text| squares(&two, text), "q@a1 Qqa1", &["qa1 Qqa1", "♛a1 Q@qa1"]);
}

fn hostile_text() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PARTS: &[&str] = &[
        "\n", "\n", "\n", " ", "\t", ",", ";", ".", "..", "-", "*", "#", "0", "1", "2", "99999999999", "a", "b", "Q", "q",
        "x", "/", "@", "\"", "|", "+", "│", "[", "]", "{", "♛", "🟥", "\u{fe0f}", "\u{a0}", "é", "\x1b", "Title", "n=",
    ];
    prop::collection::vec(prop::sample::select(PARTS), 0..24).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_read_or_refused_at_a_line(text in hostile_text(), rows in 1..3_u32, cols in 1..4_u32, mixed: bool) {
        let puzzle = puzzle(&format!("board {rows} x {cols}; use queens{}", if mixed { ", black queens" } else { "" }));
        for error in [board(&text), numbers(&text), regions(&text), squares(&puzzle, &text)].into_iter().filter_map(Result::err) {
            prop_assert!(error.line().is_some() && error.to_string().contains("-->"));
        }
    }
}
