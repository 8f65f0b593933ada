//! Checkpoints, shards and `merge`.

mod common;

use std::{fs, thread, time::Duration};

use common::Folder;
use itertools::Itertools;
use serde_json::Value;
use sha2::{Digest, Sha256};

/// Counts `of` shards into files, and gives their names.
fn shards(folder: &Folder, puzzle: &str, of: usize) -> String {
    let count = |index: usize| {
        let ran = folder.run(&format!("count {puzzle} --shard {index}/{of} --threads {}", 1 + index % 3));
        folder.write(&format!("{index}-{of}.json"), ran.out);
        format!("{index}-{of}.json")
    };
    (1..=of).map(count).join(" ")
}

fn units_done(folder: &Folder) -> u64 {
    let saved = fs::read(folder.path("saved")).map(|bytes| serde_json::from_slice::<Value>(&bytes).unwrap());
    saved.map_or(0, |saved| saved["body"]["done"]["all_below"].as_u64().unwrap())
}

#[test]
fn a_count_that_is_killed_resumes_on_any_number_of_threads() {
    let (folder, command) = (Folder::new(), "count toroidal-queens n=19 --checkpoint saved --json");
    for threads in [1, 2] {
        let before = units_done(&folder);
        let mut child = folder.command(&format!("{command} --threads {threads}")).spawn().unwrap();
        while units_done(&folder) == before && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(5));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    // OEIS A051906. The second run only reads the finished file.
    for _ in 0..2 {
        assert_eq!(folder.run(command).field("count"), "820496");
    }
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.run("count queens n=10 --checkpoint saved");
    let saved = folder.read("saved");
    for (text, question, cause) in [
        (saved.as_str(), "n=11", "another puzzle"),
        (&saved, "n=10 --up-to-symmetry", "another question"),
        (&saved, "n=10 --shard 1/2", "the whole count"),
        (&saved[..saved.len() / 2], "n=10", "damaged"),
        (&saved.replace("724", "725"), "n=10", "checksum"),
        ("my notes", "n=10", "damaged"),
    ] {
        folder.write("saved", text);
        folder.run(&format!("count queens {question} --checkpoint saved")).assert_refused(&[cause, "left untouched"]);
        assert_eq!(folder.read("saved"), text);
    }
}

