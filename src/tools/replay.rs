//! Tells a saved game again, or where other rules would have changed it.

use engine::game::{Game, SeatView, Told, ToldKind};
use engine::world::Eye;
use pack::state::SeatSet;
use pack::{Lang, Result, join, msg};
use serde_json::{Value as Json, json};
use std::path::Path;
use table::play::{
    After, Comparison, Difference, Line, Point, Replay, Reply, Respeller, Session, Tone, Variant, replay, show_seats,
};

/// How many of the moves that the other rules could not make are listed.
const SKIPPED_SHOWN: usize = 5;

pub struct ReplayRequest<'a> {
    /// A saved game or a .play file.
    pub file: &'a Path,
    /// The phase to stop at, and perhaps its round.
    pub until: Option<(&'a str, Option<i64>)>,
    /// Another pack to make the same choices under.
    pub against: Option<&'a str>,
    /// Each `KEY=VALUE` to make them under.
    pub set: &'a [String],
}

impl ReplayRequest<'_> {
    /// Replays each game in the file, one as each is asked for.
    pub fn games(&self, like: &Session) -> Result<impl Iterator<Item = Result<Replay>>> {
        let sources = self.against.map(|pack| like.packs.read(pack)).transpose()?;
        let variant =
            (sources.is_some() || !self.set.is_empty()).then(|| Variant { sources, settings: self.set.to_vec() });
        let text = table::save::read(like.platform(), self.file)?;
        let journals = like.blank().journals_in(&self.file.display().to_string(), &text)?;
        let replay = move |journal: Vec<_>| replay(&like.packs, &journal, variant.as_ref(), self.until, like.lang);
        Ok(journals.into_iter().map(replay))
    }

    /// One of its games as text. It fails if a script behind the table's view does.
    pub fn text(&self, replayed: &Replay, lang: Lang) -> Result<Reply> {
        let Some(comparison) = &replayed.comparison else { return tell(replayed, lang) };
        let content = comparison.changed.content();
        let pack = self.against.map(|pack| lang.pick(pack, content.label.name(lang)).to_owned());
        let settings = self.set.iter().map(|setting| Respeller::new(content, lang).setting(setting));
        compare(&replayed.original, comparison, &join(pack.into_iter().chain(settings)), lang)
    }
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
    if let Some(difference) = difference {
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
            if lines.is_empty() {
                reply.say(Tone::Faint, lang.pick("    (none of that)", "    (nada de eso)"));
            }
            reply.lines.extend(lines.into_iter().map(|line| Line { text: format!("    {}", line.text), ..line }));
        }
    } else {
        let same = msg!(
            "No difference: the same things happen under both.",
            "Sin diferencias: ocurre lo mismo con ambas reglas."
        );
        reply.say(Tone::Good, same.get(lang));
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
        reply.table(skipped.iter().take(SKIPPED_SHOWN).map(row));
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

pub fn json(Replay { original, comparison, .. }: &Replay, lang: Lang) -> Json {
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
