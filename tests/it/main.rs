//! The integration tests, as one binary so that they link once.

mod autosaves;
mod balance;
mod battles;
mod boosts;
mod bots;
mod check;
mod combining;
mod dealing;
mod editors;
mod explaining;
mod fast_path;
mod help;
mod improvements;
mod journal;
mod keys;
mod languages;
mod layers;
mod limits;
mod loading;
mod lookahead;
mod looking;
mod namespace;
mod naming;
mod newcomers;
mod parts;
mod piped;
mod pitfalls;
mod print;
mod real_files;
mod replacing;
mod replay;
mod reports;
mod roles;
mod room;
mod round_trip;
mod saves;
mod scaffold;
mod scenarios;
mod script_api;
mod selectors;
mod settings;
mod sim;
mod slips;
mod spanish;
mod spanish_faults;
mod steering;
mod support;
mod sweeps;
mod tables;
mod walkovers;

mod claims;
mod compatibility;
mod docs;
mod faults;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod keyboard;
#[cfg(unix)]
mod narrate;
#[cfg(unix)]
mod party;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod solo;
#[cfg(unix)]
mod terminal;
mod test_command;
#[cfg(feature = "web")]
mod web;
mod worth;
