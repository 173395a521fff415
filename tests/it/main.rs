//! The integration tests, as one binary so that they link once.

mod limits;
mod pitfalls;
mod real_files;
mod scenarios;
mod support;
