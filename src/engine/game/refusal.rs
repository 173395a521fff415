//! Checks a choice, and says why one is refused and what would be legal.
//! A refusal tells its seat nothing that the seat's menu does not.

use super::Game;
use crate::script::{Obstacle, Options};
use crate::world::Eye;
use pack::state::{ActionIx, SeatId, Value};
use pack::{Action, Arg, ArgKind, Atom, Content, Error, Id, Labelled, Lang, Result, SelectorWord, Text, join, msg};

impl Game {
    /// The seat's action with this id, if the seat can take it now.
    pub fn open_action(&self, seat: SeatId, id: Id) -> Result<ActionIx> {
        self.require_waiting()?;
        let content = self.content();
        let (reason, action) = match self.rules.action_of(&self.state, seat, &id) {
            None => (msg!("their role has no such action.", "su rol no tiene esa acción."), content.actions.get(&id)),
            Some(ix) => match self.hindrance(seat, ix)? {
                None => return Ok(ix),
                Some(reason) => (reason, Some(&content.actions[ix])),
            },
        };
        let text = content.text(|lang| {
            let (who, reason) = (self.words(lang).seat(seat), reason.get(lang));
            let verb = action.map_or(id.to_string(), |action| verb(action, lang));
            format!("{who} {} `{verb}`: {reason}", lang.pick("cannot", "no puede"))
        });
        Err(Error::refused(text.then(self.open_instead(seat)?)))
    }

    /// A sentence with the actions that a seat can take now.
    pub fn open_instead(&self, seat: SeatId) -> Result<Text> {
        let open = self.available(seat)?;
        Ok(self.content().text(|lang| {
            let who = self.words(lang).seat(seat);
            let instead = join(open.iter().map(|&action| verb(&self.content().actions[action], lang)));
            match open.is_empty() {
                true => lang.pick(format!("{who} has nothing to do now."), "Ahora no tiene nada que hacer.".into()),
                false => lang.pick(format!("{who} can: {instead}."), format!("Puede: {instead}.")),
            }
        }))
    }

    fn hindrance(&self, seat: SeatId, ix: ActionIx) -> Result<Option<Text>> {
        let action = &self.content().actions[ix];
        let phases = &self.rules.hooks().action(ix).phases;
        if phases.is_empty() {
            return Ok(Some(msg!("these rules have dropped its step.", "estas reglas han quitado su paso.")));
        }
        if !phases.contains(&self.state.frame().phase) {
            let [en, es] = [Lang::En, Lang::Es]
                .map(|lang| join(phases.iter().map(|&phase| self.content().phases[phase].name(lang))));
            return Ok(Some(msg!("it belongs to another phase ({en}).", "es de otra fase ({es}).")));
        }
        let (first, last) = (action.rounds.start(), action.rounds.end());
        Ok(self.rules.obstacle(&self.state, seat, ix)?.map(|obstacle| match obstacle {
            Obstacle::Who(word) if action.needs.is_empty() || matches!(word.atoms[..], [(_, Atom::Living)]) => {
                self.lacks(word)
            }
            Obstacle::When if action.needs.is_empty() => msg!("it is not available now.", "ahora no está disponible."),
            Obstacle::Who(_) | Obstacle::When => {
                self.content().text(|lang| format!("{}.", action.needs.get(lang).trim_end_matches('.')))
            }
            Obstacle::Round if self.state.round < *first => {
                msg!("not before round {first}.", "no hasta la ronda {first}.")
            }
            Obstacle::Round if self.state.round <= *last => match self.state.round % 2 {
                0 => msg!("only in odd rounds.", "solo en las rondas impares."),
                _ => msg!("only in even rounds.", "solo en las rondas pares."),
            },
            Obstacle::Round => msg!("not after round {last}.", "solo hasta la ronda {last}."),
            Obstacle::NoUses => msg!("no uses are left.", "no le quedan usos."),
            Obstacle::Cooldown(round) => msg!("it returns in round {round}.", "vuelve en la ronda {round}."),
        }))
    }

    fn lacks(&self, word: &SelectorWord) -> Text {
        match (word.negated, &word.atoms[..]) {
            (false, [(false, Atom::Living)]) => msg!("that is for the living.", "eso es cosa de los vivos."),
            (false, [(false, Atom::Dead)]) => msg!("that is for the dead.", "eso es cosa de los muertos."),
            (false, [(false, Atom::Called)]) => msg!("it is someone else's turn.", "le toca a otra persona."),
            (negated, [(false, Atom::Property(property))]) => {
                let [en, es] = [Lang::En, Lang::Es].map(|lang| self.content().properties[*property].name(lang));
                if negated {
                    msg!("not while \"{en}\".", "no mientras tenga «{es}».")
                } else {
                    msg!("it needs \"{en}\".", "le falta «{es}».")
                }
            }
            _ => msg!("it needs `{}`.", "requiere `{}`.", word.text),
        }
    }

