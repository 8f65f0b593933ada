//! Sets `cfg(cadical)` where CaDiCaL is both wanted and able to build.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(cadical)");
    // The same targets as for `cadical-sys` in Cargo.toml.
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let can_build = target("ENV") != "msvc" && target("ARCH") != "wasm32";
    if can_build && env::var_os("CARGO_FEATURE_CADICAL").is_some() {
        println!("cargo::rustc-cfg=cadical");
    }
}
