//! Finds a short game that shows a new entry at work, and writes it as a scenario that passes.

use crate::reached::{draw_in, entry_kind};
use engine::game::{Args, Game, Move, Setup};
use engine::script::Rules;
use engine::world::Eye;
use indexmap::IndexMap;
use pack::state::{ActionIx, Audience, LogEntry, RoleIx, SeatId, Value};
use pack::{Category, Id, Labelled, Lang, PARTS_FOLDER, Result, Type, Waits};
use std::rc::Rc;
use table::play::{EXPECTATIONS, PackCache, Session, VERBS, Verb, quote, write_move};

/// The table size to aim for: enough that the game does not end at once.
const PLAYERS: usize = 6;
/// How many commands may lead up to the moment that is looked for.
const MOST_COMMANDS: usize = 10;
/// How many seeds are tried for a role that only a script can seat.
const SEEDS: u64 = 40;

/// A scenario as it is played and written.
struct Script {
    session: Session,
    lines: Vec<String>,
}

/// A scenario that starts a game and checks this expectation, or by default that the game is still going.
pub fn start(packs: &Rc<PackCache>, pack: &str, expectation: Option<String>) -> Result<String> {
    let mut script = Script::begin(packs, pack, None, 0)?;
    script.run(expectation.unwrap_or("expect playing".into()))?;
    Ok(script.text())
}

/// A scenario in which a new entry is used or, if no such game is found, one that checks that it exists.
pub fn showing(packs: &Rc<PackCache>, pack: &str, category: Category, id: &str, like: &str) -> Result<String> {
    let (rules, pack) = (packs.load(pack)?, &quote(pack));
    let script = match category {
        Category::Mode => deal_mode(packs, &rules, pack, id),
        Category::Role if Setup::new(rules.clone()).has_cast() => summon_role(packs, pack, id, like),
        Category::Role => seat_role(packs, pack, id),
        _ => use_entry(packs, pack, category, id),
    };
    let exists = (category != Category::Mode).then(|| format!("expect that \"{id}\" in content(\"{category}\")"));
    script.map_or_else(|| start(packs, pack, exists), |script| Ok(script.text()))
}

fn deal_mode(packs: &Rc<PackCache>, rules: &Rc<Rules>, pack: &str, id: &str) -> Option<Script> {
    let mode = rules.content.modes.get(id)?;
    let players = Setup { mode: Some(mode.id()), ..Setup::new(rules.clone()) }.default_players().ok()?;
    let mut script = Script::new(packs);
    script.run(format!("game {pack} {id}")).ok()?;
    if mode.cast.is_empty() {
        script.run(format!("players {players}")).ok()?;
    }
    script.run("start").ok()?;
    script.lines.push(String::new());
    let game = script.game()?;
    script.run(format!("expect that count(\"anyone\") == {}", game.state().present.len())).ok()?;
    script.run(format!("expect phase {} {}", game.phase().id(), game.state().round)).ok()?;
    Some(script)
}

fn seat_role(packs: &Rc<PackCache>, pack: &str, id: &str) -> Option<Script> {
    let seated = || {
        let mut script = Script::begin(packs, pack, Some(id), 0).ok()?;
        let game = script.game()?;
        // A role may turn into another as the game starts.
        let role = game.content().roles[game.state().seat(SeatId::FIRST).role].id();
        script.run(format!("expect {} role {role}", name(&game, SeatId::FIRST))).ok()?;
        Some(script)
    };
    seated()?.act(SeatId::FIRST).or_else(seated)
}

/// Gets a new role into a game with a fixed cast: it replaces the role that it was copied from, or a script adds it.
fn summon_role(packs: &Rc<PackCache>, pack: &str, id: &str, like: &str) -> Option<Script> {
    let holder = |game: &Game, role: &str| {
        game.state().present.iter().find(|&seat| game.content().roles[game.state().seat(seat).role].id() == role)
    };
    (0..SEEDS).find_map(|seed| {
        let mut script = Script::begin(packs, pack, None, seed).ok()?;
        let game = script.game()?;
        if let Some(seat) = holder(&game, like) {
            script.run(format!("put {} role {id}", name(&game, seat))).ok()?;
        }
        let seat = script.advance_to(2, |game| holder(game, id))?;
        script.run(format!("expect {} role {id}", name(&script.game()?, seat))).ok()?;
        Some(script)
    })
}

