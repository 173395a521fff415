//! Every figure in `docs/performance.md` but the server's. `cargo bench --bench speed -- WORD` runs one part.

mod measure;
mod scale;
mod simulator;
mod workbench;

/// The program's allocator, so that what is timed in this process costs what it does there.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let parts: [(&str, fn()); 5] = [
        ("simulator", simulator::speed),
        ("tuning", simulator::tuning),
        ("memory", simulator::memory),
        ("workbench", workbench::run),
        ("scale", scale::run),
    ];
    for (name, run) in parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("\n## {name}\n");
        run();
    }
}
