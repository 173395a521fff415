//! The `moonrule` program.

mod cli;
mod counted;

#[global_allocator]
static ALLOCATOR: counted::Counted<mimalloc::MiMalloc> = counted::Counted(mimalloc::MiMalloc);

fn main() -> std::process::ExitCode {
    cli::main()
}
