//! What Tab offers: whatever can stand next in a line of the play language, given the game.

use engine::deduction::Policy;
use engine::game::{self, Game};
use engine::script::Options;
use engine::world::Attribute;
use pack::state::{ActionIx, SeatId, SeatSet, Value};
use pack::{Category, Content, Labelled, Lang, Type, naming, spelling::fold};
use table::play::{Command, Cursor, EXPECTATIONS, Expectation, REFEREE, Session, Stage, VERBS, Verb, Word, quote};

#[derive(Debug, PartialEq)]
pub enum Completions {
    /// Each of these can replace the line from that byte on.
    Words(usize, Vec<String>),
    Files,
}

/// The ways to finish the last word of a line: in the session's language or, failing that, in the other.
pub fn complete(session: &Session, line: &str) -> Completions {
    let start = start_of_last_word(line);
    let (before, typed) = line.split_at(start);
    if let Ok(Command::Verb(Verb::Save | Verb::Load | Verb::Record, _)) = Command::parse(before) {
        return Completions::Files;
    }
    let mut offer = WordGatherer { session, words: Vec::new() };
    offer.after(before);
    let bare = |word: &str| fold(&word.replace('"', ""));
    let matching = |lang: Lang| {
        let words = offer.words.iter().map(|[en, es]| lang.pick(en, es));
        let mut words: Vec<String> =
            words.filter(|word| bare(word).starts_with(&bare(typed))).map(|word| format!("{word} ")).collect();
        words.sort();
        words.dedup();
        words
    };
    let own = matching(session.lang);
    Completions::Words(start, if own.is_empty() { matching(session.lang.pick(Lang::Es, Lang::En)) } else { own })
}

fn start_of_last_word(line: &str) -> usize {
    let (mut start, mut is_quoted) = (0, false);
    for (at, c) in line.char_indices() {
        is_quoted ^= c == '"';
        if !is_quoted && (c.is_whitespace() || ",:=|+".contains(c)) {
            start = at + c.len_utf8();
        }
    }
    start
}

/// Gathers words, each in English and in Spanish.
struct WordGatherer<'a> {
    session: &'a Session,
    words: Vec<[String; 2]>,
}

impl<'a> WordGatherer<'a> {
    fn add(&mut self, word: impl Fn(Lang) -> String) {
        self.words.push([Lang::En, Lang::Es].map(word));
    }

    fn keyword(&mut self, en: &str, es: &str) {
        self.add(|lang| lang.pick(en, es).to_owned());
    }

    fn ids<S: AsRef<str>>(&mut self, ids: impl IntoIterator<Item = S>) {
        ids.into_iter().for_each(|id| self.keyword(id.as_ref(), id.as_ref()));
    }

