//! `moonrule check`.

use super::{Context, Status};
use crate::base::{Faults, Result, Severity};
use crate::play::Tone;
use crate::script::Rules;
use crate::term::out;

#[derive(clap::Args)]
pub struct Options {
    /// The packs to check [default: all]
    packs: Vec<String>,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let library = &context.shelf.library;
    let mut status = Status::Fine;
    for pack in if options.packs.is_empty() { library.ids() } else { options.packs.clone() } {
        let faults = Faults::default();
        let rules = Rules::check(library.read(&pack)?, &[], &faults);
        let faults: Vec<_> =
            faults.into_vec().into_iter().chain(rules.iter().flat_map(|rules| rules.audit())).collect();
        faults.iter().for_each(|fault| out::line(Tone::Plain, &format!("{fault}\n")));
        let errors = faults.iter().filter(|fault| fault.severity == Severity::Error).count();
        out::line(Tone::Heading, &format!("{pack}: {errors} error(s), {} warning(s)", faults.len() - errors));
        status = status.max(if errors == 0 { Status::Fine } else { Status::Failed });
    }
    Ok(status)
}
