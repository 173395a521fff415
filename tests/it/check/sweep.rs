//! `check --play` over each ready-made part and each role of the shipped games, with each thing that can be done to one.
//!
//! A seeded slice runs by default. `PAIR_SWEEP=SEED` runs them all, with the company and the games that the seed picks.
//! The packs stay in `target/tmp/sweep/`, so that a finding's command can be run there with `--dir`.

use crate::support::run_in;
use engine::script::Rules;
use pack::state::{Rng, SideIx};
use pack::{Content, Labelled, Part, Type};
use serde_json::Value;
use std::{fs, path::Path, rc::Rc};

/// A shipped game, and what a table of it needs.
struct Game {
    id: &'static str,
    /// A killer, and the role that fills the table.
    killer: &'static str,
    filler: &'static str,
    /// A night step in which a gift can be given.
    step: &'static str,
    /// The keys that a role must have, if no part and no model gives them.
    keys: &'static str,
    /// How many of its subjects the slice has.
    slice: usize,
}

const SALEM: Game =
    Game { id: "salem", killer: "godfather", filler: "sheriff", step: "mark", keys: "bucket = 1", slice: 2 };

#[test]
fn la_mafia() {
    sweep(&Game { id: "la-mafia", killer: "mafia", filler: "civil", step: "cut", keys: "", slice: 6 });
}

#[test]
fn forum() {
    sweep(&Game { id: "forum", killer: "goon", filler: "townie", step: "protect", keys: "", slice: 3 });
}

#[test]
fn salem() {
    sweep(&SALEM);
}

#[test]
fn salem_tos() {
    sweep(&Game { id: "salem-tos", slice: 1, ..SALEM });
}

/// The role that one pack is about.
enum Subject<'a> {
    Shipped(&'static str),
    Made(&'a Part, SideIx),
}

fn load(game: &str, files: &[(&str, String)]) -> Rc<Rules> {
    let library = system::testing::library().with_texts(files.iter().cloned()).unwrap();
    Rules::load(library.platform, library.read(game).unwrap(), &[]).unwrap()
}

fn sweep(game: &Game) {
    let whole = std::env::var("PAIR_SWEEP").ok().map(|seed| seed.parse::<u64>().expect("a seed"));
    let (seed, rules) = (whole.unwrap_or(0), load(game.id, &[]));
    let content = &*rules.content;
    let made = content.parts.iter().flat_map(|part| content.sides.enumerate().map(move |it| Subject::Made(part, it.0)));
    let shipped = content.declared_roles().filter(|(_, role)| role.dealt);
    let mut subjects: Vec<_> = made.chain(shipped.map(|(_, role)| Subject::Shipped(role.id().as_str()))).collect();
    Rng::labelled(seed, game.id).shuffle(&mut subjects);
    if whole.is_none() {
        subjects.truncate(game.slice);
    }
    let rounds = if whole.is_some() { 3 } else { 1 };
    let failures = subjects.iter().filter_map(|subject| check(game, content, subject, seed, rounds));
    assert_eq!(failures.inspect(|found| println!("{found}")).count(), 0);
}

/// Writes the subject's pack, plays each of its own modes once, and gives what was found.
fn check(game: &Game, content: &Content, subject: &Subject, seed: u64, rounds: usize) -> Option<String> {
    let name = match subject {
        Subject::Shipped(id) => format!("{}-{id}", game.id),
        Subject::Made(part, side) => format!("{}-{}-{}", game.id, part.id(), content.sides[*side].id()),
    };
    let mut writer = Writer { game, content, dice: Rng::labelled(seed, &name), toml: String::new() };
    let (files, modes) = writer.pack(subject, rounds);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sweep").join(name);
    fs::remove_dir_all(&folder).ok();
    for (path, text) in &files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    // A game's seed picks its mode, and the inherited ones come first.
    let first = (seed as usize * (content.modes.len() + modes) + content.modes.len()).to_string();
    let args = ["check", "ours", "--play", &modes.to_string(), "--seed", &first, "--aim", "none", "--json"];
    let run = run_in(&folder, &args, b"");
    let report = &serde_json::from_str::<Value>(&run.out).expect(&run.err)["packs"][0];
    let describe = |it: &Value| {
        format!("\n  {} {}:{} {}\n    {}", it["check"], it["file"], it["line"], it["message"], it["game"]["command"])
    };
    let mut found: String = report["findings"].as_array().unwrap().iter().map(describe).collect();
    let missed = report["unreached"].as_array().unwrap().iter().filter(|it| it["kind"] == "mode" && it["own"] == true);
    found.extend(missed.map(|mode| format!("\n  the mode {} was not played", mode["id"])));
    (!found.is_empty()).then(|| format!("{}{found}", folder.display()))
}

struct Writer<'a> {
    game: &'a Game,
    content: &'a Content,
    dice: Rng,
    toml: String,
}

