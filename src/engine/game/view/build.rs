//! Builds views from what an eye can see.

use crate::game::{CLAIM_FACT, Choice, Fact, Game, KNOWN_FACT, Named, Outcome, SeatView, View, refusal};
use crate::script::VotesNeeded;
use crate::world::{Eye, GAME, Sight};
use pack::state::{ActionIx, Fields, Known, PhaseIx, PropertyIx, Record, RoleIx, SeatId, SeatSet, Value};
use pack::{Category, Display, Id, Labelled, Lang, Property, Result, Type, Wording, join, msg};

impl Game {
    pub fn view(&self, eye: Eye, lang: Lang) -> Result<View> {
        let sight = self.sight(eye);
        let me = if let Eye::Seat(seat) = eye { Some(seat) } else { None };
        let (phase, round) = (&self.content().phases[sight.frame().phase], self.state.round);
        let title = |title: &Wording| {
            sight.words(lang).sentence(title.get(lang), &fields([("round".into(), Value::Int(round))]))
        };
        Ok(View {
            me: me.map(SeatId::number),
            phase: Named::of(&phase.label, lang),
            round,
            title: phase.title.as_ref().map_or_else(|| sight.words(lang).phase(phase.id(), round), title),
            seats: self.state.present.iter().map(|seat| self.seat_view(sight, seat, lang)).collect(),
            facts: self.facts(sight, None, lang),
            offers: match eye {
                Eye::Seat(seat) => self.offers(seat, lang)?,
                Eye::All => Vec::from_iter(self.ruling_offer(lang)?),
                Eye::Public => Vec::new(),
            },
            votes_needed: self.votes_needed(sight.frame().phase)?,
            outcome: self.winners().map(|winners| self.outcome(winners, lang)),
        })
    }

    /// A function of `[ending]` that fails, as it may under another pack's rules, only leaves its part out.
    fn outcome(&self, winners: SeatSet, lang: Lang) -> Outcome {
        let (content, rules) = (self.content(), &self.rules);
        let why = || {
            let word = rules.query(&self.state, rules.hooks().why_over.as_ref()?, &[]).ok()?;
            Some(content.catalog.get(Category::Word, word.as_str()?)?.name(lang).to_owned())
        };
        let score = |metric: Id| {
            let points = rules.measure(&self.state, &rules.metric(&metric)?).ok()??;
            Some(format!("{}: {points}", content.catalog.name(Category::Metric, &metric, lang)))
        };
        Outcome {
            winners: winners.iter().map(SeatId::number).collect(),
            text: self.words(lang).outcome(winners),
            why: why(),
            score: content.ending.score.and_then(score),
        }
    }

    fn votes_needed(&self, phase: PhaseIx) -> Result<Option<i64>> {
        let mut actions =
            self.content().actions.enumerate().filter(|(ix, _)| self.rules.hooks().action(*ix).phases.contains(&phase));
        let hook = match actions.find_map(|(ix, _)| self.rules.hooks().action(ix).votes_needed.as_ref()) {
            Some(VotesNeeded::Majority) if !self.is_over() => return Ok(Some(self.state.living.len() as i64 / 2 + 1)),
            Some(VotesNeeded::Function(hook)) if !self.is_over() => hook,
            _ => return Ok(None),
        };
        // Everyone sees the goal, so it is worked out from what everyone knows.
        match self.rules.query(&crate::world::veil(self.content(), &self.state, None).into(), hook, &[])? {
            Value::Int(votes) => Ok(Some(votes)),
            Value::Nothing => Ok(None),
            other => Err(self.rules.error_in(
                hook,
                msg!("it must give a number, not {found}", "debe dar un número, no {found}", found = other.type_text()),
            )),
        }
    }

    fn seat_view(&self, sight: Sight, seat: SeatId, lang: Lang) -> SeatView {
        let content = self.content();
        let (role, side, public) = (sight.role(seat), sight.side(seat), self.sight(Eye::Public));
        let word = || content.catalog.get(Category::Word, &self.state.seat(seat).shown?.word);
        let name = lang.pick("Claim", "Declaración");
        let claim = sight.describe_claim(seat, lang).map(|text| Fact::phrase(CLAIM_FACT, name, text, false));
        let is_shown = |act: &&Record| {
            act.by == Some(seat)
                && !act.ran
                && act
                    .action
                    .is_some_and(|action| self.rules.hooks().action(action).phases.contains(&sight.frame().phase))
                && sight.sees_record(act)
        };
        let named = |role| Named { id: content.plain_id(role).as_str(), ..Named::of(&content.roles[role].label, lang) };
        let modifiers = role.iter().flat_map(|&role| &content.roles[role].modifiers);
        SeatView {
            number: seat.number(),
            name: sight.words(lang).seat(seat),
            alive: self.state.living.contains(seat),
            role: role.map(named).or_else(|| word().map(|label| Named::of(label, lang))),
            modifiers: modifiers.map(|&at| Named::of(&content.modifiers[at].label, lang)).collect(),
            side: side.map(|side| Named::of(&content.sides[side].label, lang)),
            secret: (role, side) != (public.role(seat), public.side(seat)),
            ally: matches!(sight.eye, Eye::Seat(me) if me != seat) && sight.knows_role(seat) && !self.is_over(),
            facts: claim
                .into_iter()
                .chain(self.learnt(sight, seat, lang))
                .chain(self.facts(sight, Some(seat), lang))
                .collect(),
            choices: self
                .state
                .records
                .standing()
                .filter(is_shown)
                .filter(|_| !self.is_over())
                .filter_map(|act| self.choice(sight, act, lang))
                .collect(),
        }
    }

