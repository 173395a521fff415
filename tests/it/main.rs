//! The integration tests, as one binary so that they link once.

mod balance;
mod limits;
mod pitfalls;
mod real_files;
mod scenarios;
mod sim;
mod support;

#[cfg(unix)]
mod keyboard;
#[cfg(unix)]
mod narrate;
#[cfg(unix)]
mod party;
#[cfg(unix)]
mod solo;
