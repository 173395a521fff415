//! Splits a line of the play language into its command and words.

use super::verbs::{Expectation, Verb};
use super::word::Word;
use pack::{Error, Result, limits::LINE_BYTES, msg, spelling};

const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];

/// What is left of a line.
#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    rest: &'a str,
}

pub enum Command<'a> {
    /// Nothing but a comment, if that.
    Blank,
    /// `WHO: ACTION ...`
    Choice(Vec<Word>, Cursor<'a>),
    Verb(Verb, Cursor<'a>),
}

pub fn is_quote(c: char) -> bool {
    DOUBLE_QUOTES.contains(&c) || SINGLE_QUOTES.contains(&c)
}

pub fn check_length(line: &str) -> Result<()> {
    let problem = || {
        msg!("this line is over the limit of {LINE_BYTES} bytes.", "esta línea supera el límite de {LINE_BYTES} bytes.")
    };
    if line.len() > LINE_BYTES { Err(Error::input(problem())) } else { Ok(()) }
}

/// Checks a line's length, and cleans it up with [`spelling::plain`].
pub fn normalize(line: &str) -> Result<String> {
    check_length(line)?;
    Ok(spelling::plain(line))
}

impl<'a> Command<'a> {
    /// Parses a normalized line.
    pub fn parse(line: &'a str) -> Result<Command<'a>> {
        let mut cursor = Cursor { rest: line };
        let mut ahead = cursor.clone();
        let first = ahead.word_until(&[':', ','])?;
        let verb = first.as_ref().filter(|word| !word.quoted).and_then(|word| Verb::find(&word.text));
        if let Some(verb) = verb.filter(|_| !ahead.rest.trim_start().starts_with([':', ','])) {
            return Ok(Command::Verb(verb, ahead));
        }
        if cursor.is_at_end() {
            return Ok(Command::Blank);
        }
        let mut who: Vec<Word> = Vec::new();
        let mut starts_name = true;
        while let Some(word) = cursor.word_until(&[':', ','])? {
            match who.last_mut() {
                // Before a colon, a name with spaces needs no quotes.
                Some(name) if !starts_name => {
                    *name = Word { text: format!("{} {}", name.text, word.text), quoted: true }
                }
                _ => who.push(word),
            }
            if cursor.skip(':') {
                return Ok(Command::Choice(who, cursor));
            }
            starts_name = cursor.skip(',');
        }
        Err(Verb::unknown(&first.map_or_else(|| line.to_owned(), |word| word.text)))
    }
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor { rest: text }
    }

    pub fn is_at_end(&self) -> bool {
        let rest = self.rest.trim_start();
        rest.is_empty() || rest.starts_with('#')
    }

    fn skip(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).inspect(|rest| self.rest = rest).is_some()
    }

    /// The next word. A comma between words is taken for a space.
    pub fn word(&mut self) -> Result<Option<Word>> {
        while self.skip(',') {}
        self.word_until(&[','])
    }

    /// The next word with any commas in it, such as `visitors=Ana,Beto`.
    pub fn phrase(&mut self) -> Result<Option<Word>> {
        let Some(mut word) = self.word_until(&[])? else { return Ok(None) };
        while word.text.ends_with(',')
            && let Some(more) = self.word_until(&[])?
        {
            word.text += &more.text;
        }
        Ok(Some(word))
    }

    fn word_until(&mut self, ends: &[char]) -> Result<Option<Word>> {
        self.rest = self.rest.trim_start();
        let mut word = Word { text: String::new(), quoted: false };
        let mut may_open = true;
        while let Some(c) = self.rest.chars().next().filter(|c| !c.is_whitespace() && *c != '#' && !ends.contains(c)) {
            let after = &self.rest[c.len_utf8()..];
            // An apostrophe is a quote only at the start of a word or after a quoted part, and if another closes it.
            let single = (may_open && SINGLE_QUOTES.contains(&c)).then(|| after.split_once(SINGLE_QUOTES)).flatten();
            may_open = single.is_some() || DOUBLE_QUOTES.contains(&c);
            if may_open {
                let unclosed =
                    || Error::input(msg!("a quote is opened and never closed.", "hay unas comillas sin cerrar."));
                let (inside, rest) = single.or_else(|| after.split_once(DOUBLE_QUOTES)).ok_or_else(unclosed)?;
                (self.rest, word.quoted) = (rest, true);
                word.text += inside;
            } else {
                word.text.push(c);
                self.rest = after;
            }
        }
        Ok((word.quoted || !word.text.is_empty()).then_some(word))
    }

    pub fn words(&mut self) -> Result<Vec<Word>> {
        std::iter::from_fn(|| self.word().transpose()).collect()
    }

    pub fn phrases(&mut self) -> Result<Vec<Word>> {
        std::iter::from_fn(|| self.phrase().transpose()).collect()
    }

    /// The remaining words as one value, with single spaces between them.
    pub fn value(&mut self) -> Result<String> {
        Ok(pack::join_by(" ", self.phrases()?.iter().map(|word| &word.text)))
    }

    /// The rest of the line as it was typed, `#` included.
    pub fn verbatim(&mut self) -> &'a str {
        self.untrimmed().trim()
    }

    pub(super) fn untrimmed(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// The rest of the line as Rhai, whose quotes a word processor may have curled.
    pub fn rhai(&mut self) -> String {
        let text = self.verbatim();
        if text.contains('"') { text.to_owned() } else { text.replace(['“', '”'], "\"") }
    }

    /// The next word, which the command cannot do without.
    pub fn required(&mut self, verb: Verb) -> Result<Word> {
        self.word()?.ok_or_else(|| verb.misused())
    }

    /// A whole number, if there is another word.
    pub fn number<T: std::str::FromStr>(&mut self, verb: Verb) -> Result<Option<T>> {
        let parse = |Word { text, .. }: Word| {
            text.parse().map_err(|_| {
                Error::input(msg!("`{text}` is not a number that fits here.", "`{text}` no es un número válido aquí."))
                    .then(verb.usage())
            })
        };
        self.word()?.map(parse).transpose()
    }

    /// Fails if anything but a comment is left.
    pub fn finish(&mut self, verb: Verb) -> Result<()> {
        self.require_end().map_err(|error| error.then(verb.usage()))
    }

    pub(super) fn require_end(&mut self) -> Result<()> {
        let Some(Word { text, .. }) = self.word()? else { return Ok(()) };
        Err(Error::input(msg!("`{text}` is one word too many.", "sobra `{text}`.")))
    }
}

