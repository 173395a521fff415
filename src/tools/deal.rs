//! Deals a role list, and compares the sides' shares of the table with the recommended ones.

use crate::Output;
use engine::game::{Game, Plan};
use pack::state::RoleIx;
use pack::{Content, ErrorKind, Label, Labelled, Lang, Result, Role, RoleSlot, join, msg};
use serde_json::json;
use std::ops::RangeInclusive;
use table::play::{Reply, Session, Tone};
use table::room::Settings;

/// Tells of `count` deals, each with the next seed, and then of their shares.
pub fn deal(like: &Session, mut settings: Settings, count: u64, tell: &mut dyn FnMut(Output)) -> Result<()> {
    let first = *settings.seed.get_or_insert_with(|| crate::short_seed(like.platform()));
    let (plan, lang) = (settings.set_up(like)?.plan()?, like.lang);
    let (mut shares, mut seats) = (Share::all(&plan.setup().rules.content), 0);
    let (mut walkovers, mut first_walkover) = (0, None);
    let (players, is_filled) = (plan.setup().seats.len(), plan.setup().mode()?.is_some_and(|it| it.fill.is_some()));
    let is_size_guessed = is_filled && settings.roles.is_some() && settings.players.is_none();
    for seed in (0..count).map(|at| first.wrapping_add(at)) {
        let (roles, mut text) = (plan.deal(seed)?, Reply::default());
        // Starting the game is what lets the pack refuse a deal.
        let started = plan.start(seed, &roles, false);
        let game = started.map_err(|error| match seed == first {
            true if is_size_guessed && error.kind() == ErrorKind::Refused => error.then(msg!(
                "The table has {players} seats: give --players for more.",
                "La mesa tiene {players} asientos: indica --players para que tenga más."
            )),
            true => error,
            false => error.at(format!("--seed {seed}")),
        })?;
        if seed == first {
            heading(&mut text, &plan, roles.len(), lang)?;
        }
        show_deal(&mut text, &game, &roles, count == 1, lang);
        let (ids, spare, warning) = (&game.deal().roles, &game.deal().spare, game.walkover_warning());
        let names: Vec<_> = game.state().seats.iter().take(ids.len()).map(|seat| seat.name.as_str()).collect();
        let json = json!({ "roles": ids, "spare": spare, "names": names, "seed": seed, "walkover": warning.is_some() });
        tell(Output::new(text, json));
        shares.iter_mut().for_each(|share| share.count(&roles));
        seats += roles.len();
        if let Some(warning) = warning {
            walkovers += 1;
            first_walkover.get_or_insert((seed, warning));
        }
    }
    let warning = first_walkover.map(|(seed, warning)| {
        let tally = msg!(
            "{walkovers} of {count} deals are walkovers. The first has seed {seed}:",
            "{walkovers} de {count} repartos se deciden sin jugar. El primero tiene la semilla {seed}:"
        );
        if count == 1 { warning } else { tally.then(warning) }
    });
    tell(Output { text: show_shares(&shares, seats, lang), warnings: Vec::from_iter(warning), ..Output::default() });
    Ok(())
}

fn heading(reply: &mut Reply, plan: &Plan, players: usize, lang: Lang) -> Result<()> {
    let setup = plan.setup();
    let mode = setup.mode()?;
    let names = join([setup.rules.content.name(lang)].into_iter().chain(mode.map(|mode| mode.name(lang))));
    let seed = setup.seed;
    reply.say(
        Tone::Heading,
        msg!("{names}: {players} players, seed {seed}", "{names}: {players} jugadores, semilla {seed}").get(lang),
    );
    if plan.slots().is_empty() {
        return Ok(());
    }
    let content = &setup.rules.content;
    let write = |slots: &[RoleSlot]| lang.pick(RoleSlot::write_list(slots), RoleSlot::describe(slots, content, lang));
    match plan.public_lists() {
        lists @ [_, _, ..] => {
            reply.say(Tone::Faint, lang.pick("One of these lists, by lot:", "Una de estas listas, por sorteo:"));
            lists.iter().for_each(|list| reply.say(Tone::Faint, format!("  {}", write(list))));
        }
        _ => reply.say(Tone::Faint, format!("{} {}", lang.pick("Slots:", "Puestos:"), write(plan.slots()))),
    }
    let list = setup.role_list(players)?;
    let general = mode.filter(|_| setup.slots.is_none()).and_then(|mode| mode.list.minutes.clone());
    if let Some(minutes) = list.minutes.or(general) {
        reply.say(Tone::Faint, msg!("It lasts about {minutes} minutes.", "Dura unos {minutes} minutos.").get(lang));
    }
    if !list.note.is_empty() {
        reply.say(Tone::Faint, list.note.get(lang));
    }
    Ok(())
}

