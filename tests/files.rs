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

/// The quarters of a 4 x 4 board, as programs and people write them.
#[rustfmt::skip]
const QUARTERS: &[&str] = &[
    "[[0,0,1,1],[0,0,1,1],[2,2,3,3],[2,2,3,3]]",
    "[\n  [\n    0, 0,\n    1, 1\n  ],\n  [0, 0, 1, 1],\n  [2, 2, 3, 3], [2, 2, 3, 3]\n]",
    r#"{"size": 4, "regions": [["a b","a b","\"","\""],["a b","a b","\"","\""],["]","]",",",","],["]","]",",",","]]}"#,
    "```json\n{\"grid\": [\"AABB\", \"AABB\", \"CCDD\", \"CCDD\"]}\n```",
    r#"["\u00e9e\u0301BB", "ééBB", "CC\ud83d\udfe5\ud83d\udfe5", "CC🟥🟥"]"#,
    "[0,0,1,1]\n[0,0,1,1]\n[2,2,3,3]\n[2,2,3,3]",
    "4\n[0, 0, 1, 1],\n[0, 0, 1, 1],\n[2, 2, 3, 3],\n[2, 2, 3, 3],",
    "['A', 'A', 'B', 'B']\n['A', 'A', 'B', 'B']\n['C', 'C', 'D', 'D']\n['C', 'C', 'D', 'D']",
    "[\n  [0, 0, 1, 1],  # top\n  [0, 0, 1, 1],\n  [2, 2, 3, 3],\n  [2, 2, 3, 3],  # bottom\n]",
    "[red] [red] [tan] [tan]\n[red] [red] [tan] [tan]\n[sky] [sky] [sea] [sea]\n[sky] [sky] [sea] [sea]",
    "👍🏻👍🏻👍🏿👍🏿\n👍🏻👍🏻👍🏿👍🏿\n🇫🇷🇫🇷🇫🇮🇫🇮\n🇫🇷🇫🇷🇫🇮🇫🇮",
    "[AABB]\n[AABB]\n[CCDD]\n[CCDD]",
    "[A][A][B][B]\n[A][A][B][B]\n[C][C][D][D]\n[C][C][D][D]",
    "[[0 0 1 1]\n [0 0 1 1]\n [2 2 3 3]\n [2 2 3 3]]",
    "[['A' 'A' 'B' 'B']\n ['A' 'A' 'B' 'B']\n ['C' 'C' 'D' 'D']\n ['C' 'C' 'D' 'D']]",
    "array([[0, 0, 1, 1],\n       [0, 0, 1, 1],\n       [2, 2, 3, 3],\n       [2, 2, 3, 3]], dtype=int32)",
    "grid = [\n    'AABB',\n    'AABB',\n    'CCDD',\n    'CCDD',\n]",
    "((0, 0, 1, 1), (0, 0, 1, 1), (2, 2, 3, 3), (2, 2, 3, 3))",
    "int grid[4][4] = {{0,0,1,1},{0,0,1,1},{2,2,3,3},{2,2,3,3}};",
    "[0 0 1 1; 0 0 1 1; 2 2 3 3; 2 2 3 3]",
    "\"AABB\"\n\"AABB\"\n\"CCDD\"\n\"CCDD\"",
    "| A | A | B | B |\n| --- | --- | --- | --- |\n| A | A | B | B |\n| C | C | D | D |\n| C | C | D | D |",
    "A | A | B | B\n:-: | :-: | :-: | :-:\nA | A | B | B\nC | C | D | D\nC | C | D | D",
    "| | | | |\n|-|-|-|-|\n|A|A|B|B|\n|A|A|B|B|\n|C|C|D|D|\n|C|C|D|D|",
    "| a | b | c | d |\n| --- | --- | --- | --- |\n| A | A | B | B |\n| A | A | B | B |\n| C | C | D | D |\n| C | C | D | D |",
    "| Col 1 | Col 2 | Col 3 | Col 4 |\n|--|--|--|--|\n|A|A|B|B|\n|A|A|B|B|\n|C|C|D|D|\n|C|C|D|D|",
    "|   | 0 | 1 | 2 | 3 |\n|--:|--:|--:|--:|--:|\n| 0 | 0 | 0 | 1 | 1 |\n| 1 | 0 | 0 | 1 | 1 |\n| 2 | 2 | 2 | 3 | 3 |\n| 3 | 2 | 2 | 3 | 3 |",
    "+----+\n|AABB|\n|AABB|\n|CCDD|\n|CCDD|\n+----+",
    ".----.\n|AABB|\n|AABB|\n|CCDD|\n|CCDD|\n'----'",
    "|AABB|\n|AABB|\n|CCDD|\n|CCDD|",
    "┌────┐\n│AABB│\n│AABB│\n│CCDD│\n│CCDD│\n└────┘",
    "╔═════╤═════╗\n║ A A │ B B ║\n║ A A │ B B ║\n╟─────┼─────╢\n║ C C │ D D ║\n║ C C │ D D ║\n╚═════╧═════╝",
    "+--+--+\n|AA|BB|\n|AA|BB|\n+--+--+\n|CC|DD|\n|CC|DD|\n+--+--+",
    "  +----+\n4 |AABB|\n3 |AABB|\n2 |CCDD|\n1 |CCDD|\n  +----+\n   abcd",
    "A|A|B|B\nA|A|B|B\nC|C|D|D\nC|C|D|D",
    "====\nAABB\nAABB\nCCDD\nCCDD\n====",
    "```\nAABB\nAABB\nCCDD\nCCDD\n```",
    "++==\n++==\n@@##\n@@##",
    "||[[\n||[[\n]]++\n]]++",
    "[[]]\n[[]]\n(())\n(())",
    "4 4 1\nAABB\nAABB\nCCDD\nCCDD",
    "4 4 1\n1 1 2 2\n1 1 2 2\n3 3 4 4\n3 3 4 4",
    "\"5\"\" x\",\"5\"\" x\",b,b\n\"5\"\" x\",\"5\"\" x\",b,b\nc,c,d\",\"d\"\"\"\nc,c,d\",d\"",
    "sky blue,sky blue,red,red\nsky blue,sky blue,red,red\ntan,tan,pink,pink\ntan,tan,pink,pink",
    "caf\u{e9} cafe\u{301} B B\ncafe\u{301} caf\u{e9} B Ｂ\nC C D D\nC C D D",
];

