#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| peaceable::fuzzing::stored(bytes));