fn use_entry(packs: &Rc<PackCache>, pack: &str, category: Category, id: &str) -> Option<Script> {
    let mut script = Script::begin(packs, pack, None, 0).ok()?;
    let game = script.game()?;
    // If someone keeps a stock of such entries, they get one.
    let stocks = game.content().properties.enumerate();
    for (ix, stock) in stocks.filter(|(_, property)| property.ty == Type::Counts(Box::new(Type::Entry(category)))) {
        if let Some(seat) = game.state().present.iter().find(|&seat| game.sight(Eye::All).get(ix, seat).is_truthy()) {
            script.run(format!("put {} {}.{id} 1", name(&game, seat), stock.id())).ok()?;
        }
    }
    let wish = Value::Text(id.into());
    let choice = script.advance_to(MOST_COMMANDS, |game| {
        let takes_it = |action: ActionIx| {
            game.content().actions[action].args.iter().any(|arg| entry_kind(arg).map(Category::Kind) == Some(category))
        };
        let mut choices =
            game.state().present.iter().filter_map(|seat| first_choice(game, seat, takes_it, Some(&wish)));
        choices.find(|choice| matches!(choice, Move::Choose { args, .. } if args.contains(&wish)))
    })?;
    script.play_out(&choice)
}

/// The `rig` lines that would draw again the ids drawn since the log was `mark` long.
fn drawn_ids(game: &Game, mark: usize) -> Vec<String> {
    let mut rigs: IndexMap<Id, String> = IndexMap::new();
    for (label, id) in game.state().log.since(mark).into_iter().filter_map(draw_in) {
        *rigs.entry(label).or_insert_with(|| format!("rig {label}")) += &format!(" {}", quote(id));
    }
    rigs.into_values().collect()
}

/// An expectation for each announcement of a ready-made part since the log was `mark` long.
fn announced_by_parts(game: &Game, mark: usize) -> Vec<String> {
    let is_a_parts = |id: &Id| {
        let path = game.content().events.get(id).map(|event| event.label.place.file.path.as_str());
        path.is_some_and(|path| path.split('/').nth(2) == Some(PARTS_FOLDER))
    };
    let expectation = |entry: &LogEntry| match entry {
        LogEntry::Event(event) if event.audience == Audience::Everyone && is_a_parts(&event.id) => {
            Some(format!("expect told {} {}", name(game, SeatId::FIRST), event.id))
        }
        _ => None,
    };
    game.state().log.since(mark).into_iter().filter_map(expectation).collect()
}

/// A scenario of ours with its commands in a language.
pub fn translated(scenario: &str, lang: Lang) -> String {
    let line = |line: &str| {
        let mut words: Vec<&str> = line.split(' ').collect();
        let Some(verb) = VERBS.iter().find(|verb| verb.word(Lang::En) == words[0]) else { return format!("{line}\n") };
        words[0] = verb.word(lang);
        if let (Verb::Expect, [_, what, rest @ ..]) = (verb.id, &mut words[..]) {
            match (EXPECTATIONS.iter().find(|it| it.word(Lang::En) == *what), rest) {
                (Some(expectation), [only @ "none"]) => {
                    (*what, *only) = (expectation.word(lang), lang.pick("none", "nadie"))
                }
                (Some(expectation), _) => *what = expectation.word(lang),
                (None, [property @ "role", ..]) => *property = Category::Role.noun(lang),
                (None, _) => {}
            }
        }
        words.join(" ") + "\n"
    };
    scenario.lines().map(line).collect()
}

fn name(game: &Game, seat: SeatId) -> String {
    quote(&game.state().seat(seat).name)
}

/// A legal choice of an action that `fits`. Each argument is `wish` if that is legal, and otherwise the last option.
fn first_choice(game: &Game, seat: SeatId, fits: impl Fn(ActionIx) -> bool, wish: Option<&Value>) -> Option<Move> {
    let mut actions = game.available(seat).ok()?;
    actions.retain(|&action| fits(action) && !game.content().actions[action].automatic);
    // An action that is aimed at someone shows more.
    actions.sort_by_key(|&action| game.content().actions[action].args.is_empty());
    actions.into_iter().find_map(|action| {
        let mut args = Args::new();
        for _ in game.content().actions[action].args.iter().take_while(|arg| !arg.optional) {
            let options = game.options(seat, action, &args).ok()??;
            args.push(wish.filter(|wish| options.allows(wish)).cloned().or_else(|| options.values().pop())?);
        }
        Some(Move::Choose { seat, action, args })
    })
}

impl Script {
    fn new(packs: &Rc<PackCache>) -> Script {
        Script { session: Session::new(packs.clone(), Lang::En), lines: Vec::new() }
    }

