//! The journal's lines as a reader of another language would type them.

use super::journal::{FALLBACK, REFEREE, write_attribute, write_value};
use super::syntax::{Command, Cursor, quote};
use super::{Stage, Verb, Word};
use engine::game::{self, Game, Term, find_step, typed_name};
use engine::world::{Attribute, Eye};
use pack::{Action, ArgKind, Category, Content, Labelled, Lang, Result, Type, join_by, state::Value};

/// Rewrites commands and values from ids to names. What it writes means the same when it is typed.
#[derive(Clone, Copy)]
pub struct Respeller<'a> {
    content: &'a Content,
    game: Option<&'a Game>,
    lang: Lang,
}

impl Stage {
    /// A line of the journal in one language.
    pub fn respell(&self, line: &str, lang: Lang) -> String {
        let respeller = self.rules().map(|rules| Respeller { content: &rules.content, game: self.game().ok(), lang });
        respeller.map_or_else(|_| line.to_owned(), |respeller| respeller.line(line))
    }
}

impl<'a> Respeller<'a> {
    pub fn new(content: &'a Content, lang: Lang) -> Respeller<'a> {
        Respeller { content, game: None, lang }
    }

    pub fn of(game: &'a Game, lang: Lang) -> Respeller<'a> {
        Respeller { content: game.content(), game: Some(game), lang }
    }

    pub fn line(self, line: &str) -> String {
        let words = match Command::parse(line) {
            Ok(Command::Choice(who, words)) if self.lang.is_spanish() => self.choice(&who, words),
            Ok(Command::Verb(verb, words)) if self.lang.is_spanish() => self.command(verb, words),
            _ => return line.to_owned(),
        };
        words.map_or_else(|_| line.to_owned(), |words| words.join(" ").trim_end().to_owned())
    }

    /// `KEY=VALUE`, as `--set` takes it.
    pub fn setting(self, setting: &str) -> String {
        let respelt = setting.split_once('=').map(|(key, value)| (self.key(key), self.option_value(key, value)));
        respelt.map_or_else(|| setting.to_owned(), |(key, value)| format!("{key}={value}"))
    }

    /// An option, or a dotted path, which has no other spelling.
    pub fn key(self, key: &str) -> String {
        self.entry(Category::Option, key)
    }

    pub fn option_value(self, option: &str, written: &str) -> String {
        let ty = self.content.options.typed(option).map(|at| &self.content.options[at].ty);
        ty.map_or_else(|| written.to_owned(), |ty| self.value(written, ty))
    }

    /// A value as the journal writes it.
    pub fn value(self, written: &str, ty: &Type) -> String {
        let each = |ty: &Type| join_by(",", written.split(',').map(|item| self.value(item, ty)));
        match (ty, written) {
            _ if !self.lang.is_spanish() => written.to_owned(),
            (Type::Bool, "true") => "sí".into(),
            (Type::Bool, "false") => "no".into(),
            (Type::Entry(Category::Role), _) => self.slots(written),
            (Type::Entry(category), _) => self.entry(*category, written),
            (Type::OneOf(_), _) if self.content.catalog.get(Category::Word, written).is_none() => self.slots(written),
            (Type::OneOf(_), _) => self.entry(Category::Word, written),
            (Type::Seat, _) => self.seat(written),
            (Type::Seats, _) => each(&Type::Seat),
            (Type::List(of), _) => each(of),
            _ => written.to_owned(),
        }
    }

    /// A role or a role list: `mafia*2 medico+one-shot|policia`.
    pub fn slots(self, written: &str) -> String {
        let is_sign = |c: char| " |+*".contains(c);
        let (mut text, catalog) = (String::new(), &self.content.catalog);
        for piece in written.split_inclusive(is_sign) {
            let id = piece.trim_end_matches(is_sign);
            let name = match catalog.get(Category::Role, id) {
                _ if text.ends_with('+') => self.entry(Category::Modifier, id),
                // A role's name must not be a group's id, and a group's must not be a role's name.
                Some(_) => Some(self.entry(Category::Role, id))
                    .filter(|name| catalog.get(Category::Group, name).is_none())
                    .unwrap_or_else(|| id.to_owned()),
                None => Some(self.entry(Category::Group, id))
                    .filter(|name| catalog.find(Category::Role, name).is_err())
                    .unwrap_or_else(|| id.to_owned()),
            };
            text.extend([&name, &piece[id.len()..]]);
        }
        text
    }

    /// A seat that is named after its role goes by that role's name: `lobo-2`.
    pub fn seat(self, written: &str) -> String {
        let Some(game) = self.game.filter(|_| self.lang.is_spanish()) else { return written.to_owned() };
        let is_person = game.state().seats.iter().any(|seat| seat.copy.is_none() && seat.name == written);
        let copy = written.rsplit_once('-').filter(|(_, number)| number.parse::<usize>().is_ok());
        let (role, number) = written.split_at(copy.map_or(written.len(), |(role, _)| role.len()));
        match self.entry(Category::Role, role) {
            name if is_person || name == role => written.to_owned(),
            name => quote(&format!("{name}{number}")),
        }
    }

    /// A property, one of its counts, or something that every seat has, such as `role`.
    pub fn attribute(self, written: &str) -> String {
        let Ok(attribute) = Attribute::find(written, self.content) else { return written.to_owned() };
        let property = |ix| self.entry(Category::Property, &self.content.properties[ix].id());
        let name = match &attribute {
            Attribute::Property(ix) => property(*ix),
            Attribute::Count(ix, key) => match &self.content.properties[*ix].ty {
                Type::Counts(of) => format!("{}.{}", property(*ix), self.value(key, of)),
                _ => written.to_owned(),
            },
            other => {
                let built_in = Attribute::BUILT_IN.iter().find(|(.., known)| known == other);
                built_in.map_or(written, |(en, es, _)| self.lang.pick(en, es)).to_owned()
            }
        };
        let is_read_back = Attribute::find(&name, self.content).is_ok_and(|found| found == attribute);
        if is_read_back { name } else { written.to_owned() }
    }

    /// The name of something that a seat or the game has, and its value.
    pub(super) fn holding(self, attribute: &Attribute, value: &Value) -> (String, String) {
        let written = self.game.map(|game| write_value(game.state(), value)).unwrap_or_default();
        (self.attribute(&write_attribute(self.content, attribute)), self.value(&written, &attribute.ty(self.content)))
    }

    fn entry(self, category: Category, id: &str) -> String {
        typed_name(self.content, category, id, self.lang)
    }

    fn step(self, id: &str) -> String {
        let name = Term::Step.name(self.content, id, self.lang).replace(' ', "-");
        let is_read_back = self.game.is_some_and(|game| find_step(game.rules(), &name) == id);
        if is_read_back { quote(&name) } else { id.to_owned() }
    }

    fn command(self, verb: Verb, mut words: Cursor) -> Result<Vec<String>> {
        let mut said = vec![verb.entry().word(self.lang).to_owned()];
        let mut next = || words.required(verb).map(|word| word.text);
        match verb {
            Verb::Game => {
                said.push(quote(&next()?));
                said.push(self.entry(Category::Mode, words.verbatim()));
            }
            Verb::Set => {
                let setting = words.verbatim();
                let (key, value) = setting.split_once(' ').unwrap_or((setting, ""));
                said.extend([self.key(key), self.option_value(key, value)]);
            }
            Verb::Seat => said.extend([quote(&next()?), self.slots(words.verbatim())]),
            Verb::Roles | Verb::Include => said.push(self.slots(words.verbatim())),
            Verb::Start => {
                said.extend(words.verbatim().strip_prefix("as ").map(|roles| format!("como {}", self.slots(roles))))
            }
            Verb::Until => said.push(self.entry(Category::Phase, &next()?)),
            Verb::Leave | Verb::Rename => said.push(self.seat(&quote(&next()?))),
            Verb::Put => {
                let (who, name) = (words.required(verb)?, words.required(verb)?.text);
                said.push(if who.is_game() { "partida".into() } else { self.seat(&quote(&who.text)) });
                let ty = Attribute::find(&name, self.content)?.ty(self.content);
                said.extend([quote(&self.attribute(&name)), self.value(words.verbatim(), &ty)]);
            }
            Verb::Order => {
                said.extend([self.entry(Category::Phase, &next()?), self.step(&next()?)]);
                said.push(if next()? == "after" { "después" } else { "antes" }.into());
                said.push(self.step(&next()?));
            }
            _ => {}
        }
        said.push(words.verbatim().to_owned());
        Ok(said)
    }

    fn choice(self, who: &[Word], mut words: Cursor) -> Result<Vec<String>> {
        let seat = self.game.zip(who.first()).and_then(|(game, who)| game.sight(Eye::All).find_seat(&who.text).ok());
        let name = |who: &Word| match who {
            _ if who.is_all() => "todos".into(),
            _ if who.is(&REFEREE) && seat.is_none() => "árbitro".into(),
            _ => self.seat(&quote(&who.text)),
        };
        let mut said = vec![join_by::<String>(",", who.iter().map(name)) + ":"];
        let own = self.game.zip(seat).into_iter().flat_map(|(game, seat)| game.actions_of(seat).to_vec());
        let own: Vec<&Action> = own.map(|action| &self.content.actions[action]).collect();
        let id = words.word()?.map(|word| word.text).unwrap_or_default();
        match (id.as_str(), own.iter().copied().find(|action| action.id() == id).or(self.content.actions.get(&id))) {
            ("pass", _) => {
                let slot =
                    Some(words.verbatim()).filter(|slot| *slot != FALLBACK || seat.is_some()).unwrap_or_default();
                let action = own.iter().find(|action| action.slot == slot);
                said.extend(["pasar".into(), action.map_or_else(|| slot.to_owned(), |action| self.verb(action))]);
            }
            ("done", _) => said.push("listo".into()),
            (_, None) => said.push(id),
            (_, Some(action)) => {
                said.push(self.verb(action));
                for arg in
                    action.args.iter().take_while(|it| !matches!(it.kind, ArgKind::Text { .. } | ArgKind::Report))
                {
                    let Some(Word { text, .. }) = words.phrase()? else { break };
                    said.push(match &arg.kind {
                        ArgKind::Entry(category) => self.value(&text, &Type::Entry(*category)),
                        ArgKind::OneOf(_) => self.entry(Category::Word, &text),
                        ArgKind::Number(_) => text,
                        _ => join_by(",", text.split(',').map(|name| self.seat(&quote(name)))),
                    });
                }
            }
        }
        said.push(words.verbatim().to_owned());
        Ok(said)
    }

    /// An action's word, unless its name has a sign that would end the word.
    fn verb(self, action: &Action) -> String {
        let word = game::verb(action, self.lang);
        if word.chars().all(|c| c.is_alphanumeric() || c == '-') { word } else { action.id().to_string() }
    }
}
