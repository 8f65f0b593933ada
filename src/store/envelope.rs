//! The wrapping of every stored file: its format, its version and a checksum.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// Version 2 added the hash of a split's units.
const VERSION: u64 = 2;

/// `body` with its format's name and version, and a checksum.
pub fn seal(format: &str, body: &impl Serialize) -> Value {
    let body = serde_json::to_value(body).expect("stored types have only plain fields");
    json!({ "format": format, "version": VERSION, "sha256": checksum(&body), "body": body })
}

/// The body, or words that complete "it is …".
pub fn unseal<T: DeserializeOwned>(format: &str, envelope: &Value) -> Result<T, String> {
    if envelope["format"] != format {
        return Err(format!("damaged, or not a {format}"));
    }
    match envelope["version"].as_u64() {
        Some(1..=VERSION) if envelope["sha256"] == checksum(&envelope["body"]) => {
            T::deserialize(&envelope["body"]).map_err(|error| format!("damaged: {error}"))
        }
        Some(version) if version > VERSION => Err(format!("in format version {version}, which needs a later release")),
        _ => Err("damaged: its checksum is wrong".into()),
    }
}

/// Of the compact JSON with sorted keys, so that a tool may reformat the file.
fn checksum(body: &Value) -> String {
    let mut body = body.clone();
    body.sort_all_objects();
    digest(body.to_string())
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