    fn content(&self) -> Option<&'a Content> {
        Some(&self.session.stage().rules().ok()?.content)
    }

    fn game(&self) -> Option<&'a Game> {
        self.session.game().ok()
    }

    /// Offers an entry's id, and its Spanish name if typing that name finds the same entry.
    fn entry(&mut self, content: &Content, category: Category, id: &str) {
        let name = content.catalog.get(category, id).map(|label| fold(label.name(Lang::Es)));
        let is_word = |name: &String| name.chars().all(|c| c.is_alphanumeric() || c == '-');
        let leads_back = |name: &String| content.catalog.find(category, name).is_ok_and(|found| found == id);
        self.keyword(id, name.filter(is_word).filter(leads_back).as_deref().unwrap_or(id));
    }

    fn entries(&mut self, category: Category) {
        let Some(content) = self.content() else { return };
        content.catalog.ids(category).for_each(|id| self.entry(content, category, id));
    }

    fn seats(&mut self, game: &Game, seats: SeatSet, suffix: &str) {
        for seat in seats {
            self.add(|lang| {
                let shown = game.words(lang).seat(seat);
                let word = match (game.state().seat(seat).copy, lang) {
                    (Some(_), Lang::Es) => fold(&shown),
                    _ => game.state().seat(seat).name.to_string(),
                };
                quote(&word) + suffix
            });
        }
    }

    fn names(&mut self) {
        match self.session.stage() {
            Stage::Empty => {}
            Stage::Setup(setup) => self.ids(setup.seats.iter().map(|(name, _)| quote(name))),
            Stage::Playing(game) => self.seats(game, game.state().present, ""),
        }
    }

    /// Whatever can follow this beginning of a line.
    fn after(&mut self, before: &str) -> Option<()> {
        match Command::parse(before) {
            _ if before.ends_with('+') => self.entries(Category::Modifier),
            Ok(Command::Blank) if !before.contains('#') => {
                self.commands();
                self.choosers()?;
                self.keyword("all:", "todos:");
            }
            Ok(Command::Verb(verb, words)) => self.arguments(verb, words)?,
            Ok(Command::Choice(who, mut words)) => self.choice(&who, &words.words().ok()?)?,
            Err(_) if before.trim_end().ends_with(',') => self.choosers()?,
            _ => {}
        }
        Some(())
    }

    fn commands(&mut self) {
        VERBS.iter().for_each(|usage| self.add(|lang| usage.word(lang).to_owned()));
    }

    /// The seats that have something to choose.
    fn choosers(&mut self) -> Option<()> {
        let game = self.game()?;
        let able = game.state().present.filter(|seat| game.available(seat).is_ok_and(|open| !open.is_empty()));
        self.seats(game, able, ":");
        if game.ruling().ok()?.is_some() {
            self.keyword("referee:", "arbitro:");
        }
        Some(())
    }

    fn choice(&mut self, who: &[Word], words: &[Word]) -> Option<()> {
        let game = self.game()?;
        if let Some((seat, ruling)) = game.ruling().ok()?.filter(|_| who.iter().all(|it| it.is(&REFEREE))) {
            return self.choice_of(game, seat, vec![ruling], words);
        }
        let seats = match who {
            [only] if only.is_all() => game.state().present,
            _ => self.session.find_seat(&who.first()?.text).ok()?.into(),
        };
        for seat in seats {
            self.choice_of(game, seat, game.available(seat).ok()?, words);
        }
        Some(())
    }

    fn choice_of(&mut self, game: &Game, seat: SeatId, open: Vec<ActionIx>, words: &[Word]) -> Option<()> {
        let content = game.content();
        let Some((named, args)) = words.split_first() else {
            for action in open.iter().map(|&action| &content.actions[action]).filter(|action| !action.automatic) {
                self.add(|lang| game::verb(action, lang));
                self.keyword("pass", "pasar");
                self.keyword("done", "listo");
            }
            return Some(());
        };
        let is_called = |action: &ActionIx, folded: &str| content.actions[*action].label.is_called(folded);
        let action = *naming::look_up(&named.text, open, |&it| content.actions[it].id().as_str(), is_called).first()?;
        if content.actions[action].takes_report() {
            self.report(content, args);
            return Some(());
        }
        let category = |at: usize| content.actions[action].args.get(at).and_then(game::category);
        let (mut earlier, mut typed) = (Vec::<Value>::new(), args.iter().map(|word| word.text.as_str()).peekable());
        loop {
            let (legal, category) = (game.options(seat, action, &earlier).ok()??, category(earlier.len()));
            let value = match legal {
                Options::Team { among, size } => {
                    let team: SeatSet = typed.by_ref().take(size).flat_map(|it| self.session.find_seat(it)).collect();
                    if team.len() < size {
                        self.seats(game, among - team, "");
                    }
                    Value::Seats(team)
                }
                _ if typed.peek().is_none() => {
                    legal.values().iter().for_each(|value| self.answer(game, category, value));
                    return Some(());
                }
                Options::Numbers(_) => Value::Int(typed.next()?.parse().ok()?),
                Options::Seats(_) => Value::Seat(self.session.find_seat(typed.next()?).ok()?),
                _ => typed.next().map(|it| content.catalog.find(category?, it).ok().or(Some(fold(it).into())))??.into(),
            };
            earlier.push(Some(value).filter(|value| legal.allows(value))?);
        }
    }

    fn answer(&mut self, game: &Game, category: Option<Category>, value: &Value) {
        match (category.zip(value.as_str()), value) {
            (Some((category, id)), _) => self.entry(game.content(), category, id),
            (_, Value::Int(number)) => self.ids([number.to_string()]),
            _ => self.seats(game, value.seats(), ""),
        }
    }

    /// A result's id, then the fields that have not been given.
    fn report(&mut self, content: &Content, words: &[Word]) {
        let Some((event, given)) = words.split_first() else { return self.ids(content.evidence.results.ids()) };
        let fields = content.evidence.results.typed(&event.text).map(|form| &content.evidence.results[form].fields);
        let keys = fields.into_iter().flatten().map(|field| format!("{}=", field.name));
        self.ids(keys.filter(|key| !given.iter().any(|word| word.text.starts_with(key))));
    }

    fn arguments(&mut self, verb: Verb, mut rest: Cursor) -> Option<()> {
        let words = rest.clone().words().ok()?;
        let rules = self.session.stage().rules().ok();
        match (verb, &words[..]) {
            (Verb::Game, []) => self.ids(self.session.packs.library.ids().iter().map(|pack| quote(pack))),
            (Verb::Game, [pack]) => {
                let content = &self.session.packs.load(&pack.text).ok()?.content;
                content.modes.ids().for_each(|id| self.entry(content, Category::Mode, id));
            }
            (Verb::Set, []) => self.entries(Category::Option),
            (Verb::Set, [option, ..]) => {
                let options = &self.content()?.options;
                self.values(&options[options.typed(option.text.trim_end_matches('='))?].ty);
            }
            (Verb::Seat, [_]) | (Verb::Start, [_, ..]) | (Verb::Include, _) => self.entries(Category::Role),
            (Verb::Roles, _) => [Category::Role, Category::Group].into_iter().for_each(|slot| self.entries(slot)),
            (Verb::Until | Verb::Order, []) => self.entries(Category::Phase),
            (Verb::Order, [_, _]) => {
                self.keyword("before", "antes");
                self.keyword("after", "después");
            }
            (Verb::Order, [phase, _, _] | [phase]) => {
                self.ids(game::step_ids(rules?, &[], self.content()?.phases.typed(&phase.text)?))
            }
            (Verb::Bot, []) => {
                self.names();
                self.keyword("all", "todos");
            }
            (Verb::Bot, [_]) => {
                Policy::ALL.iter().for_each(|(en, es, _)| self.keyword(en, es));
                self.keyword("off", "no");
            }
            (Verb::Rig, []) => self.ids(rules?.dice_labels()),
            (Verb::Rig, _)
            | (Verb::View | Verb::Odds | Verb::Actions | Verb::Log | Verb::Why | Verb::Leave | Verb::Rename, []) => {
                self.names()
            }
            (Verb::Put, _) => self.property(&words)?,
            (Verb::Amend, [_, ..]) => {
                rest.word().ok()?;
                self.after(rest.verbatim())?;
            }
            (Verb::Expect, _) => self.expectation(&words, rest)?,
            (Verb::Help, []) => {
                self.commands();
                let topics = [Category::Role, Category::Modifier, Category::Action, Category::Option];
                topics.into_iter().for_each(|topic| self.entries(topic));
            }
            _ => {}
        }
        Some(())
    }

    fn expectation(&mut self, words: &[Word], mut rest: Cursor) -> Option<()> {
        let Some(expectation) = words.first().and_then(Expectation::find) else {
            if words.is_empty() {
                EXPECTATIONS.iter().for_each(|usage| self.add(|lang| usage.word(lang).into()));
            }
            return self.property(words);
        };
        match (expectation, words.len()) {
            (Expectation::Dead | Expectation::Winners, 1) => {
                self.names();
                self.keyword("none", "nadie");
            }
            (Expectation::Dead | Expectation::Winners | Expectation::Alive, _)
            | (Expectation::Told | Expectation::Untold, 1) => self.names(),
            (Expectation::Told | Expectation::Untold, 2) => self.ids(self.content()?.events.ids()),
            (Expectation::Phase, 1) => self.entries(Category::Phase),
            (Expectation::Refused, _) => {
                rest.word().ok()?;
                self.after(rest.verbatim())?;
            }
            _ => {}
        }
        Some(())
    }

    /// `WHO PROPERTY VALUE`.
    fn property(&mut self, words: &[Word]) -> Option<()> {
        let content = self.content()?;
        match words {
            [] => {
                self.names();
                self.keyword("game", "partida");
            }
            [who] => {
                if !who.is_game() {
                    Attribute::BUILT_IN.iter().for_each(|(en, es, _)| self.keyword(en, es));
                }
                let properties = content.properties.iter().filter(|property| property.on_game == who.is_game());
                properties.for_each(|property| self.entry(content, Category::Property, &property.id()));
            }
            [_, name, ..] => self.values(&Attribute::find(&name.text, content).ok()?.ty(content)),
        }
        Some(())
    }

    fn values(&mut self, ty: &Type) {
        match ty {
            Type::Bool => {
                self.keyword("true", "sí");
                self.keyword("false", "no");
            }
            Type::OneOf(words) => self.ids(words),
            Type::Seat | Type::Seats => self.names(),
            Type::Entry(category) => self.entries(*category),
            Type::List(of) | Type::Counts(of) => self.values(of),
            Type::Int { .. } | Type::Text | Type::Function | Type::Table => {}
        }
    }
}

#[cfg(test)]
mod tests;
