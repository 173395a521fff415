//! Rebuilds the crate when a built-in pack or the phone page changes, since they are embedded in it, and finds the
//! browsers that the page's tests drive.

use std::env;

/// Each tool, with the names that its program may have.
const TOOLS: [(&str, &[&str]); 4] = [
    ("chromium", &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]),
    ("firefox", &["firefox-esr", "firefox"]),
    ("webkit", &["WebKitWebDriver"]),
    ("xvfb", &["Xvfb"]),
];

fn main() {
    for path in ["content", "rules", "src/page", "src/build.rs"] {
        println!("cargo::rerun-if-changed={path}");
    }
    println!("cargo::rustc-env=MOONRULE_ROOT={}", env!("CARGO_MANIFEST_DIR"));
    // A test can be reported as skipped only if that is known when it is compiled.
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    for (tool, names) in TOOLS {
        let mut paths = names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        let found = paths.find(|path| path.is_file());
        println!("cargo::rustc-check-cfg=cfg({tool})");
        println!(
            "cargo::rustc-env={}={}",
            tool.to_uppercase(),
            found.as_deref().unwrap_or(names[0].as_ref()).display()
        );
        if found.is_some() {
            println!("cargo::rustc-cfg={tool}");
        }
    }
}
