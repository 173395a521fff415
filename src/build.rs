//! Rebuilds the crate when a built-in pack or the phone page changes, since they are embedded in it.

fn main() {
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=src/page");
}