    pub(crate) fn check_choice(&self, seat: SeatId, ix: ActionIx, args: &[Value]) -> Result<()> {
        let action = &self.content().actions[ix];
        let open = if action.is_ruling { self.require_ruling()? } else { (seat, self.open_action(seat, action.id())?) };
        if open != (seat, ix) || args.len() > action.args.len() {
            return Err(self.wrong_count(ix));
        }
        for (at, arg) in action.args.iter().enumerate() {
            let Some(options) = self.options(seat, ix, &args[..at])? else { break };
            match args.get(at) {
                None if arg.optional => break,
                None => return Err(self.wrong_count(ix).then(self.legal(arg, &options))),
                Some(value) if action.takes_report() && self.sight(Eye::All).report(value).is_some() => {}
                Some(value) if !options.allows(value) => {
                    return Err(self.illegal(seat, action, &args[..at], value, &options));
                }
                Some(Value::Text(text)) if text.contains(|c: char| c.is_control() && c != '\t') => {
                    return Err(Error::refused(msg!(
                        "a text is one line, with no control characters.",
                        "un texto es una sola línea, sin caracteres de control."
                    )));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// The refusal for too few or too many arguments.
    pub fn wrong_count(&self, action: ActionIx) -> Error {
        let [en, es] = [Lang::En, Lang::Es].map(|lang| usage(self.content(), &self.content().actions[action], lang));
        Error::refused(msg!("this action is written `{en}`.", "esta acción se escribe `{es}`."))
    }

    fn illegal(&self, seat: SeatId, action: &Action, earlier: &[Value], value: &Value, options: &Options) -> Error {
        let arg = &action.args[earlier.len()];
        let reason = match value {
            _ if action.takes_report() => msg!("that is not a whole report.", "ese informe no está completo."),
            Value::Text(_) if matches!(options, Options::Text { .. }) => {
                msg!("the text is too long.", "el texto es demasiado largo.")
            }
            Value::Seats(team)
                if let Options::Team { size, .. } = *options
                    && team.len() != size =>
            {
                msg!("it takes {size} different players.", "hacen falta {size} personas distintas.")
            }
            _ => {
                let wrong = if let Value::Seats(team) = value {
                    &Value::Seats(*team - options.to_value().seats())
                } else {
                    value
                };
                let [en, es] = [Lang::En, Lang::Es].map(|lang| self.words(lang).value(wrong, category(arg)));
                let [verb_en, verb_es] = [Lang::En, Lang::Es].map(|lang| verb(action, lang));
                let is_dead = |seat: SeatId| !self.state.living.contains(seat);
                let wants_living = matches!(options, Options::Seats(seats) if !seats.iter().any(is_dead));
                match value.as_seat() {
                    Some(_) if action.distinct && earlier.contains(value) => {
                        msg!(
                            "`{verb_en}` needs different players, and {en} is named twice.",
                            "`{verb_es}` pide personas distintas, y se repite {es}."
                        )
                    }
                    Some(target) if is_dead(target) && wants_living => msg!("{en} is dead.", "{es} ya no vive."),
                    Some(target) if target == seat => {
                        msg!("{en} cannot pick themself for `{verb_en}`.", "{es} no puede elegirse para `{verb_es}`.")
                    }
                    _ => msg!("{en} cannot be picked for `{verb_en}`.", "no se puede elegir a {es} para `{verb_es}`."),
                }
            }
        };
        Error::refused(reason.then(self.legal(arg, options)))
    }

    fn legal(&self, arg: &Arg, options: &Options) -> Text {
        if let Options::Text { most_chars } = options {
            return msg!("It takes up to {most_chars} characters.", "Admite hasta {most_chars} caracteres.");
        }
        if let Options::Reports(_) = options {
            return self.legal_reports(None);
        }
        if options.len() == 0 {
            return msg!("Nothing can be picked now.", "Ahora no se puede elegir nada.");
        }
        if let Options::Numbers(numbers) = options
            && let [low, .., high] = numbers[..]
            && high.abs_diff(low) < numbers.len() as u64
        {
            return msg!("Legal: {low} to {high}.", "Se puede elegir: de {low} a {high}.");
        }
        let [en, es] = [Lang::En, Lang::Es]
            .map(|lang| join(options.values().iter().map(|value| self.words(lang).value(value, category(arg)))));
        msg!("Legal: {en}.", "Se puede elegir: {es}.")
    }
}

/// The category whose names an argument's values go by.
pub fn category(arg: &Arg) -> Option<pack::Category> {
    match arg.kind {
        ArgKind::Entry(category) => Some(category),
        ArgKind::OneOf(_) => Some(pack::Category::Word),
        ArgKind::Seat(_) | ArgKind::Team(..) | ArgKind::Number(_) | ArgKind::Text { .. } | ArgKind::Report => None,
    }
}

/// The word that a person types for an action.
pub fn verb(action: &Action, lang: Lang) -> String {
    lang.pick(action.id().to_string(), action.name(lang).to_lowercase().replace(' ', "-"))
}

/// `swap WHO WHO`.
pub fn usage(content: &Content, action: &Action, lang: Lang) -> String {
    let args = action.args.iter().map(|arg| {
        let word = match &arg.kind {
            ArgKind::Seat(_) => lang.pick("WHO", "QUIÉN").to_owned(),
            ArgKind::Team(..) => lang.pick("WHO,WHO...", "QUIÉN,QUIÉN...").to_owned(),
            ArgKind::Number(_) => "N".to_owned(),
            ArgKind::OneOf(words) => {
                let name = |word: &Id| super::typed_name(content, pack::Category::Word, word, lang);
                words.iter().map(name).collect::<Vec<_>>().join("|")
            }
            ArgKind::Entry(category) => content.noun(*category, lang).to_uppercase(),
            ArgKind::Text { .. } => lang.pick("TEXT", "TEXTO").to_owned(),
            ArgKind::Report => lang.pick("EVENT FIELD=VALUE...", "SUCESO CAMPO=VALOR...").to_owned(),
        };
        if arg.optional { format!("[{word}]") } else { word }
    });
    [verb(action, lang)].into_iter().chain(args).collect::<Vec<_>>().join(" ")
}
