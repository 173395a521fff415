//! The play language from a pipe or a file: each line is answered as it arrives.

use super::Repl;
use crate::out;
use encoding_rs_io::DecodeReaderBytes;
use pack::{Error, Result, files, limits, msg};
use std::io::{self, BufRead, BufReader, Read};
use table::play::Reply;

impl Repl {
    /// Runs every line of the input, going on after errors. Gives the first of those.
    pub(super) fn read_piped(&mut self, input: impl Read, as_json: bool) -> Result<Option<Error>> {
        let mut input = BufReader::new(DecodeReaderBytes::new(input));
        let (mut number, mut first_error) = (0, None);
        let unreadable =
            |cause| Error::input(msg!("cannot read the input: {cause}", "no se puede leer la entrada: {cause}"));
        'input: while let Some(bytes) = read_line(&mut input).map_err(unreadable)? {
            // A carriage return alone ends a line too.
            for line in bytes.split(|&byte| byte == b'\r') {
                number += 1;
                let show = |reply: &Reply| match as_json {
                    true if reply.lines.is_empty() => {}
                    true => out::json(&serde_json::json!({ "line": number, "reply": reply.lines })),
                    false => out::reply(reply),
                };
                match decode(line).and_then(|line| self.execute(&line, show)) {
                    Ok(true) => break 'input,
                    Ok(false) => {}
                    Err(error) => {
                        first_error.get_or_insert_with(|| error.clone());
                        let lang = self.session.lang;
                        out::error(&error.at(format!("{} {number}", lang.pick("line", "línea"))), lang);
                    }
                }
            }
            if input.buffer().is_empty() {
                self.keep();
            }
        }
        self.keep();
        Ok(first_error)
    }
}

/// The next line, without its line end. An overlong one is replaced by filler that is still over the limit.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut bytes, most) = (Vec::new(), limits::LINE_BYTES + "\r\n".len());
    if input.take(most as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|last| *last == b'\n').is_none() && bytes.len() == most {
        input.skip_until(b'\n')?;
        bytes.fill(b'.');
    }
    bytes.pop_if(|last| *last == b'\r');
    Ok(Some(bytes))
}

fn decode(line: &[u8]) -> Result<String> {
    str::from_utf8(line).ok().filter(|text| !text.contains('\0')).map(str::to_owned).ok_or_else(files::not_utf8)
}