/// A table of seats, or among many deals one line.
fn show_deal(reply: &mut Reply, game: &Game, roles: &[RoleIx], is_only: bool, lang: Lang) {
    let content = game.content();
    if is_only {
        reply.table(roles.iter().enumerate().map(|(at, &role)| {
            let (number, name) = ((at + 1).to_string(), game.words(lang).seat(pack::state::SeatId::new(at)));
            (
                Tone::Plain,
                [number, name, content.roles[role].name(lang).into(), content.side_of(role).name(lang).into()],
            )
        }));
    } else {
        reply.say(Tone::Plain, format!("  {}", join(roles.iter().map(|&role| content.roles[role].name(lang)))));
    }
    if !game.deal().spare.is_empty() {
        reply.say(Tone::Faint, format!("  {}", game.describe_spare().get(lang)));
    }
}

/// How much of the table a side or a group has been dealt.
struct Share<'a> {
    label: &'a Label,
    roles: Vec<RoleIx>,
    recommended: Option<&'a RangeInclusive<usize>>,
    /// In all the deals together.
    seats: usize,
    fewest: usize,
    most: usize,
}

impl<'a> Share<'a> {
    fn new(label: &'a Label, recommended: Option<&'a RangeInclusive<usize>>, roles: Vec<RoleIx>) -> Share<'a> {
        Share { label, roles, recommended, seats: 0, fewest: usize::MAX, most: 0 }
    }

    /// Every side, and the groups that have a recommended share.
    fn all(content: &'a Content) -> Vec<Share<'a>> {
        let members =
            |is_in: &dyn Fn(&Role) -> bool| content.roles.enumerate().filter(|it| is_in(it.1)).map(|it| it.0).collect();
        let sides = content.sides.enumerate();
        let sides = sides.map(|(ix, it)| Share::new(it.label(), it.share.as_ref(), members(&|role| role.side == ix)));
        let groups = content.groups.iter().filter(|group| group.share.is_some());
        let groups =
            groups.map(|it| Share::new(it.label(), it.share.as_ref(), members(&|role| it.roles.contains(role.plain))));
        sides.chain(groups).collect()
    }

    fn count(&mut self, deal: &[RoleIx]) {
        let seats = deal.iter().filter(|role| self.roles.contains(role)).count();
        (self.seats, self.fewest, self.most) = (self.seats + seats, self.fewest.min(seats), self.most.max(seats));
    }
}

fn show_shares(shares: &[Share], all_seats: usize, lang: Lang) -> Reply {
    let shown = shares.iter().filter(|share| share.seats > 0 || share.recommended.is_some());
    let row = |share: &Share| {
        let percent = (share.seats * 100 + all_seats / 2) / all_seats.max(1);
        let verdict = match share.recommended {
            Some(range) if percent < *range.start() => lang.pick("low", "poco"),
            Some(range) if percent > *range.end() => lang.pick("high", "mucho"),
            _ => "",
        };
        let Share { fewest, most, .. } = share;
        let seats = if fewest == most { most.to_string() } else { format!("{fewest}-{most}") };
        let recommended =
            share.recommended.map_or(String::new(), |range| format!("{}-{}%", range.start(), range.end()));
        let cells = vec![share.label.name(lang).into(), seats, format!("{percent}%"), recommended, verdict.into()];
        (if verdict.is_empty() { Tone::Plain } else { Tone::Warning }, cells)
    };
    let mut header =
        lang.pick(["", "Seats", "Share", "Recommended"], ["", "Asientos", "Parte", "Recomendado"]).to_vec();
    header.truncate(if shares.iter().any(|share| share.recommended.is_some()) { 4 } else { 3 });
    let mut reply = Reply::default();
    reply.say(Tone::Plain, "");
    reply.table([(Tone::Heading, header.into_iter().map(String::from).collect())].into_iter().chain(shown.map(row)));
    reply
}