/// The command that sets a role list, which may have several lines and any signs.
pub fn roles_command(list: &str) -> String {
    format!("roles {}", quote(&list.replace("\r\n", ";").replace(['\n', '\r'], ";")))
}

/// The lines of a pasted text. After `roles`, those up to the next command are the rest of its list.
pub fn join_pasted_lists(text: &str) -> Vec<String> {
    let (mut lines, mut commands) = (text.lines().peekable(), Vec::new());
    while let Some(line) = lines.next() {
        let Ok(Command::Verb(Verb::Roles, mut first)) = Command::parse(line) else {
            commands.push(line.to_owned());
            continue;
        };
        let is_listed = |line: &&str| !matches!(Command::parse(line), Ok(Command::Verb(..)));
        let more = Vec::from_iter(std::iter::from_fn(|| lines.next_if(is_listed))).join("\n");
        let has_more = more.lines().any(|line| !line.trim().is_empty() && !line.trim().starts_with("# "));
        commands.push(if has_more { roles_command(&format!("{}\n{more}", first.verbatim())) } else { line.to_owned() });
    }
    commands
}

/// A path as one word, of a command or of a shell's line.
pub fn quote_path(path: &str) -> String {
    match quote(path) {
        bare if bare == path && path.contains(|c| "'()[]&;|<>*?".contains(c)) => format!("\"{path}\""),
        word => word,
    }
}

/// Quotes a name or a value if it needs that to be read back unchanged.
pub fn quote(name: &str) -> String {
    let word = Word { text: name.to_owned(), quoted: false };
    let is_keyword = word.is_all() || word.is_none() || word.is_game() || Expectation::find(&word).is_some();
    let is_plain = !name.is_empty()
        && !name.starts_with(SINGLE_QUOTES)
        && !name.contains(|c: char| c.is_whitespace() || "#:,=".contains(c) || DOUBLE_QUOTES.contains(&c));
    if is_plain && !is_keyword {
        return word.text;
    }
    // As in a shell, a double quote is written by closing the quotes, adding `'"'`, and opening them again.
    let escape = |c: char| if DOUBLE_QUOTES.contains(&c) { format!("\"'{c}'\"") } else { c.to_string() };
    format!("\"{}\"", name.chars().map(escape).collect::<String>())
}
