//! Reading the state as someone in particular. Views and bots learn only what passes through here.

use pack::state::{Audience, Frame, PropertyIx, Record, SeatId, SeatSet, State, Value};
use pack::{Atom, Content, Labelled, Property, Selector, Type};

/// The seat under which a game property's value is stored.
pub const GAME: SeatId = SeatId::FIRST;

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eye {
    /// The rules, or a playtester: everything.
    All,
    /// A bystander: what is public.
    Public,
    Seat(SeatId),
}

#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub content: &'a Content,
    pub state: &'a State,
    pub eye: Eye,
}

impl<'a> Sight<'a> {
    pub fn all(content: &'a Content, state: &'a State) -> Sight<'a> {
        Sight { content, state, eye: Eye::All }
    }

    /// The running phase as the eye knows it. During a secret interrupt that may be the interrupted one.
    pub fn frame(&self) -> &'a Frame {
        let known = self.state.frames.iter().rfind(|frame| self.hears(&frame.audience));
        known.unwrap_or(self.state.frame())
    }

    /// Whether the eye fits a `seen-by` selector, with `owner` as the selector's `self`.
    fn is_let_in(&self, seen_by: &Selector, owner: SeatId, is_its_own: bool) -> bool {
        match (self.eye, seen_by.only_atom()) {
            (Eye::All, _) | (_, Some(Atom::Anyone)) => true,
            (Eye::Public, _) | (_, Some(Atom::Nobody)) => false,
            (Eye::Seat(me), Some(Atom::Actor)) => me == owner,
            (Eye::Seat(me), _) => self.audience(seen_by, Some(owner), is_its_own.then_some(owner)).contains(me),
        }
    }

    pub fn sees_property(&self, property: PropertyIx, owner: SeatId) -> bool {
        let property = &self.content.properties[property];
        self.is_let_in(&property.seen_by, owner, !property.on_game)
    }

    /// Whether the eye sees an act. Effects are for the rules alone.
    pub fn sees_record(&self, record: &Record) -> bool {
        self.eye == Eye::All
            || record.action.zip(record.by).is_some_and(|(action, by)| {
                // An act that a script has forced, moved or cancelled is hidden, since that may be a secret.
                let seen_by = &self.content.actions[action].seen_by;
                let has_met = || self.eye_for(by, action, seen_by) == Eye::All || self.knows_role(by);
                record.is_open_choice()
                    && (self.eye == Eye::Seat(by) || (self.is_let_in(seen_by, by, true) && has_met()))
            })
    }

    pub fn hears(&self, audience: &Audience) -> bool {
        match self.eye {
            Eye::All => true,
            Eye::Public => *audience == Audience::Everyone,
            Eye::Seat(me) => audience.includes(me),
        }
    }

    /// A property's value. For a game property, the seat makes no difference.
    pub fn get(&self, ix: PropertyIx, seat: SeatId) -> Value {
        let property = &self.content.properties[ix];
        let column = &self.state.columns[usize::from(ix)];
        let seat = if property.on_game { GAME } else { seat };
        let seen = self.eye == Eye::All || self.sees_property(ix, seat);
        if seen && column.written.contains(seat) {
            return match property.ty {
                Type::Bool => Value::Bool(column.truthy.contains(seat)),
                _ => column.values[seat.index()].clone(),
            };
        }
        let role = match seen {
            true if self.eye == Eye::All => Some(self.state.seat(seat).role),
            true => Some(self.believed_role(seat)),
            false => self.role(seat),
        };
        let value = role.map_or(&property.default, |role| property.for_role(role));
        match (value, property.cap) {
            (Value::Int(number), Some(cap)) => Value::Int(self.number(cap, seat).min(*number)),
            _ => value.clone(),
        }
    }

    /// The number that every seat has of a property, if no role and no script has given any another.
    pub fn shared_number(&self, ix: PropertyIx) -> Option<i64> {
        let property = &self.content.properties[ix];
        let is_uniform = property.by_role.is_empty() && self.state.columns[usize::from(ix)].written.is_empty();
        property.default.as_int().filter(|_| is_uniform && property.cap.is_none())
    }

    /// A property as a number. A value of another type counts as 1 if it is truthy, and otherwise as 0.
    pub fn number(&self, property: PropertyIx, seat: SeatId) -> i64 {
        let value = self.get(property, seat);
        value.as_int().unwrap_or_else(|| value.is_truthy().into())
    }

    /// An option's value in this game.
    pub fn option(&self, at: usize) -> &'a Value {
        let option = &self.content.options[at];
        self.state.options.iter().find(|(id, _)| *id == option.id()).map_or(&option.default, |(_, value)| value)
    }

    /// The seats at the table that fit a selector.
    pub fn select(&self, selector: &Selector, actor: Option<SeatId>) -> SeatSet {
        self.narrow(selector, actor, self.state.present)
    }

    pub fn fits(&self, selector: &Selector, actor: Option<SeatId>, seat: SeatId) -> bool {
        !self.narrow(selector, actor, seat.into()).is_empty()
    }

    /// Those of `among` that fit a selector.
    pub fn narrow(&self, selector: &Selector, actor: Option<SeatId>, among: SeatSet) -> SeatSet {
        let mut left = among & self.state.present;
        for word in &selector.words {
            left = self.narrow_by_word(word, actor, left);
            if left.is_empty() {
                break;
            }
        }
        left
    }

    #[inline]
    pub fn narrow_by_word(&self, word: &pack::SelectorWord, actor: Option<SeatId>, among: SeatSet) -> SeatSet {
        let mut fitting = SeatSet::EMPTY;
        for (negated, atom) in &word.atoms {
            let found = self.narrow_by_atom(atom, actor, among);
            fitting = fitting | if *negated { among - found } else { among & found };
        }
        if word.negated { among - fitting } else { fitting }
    }

    /// The seats that fit an atom. Those outside `among` may or may not be included.
    #[inline]
    pub fn narrow_by_atom(&self, atom: &Atom, actor: Option<SeatId>, among: SeatSet) -> SeatSet {
        match atom {
            Atom::Anyone => among,
            Atom::Nobody => SeatSet::EMPTY,
            Atom::Living => self.state.living,
            Atom::Dead => among - self.state.living,
            Atom::Actor => actor.into(),
            Atom::Other => among - actor.into(),
            // The rules ask far more often than any player, and need none of the care about what is known.
            // A player who is wrong about their own side has no allies, or menus and chats would give it away.
            Atom::Ally if self.eye == Eye::All => match actor.and_then(|actor| self.conscious_side(actor)) {
                Some(own) if !self.content.has_beliefs => among.filter(|seat| self.true_side(seat) == own),
                Some(own) => among.filter(|seat| self.conscious_side(seat) == Some(own)),
                None => actor.into(),
            },
            Atom::Roles(roles) if self.eye == Eye::All => {
                among.filter(|seat| roles.contains(self.state.seat(seat).role))
            }
            Atom::Side(side, _) if self.eye == Eye::All => among.filter(|seat| self.true_side(seat) == *side),
            Atom::Ally => match actor.and_then(|actor| self.side(actor)) {
                Some(own) => among.filter(|seat| self.side(seat) == Some(own)),
                None => actor.into(),
            },
            Atom::Called => {
                let Frame { called, phase, .. } = *self.frame();
                let is_secret = self.eye != Eye::All && self.content.phases[phase].secret;
                called.filter(|&seat| !is_secret || self.eye == Eye::Seat(seat)).into()
            }
            Atom::Property(property) => self.truthy(*property, among),
            Atom::Mine(property) => actor.map_or(SeatSet::EMPTY, |actor| self.get(*property, actor).seats()),
            Atom::Equals(property, value) => among.filter(|seat| self.get(*property, seat) == *value),
            Atom::Roles(roles) => among.filter(|seat| self.role(seat).is_some_and(|role| roles.contains(role))),
            Atom::Side(side, roles) => among.filter(|seat| match self.state.seat(seat).side {
                None if self.state.insights.is_empty() => self.role(seat).is_some_and(|role| roles.contains(role)),
                _ => self.side(seat) == Some(*side),
            }),
            Atom::Thinks(side, roles) => among.filter(|seat| match side {
                Some(side) => self.knows_role(seat) && self.believed_side(seat) == *side,
                None => self.role(seat).is_some_and(|role| roles.contains(self.content.roles[role].seems)),
            }),
            Atom::Neighbour => actor.map_or(SeatSet::EMPTY, |actor| self.neighbours(actor)),
            Atom::Shown(roles) => among.filter(|seat| {
                self.state.seat(seat).shown.and_then(|shown| shown.role).is_some_and(|role| roles.contains(role))
            }),
        }
    }

    /// The standing choices that everyone sees.
    pub fn open_votes(self) -> impl Iterator<Item = &'a Record> {
        let is_open = move |act: &&Record| act.action.is_some_and(|ix| self.content.actions[ix].is_open_ballot());
        self.state.records.standing().filter(is_open)
    }

    pub fn votes_against(self, seat: SeatId) -> usize {
        self.open_votes().filter(|act| act.target == Some(seat)).count()
    }

    /// The seat that a vote with no target is about.
    pub fn accused(&self) -> Option<SeatId> {
        self.select(self.content.evidence.accused.as_ref()?, None).first()
    }

    fn neighbours(&self, seat: SeatId) -> SeatSet {
        let others = self.state.living - seat.into();
        let (before, after) = (others.filter(|other| other < seat), others.filter(|other| other > seat));
        let round_the_table = || after.iter().chain(before);
        round_the_table().next().into_iter().chain(round_the_table().last()).collect()
    }

    fn truthy(&self, ix: PropertyIx, among: SeatSet) -> SeatSet {
        let property: &Property = &self.content.properties[ix];
        if property.on_game {
            return match self.get(ix, GAME) {
                value @ (Value::Seat(_) | Value::Seats(_)) => value.seats(),
                value if value.is_truthy() => among,
                _ => SeatSet::EMPTY,
            };
        }
        let is_plain = || matches!(property.seen_by.only_atom(), Some(Atom::Anyone)) && property.by_role.is_empty();
        if self.eye != Eye::All && !is_plain() {
            return among.filter(|seat| self.get(ix, seat).is_truthy());
        }
        let column = &self.state.columns[usize::from(ix)];
        let unwritten = among - column.written;
        let by_default = match property.by_role.is_empty() {
            true if property.default.is_truthy() => unwritten,
            true => SeatSet::EMPTY,
            false => unwritten.filter(|seat| property.truthy_roles.contains(self.state.seat(seat).role)),
        };
        column.truthy | by_default
    }
}
