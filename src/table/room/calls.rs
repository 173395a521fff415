//! Whom a narrator wakes in a secret phase, and in what order.

use super::Room;
use engine::game::Game;
use engine::world::Eye;
use pack::state::{ActionIx, Audience, List, PhaseIx, RoleIx, SeatSet};
use pack::{Action, Atom, Labelled, Lang, Phase, Result, RoleSort, Selector, join};
use std::ops::RangeInclusive;

/// One "wake up" and its "go back to sleep".
#[derive(Clone)]
pub struct WakeUp {
    /// Whom the table hears called.
    pub name: String,
    /// The seats that it means, alive or dead.
    pub seats: SeatSet,
    /// What they may be asked. It is empty for those who wake only to be shown something.
    pub actions: Vec<ActionIx>,
    /// Its players are tapped, since a call aloud would give a secret phase away, or wake an impostor with the real team.
    pub is_silent: bool,
    /// Those who answer must not see each other.
    pub is_one_by_one: bool,
    /// For all that the table knows, several such players may answer. So each is told to wait for a touch.
    pub asks_to_wait: bool,
    /// The declared roles that answer to it. It has none if it is for whoever is in some state, or has some action.
    pub roles: Vec<RoleIx>,
    /// The role of the one impostor whom it wakes, apart from the team.
    pub impostor: Option<RoleIx>,
    /// The rounds in which they are woken to be shown something, even with nothing to choose.
    pub shown_in: Option<RangeInclusive<i64>>,
}

/// Which roles a narrator calls.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Roster {
    Dealt,
    /// Also those that could have been dealt.
    Possible,
    /// Every role of the pack.
    Whole,
}

impl Roster {
    /// Where the list does not say which roles were dealt, the narrator always bluffs.
    pub fn of(game: &Game, bluffs: bool) -> Roster {
        let (deal, known) = (game.deal(), &game.state().listing);
        // It goes by the list as the players know it, in which an included role or a real card has narrowed no slot.
        let varies = known.lists.len() > 1 || !deal.spare.is_empty() || known.slots.iter().any(|roles| roles.len() > 1);
        // Real cards come with no list. In a game with groups of roles, the narrator has picked from those.
        let varies = varies || (deal.slots.is_empty() && game.content().groups.len() > 0);
        if bluffs || varies || deal.is_secret || !deal.lists.is_empty() { Roster::Possible } else { Roster::Dealt }
    }
}

/// The calls of a secret phase in all its rounds together, as a sheet of paper lists them.
pub fn standing_calls(game: &Game, phase: PhaseIx, roster: Roster, lang: Lang) -> Vec<WakeUp> {
    Caller { game, lang, roster, phase, round: None }.calls()
}

impl Room {
    /// The running phase's calls, if it is secret. They follow the roles that were dealt, so a death silences none.
    /// With `bluffs`, or where the players do not know the list, every role that could have been dealt is called too.
    pub fn wake_ups(&self, bluffs: bool, lang: Lang) -> Result<Vec<WakeUp>> {
        let game = self.game()?;
        let (phase, round) = (game.state().frame().phase, Some(game.state().round));
        let caller = Caller { game, lang, roster: Roster::of(game, bluffs), phase, round };
        let mut calls = if game.phase().secret { caller.calls() } else { Vec::new() };
        calls.retain(|call| !call.is_silent || !call.seats.is_empty());
        Ok(calls)
    }
}

struct Caller<'a> {
    game: &'a Game,
    lang: Lang,
    roster: Roster,
    phase: PhaseIx,
    /// With none, the calls are those of any round, whatever state the seats are then in.
    round: Option<i64>,
}

