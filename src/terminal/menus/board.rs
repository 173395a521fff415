//! Drawing a view: the table, a role card, and the choices that stand.

use super::Terminal;
use super::console::paint;
use super::layout::{bar, pad, width};
use engine::game::{CLAIM_FACT, Fact, Named, SeatView, View};
use engine::world::Eye;
use indexmap::IndexMap;
use pack::state::{SeatId, SeatSet};
use pack::{Content, Lang, Result, RoleSlot, Type, join, msg};
use table::play::Tone;
use tools::capitalized;

pub fn id(seat: &SeatView) -> SeatId {
    SeatId::new(seat.number - 1)
}

pub fn living(view: &View) -> SeatSet {
    view.seats.iter().filter(|seat| seat.alive).map(id).collect()
}

/// Its known role, unless the seat is named after it.
fn role(seat: &SeatView) -> Option<&Named> {
    seat.role.as_ref().filter(|role| !seat.name.starts_with(&role.name))
}

fn dead(seat: &SeatView, lang: Lang) -> Option<&'static str> {
    (!seat.alive).then_some(lang.pick("dead", "sin vida"))
}

/// A seat's name, with what matters most when choosing it: "Beto (Mafia)".
pub fn caption(seat: &SeatView, lang: Lang) -> String {
    let first_bar = seat.facts.iter().find(|fact| fact.bar.is_some() && seat.alive).map(|fact| fact.text.as_str());
    let claim = seat.facts.iter().find(|fact| fact.id == CLAIM_FACT && seat.alive).map(|fact| fact.text.as_str());
    let notes =
        join([role(seat).map(|role| role.name.as_str()), claim, first_bar, dead(seat, lang)].into_iter().flatten());
    if notes.is_empty() { seat.name.clone() } else { format!("{} ({notes})", seat.name) }
}

/// Each standing choice in words, with the names of those who made it, and their votes if it is a ballot.
pub fn choosers(view: &View) -> IndexMap<&str, (Vec<&str>, Option<i64>)> {
    let mut choosers = IndexMap::<&str, (Vec<&str>, Option<i64>)>::new();
    for (seat, choice) in view.seats.iter().flat_map(|seat| seat.choices.iter().map(move |choice| (seat, choice))) {
        let (names, votes) = choosers.entry(&choice.text).or_default();
        names.push(&seat.name);
        *votes = choice.weight.map(|weight| weight.saturating_add(votes.unwrap_or(0)));
    }
    choosers
}

fn amount((value, most): (i64, i64)) -> String {
    format!("{value}/{most}")
}

fn dotted<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    parts.collect::<Vec<_>>().join(" · ")
}

fn is_number(content: &Content, fact: &Fact) -> bool {
    content.properties.get(fact.id).is_some_and(|property| matches!(property.ty, Type::Int { .. }))
}

