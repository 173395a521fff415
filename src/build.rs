//! Rebuilds the crate when a built-in pack changes, since the packs are embedded in it.

fn main() {
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=rules");
}
