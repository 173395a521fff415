//! `moonrule deal`.

use super::runs::warn;
use super::setup::{SetupFlags, random_seed};
use super::{Context, Status};
use engine::game::{Game, Plan};
use pack::state::RoleIx;
use pack::{Content, Group, Label, Labelled, Lang, Result, RoleSlot, join, msg};
use std::ops::RangeInclusive;
use table::play::{Reply, Tone};
use terminal::out;

#[derive(clap::Args)]
pub struct Options {
    /// The game to deal
    pack: String,
    #[command(flatten)]
    setup: SetupFlags,
    /// How many deals. Each takes the next seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let (session, lang) = (options.setup.session(context, &options.pack, Some(short_seed))?, context.lang);
    let setup = session.stage().setup()?;
    let (plan, content) = (setup.plan()?, &*setup.rules.content);
    let mut shares = Share::all(content);
    let mut seats = 0;
    let (mut walkovers, mut first_walkover) = (0, None);
    for seed in (0..options.count).map(|at| setup.seed.wrapping_add(at)) {
        let roles = plan.deal(seed)?;
        // Starting the game is what lets the pack refuse a deal.
        let game = plan.start(seed, &roles, false).map_err(|error| match seats {
            0 => error,
            _ => error.at(format!("--seed {seed}")),
        })?;
        let warning = game.walkover_warning();
        if context.json {
            let ids: Vec<_> = game.deal().roles.iter().map(|role| role.as_str()).collect();
            let names: Vec<_> = game.state().seats.iter().take(ids.len()).map(|seat| seat.name.as_str()).collect();
            out::json(
                &serde_json::json!({ "roles": ids, "names": names, "seed": seed, "walkover": warning.is_some() }),
            );
        } else {
            if seats == 0 {
                out::reply(&heading(&plan, roles.len(), lang)?);
            }
            out::reply(&show_deal(&game, &roles, options.count == 1, lang));
        }
        shares.iter_mut().for_each(|share| share.count(&roles));
        seats += roles.len();
        if let Some(warning) = warning {
            walkovers += 1;
            first_walkover.get_or_insert((seed, warning));
        }
    }
    if !context.json {
        out::reply(&show_shares(&shares, seats, lang));
    }
    match (first_walkover, options.count) {
        (None, _) => {}
        (Some((_, warning)), 1) => warn(context, &warning),
        (Some((seed, warning)), deals) => {
            let count = msg!(
                "{walkovers} of {deals} deals are walkovers. The first has seed {seed}:",
                "{walkovers} de {deals} repartos se deciden sin jugar. El primero tiene la semilla {seed}:"
            );
            warn(context, &count.then(warning));
        }
    }
    Ok(Status::Fine)
}

/// A seed that is easy to type again, and that any reader of JSON keeps exact.
fn short_seed() -> u64 {
    random_seed() >> 32
}

fn heading(plan: &Plan, players: usize, lang: Lang) -> Result<Reply> {
    let (setup, mut reply) = (plan.setup(), Reply::default());
    let mode = setup.mode()?;
    let names = join([setup.rules.content.name(lang)].into_iter().chain(mode.map(|mode| mode.name(lang))));
    let seed = setup.seed;
    reply.say(
        Tone::Heading,
        msg!("{names}: {players} players, seed {seed}", "{names}: {players} jugadores, semilla {seed}").get(lang),
    );
    if plan.slots().is_empty() {
        return Ok(reply);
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
    Ok(reply)
}

/// A table of seats, or among many deals one line.
fn show_deal(game: &Game, roles: &[RoleIx], is_only: bool, lang: Lang) -> Reply {
    let (content, mut reply) = (game.content(), Reply::default());
    if is_only {
        let row = |(at, &role): (usize, &RoleIx)| {
            let name = game.words(lang).seat(pack::state::SeatId::new(at));
            let cells =
                [&(at + 1).to_string(), &name, content.roles[role].name(lang), content.side_of(role).name(lang)];
            (Tone::Plain, cells.map(str::to_owned).to_vec())
        };
        reply.table(roles.iter().enumerate().map(row).collect());
    } else {
        reply.say(Tone::Plain, format!("  {}", join(roles.iter().map(|&role| content.roles[role].name(lang)))));
    }
    reply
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

impl Share<'_> {
    /// Every side, and the groups that have a recommended share.
    fn all<'a>(content: &'a Content) -> Vec<Share<'a>> {
        let sides = content.sides.enumerate().map(|(ix, side)| {
            let members = content.roles.enumerate().filter(|(_, role)| role.side == ix);
            (side.label(), members.map(|(role, _)| role).collect(), side.share.as_ref())
        });
        let members = |group: &'a Group| {
            content.roles.enumerate().filter(|(_, it)| group.roles.contains(it.plain)).map(|it| it.0)
        };
        let groups = content.groups.iter().filter(|group| group.share.is_some());
        sides
            .chain(groups.map(|group| (group.label(), members(group).collect(), group.share.as_ref())))
            .map(|(label, roles, recommended)| Share {
                label,
                roles,
                recommended,
                seats: 0,
                fewest: usize::MAX,
                most: 0,
            })
            .collect()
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
        let cells = vec![
            share.label.name(lang).to_owned(),
            if share.fewest == share.most {
                share.most.to_string()
            } else {
                format!("{}-{}", share.fewest, share.most)
            },
            format!("{percent}%"),
            share.recommended.map_or(String::new(), |range| format!("{}-{}%", range.start(), range.end())),
            verdict.to_owned(),
        ];
        (if verdict.is_empty() { Tone::Plain } else { Tone::Warning }, cells)
    };
    let mut header =
        lang.pick(["", "Seats", "Share", "Recommended"], ["", "Asientos", "Parte", "Recomendado"]).to_vec();
    header.truncate(if shares.iter().any(|share| share.recommended.is_some()) { 4 } else { 3 });
    let mut reply = Reply::default();
    reply.say(Tone::Plain, "");
    reply.table(
        [(Tone::Heading, header.into_iter().map(str::to_owned).collect())].into_iter().chain(shown.map(row)).collect(),
    );
    reply
}