impl Terminal {
    /// Draws the seats. Short of `whole`, it leaves out plain values and the seats that have nothing else.
    pub(crate) fn board(&self, eye: Eye, whole: bool) -> Result<()> {
        let (view, content, lang, is_over) = (self.view(eye)?, self.room.content()?, self.lang, self.room.is_over());
        let is_status = |fact: &Fact| {
            content.properties.get(fact.id).is_some_and(|it| matches!(it.ty, Type::Bool | Type::Counts { .. }))
        };
        let widest = |text: &dyn Fn(&SeatView) -> usize| view.seats.iter().map(text).max().unwrap_or(0);
        let names = widest(&|seat| width(&seat.name)) + 2;
        let roles = widest(&|seat| role(seat).map_or(0, |role| width(&role.name) + 2));
        let amounts = widest(&|seat| seat.facts.iter().filter_map(|it| Some(amount(it.bar?).len())).max().unwrap_or(0));
        for line in view.outcome.iter().flat_map(|outcome| outcome.why.iter().chain(&outcome.score)) {
            self.console.line(Tone::Plain, line);
        }
        let own_mark = if self.room.is_cast() { "◀" } else { lang.pick("you", "tú") };
        for seat in &view.seats {
            let has_won = view.outcome.as_ref().is_some_and(|outcome| outcome.winners.contains(&seat.number));
            let marks = [
                (view.me == Some(seat.number)).then_some(own_mark),
                (!self.room.people().contains(id(seat)) && view.me.is_none() && !is_over).then_some("bot"),
                has_won.then_some(lang.pick("wins", "gana")),
                dead(seat, lang),
            ];
            // A seat with no bars, such as one that holds a purse, has room for its numbers.
            let has_room = seat.facts.iter().all(|fact| fact.bar.is_none());
            let is_worth_showing = |fact: &Fact| whole || is_status(fact) || (has_room && is_number(content, fact));
            let is_shown = |fact: &&Fact| !is_over && fact.bar.is_none() && is_worth_showing(fact);
            let facts = seat.facts.iter().filter(is_shown).map(|fact| fact.text.as_str());
            let choices = seat.choices.iter().map(|choice| choice.text.as_str());
            let notes = dotted(marks.into_iter().flatten().chain(facts).chain(choices));
            let tone = match (has_won, seat.alive) {
                (true, _) => Tone::Good,
                (_, true) => Tone::Plain,
                (_, false) => Tone::Faint,
            };
            let known = role(seat).map_or("", |role| &role.name);
            let mut head = paint(tone, &format!("  {}{}", pad(&seat.name, names), pad(known, roles)));
            let (indent, mut margin) = (2 + names + roles, 2 + names + roles);
            let bars = seat.facts.iter().filter(|_| seat.alive).filter_map(|fact| Some((&fact.name, fact.bar?)));
            for (at, (name, (value, most))) in bars.enumerate() {
                let ((full, empty), numbers) = (bar(value, most), pad(&amount((value, most)), amounts + 2));
                let colour = match at {
                    0 if value <= most / 4 => Tone::Warning,
                    0 => Tone::Good,
                    _ => Tone::Chat,
                };
                let parts =
                    [(Tone::Faint, format!("{name} ")), (colour, full), (Tone::Faint, empty + " "), (tone, numbers)];
                margin += parts.iter().map(|(_, text)| width(text)).sum::<usize>();
                head.extend(parts.iter().map(|(tone, text)| paint(*tone, text)));
            }
            if margin > indent && self.console.size().is_some_and(|(columns, _)| margin + width(&notes) >= columns) {
                self.console.put(&head);
                if !notes.is_empty() {
                    self.console.hang(&" ".repeat(indent), indent, Tone::Faint, &notes);
                }
            } else if whole || margin > indent || !notes.is_empty() {
                self.console.hang(&head, margin, Tone::Faint, &notes);
            }
        }
        for fact in view.facts.iter().filter(|_| !is_over) {
            self.console.hang("  ", 2, Tone::Faint, &capitalized(&fact.text));
        }
        Ok(())
    }

    /// Describes each known role at the table that was not among those `before`. Gives all that are there now.
    pub(crate) fn introduce(&self, eye: Eye, before: &[Named]) -> Result<Vec<Named>> {
        let mut roles = Vec::new();
        for role in self.view(eye)?.seats.into_iter().filter_map(|seat| seat.role) {
            if !role.about.is_empty() && !before.contains(&role) && !roles.contains(&role) {
                self.console.line(Tone::Faint, &format!("{}: {}", role.name, role.about));
            }
            roles.push(role);
        }
        Ok(roles)
    }

    /// Says which list the roles were dealt from.
    pub(crate) fn list_roles(&self) -> Result<()> {
        let mut lists = self.room.possible_lists(self.lang)?;
        match lists.is_empty() {
            true => lists.push(RoleSlot::describe(&self.room.role_list()?, self.room.content()?, self.lang)),
            false => {
                self.console.say(Tone::Faint, &msg!("One of these lists was drawn:", "Se sorteó una de estas listas:"))
            }
        }
        lists.iter().for_each(|list| self.console.hang("  ", 2, Tone::Plain, list));
        if let spare @ 1.. = self.room.spare_cards()? {
            self.console.say(Tone::Faint, &msg!("Spare cards: {spare}.", "Cartas sobrantes: {spare}."));
        }
        Ok(())
    }

