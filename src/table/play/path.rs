//! A file's name in a command: as it is typed, and as Tab writes it.

use super::syntax::{Cursor, is_quote};
use pack::{Platform, Result};
use std::path::{Path, PathBuf};

/// Stands in for an escaped character while a line is split into words. No path has it.
const ESCAPED: char = '\0';

/// Whether a character needs a backslash to be part of a name. On Windows, backslashes separate folders.
fn needs_escape(c: char) -> bool {
    let is_special = "\\#`@$<>=;|&{(\u{200b}\u{feff}".contains(c);
    cfg!(unix) && (c.is_whitespace() || is_quote(c) || is_special)
}

/// A name as it must be typed outside quotes.
pub fn escape_path(name: &str) -> String {
    name.chars().flat_map(|c| needs_escape(c).then_some('\\').into_iter().chain([c])).collect()
}

impl Cursor<'_> {
    /// The rest of the line as a path, with its escapes read and `~` for the home folder.
    pub fn path(&mut self, platform: &dyn Platform) -> Result<PathBuf> {
        let (mut masked, mut escaped) = (String::new(), Vec::new());
        let mut chars = self.untrimmed().chars().peekable();
        while let Some(c) = chars.next() {
            let literal = if c == ESCAPED { Some(c) } else { chars.next_if(|&next| c == '\\' && needs_escape(next)) };
            masked.push(literal.map_or(c, |_| ESCAPED));
            escaped.extend(literal);
        }
        let mut escaped = escaped.into_iter();
        let unmask = |c| if c == ESCAPED { escaped.next().unwrap_or(c) } else { c };
        let name: String = Cursor::new(&masked).value()?.chars().map(unmask).collect();
        let at_home = Path::new(&name).strip_prefix("~").ok().and_then(|rest| Some(platform.home_folder()?.join(rest)));
        Ok(at_home.unwrap_or_else(|| name.into()))
    }
}
