//! `moonrule replay`.

use super::setup::check_settings;
use super::{Context, Status};
use engine::game::{Game, SeatView, Told, ToldKind};
use engine::world::Eye;
use pack::state::SeatSet;
use pack::{Lang, Result, join, msg};
use serde_json::{Value as Json, json};
use std::path::PathBuf;
use system::SYSTEM;
use table::play::{
    After, Comparison, Difference, Line, Point, Replay, Reply, Respeller, Tone, Variant, replay, show_seats,
};
use terminal::out;

/// How many of the moves that the other rules could not make are listed.
const SKIPPED_SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// A saved game or a .play file
    file: PathBuf,
    /// Stop when this phase comes. It may have a round: 'PHASE 2'
    #[arg(long, value_name = "PHASE")]
    until: Option<String>,
    /// The round of --until, when the shell has split it from its phase
    #[arg(hide = true, requires = "until")]
    round: Option<i64>,
    /// Make the same choices, with the same dice, under this pack as it is now
    #[arg(long, value_name = "PACK")]
    against: Option<String>,
    /// The same, with an option or a dotted path into the content changed
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let (lang, goal) = (context.lang, options.until.clone().unwrap_or_default());
    let until = match goal.rsplit_once([' ', ':']).map(|(phase, round)| (phase, round.parse())) {
        Some((phase, Ok(round))) => Some((phase, Some(round))),
        _ => (!goal.is_empty()).then_some((goal.as_str(), options.round)),
    };
    check_settings(&options.set)?;
    let sources = options.against.as_ref().map(|pack| context.packs.read(pack)).transpose()?;
    let variant =
        (sources.is_some() || !options.set.is_empty()).then(|| Variant { sources, settings: options.set.clone() });
    let text = table::save::read(SYSTEM, &options.file)?;
    for (at, journal) in context.session().journals_in(&options.file.display().to_string(), &text)?.iter().enumerate() {
        let replayed = replay(&context.packs, journal, variant.as_ref(), until, lang)?;
        if context.json {
            out::json(&as_json(&replayed, lang));
            continue;
        }
        out::raw(if at > 0 { "\n" } else { "" });
        out::reply(&match &replayed.comparison {
            None => tell(&replayed, lang)?,
            Some(comparison) => {
                let (content, against) = (comparison.changed.content(), options.against.as_deref());
                let pack = against.map(|pack| lang.pick(pack, content.label.name(lang)).to_owned());
                let settings = options.set.iter().map(|setting| Respeller::new(content, lang).setting(setting));
                compare(&replayed.original, comparison, &join(pack.into_iter().chain(settings)), lang)?
            }
        });
    }
    Ok(Status::Fine)
}

/// The whole game: each choice, what came of it, and the table at the end.
fn tell(Replay { original: game, moves, .. }: &Replay, lang: Lang) -> Result<Reply> {
    let mut reply = Reply::default();
    reply.say(Tone::Heading, game.content().label.name(lang));
    for (Point { line, when, .. }, story) in moves {
        let is_talk = story.iter().any(|told| told.kind == ToldKind::Chat) || is_testimony(game, story);
        if when.is_some() && !is_talk && line != "next" && line != "step" && !line.ends_with(": done") {
            reply.say(Tone::Faint, format!("> {}", Respeller::of(game, lang).line(line)));
        }
        reply.tell(story.clone());
    }
    reply.say(Tone::Heading, format!("\n{}", standing(game, lang)));
    show_seats(&game.view(Eye::All, lang)?.seats, lang, &mut reply);
    Ok(reply)
}

/// Whether a move's story is one remark, which says all that the move's own line would.
fn is_testimony(game: &Game, story: &[Told]) -> bool {
    matches!(story, [only] if game.content().actions.get(only.id).is_some_and(|action| action.testify.is_some()))
}

