//! Finds the built-in packs, and gives scripts the stack that they need.

fn main() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    println!("cargo::rustc-env=MOONRULE_ROOT={root}");
    println!("cargo::rerun-if-changed={root}/content\ncargo::rerun-if-changed={root}/rules");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The browser's own stack runs out long before this one.
        println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
    }
}