    /// Says who is still in the game, in a line.
    pub(crate) fn roll(&self, eye: Eye) -> Result<()> {
        let (view, lang) = (self.view(eye)?, self.lang);
        let living = join(view.seats.iter().filter(|seat| seat.alive).map(|seat| caption(seat, lang)));
        self.console.say(Tone::Faint, &msg!("Alive: {living}.", "Siguen en pie: {living}."));
        Ok(())
    }

    /// Shows a player who they are, and whom they know.
    pub(crate) fn card(&self, me: SeatId) -> Result<()> {
        let (view, content, console) = (self.view(Eye::Seat(me))?, self.room.content()?, &self.console);
        let Some(seat) = view.seats.iter().find(|seat| id(seat) == me) else { return Ok(()) };
        let (Some(role), Some(side), name) = (&seat.role, &seat.side, &seat.name) else { return Ok(()) };
        let title = if role.name == side.name { role.name.clone() } else { format!("{} ({})", role.name, side.name) };
        console.say(Tone::Good, &msg!("{name}, your role: {title}", "{name}, tu rol: {title}"));
        let allies = join(view.seats.iter().filter(|seat| seat.ally).map(|ally| caption(ally, console.lang)));
        let goal = (!side.about.is_empty()).then(|| format!("{}: {}", side.name, side.about));
        let numbers = seat.facts.iter().filter(|fact| is_number(content, fact)).map(|fact| fact.text.as_str());
        let lines = [
            (Tone::Plain, role.about.clone()),
            (Tone::Faint, goal.unwrap_or_default()),
            (Tone::Faint, dotted(numbers)),
        ];
        lines.iter().filter(|(_, text)| !text.is_empty()).for_each(|(tone, text)| console.line(*tone, text));
        if !allies.is_empty() {
            console.say(Tone::Secret, &msg!("With you: {allies}.", "Contigo: {allies}."));
        }
        Ok(())
    }

    /// What only this seat knows of the moment: states, its own and others', and if asked, the choices that stand.
    pub(crate) fn situation(&self, me: SeatId, with_choices: bool) -> Result<Vec<String>> {
        let (content, mut lines) = (self.room.content()?, Vec::new());
        let (mine, public) = (self.view(Eye::Seat(me))?, self.view(Eye::Public)?);
        for (seat, known) in mine.seats.iter().zip(&public.seats) {
            let is_on_card = |fact: &Fact| id(seat) == me && is_number(content, fact);
            let facts = seat.facts.iter().filter(|fact| !known.facts.contains(fact) && !is_on_card(fact));
            let choices = seat.choices.iter().filter(|choice| with_choices && !known.choices.contains(choice));
            let notes = dotted(facts.map(|fact| fact.text.as_str()).chain(choices.map(|choice| choice.text.as_str())));
            if !notes.is_empty() {
                lines.push(format!("{} · {notes}", seat.name));
            }
        }
        lines.extend(mine.facts.iter().filter(|fact| !public.facts.contains(fact)).map(|fact| capitalized(&fact.text)));
        Ok(lines)
    }

    /// Lists the choices that everyone sees, each once, with those who made it.
    pub(crate) fn standing(&self) -> Result<()> {
        let view = self.view(Eye::Public)?;
        let mut choosers = choosers(&view);
        choosers.sort_by(|_, a, _, b| (b.1, b.0.len()).cmp(&(a.1, a.0.len())));
        for (choice, (names, votes)) in choosers {
            let count = votes.zip(view.votes_needed).map(|count| format!(" ({})", amount(count))).unwrap_or_default();
            self.console.hang("  ", 2, Tone::Plain, &format!("{}: {}{count}", capitalized(choice), join(names)));
        }
        Ok(())
    }
}
