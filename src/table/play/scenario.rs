//! Runs a `.play` file.

use super::syntax::{Command, normalize};
use super::{Session, Verb};
use pack::{Error, ErrorKind, Result, msg};

/// Runs a scenario's lines until one fails. `observe` sees the session after each.
pub fn run_scenario(session: &mut Session, name: &str, text: &str, mut observe: impl FnMut(&Session)) -> Result<()> {
    let mut expects = false;
    for (at, line) in text.lines().enumerate() {
        let reply = session.execute(line).map_err(|error| error.at(format!("{name}:{}", at + 1)))?;
        expects = expects || matches!(Command::parse(&normalize(line)?)?, Command::Verb(Verb::Expect, _));
        observe(session);
        if reply.quit {
            break;
        }
    }
    let idle =
        msg!("it has no `expect`, so it checks nothing.", "no tiene ningún `comprobar`, así que no prueba nada.");
    if expects { Ok(()) } else { Err(Error::new(ErrorKind::Expectation, idle).at(name)) }
}