    /// A started game of the default mode, with every role written out and this one in the first seat.
    fn begin(packs: &Rc<PackCache>, pack: &str, role: Option<&str>, seed: u64) -> Result<Script> {
        let mut script = Script::new(packs);
        script.run(format!("game {pack}"))?;
        if seed > 0 {
            script.run(format!("seed {seed}"))?;
        }
        let rules = script.session.stage().rules()?.clone();
        let mut setup = Setup::new(rules.clone());
        if !setup.has_cast() {
            let sizes = setup.mode()?.map(|mode| mode.table_sizes()).unwrap_or_default();
            setup.add_players(sizes.iter().copied().min_by_key(|size| size.abs_diff(PLAYERS)).unwrap_or(PLAYERS))?;
            let every_role =
                || (0..rules.content.declared_roles().count()).cycle().take(PLAYERS).map(RoleIx::from).collect();
            let dealt: Vec<_> = setup.plan().and_then(|plan| plan.deal(seed)).unwrap_or_else(|_| every_role());
            let roles: Vec<&str> =
                role.into_iter().chain(dealt.iter().map(|&ix| rules.content.roles[ix].id().as_str())).collect();
            setup.add_players(roles.len().saturating_sub(setup.seats.len()))?;
            for ((name, _), role) in setup.seats.iter().zip(roles) {
                script.run(format!("seat {name} {role}"))?;
            }
        }
        script.run("start")?;
        script.lines.push(String::new());
        Ok(script)
    }

    fn run(&mut self, line: impl Into<String>) -> Result<()> {
        let line = line.into();
        let mark = self.session.stage().mark();
        self.session.execute(&line)?;
        // Pin each draw of an id with `rig`, so that adding another entry to the pack later does not change this game.
        let rigs = self.session.game().map(|game| drawn_ids(game, mark)).unwrap_or_default();
        if !rigs.is_empty() {
            self.session.undo(1)?;
            rigs.iter().chain([&line]).try_for_each(|line| self.session.execute(line).map(drop))?;
        }
        self.lines.extend(rigs.into_iter().chain([line]));
        Ok(())
    }

    fn game(&self) -> Option<Game> {
        self.session.game().ok().cloned()
    }

    fn text(&self) -> String {
        self.lines.join("\n").trim_end().to_owned() + "\n"
    }

    /// Plays on as plainly as possible until `find` finds something.
    fn advance_to<T>(&mut self, most_commands: usize, find: impl Fn(&Game) -> Option<T>) -> Option<T> {
        for _ in 0..most_commands {
            let game = self.game()?;
            if let Some(found) = find(&game) {
                return Some(found);
            }
            let awaited = game.undecided().ok()?.first().filter(|_| game.phase().waits == Waits::Choices);
            let is_simplest = |action: ActionIx| game.content().actions[action].args.is_empty();
            let choice = awaited.and_then(|seat| first_choice(&game, seat, is_simplest, None));
            self.run(write_move(&game, &choice.unwrap_or(Move::Next))).ok()?;
        }
        None
    }

    /// Has a seat take an action of its role's own: a ready-made one, if it has any.
    fn act(mut self, seat: SeatId) -> Option<Script> {
        let choice = self.advance_to(MOST_COMMANDS, |game| {
            let content = game.content();
            let does_a_part = |action: ActionIx| content.actions[action].does.is_some();
            let has_part = content.roles[game.state().seat(seat).role].actions.iter().copied().any(does_a_part);
            let shows_it =
                |action| if has_part { does_a_part(action) } else { content.actions[action].owner.is_some() };
            first_choice(game, seat, shows_it, None)
        })?;
        self.play_out(&choice)
    }

    /// Makes a choice, lets it take effect, and expects what came of it.
    fn play_out(mut self, choice: &Move) -> Option<Script> {
        let (game, mark) = (self.game()?, self.session.stage().mark());
        self.run(write_move(&game, choice)).ok()?;
        let is_instant = matches!(choice, Move::Choose { action, .. } if game.content().actions[*action].instant);
        if !is_instant && self.game()?.is_at(game.state().openings) {
            self.run("next").ok()?;
        }
        let recorded = self.session.scenario().ok()?;
        let mut expectations: Vec<_> = recorded.lines().rev().take_while(|line| line.starts_with("expect ")).collect();
        expectations.reverse();
        if expectations.is_empty() {
            return None;
        }
        let announced = announced_by_parts(&self.game()?, mark);
        expectations.into_iter().map(String::from).chain(announced).try_for_each(|line| self.run(line)).ok()?;
        Some(self)
    }
}
