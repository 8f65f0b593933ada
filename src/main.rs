//! The `peaceable` command. It is a crate apart from the library, so it can use only the public API.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os()).into()
}