    /// What the eye has learnt of a seat whose role it does not see otherwise.
    fn learnt(&self, sight: Sight, seat: SeatId, lang: Lang) -> Option<Fact> {
        let role = |role: &RoleIx| self.content().roles[*role].name(lang);
        let known = sight.learnt(seat).filter(|_| !sight.knows_role(seat)).map(|known| match known {
            Known::Role(known) => role(known).to_owned(),
            Known::Side(side) => self.content().sides[*side].name(lang).to_owned(),
            Known::OneOf(roles) => roles.iter().map(role).collect::<Vec<_>>().join(" / "),
        });
        let (name, known) = (lang.pick("Known", "Se sabe"), Some(join(known)).filter(|known| !known.is_empty())?);
        Some(Fact::phrase(KNOWN_FACT, name, format!("{}: {known}", name.to_lowercase()), true))
    }

    fn choice(&self, sight: Sight, act: &Record, lang: Lang) -> Option<Choice> {
        let action = &self.content().actions[act.action?];
        let args: Vec<Value> = action.args.iter().map(|arg| act.arg(arg.name, arg.is_target)).collect();
        let weight = action.presentation.weight.zip(act.by).map(|(weight, voter)| sight.number(weight, voter));
        let targets: Vec<usize> = args.iter().flat_map(Value::seats).map(SeatId::number).collect();
        Some(Choice {
            targets: if targets.len() > 1 { targets } else { Vec::new() },
            action: action.id().as_str(),
            slot: action.slot.as_str(),
            target: act.target.map(SeatId::number),
            text: self.describe_choice(act.action?, &args, lang),
            weight: weight.or(action.presentation.votes_needed.as_ref().map(|_| 1)),
            secret: !self.sight(Eye::Public).sees_record(act),
        })
    }

    /// "Protect Caro".
    pub fn describe_choice(&self, action: ActionIx, args: &[Value], lang: Lang) -> String {
        let action = &self.content().actions[action];
        let is_worded = |value: &Value| *value != Value::Nothing && !action.takes_report();
        let given = action.args.iter().zip(args).filter(|(_, value)| is_worded(value));
        let words: Vec<String> =
            given.map(|(arg, value)| self.words(lang).value(value, refusal::category(arg))).collect();
        if words.is_empty() {
            action.name(lang).to_owned()
        } else if let Some(reads) = action.presentation.reads.as_ref().filter(|_| words.len() == action.args.len()) {
            let args = fields(action.args.iter().map(|arg| arg.name).zip(args.iter().cloned()));
            format!("{}: {}", action.name(lang), self.words(lang).sentence(reads.get(lang), &args))
        } else {
            format!("{} → {}", action.name(lang), words.join(", "))
        }
    }

    /// The properties of a seat, or of the game, that the eye sees and that are worth showing.
    fn facts(&self, sight: Sight, seat: Option<SeatId>, lang: Lang) -> Vec<Fact> {
        let is_drawn = |property: &Property| property.display != Display::Hidden || sight.eye == Eye::All;
        let is_here = |property: &Property| property.on_game == seat.is_none() && is_drawn(property);
        let is_blank = |ix: PropertyIx, property: &Property| {
            let is_written = self.state.columns[usize::from(ix)].written.contains(seat.unwrap_or(GAME));
            !is_written && property.by_role.is_empty() && property.display != Display::Bar && property.cap.is_none()
        };
        let properties = self.content().properties.enumerate().filter(|(ix, it)| is_here(it) && !is_blank(*ix, it));
        properties.filter_map(|(property, _)| self.fact(sight, property, seat.unwrap_or(GAME), lang)).collect()
    }

    fn fact(&self, sight: Sight, ix: PropertyIx, seat: SeatId, lang: Lang) -> Option<Fact> {
        let property = &self.content().properties[ix];
        if !sight.sees_property(ix, seat) {
            return None;
        }
        let (value, name) = (sight.get(ix, seat), property.name(lang).to_owned());
        let most = match property.ty {
            Type::Int { max, .. } if property.display == Display::Bar => {
                property.cap.map_or(max, |cap| sight.number(cap, seat))
            }
            _ => 0,
        };
        let bar = value.as_int().filter(|_| most > 0).map(|number| (number, most));
        let is_written = self.state.columns[usize::from(ix)].written.contains(seat);
        let is_plain =
            property.display == Display::Label || (sight.eye == Eye::All && is_written && property.caps.is_empty());
        let text = match (bar, &value) {
            (Some((number, most)), _) => format!("{name} {number}/{most}"),
            _ if !is_plain || value == property.default => return None,
            (_, Value::Bool(true)) => name.clone(),
            // A text that players are never shown is an id, and not something that one of them wrote.
            (_, Value::Text(id))
                if property.ty == Type::Text && property.display == Display::Hidden && !id.is_empty() =>
            {
                format!("{name}: {}", crate::game::Term::Value.name(self.content(), id, lang))
            }
            _ => match sight.words(lang).typed(&value, &property.ty) {
                words if words.trim().is_empty() => return None,
                words => format!("{name}: {words}"),
            },
        };
        let counts = match (&property.ty, &value) {
            (Type::Counts(_), Value::Map(map)) => {
                map.iter().filter_map(|(id, count)| Some((id.to_string(), count.as_int()?))).collect()
            }
            _ => Default::default(),
        };
        let secret = !self.sight(Eye::Public).sees_property(ix, seat);
        Some(Fact { id: property.id().as_str(), text, name, bar, counts, secret })
    }
}

fn fields(pairs: impl IntoIterator<Item = (Id, Value)>) -> Fields {
    Fields(pairs.into_iter().collect())
}
