//! The binary embeds experiments/, so a file added there must trigger a build.

fn main() {
    println!("cargo::rerun-if-changed=experiments");
}