#[test]
fn a_second_process_is_kept_off_a_checkpoint() {
    let (folder, command) = (Folder::new(), "count queens n=24 --threads 1 --checkpoint");
    let mut first = folder.command(&format!("{command} saved")).spawn().unwrap();
    while !folder.path("saved").exists() && first.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    let second = folder.run(&format!("{command} ./saved --time-limit 0"));
    first.kill().unwrap();
    first.wait().unwrap();
    second.assert_refused(&["saved is in use by another process"]);
    assert_eq!(folder.run(&format!("{command} saved --time-limit 0")).code, 3);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

/// The stored object as a release with another tie-break would have written it: as many units, but other ones.
fn with_other_units(envelope: &mut Value) {
    envelope["body"]["split"]["portions"][0]["hash"] = "0".repeat(64).into();
    envelope["body"].sort_all_objects();
    let checksum = Sha256::digest(envelope["body"].to_string());
    envelope["sha256"] = checksum.iter().map(|byte| format!("{byte:02x}")).join("").into();
}

#[test]
fn as_many_units_of_another_split_are_refused() {
    let folder = Folder::new();
    folder.run("count queens n=12 --checkpoint saved");
    let mut checkpoint: Value = serde_json::from_str(&folder.read("saved")).unwrap();
    with_other_units(&mut checkpoint);
    folder.write("saved", checkpoint.to_string());
    folder.run("count queens n=12 --checkpoint saved").assert_refused(&["hash", "left untouched"]);

    let files = shards(&folder, "queens n=12", 2);
    let mut shard: Value = serde_json::from_str(&folder.read("2-2.json")).unwrap();
    with_other_units(&mut shard["shard"]);
    folder.write("2-2.json", shard.to_string());
    folder.run(&format!("merge {files}")).assert_refused(&["2-2.json was split into", "hash"]);
}

#[test]
fn a_checkpoint_that_cannot_be_written_stops_the_count_at_once() {
    Folder::new().run("count queens n=24 --checkpoint nowhere/saved").assert_refused(&["nowhere"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    let child = folder.command("count queens --shard 1/2").stdout(fs::File::create("/dev/full").unwrap()).spawn();
    common::finish(child.unwrap()).assert_refused(&["space"]);
}

#[test]
fn seven_shards_merge_to_the_published_count() {
    // OEIS A051223, A002562, A002564 and A063443.
    for (puzzle, count) in [
        ("amazons n=14", "5180"),
        ("queens n=14 --up-to-symmetry", "45752"),
        ("queen-domination n=5", "186"),
        ("-e 'board 5x5; use kings; no attacks'", "6427"),
    ] {
        let folder = Folder::new();
        let files = shards(&folder, puzzle, 7);
        assert_eq!(folder.run(&format!("merge {files} --json")).field("count"), count, "{puzzle}");
    }
}

#[test]
fn merge_names_what_does_not_belong() {
    let folder = Folder::new();
    shards(&folder, "queens n=10", 3);
    shards(&folder, "queens n=10", 2);
    folder.write("other.json", folder.run("count queens n=9 --shard 3/3").out);
    folder.write("whole.json", folder.run("count queens n=10 --json").out);
    folder.run("merge 1-3.json 3-3.json").assert_refused(&["missing", "2/3"]);
    folder.run("merge 1-3.json 2-3.json 3-3.json 2-3.json").assert_refused(&["2/3 is repeated"]);
    folder.run("merge other.json 1-3.json 2-3.json").assert_refused(&["other.json is a foreign shard"]);
    folder.run("merge 1-3.json 2-3.json 2-2.json").assert_refused(&["2-2.json", "the splits differ"]);
    folder.run("merge 1-3.json whole.json").assert_refused(&["whole.json"]);
}

/// The samples were stored by each version of the formats, with only part of the work done. Never
/// make them again: a release that cannot finish them has changed the meaning of a unit.
#[test]
fn files_of_every_version_still_finish_their_counts() {
    let counts = [
        ("queens", "queens n=17 --up-to-symmetry", "11977939"),
        ("backtrack", "amazons n=17 --engine backtrack", "1330622"),
        ("frontier", "-e 'board 5x5; use kings; no attacks' --engine frontier", "6427"),
        ("listed", "queen-domination n=5 --engine varisat", "186"),
    ];
    for ((name, puzzle, count), version) in counts.into_iter().cartesian_product(["v1", "v2"]) {
        let folder = Folder::new();
        let sample =
            |end: &str| fs::read(format!("{}/tests/samples/stored/{name}-{version}{end}", env!("CARGO_MANIFEST_DIR")));
        folder.write("old.json", sample("-shard.json").unwrap());
        folder.write("new.json", folder.run(&format!("count {puzzle} --shard 2/2")).out);
        assert_eq!(folder.run("merge old.json new.json --json").field("count"), count, "{name}");
        if matches!(name, "queens" | "backtrack") {
            for flag in ["", "--plain"] {
                folder.write("saved", sample(".checkpoint").unwrap());
                let resumed = folder.run(&format!("count {puzzle} {flag} --checkpoint saved --json"));
                assert_eq!(resumed.field("count"), count, "{name} {flag}");
            }
        }
    }
}

#[test]
fn the_shards_of_a_rectangle_keep_the_engine_of_the_first_release() {
    let (folder, puzzle) = (Folder::new(), "count -e 'board 12 x 11; use queens; no attacks; queens = 11'");
    assert_eq!(folder.run(&format!("{puzzle} --json")).field("engine"), "queens");
    assert_eq!(folder.run(&format!("{puzzle} --shard 1/2")).field("engine"), "backtrack");
    assert_eq!(folder.run(&format!("{puzzle} --shard 1/2 --engine queens")).field("engine"), "queens");
}

/// In these, some units are half done.
#[test]
fn the_parts_of_a_unit_keep_their_meaning() {
    for (name, puzzle, count) in [("queens", "queens n=15", "2279184"), ("backtrack", "amazons n=16", "202900")] {
        let folder = Folder::new();
        let sample = format!("{}/tests/samples/stored/{name}-parts.checkpoint", env!("CARGO_MANIFEST_DIR"));
        folder.write("saved", fs::read(sample).unwrap());
        let ran = folder.run(&format!("count {puzzle} --checkpoint saved --json"));
        assert!(ran.field("count") == count && ran.err.contains("and parts of"), "{ran:?}");
    }
}

#[test]
fn a_checkpoint_keeps_a_split_that_auto_would_not_choose() {
    let folder = Folder::new();
    folder.write("saved", include_bytes!("samples/stored/parity-v1-shard.checkpoint"));
    let ran = folder.run("count queen-domination --shard 1/3 --checkpoint saved");
    let split = &ran.object()["shard"]["body"]["split"];
    assert!(split["pinned"] == false && split["portions"][0]["units"] == 4, "{ran:?}");
}

#[test]
fn a_sweep_that_is_killed_goes_on_from_its_last_layer() {
    let (folder, command) =
        (Folder::new(), "count -e 'board 16x16; use knights; no attacks' --checkpoint saved --json");
    let is_layer = |file: fs::DirEntry| file.file_name().len() == 64;
    let has_layer = || fs::read_dir(folder.path("saved.peaceable-layers")).is_ok_and(|all| all.flatten().any(is_layer));
    let mut child = folder.command(&format!("{command} --engine frontier --threads 1")).spawn().unwrap();
    while !has_layer() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let ran = folder.run(command);
    assert!(ran.err.contains("resuming: a sweep has done"), "{ran:?}");
    assert_eq!(ran.field("count"), "88463900190859482480397510955154341206483");
    assert!(!folder.path("saved.peaceable-layers").exists());
}

/// OEIS A002564 and A002563. A sweep has the only forecast, and would take far too long.
#[test]
fn a_stored_sweep_has_rivals() {
    let folder = Folder::new();
    assert_eq!(folder.run("count queen-domination n=10 --checkpoint saved --json").field("count"), "8");
    for (puzzle, count) in [("queen-domination n=10", "8"), ("queen-domination n=9 --up-to-symmetry", "21")] {
        let files = shards(&folder, puzzle, 3);
        assert_eq!(folder.run(&format!("merge {files} --json")).field("count"), count);
    }
}

#[test]
fn a_stopped_shard_says_how_far_it_has_come_and_is_not_merged() {
    let (folder, command) = (Folder::new(), "count amazons n=24 --shard 1/2 --checkpoint c --time-limit 2");
    let stopped = folder.run(command);
    assert_eq!(stopped.field("status"), "unknown");
    assert!(stopped.err.contains("units; the same command resumes"), "{stopped:?}");
    assert!(folder.run(&command.replace("limit 2", "limit 0")).err.contains("resuming: c holds"));
    folder.write("1.json", stopped.out).run("merge 1.json").assert_refused(&["not a finished shard"]);
    folder.run("merge c").assert_refused(&["is a checkpoint"]);
}
