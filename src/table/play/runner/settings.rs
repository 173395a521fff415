//! `set`: options, and dotted paths into the content.

use super::Runner;
use crate::play::journal::write_value;
use crate::play::syntax::{Cursor, normalize};
use crate::play::{Stage, Verb};
use engine::game::Move;
use pack::state::State;
use pack::{Error, Override, Result, msg};

/// The `set` commands for some `KEY=VALUE` settings. If any is a dotted path, they become one command, so that their
/// order does not matter.
pub fn set_commands(settings: &[String]) -> Vec<String> {
    let is_path = |setting: &String| matches!(Setting::parse(setting), Ok(Setting::Path { .. }));
    match settings.len() > 1 && settings.iter().any(is_path) {
        true => vec![write_list(settings)],
        false => settings.iter().map(|setting| format!("set {setting}")).collect(),
    }
}

fn write_list(settings: &[String]) -> String {
    format!("set {}", serde_json::json!(settings))
}

/// The items of `["KEY=VALUE", "KEY=VALUE"]`.
fn read_list(text: &str) -> Result<Vec<String>> {
    serde_json::from_str(text).map_err(|_| {
        Error::input(msg!(
            "several settings are written `set [\"KEY=VALUE\", \"KEY=VALUE\"]`.",
            "varios ajustes se escriben `ajustar [\"CLAVE=VALOR\", \"CLAVE=VALOR\"]`."
        ))
    })
}

enum Setting {
    Option { name: String, typed: String },
    Path { path: String, value: String },
}

impl Setting {
    /// From `KEY VALUE` or `KEY=VALUE`.
    fn parse(text: &str) -> Result<Setting> {
        let text = Cursor::new(&normalize(text)?).rhai();
        let (key, value) =
            text.split_once(|c: char| c == '=' || c.is_whitespace()).ok_or_else(|| Verb::Set.misused())?;
        let has_sign = text[key.len()..].starts_with('=');
        let value = value.trim_start().strip_prefix('=').filter(|_| !has_sign).unwrap_or(value).trim();
        if !key.contains('.') {
            return Ok(Setting::Option { name: key.to_owned(), typed: value.to_owned() });
        }
        // The value is TOML, which has comments of its own. A bare word has none.
        let value =
            if value.contains(['"', '\'']) { value } else { value.split('#').next().unwrap_or_default().trim() };
        Ok(Setting::Path { path: key.to_lowercase(), value: value.to_owned() })
    }
}

impl Runner<'_> {
    pub(super) fn set(&mut self, words: &mut Cursor) -> Result<()> {
        self.stage.rules()?;
        let text = words.rhai();
        let settings = if text.starts_with('[') { read_list(&text)? } else { vec![text] };
        self.line = (settings.len() > 1).then(|| write_list(&settings));
        let (mut changes, mut options) = (Vec::<(String, String)>::new(), Vec::new());
        for setting in &settings {
            match Setting::parse(setting)? {
                Setting::Option { name, typed } => options.push((name, typed)),
                Setting::Path { path, value } => {
                    changes.retain(|(earlier, _)| *earlier != path);
                    changes.push((path, value));
                }
            }
        }
        // The content goes first, since it says which values an option takes.
        self.set_paths(changes)?;
        options.iter().try_for_each(|(name, typed)| self.set_option(name, typed))
    }

    /// Makes the changes as one move, so that the content is checked only with all of them in place.
    fn set_paths(&mut self, changes: Vec<(String, String)>) -> Result<()> {
        self.moves.push(match &changes[..] {
            [] => return Ok(()),
            [(path, value)] => {
                let sign = if value.is_empty() || value.starts_with('=') { '=' } else { ' ' };
                format!("set {path}{sign}{value}")
            }
            _ => write_list(&changes.iter().map(|(path, value)| format!("{path}={value}")).collect::<Vec<_>>()),
        });
        self.reload_with(changes.into_iter().map(|(path, value)| Override::Value { path, value }))
    }

    /// Loads the modified roles that a role or a role list names, unless the rules have them.
    pub(super) fn load_roles(&mut self, text: &str) -> Result<()> {
        let missing = self.stage.rules()?.content.missing_roles(text);
        self.reload_with(missing.into_iter().map(Override::Role))
    }

    fn reload_with(&mut self, overrides: impl Iterator<Item = Override>) -> Result<()> {
        self.stage = self.stage.under(self.packs, &self.stage.rules()?.sources, overrides)?;
        Ok(())
    }

    fn set_option(&mut self, name: &str, typed: &str) -> Result<()> {
        let (typed, options) = (Cursor::new(typed).value()?, &self.stage.rules()?.content.options);
        if options.typed(name).is_some_and(|option| options[option].ty.holds_roles()) {
            self.load_roles(&typed)?;
        }
        let (option, value) = self.stage.rules()?.parse_option(name, &typed)?;
        let Stage::Setup(setup) = &mut self.stage else { return self.apply(Move::Set { option, value }) };
        self.moves.push(format!("set {option} {}", write_value(&State::default(), &value)));
        setup.set_option(option, value);
        Ok(())
    }
}