impl Writer<'_> {
    fn pick<T: Clone>(&mut self, items: impl IntoIterator<Item = T>) -> T {
        let items: Vec<T> = items.into_iter().collect();
        items[self.dice.below(items.len())].clone()
    }

    fn table(&mut self, kind: &str, id: &str, keys: &str) {
        self.toml += &format!("\n[{kind}.{id}]\nname = \"{kind} {id}\"\nabout = \"Made up.\"\n{keys}\n");
    }

    /// A role that does a part with random settings, built on its side's starter as `add` would build it.
    fn role_from(&mut self, id: &str, part: &Part, side: SideIx) {
        let (content, side) = (self.content, &self.content.sides[side]);
        let like = side.starter.map(|starter| format!("like = \"{}\"", content.roles[starter].id()));
        let mut keys = like.unwrap_or(format!("side = \"{}\"", side.id()));
        keys += &format!("\naction.power.does = \"{}\"", part.id());
        for setting in &part.settings {
            let value = match setting.ty {
                _ if setting.choices.len() > 0 => format!("\"{}\"", self.pick(setting.choices.ids())),
                Type::Bool => self.pick(["true", "false"]).into(),
                Type::Int { .. } => self.pick(["1", "2"]).into(),
                _ if self.dice.below(2) == 0 => continue,
                _ => format!("\"{}\"", self.game.filler),
            };
            keys += &format!("\naction.power.{} = {value}", setting.label.id);
        }
        self.table("role", id, &keys);
    }

    /// The pack's files, and how many modes it adds. Each mode seats the subject, one variation on it, and some company.
    fn pack(&mut self, subject: &Subject, rounds: usize) -> (Vec<(String, String)>, usize) {
        let (&Game { killer, filler, step, keys, .. }, content) = (self.game, self.content);
        let side_of = |role| content.roles.get(role).unwrap().side;
        let (town, sides) = (side_of(filler), || content.sides.enumerate().map(|(side, _)| side));
        // The company is drawn at random, so it may have two roles that the game keeps apart.
        self.toml = format!("extends = \"{}\"\ndeal.apart = []\n", self.game.id);
        let (id, side) = match *subject {
            Subject::Shipped(id) => (id, side_of(id)),
            Subject::Made(part, side) => {
                self.role_from("subject", part, side);
                ("subject", side)
            }
        };
        self.table(
            "mode",
            "leftovers",
            &format!("slots = \"{killer}\"\nfill = \"{filler}\"\nplayers = [7, 7]\nspare = 1"),
        );
        let mut company: Vec<_> =
            content.declared_roles().filter(|it| it.1.dealt).map(|it| (it.1.id().to_string(), it.1.side)).collect();
        for part in content.parts.iter() {
            let (id, side) = (format!("does-{}", part.id()), self.pick(sides().chain([town, town, town, side])));
            self.role_from(&id, part, side);
            company.extend(vec![(id, side); 1 + company.len() / 20]);
        }
        let rules = load("ours", &[("content/ours/pack.toml", self.toml.clone())]);
        let role = rules.content.named_role(id).unwrap();
        let fitting = content.modifiers.enumerate().filter(|(at, _)| rules.content.misfit(role, &[*at]).is_none());
        let mut variations: Vec<_> = fitting.map(|(_, modifier)| format!("{id}+{}", modifier.id())).collect();

        self.table("role", "copy", &format!("like = \"{id}\""));
        self.table("role", "dupe", &format!("side = \"{}\"\nthinks = \"{id}\"\n{keys}", content.sides[side].id()));
        // A believer borrows no passive abilities, and would miss them. A designer would copy the script.
        let script_of = |id: &str| {
            let role = rules.content.roles.get(id).unwrap();
            let model = role.model.map_or(role, |model| &rules.content.roles[model]).id();
            let mut scripts = rules.sources.layers.iter().flat_map(|layer| layer.rhai());
            scripts.find(|it| it.folder == Some("roles") && it.stem == model.as_str()).map(|it| &it.file.text)
        };
        // One script cannot serve two beliefs, so the others are in roles that have the same or none.
        let script = script_of(id);
        let plain =
            [filler, "does-learn", "does-reveal"].into_iter().filter(|id| *id == filler || script_of(id).is_none());
        let others = if script.is_some() { "copy".into() } else { Vec::from_iter(plain).join("|") };
        let beliefs = format!("thinks = \"role:{id}|{others}\"");
        self.table("role", "dreamer", &format!("side = \"{}\"\n{beliefs}\n{keys}", content.sides[side].id()));
        variations.extend(["copy".into(), "dupe".into(), "dreamer".into()]);
        let believers = (0..rounds).map(|round| format!("misled-{round}")).chain(["dupe".into(), "dreamer".into()]);
        let mut files: Vec<_> =
            believers.filter_map(|id| Some((format!("rules/ours/roles/{id}.rhai"), script?.clone()))).collect();
        let action = |verb| {
            format!("{keys}\naction.{verb} = {{ name = \"{verb}\", step = \"{step}\", target = \"living other\" }}")
        };
        let own = rules.content.roles[role]
            .actions
            .iter()
            .map(|&it| &rules.content.actions[it])
            .filter(|it| it.owner.is_some());
        let gifts: String = own.map(|it| format!("target.grant(\"{id}.{}\", 1); ", it.id())).collect();
        if !gifts.is_empty() {
            self.table("role", "mentor", &format!("side = \"{}\"\n{}", content.sides[town].id(), action("teach")));
            files.push(("rules/ours/roles/mentor.rhai".into(), format!("fn teach(me, target) {{ {gifts}}}")));
            variations.push("mentor".into());
        }

        let mut modes = 1;
        for round in 0..rounds {
            // The first round's other side is one that meets, or the town if the subject's own does.
            let first = if content.sides[side].meets { town } else { side_of(killer) };
            let other = if round == 0 { first } else { self.pick(sides().filter(|it| *it != side)) };
            let other_id = content.sides[other].id();
            self.table(
                "role",
                &format!("misled-{round}"),
                &format!("side = \"{other_id}\"\nthinks = \"{id}\"\n{keys}"),
            );
            self.table("modifier", &format!("turncoat-{round}"), &format!("side = \"{other_id}\"\nhidden = true"));
            let mut crossings = vec![format!("{id}+turncoat-{round}"), format!("misled-{round}")];
            if let Some(convert) = content.parts.iter().find(|part| part.id() == "convert") {
                self.role_from(&format!("recruiter-{round}"), convert, other);
                crossings.push(format!("recruiter-{round}"));
            }
            for variation in variations.iter().chain(&crossings) {
                let anyone = self.pick(&company).0.clone();
                let townsfolk =
                    [(); 4].map(|()| self.pick(company.iter().filter(|it| it.1 == town)).0.clone()).join(" ");
                let slots = format!("{id} {variation} {killer} {anyone} {townsfolk}");
                let spare = if matches!(subject, Subject::Made(part, _) if part.needs_spare) {
                    2
                } else {
                    self.pick([0, 0, 1])
                };
                let keys = format!(
                    "slots = \"{slots}\"\nfill = \"{filler}\"\nplayers = [11, 11]\nspare = {spare}\nunique = false\nleaders = false"
                );
                self.table("mode", &format!("table-{modes}"), &keys);
                modes += 1;
            }
        }
        files.push(("content/ours/pack.toml".into(), self.toml.clone()));
        (files, modes)
    }
}
