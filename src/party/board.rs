//! Drawing a view: the table, a role card, and the choices that stand.

use super::console::paint;
use super::layout::{bar, capitalized, pad, width};
use super::{Flow, Table};
use crate::base::{Lang, join, msg};
use crate::game::{CLAIM_FACT, Fact, Game, Named, SeatView, View};
use crate::pack::Type;
use crate::play::Tone;
use crate::state::SeatId;
use crate::world::Eye;
use indexmap::IndexMap;

pub fn id(seat: &SeatView) -> SeatId {
    SeatId::new(seat.number - 1)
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

/// Each standing choice in words, with the names of those who made it.
pub fn choosers(view: &View) -> IndexMap<&str, Vec<&str>> {
    let mut choosers = IndexMap::<&str, Vec<&str>>::new();
    for seat in &view.seats {
        seat.choices.iter().for_each(|choice| choosers.entry(&choice.text).or_default().push(&seat.name));
    }
    choosers
}

fn amount((value, most): (i64, i64)) -> String {
    format!("{value}/{most}")
}

fn dotted<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    parts.collect::<Vec<_>>().join(" · ")
}

fn is_number(game: &Game, fact: &Fact) -> bool {
    game.content().properties.get(fact.id).is_some_and(|property| matches!(property.ty, Type::Int { .. }))
}

impl Table {
    /// Draws the seats. Short of `whole`, it leaves out plain values and the seats that have nothing else.
    pub(super) fn board(&mut self, eye: Eye, whole: bool) -> Flow<()> {
        let (game, lang) = (self.game()?, self.lang());
        let view = game.view(eye, lang)?;
        let is_status = |fact: &Fact| {
            game.content().properties.get(fact.id).is_some_and(|it| matches!(it.ty, Type::Bool | Type::Counts { .. }))
        };
        let is_shown = |fact: &&Fact| !game.is_over() && fact.bar.is_none() && (whole || is_status(fact));
        let widest = |text: &dyn Fn(&SeatView) -> usize| view.seats.iter().map(text).max().unwrap_or(0);
        let names = widest(&|seat| width(&seat.name)) + 2;
        let roles = widest(&|seat| role(seat).map_or(0, |role| width(&role.name) + 2));
        let amounts = widest(&|seat| seat.facts.iter().filter_map(|it| Some(amount(it.bar?).len())).max().unwrap_or(0));
        let own_mark = if self.has_cast()? { "◀" } else { lang.pick("you", "tú") };
        for seat in &view.seats {
            let has_won = view.outcome.as_ref().is_some_and(|outcome| outcome.winners.contains(&seat.number));
            let marks = [
                (view.me == Some(seat.number)).then_some(own_mark),
                self.session
                    .bots
                    .policy(&game, id(seat))
                    .filter(|_| view.me.is_none() && !game.is_over())
                    .map(|_| "bot"),
                has_won.then_some(lang.pick("wins", "gana")),
                dead(seat, lang),
            ];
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
        for fact in view.facts.iter().filter(|_| !game.is_over()) {
            self.console.hang("  ", 2, Tone::Faint, &capitalized(&fact.text));
        }
        Ok(())
    }

    /// Says who is still in the game, in a line.
    pub(super) fn roll(&self, eye: Eye) -> Flow<()> {
        let (view, lang) = (self.game()?.view(eye, self.lang())?, self.lang());
        let living = join(view.seats.iter().filter(|seat| seat.alive).map(|seat| caption(seat, lang)));
        self.console.say(Tone::Faint, &msg!("Alive: {living}.", "Siguen en pie: {living}."));
        Ok(())
    }

    /// Shows a player who they are, and whom they know.
    pub(super) fn card(&self, me: SeatId) -> Flow<()> {
        let (game, console) = (self.game()?, &self.console);
        let view = game.view(Eye::Seat(me), console.lang)?;
        let Some(seat) = view.seats.iter().find(|seat| id(seat) == me) else { return Ok(()) };
        let (Some(role), Some(side), name) = (&seat.role, &seat.side, &seat.name) else { return Ok(()) };
        let title = if role.name == side.name { role.name.clone() } else { format!("{} ({})", role.name, side.name) };
        console.say(Tone::Good, &msg!("{name}, your role: {title}", "{name}, tu rol: {title}"));
        let is_ally = |other: &&SeatView| id(other) != me && game.sight(Eye::Seat(me)).knows_role(id(other));
        let allies = join(view.seats.iter().filter(is_ally).map(|ally| caption(ally, console.lang)));
        let allies = (!allies.is_empty() && !game.is_over()).then(|| msg!("With you: {allies}.", "Contigo: {allies}."));
        let goal = (!side.about.is_empty()).then(|| format!("{}: {}", side.name, side.about));
        let numbers = seat.facts.iter().filter(|fact| is_number(&game, fact)).map(|fact| fact.text.as_str());
        let lines = [
            (Tone::Plain, role.about.clone()),
            (Tone::Faint, goal.unwrap_or_default()),
            (Tone::Faint, dotted(numbers)),
        ];
        lines.iter().filter(|(_, text)| !text.is_empty()).for_each(|(tone, text)| console.line(*tone, text));
        allies.iter().for_each(|allies| console.say(Tone::Secret, allies));
        Ok(())
    }

    /// What only this seat knows of the moment: states, its own and others', and if asked, the choices that stand.
    pub(super) fn situation(&self, me: SeatId, with_choices: bool) -> Flow<Vec<String>> {
        let (game, mut lines) = (self.game()?, Vec::new());
        let (mine, public) = (game.view(Eye::Seat(me), self.lang())?, game.view(Eye::Public, self.lang())?);
        for (seat, known) in mine.seats.iter().zip(&public.seats) {
            let is_on_card = |fact: &Fact| id(seat) == me && is_number(&game, fact);
            let facts = seat.facts.iter().filter(|fact| !known.facts.contains(fact) && !is_on_card(fact));
            let choices = seat.choices.iter().filter(|choice| with_choices && !known.choices.contains(choice));
            let notes = dotted(facts.map(|fact| fact.text.as_str()).chain(choices.map(|choice| choice.text.as_str())));
            lines.extend((!notes.is_empty()).then(|| format!("{} · {notes}", seat.name)));
        }
        lines.extend(mine.facts.iter().filter(|fact| !public.facts.contains(fact)).map(|fact| capitalized(&fact.text)));
        Ok(lines)
    }

    /// Lists the choices that an eye sees, each once, with those who made it.
    pub(super) fn standing(&self, eye: Eye) -> Flow<()> {
        let view = self.game()?.view(eye, self.lang())?;
        let mut choosers = choosers(&view);
        choosers.sort_by(|_, a, _, b| b.len().cmp(&a.len()));
        for (choice, names) in choosers {
            self.console.hang("  ", 2, Tone::Plain, &format!("{}: {}", capitalized(choice), join(names)));
        }
        Ok(())
    }
}
