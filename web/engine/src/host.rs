//! The boundary with the worker in `src/engine/worker.ts`.
//!
//! Each imported function touches only the bytes that it is given, and only during the call.
#![allow(unsafe_code)]

use std::{io, panic};

use serde::Serialize;
use serde_json::json;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn read_request(into: *mut u8, length: usize);
    fn send_message(json: *const u8, length: usize);
    fn send_bytes(bytes: *const u8, length: usize);
}

/// Answers one request, which is JSON of this many bytes. An instance is called once, and then thrown away.
#[unsafe(no_mangle)]
extern "C" fn answer(length: usize) {
    panic::set_hook(Box::new(|panic| send("panic", panic.to_string())));
    let mut request = vec![0; length];
    // SAFETY: the vector has that length.
    unsafe { read_request(request.as_mut_ptr(), length) };
    match crate::answer(&request) {
        Ok(result) => send("done", result),
        Err(error) => send("error", error),
    }
}

pub fn send(kind: &str, value: impl Serialize) {
    let message = json!({ "kind": kind, "value": value }).to_string();
    // SAFETY: the string has that length.
    unsafe { send_message(message.as_ptr(), message.len()) };
}

/// A file that the page collects piece by piece, so that it never lies in the module's memory.
pub struct Download;

impl io::Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the slice has that length.
        unsafe { send_bytes(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