impl Caller<'_> {
    fn phase(&self) -> &Phase {
        &self.game.content().phases[self.phase]
    }

    fn bluffs(&self) -> bool {
        self.roster >= Roster::Possible
    }

    fn is_chosen_here(&self, ix: ActionIx) -> bool {
        let action = &self.game.content().actions[ix];
        self.game.rules().hooks().action(ix).phases.contains(&self.phase) && !action.automatic && !action.is_free()
    }

    fn is_among(&self, rounds: &RangeInclusive<i64>) -> bool {
        self.round.is_none_or(|round| rounds.contains(&round))
    }

    fn calls(&self) -> Vec<WakeUp> {
        let content = self.game.content();
        let mut left: Vec<RoleIx> =
            content.declared_roles().map(|(role, _)| role).filter(|&it| self.is_in_play(it)).collect();
        let mut calls = Vec::new();
        for selector in self.phase().wake.iter().map(Some).chain([None]) {
            if let Some(selector) = selector.filter(|selector| self.is_state(selector)) {
                calls.extend(self.call_state(selector));
                continue;
            }
            let is_named = |role: RoleIx| selector.is_none_or(|it| it.fits_role(role, content));
            while let Some(&first) = left.iter().find(|&&role| is_named(role)) {
                // Only a side whose members know each other wakes together.
                let is_ally = |role: RoleIx| {
                    content.side_of(first).meets && content.roles[role].side == content.roles[first].side
                };
                let roles: Vec<RoleIx> =
                    left.extract_if(.., |it| *it == first || (is_ally(*it) && is_named(*it))).collect();
                calls.extend(self.call_roles(&roles, selector).into_iter().flat_map(|call| self.part_impostors(call)));
            }
        }
        self.call_the_rest(&mut calls);
        calls
    }

    fn call(&self, name: &str, seats: SeatSet, actions: Vec<ActionIx>) -> WakeUp {
        let (seats, is_silent) = match self.game.state().frame().audience {
            Audience::Only(insiders) if self.round.is_some() => (seats & insiders, true),
            _ => (seats, false),
        };
        WakeUp {
            name: name.into(),
            seats,
            actions,
            is_silent,
            is_one_by_one: false,
            asks_to_wait: false,
            roles: Vec::new(),
            impostor: None,
            shown_in: None,
        }
    }

    fn is_now(&self, ix: ActionIx) -> bool {
        self.is_chosen_here(ix) && self.is_among(&self.game.content().actions[ix].rounds)
    }

    /// The role that the holder of this one answers to.
    fn called_as(&self, role: RoleIx) -> RoleIx {
        let roles = &self.game.content().roles;
        roles[roles[role].seems].plain
    }

    /// The roles that seats have, have had, or for all that the table knows could have.
    fn roles_in_play(&self) -> impl Iterator<Item = RoleIx> {
        let (content, state, deal) = (self.game.content(), self.game.state(), self.game.deal());
        let dealt = deal.roles.iter().filter_map(|id| content.roles.position(id));
        let listed = state.listing.slots.iter().flat_map(|roles| roles.iter().copied()).filter(|_| self.bluffs());
        dealt.chain(state.present.iter().map(|seat| state.seat(seat).role)).chain(listed)
    }

    fn is_in_play(&self, role: RoleIx) -> bool {
        self.roster == Roster::Whole
            || self.roles_in_play().any(|it| self.called_as(it) == role)
            || (self.bluffs() && self.game.deal().slots.is_empty() && self.game.content().roles[role].dealt)
    }

    /// Where an impostor could answer a team's call, the team and then each impostor are woken by touch.
    fn part_impostors(&self, team: WakeUp) -> Vec<WakeUp> {
        let (content, sight) = (self.game.content(), self.game.sight(Eye::All));
        if !self.roles_in_play().any(|role| content.is_impostor(role) && team.roles.contains(&self.called_as(role))) {
            return vec![team];
        }
        let impostors = team.seats.filter(|seat| sight.is_impostor(seat));
        let call = |seats, impostor| WakeUp { seats, impostor, is_silent: true, ..team.clone() };
        let alone = impostors.iter().map(|seat| call(seat.into(), Some(self.game.state().seat(seat).role)));
        [call(team.seats - impostors, None)].into_iter().chain(alone).collect()
    }

    /// A selector that fits no role calls whoever is in some state, for the actions that ask for that state.
    fn is_state(&self, selector: &Selector) -> bool {
        let content = self.game.content();
        !content.declared_roles().any(|(role, _)| selector.fits_role(role, content))
    }

    fn call_state(&self, state: &Selector) -> Option<WakeUp> {
        let (content, seats) = (self.game.content(), self.game.sight(Eye::All).select(state, None));
        let actions = content.actions.enumerate().filter(|(ix, action)| asks_for(action, state) && self.is_now(*ix));
        let names = join(state.words.iter().flat_map(|word| &word.atoms).filter_map(|(_, atom)| match atom {
            Atom::Property(property) => Some(content.properties[*property].name(self.lang)),
            _ => None,
        }));
        let name = if names.is_empty() { self.phase().name(self.lang) } else { &names };
        (self.bluffs() || self.round.is_none() || !seats.is_empty())
            .then(|| self.call(name, seats, actions.map(|(ix, _)| ix).collect()))
    }

    fn call_roles(&self, roles: &[RoleIx], selector: Option<&Selector>) -> Option<WakeUp> {
        let (content, state, side) = (self.game.content(), self.game.state(), self.game.content().side_of(roles[0]));
        let is_theirs = |&ix: &ActionIx| {
            let (action, mut states) = (&content.actions[ix], self.phase().wake.iter().filter(|it| self.is_state(it)));
            let is_a_modifiers = action.owner.is_some_and(|owner| content.roles[owner].sort == RoleSort::Home);
            self.is_now(ix) && !is_a_modifiers && !states.any(|state| asks_for(action, state))
        };
        let alike = content.roles.enumerate().filter(|(role, _)| roles.contains(&self.called_as(*role)));
        let actions: Vec<ActionIx> =
            alike.flat_map(|(_, role)| role.actions.iter().copied()).filter(is_theirs).collect();
        let is_one_role = selector.is_some_and(|it| content.roles.get(&it.text).is_some() && it.text != *side.id());
        let role = &content.roles[roles[0]];
        // A role that is named in `wake` and never chooses here wakes to be told something. What it knows from the start,
        // it is shown on the first night.
        let never_chooses = !role.actions.iter().any(|&ix| self.is_chosen_here(ix));
        let knows_at_once = side.meets || !role.knows.is_empty();
        let shown_in = if knows_at_once { Some(1..=1) } else { (is_one_role && never_chooses).then_some(1..=i64::MAX) };
        let shown_in = shown_in.filter(|rounds| selector.is_some() && self.is_among(rounds));
        let seats = state.present.filter(|seat| roles.contains(&self.called_as(state.seat(seat).role)));
        let name = if side.meets && !is_one_role { side.name(self.lang) } else { role.name(self.lang) };
        let is_called = !actions.is_empty() || shown_in.is_some();
        let is_one_by_one = !side.meets && !role.knows.iter().any(|(_, whom)| whom.fits_role(roles[0], content));
        let (roles, asks_to_wait) = (roles.to_vec(), is_one_by_one && self.may_be_dealt_twice(roles[0]));
        is_called.then(|| WakeUp { roles, shown_in, is_one_by_one, asks_to_wait, ..self.call(name, seats, actions) })
    }

    /// Whether several players may answer to a role, by what the table knows of the cards.
    fn may_be_dealt_twice(&self, role: RoleIx) -> bool {
        let (content, deal, answers) = (self.game.content(), self.game.deal(), |it| self.called_as(it) == role);
        let listing = &self.game.state().listing;
        let has_two = |list: &List| {
            let slots = listing.slots.iter().zip(&list.copies).filter(|(roles, _)| roles.iter().copied().any(answers));
            slots.map(|(_, copies)| copies).sum::<usize>() > 1
        };
        match (deal.slots.is_empty(), self.bluffs()) {
            (false, _) => listing.lists.iter().any(has_two) && (content.has_beliefs || !listing.unique.contains(&role)),
            (true, false) => deal.roles.iter().filter(|id| content.roles.position(id).is_some_and(answers)).count() > 1,
            (true, true) => true,
        }
    }

    /// Adds a call for each action that a modifier or a grant has given, or could have, to seats that no call would
    /// ask for it.
    fn call_the_rest(&self, calls: &mut Vec<WakeUp>) {
        let (game, content) = (self.game, self.game.content());
        for (ix, action) in
            content.actions.enumerate().filter(|(ix, action)| self.is_now(*ix) && action.owner.is_some())
        {
            let is_asked = |seat| calls.iter().any(|call| call.actions.contains(&ix) && call.seats.contains(seat));
            let is_for_a_state = self.phase().wake.iter().any(|it| self.is_state(it) && asks_for(action, it));
            let seats = game.state().present.filter(|seat| game.actions_of(seat).contains(&ix) && !is_asked(seat));
            let name = action.name(self.lang);
            let name = self.lang.pick(format!("whoever can use “{name}”"), format!("quien pueda usar «{name}»"));
            let has_it = |role: RoleIx| content.roles[content.roles[role].seems].actions.contains(&ix);
            let is_called = calls.iter().any(|call| call.actions.contains(&ix));
            let is_a_bluff = self.bluffs() && !is_called && self.roles_in_play().any(has_it);
            if (is_a_bluff || !seats.is_empty()) && !is_for_a_state {
                calls.push(WakeUp { is_one_by_one: true, ..self.call(&name, seats, vec![ix]) });
            }
        }
    }
}

fn asks_for(action: &Action, state: &Selector) -> bool {
    state.words.iter().all(|word| action.who.words.iter().any(|own| own.text == word.text))
}
