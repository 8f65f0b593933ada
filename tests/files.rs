//! Puzzles, grids and placements as people save them, and the pictures that come out.

mod common;

use common::Folder;

const AKARI: &str = include_str!("../models/akari.puzzle");
const LAMPS: &str = "c7 e7 d6 g6 f4 b2 e2 c1\n";
const ARMIES: &str = "-e 'board 3 x 30; use white queens, black kings; holes b2; walls c1; white = 2; black = 3'";

/// One text in the encodings and layouts that editors give it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        format!("\n\n\t{}", text.replace('\n', "  \n\n\t")).into(),
        format!("\u{feff}{windows}").into(),
        utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        windows.into(),
    ]
}

#[track_caller]
fn assert_every_saving(text: &str, command: &str, expected: &str) {
    let folder = Folder::new();
    for bytes in savings(text) {
        let ran = folder.write("file", &bytes).run(command);
        assert!(ran.out.contains(expected), "{:?}\n{ran:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_puzzle_in_any_encoding() {
    assert_every_saving(AKARI, "solve file --format squares", LAMPS);
}

#[test]
fn grids_in_any_encoding() {
    let board = "Two given\n4  · ♕ · ·\n3  · · · ♕\n2  · · · ·\n1  · · · ·\n   a b c d\n";
    assert_every_saving(board, "solve queens --board file --format fen", "1Q2/3Q/Q3/2Q1\n");
    let regions = "4\n🟥🟥🟦🟦\n🟩🟦🟦🟦\n🟩🟩🟩🟨\n🟩🟩🟨🟨\n";
    assert_every_saving(regions, "solve regions-queens --regions file --format squares", "b4 d3 a2 c1\n");
    let best = "solve queens --numbers file --with 'maximize sum(queen: number)' --json";
    assert_every_saving("Scores;;;\n;5;1;\n;;;\n-2;;;\n;;30;\n", best, "\"objective\":33,");
}

#[test]
fn a_spreadsheets_padding_stays_with_a_warning() {
    let rows = "A,A,B,B\nC,B,B,B\nC,C,C,D\nC,C,D,D\n";
    let warning = |sheet: &str| Folder::new().write("file", sheet).run("count regions-queens --regions file").err;
    assert!(warning(&rows.replace('\n', ",\n")).contains("column 5"));
    assert!(warning(&format!("Monday,,,\n{rows}")).contains("row 1"));
    assert!(warning(&format!("{rows},,,\n")).contains("row 5"));
    assert_eq!(warning(rows), "");
}

#[test]
fn placements_in_any_encoding() {
    for placement in [".Q..\n...Q\nQ...\n..Q.\n", "1Q2/3Q/Q3/2Q1\n", "b4 d3\na2 c1\n", "2\n4\n1\n3\n"] {
        assert_every_saving(placement, "verify queens n=4 --placement file --json", "\"status\":\"valid\"");
    }
}

#[test]
fn verify_reads_whatever_solve_prints() {
    let folder = Folder::new();
    for puzzle in ["queens n=30", "queens n=1", "akari", "star-battle", "hexagonal-rooks", "toroidal-queens", ARMIES] {
        for format in ["", "--format grid", "--format fen", "--format squares", "--json"] {
            let printed = folder.run(&format!("solve {puzzle} {format}")).out;
            let verdict = folder.feed(&format!("verify {puzzle} --placement -"), &printed);
            assert_eq!(verdict.code, 0, "{printed}\n{verdict:?}");
        }
    }
}

#[test]
fn a_printed_grid_is_a_board_with_the_same_solution() {
    let folder = Folder::new();
    folder.write("solved.txt", folder.run("solve akari --format grid").out);
    assert_eq!(folder.run("solve akari --board solved.txt --format squares").out, LAMPS);
}

#[test]
fn a_piece_on_a_wall_is_invalid_and_one_off_the_board_is_an_error() {
    let verify = |squares: &str| Folder::new().feed("verify akari --placement -", squares);
    let on_a_wall = verify("a7");
    assert!(on_a_wall.code == 1 && on_a_wall.out.contains("[L]"), "{on_a_wall:?}");
    verify("a8").assert_refused(&["`a8` is outside the 7 x 7 board"]);
}

#[test]
fn ambiguous_files_are_refused_with_their_line() {
    let folder = Folder::new();
    let count = |contents: &[u8]| folder.write("b.txt", contents).run("count queens --board b.txt");
    count(b"- - -\n- x -\n- - -\n").assert_refused(&["b.txt:2:3", "a wall or a hole"]);
    count(b"Title\n\n...\n..\n...\n").assert_refused(&["b.txt:4:1", "too short"]);
    count(b"PK\x03\x04\x14\x00\x06\x00").assert_refused(&["b.txt is not a text file", "CSV"]);
    let inline = folder.feed("count -", "use rooks\nboard\n  ..\n  .?\nend\n");
    inline.assert_refused(&[":4:4", "`?`"]);
}

#[test]
fn pictures_are_well_formed_and_show_every_piece() {
    let folder = Folder::new();
    for (command, pieces) in [("solve akari", 8), ("solve star-battle", 18), ("list queens n=6", 24)] {
        assert_eq!(folder.run(&format!("{command} --svg out.svg")).code, 0);
        let svg = folder.read("out.svg");
        let document = roxmltree::Document::parse(&svg).unwrap();
        let drawn = document.descendants().filter(|node| node.attribute("href") == Some("#p0")).count();
        let in_key = usize::from(svg.contains(">lamp<"));
        assert_eq!(drawn, pieces + in_key, "{command}");
    }
}