#[test]
fn a_list_or_a_frame_is_not_taken_for_labels() {
    let drawing = |grid: &str| {
        let inline = format!("use queens; each region: queens = 1\nregions\n{grid}\nend");
        let from_file = Folder::new().feed("draw regions-queens --regions -", grid);
        let ran = Folder::new().feed("draw -", &inline);
        assert_eq!((&ran.out, &ran.err[..]), (&from_file.out, ""), "\n{grid}");
        ran.out
    };
    let quarters = drawing("AABB\nAABB\nCCDD\nCCDD");
    for grid in QUARTERS {
        assert_eq!(drawing(grid), quarters, "\n{grid}");
    }
    assert_eq!(Folder::new().feed("count regions-queens --regions - --json", QUARTERS[0]).field("count"), "2");
}

#[test]
fn a_damaged_list_is_refused() {
    for (grid, cause) in [
        ("[[0,0,1,1],[0,0,1],[2,2,3,3],[2,2,3,3]]", "too short"),
        ("[[0 0 1 1] [0 0 1] [2 2 3 3] [2 2 3 3]]", "too short"),
        ("((0,0,1),(0,0),(2,2,3))", "too short"),
        ("[0,0,1] first\n[2,2,1]\n[2,2,1]", "too long"),
        ("[[0,0,1,1],[0,0,1,1],[2,2", "never closed"),
        ("[\"AAB\", \"CCDD\", \"CCDD\"]", "too short"),
        ("{\"one\": [[1]], \"two\": [[2]]}", "not one grid"),
        ("+---+\n|AAB|\n|AB|\n|CCB|\n+---+", "too short"),
        ("red,red\nred,blue\0", "zero byte"),
    ] {
        Folder::new().feed("count regions-queens --regions -", grid).assert_refused(&[cause]);
    }
}

#[test]
fn numbers_keep_their_thousands_and_their_rows() {
    for grid in [
        "1\u{a0}200;3\n4;5\u{a0}000",
        "1\u{202f}200\t3\n4\t5\u{202f}000",
        "1\u{2009}200 3\n4 5\u{2009}000",
        "\"1,200\",3\n4,\"5,000\"",
        "1'200;3\n4;5’000",
        "1 200;3\n4;5000",
        "| x | y |\n|---|---|\n| 1200 | 3 |\n| 4 | 5000 |",
        "[[1200, 3], [4, 5000]]",
        "[[1200.    3.]\n [   4. 5000.]]",
        "1.2e+03 3.0e+00\n4.0e+00 5.0e+03",
        "| 1\u{a0}200 | 3 |\n|--:|--:|\n| 4 | 5\u{a0}000 |",
    ] {
        let ran = Folder::new().feed("solve -e 'use rooks; maximize sum(rook: number)' --numbers - --json", grid);
        let read = (ran.field("objective"), ran.field("board"), &ran.err[..]);
        assert_eq!(read, ("6207".into(), r#"{"cols":2,"rows":2}"#.into(), ""), "{grid}");
    }
}

#[test]
fn boards_and_placements_may_be_lists_too() {
    let board = "[\n  [\".\", \"Q\", null, \".\"],\n  [\".\", \".\", \".\", \".\"],\n  [\"\", \"\", \"\", \"\"],\n  [\".\", \".\", \".\", \".\"]\n]";
    assert_eq!(Folder::new().feed("solve queens --board - --format fen", board).out, "1Q2/3Q/Q3/2Q1\n");
    for placement in [
        "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
        "{\"placement\": [\".Q..\", \"...Q\", \"Q...\", \"..Q.\"]}",
        "[[false,true,false,false],[false,false,false,true],[true,false,false,false],[false,false,true,false]]",
        "[[ 0.  1. -0.  0.]\n [ 0.  0.  0.  1.]\n [ 1.  0.  0.  0.]\n [ 0.  0.  1.  0.]]",
        "['b4', 'd3', 'a2', 'c1']",
        "4 4 1\n2 4 1 3",
        "┌─┬─┬─┬─┐\n│ │Q│ │ │\n│ │ │ │Q│\n│Q│ │ │ │\n│ │ │Q│ │\n└─┴─┴─┴─┘",
    ] {
        let ran = Folder::new().feed("verify queens n=4 --placement -", placement);
        assert_eq!(ran.code, 0, "{placement}\n{ran:?}");
    }
}

#[test]
fn a_rule_may_spell_a_label_either_way() {
    let puzzle = "use rooks; rooks = 1; rooks in region e\u{301} = 1\nregions\n\u{e9}\u{e9}B\nend";
    assert_eq!(Folder::new().feed("count - --json", puzzle).field("count"), "2");
}

#[test]
fn akari_takes_a_board_with_no_number_yet() {
    assert_eq!(Folder::new().feed("count akari --board - --json", "..\n..").field("count"), "2");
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