fn compare(original: &Game, comparison: &Comparison, other_rules: &str, lang: Lang) -> Result<Reply> {
    let (Comparison { changed, difference, skipped }, mut reply) = (comparison, Reply::default());
    let respeller = Respeller::of(original, lang);
    let titles = [msg!("As played", "Tal como se jugó"), msg!("With {other_rules}", "Con {other_rules}")];
    match difference {
        None => reply.say(
            Tone::Good,
            lang.pick(
                "No difference: the same things happen under both.",
                "Sin diferencias: ocurre lo mismo con ambas reglas.",
            ),
        ),
        Some(difference) => {
            let Point { command, line, when } = &difference.point;
            let line = respeller.line(line);
            let when =
                when.map_or(String::new(), |(phase, round)| format!("{}, ", original.words(lang).phase(phase, round)));
            let heading = msg!(
                "First difference: {when}command {command}, `{line}`",
                "Primera diferencia: {when}orden {command}, `{line}`"
            );
            reply.say(Tone::Heading, heading.get(lang));
            for (title, lines) in titles.iter().zip(what_differs(difference, lang)) {
                reply.say(Tone::Plain, format!("  {}:", title.get(lang)));
                let nothing = lines
                    .is_empty()
                    .then(|| Line { tone: Tone::Faint, text: lang.pick("(none of that)", "(nada de eso)").into() });
                reply.lines.extend(
                    lines.into_iter().chain(nothing).map(|line| Line { text: format!("    {}", line.text), ..line }),
                );
            }
        }
    }
    let seats = [original.view(Eye::All, lang)?.seats, changed.view(Eye::All, lang)?.seats];
    let is_same = |a: &SeatView, b: &SeatView| {
        (a.number, a.alive, &a.role) == (b.number, b.alive, &b.role)
            && a.facts.iter().filter(|fact| fact.bar.is_some()).eq(b.facts.iter().filter(|fact| fact.bar.is_some()))
    };
    for (at, (title, game)) in titles.iter().zip([original, changed]).enumerate() {
        reply.say(Tone::Heading, format!("\n{}: {}", title.get(lang), standing(game, lang)));
        let unlike = seats[at].iter().filter(|seat| !seats[1 - at].iter().any(|other| is_same(seat, other)));
        let brief = |seat: &SeatView| {
            let mut seat = seat.clone();
            seat.facts.retain(|fact| fact.bar.is_some());
            seat.choices.clear();
            seat
        };
        show_seats(&unlike.map(brief).collect::<Vec<_>>(), lang, &mut reply);
    }
    if !skipped.is_empty() {
        let count = skipped.len();
        let heading = msg!(
            "\nMoves that these rules did not allow, and that were left out: {count}",
            "\nJugadas que estas reglas no permitían, y que se omitieron: {count}"
        );
        reply.say(Tone::Warning, heading.get(lang));
        let row = |Point { command, line, .. }: &Point| (Tone::Faint, vec![command.to_string(), respeller.line(line)]);
        reply.table(skipped.iter().take(SKIPPED_SHOWN).map(row).collect());
    }
    Ok(reply)
}

/// What each side of a difference has that the other lacks. If only the order differs, all of it.
fn what_differs(Difference { original, changed, .. }: &Difference, lang: Lang) -> [Vec<Line>; 2] {
    let story = |After { game, mark }: &After| {
        game.story(Eye::All, *mark, lang).into_iter().map(Line::from).collect::<Vec<_>>()
    };
    let changed = match changed {
        Ok(changed) => changed,
        Err(refusal) => {
            let allowed = Line { tone: Tone::Plain, text: lang.pick("It is allowed.", "Se permite.").into() };
            return [vec![allowed], vec![Line { tone: Tone::Warning, text: refusal.message(lang).to_owned() }]];
        }
    };
    let table = |After { game, .. }: &After| {
        let line = |seat| {
            let role = game.content().roles[game.state().seat(seat).role].label.name(lang);
            let life = if game.state().living.contains(seat) { "" } else { lang.pick(", dead", ", sin vida") };
            Line { tone: Tone::Plain, text: format!("{}: {role}{life}", game.words(lang).seat(seat)) }
        };
        game.state().present.iter().map(line).collect::<Vec<_>>()
    };
    let unshared = |[ours, theirs]: [Vec<Line>; 2]| {
        let only = |these: &[Line], those: &[Line]| {
            these.iter().filter(|line| !those.contains(line)).cloned().collect::<Vec<_>>()
        };
        Some([only(&ours, &theirs), only(&theirs, &ours)]).filter(|sides| sides.iter().any(|lines| !lines.is_empty()))
    };
    let sides = [original, changed];
    unshared(sides.map(story)).or_else(|| unshared(sides.map(table))).unwrap_or_else(|| sides.map(story))
}

/// How a game ended, or where it stands.
fn standing(game: &Game, lang: Lang) -> String {
    let (words, state) = (game.words(lang), game.state());
    let now = words.phase(game.phase().label.id, state.round);
    match game.winners() {
        Some(winners) => format!("{now}. {}", words.outcome(winners)),
        None => format!("{now}. {}", lang.pick("The game is not over.", "La partida no ha terminado.")),
    }
}

fn as_json(Replay { original, comparison, .. }: &Replay, lang: Lang) -> Json {
    let outcome = |game: &Game| {
        let state = game.state();
        let names = |seats: SeatSet| seats.iter().map(|seat| state.seat(seat).name.to_string()).collect::<Vec<_>>();
        json!({
            "pack": game.rules().sources.id(),
            "phase": game.phase().label.id.as_str(),
            "round": state.round,
            "over": game.is_over(),
            "winners": game.winners().map(names),
            "dead": names(state.present - state.living),
            "story": game.story(Eye::All, 0, lang),
        })
    };
    let point = |Point { command, line, when }: &Point| {
        let (phase, round) = when.map(|(phase, round)| (phase.as_str(), round)).unzip();
        json!({ "command": command, "move": line, "phase": phase, "round": round })
    };
    let mut all = json!({ "original": outcome(original) });
    if let Some(Comparison { changed, difference, skipped }) = comparison {
        let describe = |difference: &Difference| {
            let mut found = point(&difference.point);
            [found["original"], found["changed"]] =
                what_differs(difference, lang).map(|lines| lines.into_iter().map(|line| line.text).collect());
            found
        };
        all["changed"] = outcome(changed);
        all["difference"] = difference.as_ref().map(describe).into();
        all["skipped"] = skipped.iter().map(point).collect();
    }
    all
}
