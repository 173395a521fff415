//! `moonrule show`.

mod keys;

use super::{Context, Status};
use engine::game::{Setup, Term, step_ids, usage};
use engine::script::Rules;
use keys::KeyNamer;
use pack::spelling::script_name;
use pack::{
    Action, Category, Content, Error, Excerpt, Id, Label, Labelled, Lang, Outline, Result, RoleList, RoleSlot, Type,
    join, msg, spelling,
};
use serde_json::{Value as Json, json};
use std::rc::Rc;
use table::play::{Reply, Tone};
use terminal::out;
use tools::list::{categories, summary};

#[derive(clap::Args)]
pub struct Options {
    /// The pack that has it
    pack: String,
    /// A role, mode, item, option, step or other entry. `role:ID` picks one kind
    id: String,
    /// Print its TOML and its script
    #[arg(long)]
    source: bool,
}

/// Something that a pack has.
#[derive(Clone, Copy)]
enum Found<'a> {
    Entry(Category, &'a Label),
    Step(Id),
}

impl Found<'_> {
    fn kind(self) -> &'static str {
        if let Found::Entry(category, _) = self { category.key() } else { "step" }
    }

    fn noun(self, content: &Content, lang: Lang) -> &str {
        if let Found::Entry(category, _) = self { content.noun(category, lang) } else { lang.pick("step", "paso") }
    }

    /// `KIND:ID`, which finds it and nothing else.
    fn address(self) -> String {
        format!("{}:{}", self.kind(), self.id())
    }

    fn id(self) -> Id {
        match self {
            Found::Entry(_, label) => label.id,
            Found::Step(id) => id,
        }
    }
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let (rules, lang) = (context.packs.load(&options.pack)?, context.lang);
    let (found, others) = find(&rules, &options.id)?;
    let viewer = Viewer { rules: &rules, outline: Outline::of(&rules.sources, &[]), lang };
    let excerpts = if options.source { viewer.source(found) } else { Vec::new() };
    if context.json {
        let mut entry = viewer.as_json(found)?;
        entry["also"] = others.iter().map(|other| other.address()).collect();
        if options.source {
            let file = |excerpt: Excerpt| json!({ "path": excerpt.path, "line": excerpt.line, "text": excerpt.text });
            entry["source"] = excerpts.into_iter().map(file).collect();
        }
        out::json(&entry);
        return Ok(Status::Fine);
    }
    let mut reply = viewer.as_text(found, !options.source)?;
    for Excerpt { path, line, text } in excerpts {
        let sign = if path.ends_with(".rhai") { "//" } else { "#" };
        reply.say(Tone::Chat, format!("\n{sign} {path}{}", if line > 1 { format!(":{line}") } else { String::new() }));
        reply.say(Tone::Plain, text.trim_end());
    }
    if !others.is_empty() {
        let others = join(others.iter().map(|other| {
            lang.pick(other.address(), format!("{} ({})", other.noun(&rules.content, lang), other.address()))
        }));
        reply.say(Tone::Faint, format!("\n{} {others}", lang.pick("By the same name:", "Con el mismo nombre:")));
    }
    out::reply(&reply);
    Ok(Status::Fine)
}

/// The best match for what was typed, and the rest.
fn find<'a>(rules: &'a Rules, typed: &str) -> Result<(Found<'a>, Vec<Found<'a>>)> {
    let content = &rules.content;
    let (kind, name) = typed.split_once(':').map_or((None, typed), |(kind, name)| (Some(spelling::fold(kind)), name));
    let entries = categories(content)
        .flat_map(|category| content.catalog.labels(category).map(move |label| Found::Entry(category, label)));
    let all: Vec<Found> = entries
        .chain(rules.hooks().steps.iter().map(|step| Found::Step(step.id)))
        .filter(|found| {
            let is_its = |kind: &String| kind == found.kind() || *kind == spelling::fold(found.noun(content, Lang::Es));
            kind.as_ref().is_none_or(is_its)
        })
        .collect();
    let folded = spelling::fold(name);
    let is_called = |found: &Found| match found {
        // A word that names a step, a tag or the like is no second entry by that name.
        Found::Entry(Category::Word, label) if Term::is_named_by(&label.id) => false,
        Found::Entry(_, label) => label.is_called(&folded),
        Found::Step(id) => Term::Step.word(content, id).is_some_and(|word| word.is_called(&folded)),
    };
    let mut matches: Vec<Found> =
        all.iter().copied().filter(|found| found.id() == folded || is_called(found)).collect();
    // What people choose from comes before the machinery, and an id before a name.
    matches.sort_by_key(|found| {
        let is_main = matches!(found, Found::Entry(Category::Role | Category::Mode | Category::Kind(_), _));
        (!is_main, found.id() != folded)
    });
    if matches.is_empty() {
        let pack = rules.sources.id();
        let hint = spelling::nearest(name, all.iter().map(|found| found.id().as_str())).map_or_else(
            || msg!("`moonrule list {pack}` says what it has.", "`moonrule listar {pack}` dice qué tiene."),
            |near| spelling::hint(name, [near]),
        );
        let missing = msg!("`{pack}` has nothing called `{typed}`.", "`{pack}` no tiene nada llamado `{typed}`.");
        return Err(Error::input(missing.then(hint)));
    }
    Ok((matches.remove(0), matches))
}

struct Viewer<'a> {
    rules: &'a Rc<Rules>,
    outline: Outline,
    lang: Lang,
}

impl Viewer<'_> {
    /// Where an entry's keys may be written. Later tables are laid over earlier ones.
    fn tables(&self, found: Found) -> Vec<Vec<&'static str>> {
        let (content, id) = (&self.rules.content, found.id().as_str());
        match found {
            Found::Step(_) => Vec::new(),
            Found::Entry(Category::Action, _) => {
                let shared = vec![vec!["action", id], vec!["ability", id]];
                let is_shared = shared.iter().any(|path| !self.outline.keys(path).is_empty());
                let owner = content.actions.get(id).and_then(|action| action.owner).filter(|_| !is_shared);
                let table = |role: &'static str| role.strip_prefix('+').map_or(["role", role], |id| ["modifier", id]);
                owner.map_or(shared, |role| vec![[table(content.roles[role].id().as_str()), ["action", id]].concat()])
            }
            Found::Entry(category, _) => vec![vec![category.key(), id]],
        }
    }

    /// The keys that its author wrote, other than its name and description.
    fn keys(&self, found: Found) -> serde_json::Map<String, Json> {
        let keys = self.tables(found).into_iter().flat_map(|path| self.outline.keys(&path));
        keys.filter(|(key, _)| key != "name" && key != "about").collect()
    }

    /// A role's own actions, a step's, or the action itself.
    fn actions(&self, found: Found) -> Vec<&Action> {
        let content = &self.rules.content;
        let belongs = |action: &&Action| match found {
            Found::Entry(Category::Role, label) => {
                action.owner.is_some_and(|role| content.roles[role].id() == label.id)
            }
            Found::Entry(Category::Modifier, label) => {
                action.owner == content.modifiers.get(&label.id).map(|it| it.home)
            }
            Found::Entry(Category::Action, label) => action.id() == label.id,
            Found::Entry(..) => false,
            Found::Step(id) => action.step.as_ref().is_some_and(|step| step.id == id),
        };
        content.actions.iter().filter(belongs).collect()
    }

    /// A mode's role lists for each table size.
    fn lists(&self, found: Found) -> Result<Vec<(usize, RoleList)>> {
        let Found::Entry(Category::Mode, label) = found else { return Ok(Vec::new()) };
        let setup = Setup { mode: Some(label.id), ..Setup::new(self.rules.clone()) };
        let Some(mode) = setup.mode()? else { return Ok(Vec::new()) };
        let list = |players: usize| {
            let (list, fill) = (setup.role_list(players)?, || mode.fill.iter().cycle().cloned());
            let cast = || mode.cast.iter().map(|&role| RoleSlot::exactly(role, &self.rules.content));
            let minutes = list.minutes.clone().or_else(|| mode.list.minutes.clone());
            let whole = |slots: Vec<RoleSlot>| {
                let seats = players.max(slots.len());
                let slots = slots.into_iter().chain(cast()).chain(fill()).take(seats).collect();
                (players, RoleList { slots, minutes: minutes.clone(), ..list.clone() })
            };
            Ok(Vec::from_iter(list.lists().into_iter().map(whole)))
        };
        Ok(mode.table_sizes().into_iter().map(list).collect::<Result<Vec<_>>>()?.concat())
    }

    /// The roles of a side or a group, or a phase's steps, or the phase of a step, under that heading.
    fn related(&self, found: Found) -> Option<(&'static str, Vec<&'static str>)> {
        let (content, id) = (&self.rules.content, found.id());
        let roles = |fits: &dyn Fn(pack::state::RoleIx) -> bool| {
            Some((
                "roles",
                content.declared_roles().filter(|(ix, _)| fits(*ix)).map(|(_, role)| role.id().as_str()).collect(),
            ))
        };
        match found {
            Found::Entry(Category::Side, _) => roles(&|role| content.side_of(role).id() == id),
            Found::Entry(Category::Group, _) => {
                let members = &content.groups.get(&id)?.roles;
                roles(&|role| members.iter().any(|member| member == role))
            }
            Found::Entry(Category::Action, _) => roles(&|role| content.action_of(role, &id).is_some()),
            Found::Entry(Category::Phase, _) => Some((
                "steps",
                step_ids(self.rules, &[], content.phases.position(&id)?).iter().map(Id::as_str).collect(),
            )),
            Found::Step(_) => {
                let hooks = self.rules.hooks();
                Some(("phases", vec![content.phases[hooks.steps[hooks.step(&id)?].phase].id().as_str()]))
            }
            Found::Entry(..) => None,
        }
    }

    fn as_json(&self, found: Found) -> Result<Json> {
        let mut entry = match found {
            Found::Entry(category, label) => summary(&self.rules.content, category, label, self.lang),
            Found::Step(id) => {
                let actions = self.actions(found).into_iter().map(|action| action.id().as_str());
                json!({ "id": id.as_str(), "actions": actions.collect::<std::collections::BTreeSet<_>>() })
            }
        };
        (entry["kind"], entry["keys"]) = (found.kind().into(), self.keys(found).into());
        if let Some((heading, ids)) = self.related(found) {
            entry[heading] = ids.into();
        }
        let size = |(players, list): (usize, RoleList)| {
            let slots: Vec<_> = list.slots.iter().map(|slot| &slot.text).collect();
            json!({ "players": players, "slots": slots, "minutes": list.minutes, "note": list.note.get(self.lang) })
        };
        if let Found::Entry(Category::Mode, _) = found {
            entry["sizes"] = self.lists(found)?.into_iter().map(size).collect();
        }
        Ok(entry)
    }

    fn as_text(&self, found: Found, in_full: bool) -> Result<Reply> {
        let (lang, mut reply) = (self.lang, Reply::default());
        match found {
            Found::Step(id) => {
                let name = Term::Step.name(&self.rules.content, &id, lang);
                reply.say(Tone::Heading, msg!("{id} (step)", "{name} (paso {id})").get(lang));
            }
            Found::Entry(category, label) => {
                reply.say(
                    Tone::Heading,
                    format!("{} ({} {})", label.name(lang), self.rules.content.noun(category, lang), label.id),
                );
                if !label.about.is_empty() {
                    reply.say(Tone::Plain, label.about.get(lang));
                }
            }
        }
        if !in_full {
            return Ok(reply);
        }
        let is_shown_below =
            |key: &str| ["action", "size", "slots", "one-of", "cast", "minutes", "note"].contains(&key);
        let keys = self
            .keys(found)
            .into_iter()
            .filter(|(key, _)| found.kind() != "role" && found.kind() != "mode" || !is_shown_below(key));
        let related = self.related(found).map(|(heading, ids)| (heading.to_owned(), ids.into()));
        reply.table(keys.chain(related).filter_map(|(key, value)| self.key_row(found, key, &value)).collect());
        let mut actions: Vec<_> = self.actions(found).into_iter().map(|action| self.action_row(action)).collect();
        let mut seen = std::collections::BTreeSet::new();
        actions.retain(|(_, cells)| seen.insert(cells.clone()));
        if !actions.is_empty() {
            reply.say(Tone::Heading, lang.pick("Actions", "Acciones"));
            reply.table(actions);
        }
        self.show_lists(self.lists(found)?, &mut reply);
        Ok(reply)
    }

    fn key_row(&self, found: Found, key: String, value: &Json) -> Option<(Tone, Vec<String>)> {
        let (content, lang) = (&*self.rules.content, self.lang);
        if !lang.is_spanish() {
            return Some((Tone::Plain, vec![key, plain(value, lang)]));
        }
        let category = if let Found::Entry(category, _) = found { Some(category) } else { None };
        let is_shown_elsewhere = match category {
            Some(Category::Event | Category::Word) => key == "en" || key == "es",
            Some(Category::Modifier) => key == "action",
            _ => false,
        };
        let namer = KeyNamer { content, category, id: found.id().as_str(), lang };
        (!is_shown_elsewhere).then(|| (Tone::Plain, namer.row(&key, value).to_vec()))
    }

    fn action_row(&self, action: &Action) -> (Tone, Vec<String>) {
        let lang = self.lang;
        let when = action.step.as_ref().map(|step| {
            format!("{} {}", lang.pick("step", "paso:"), Term::Step.beside_id(&self.rules.content, &step.id, lang))
        });
        let uses = action.uses.map(|uses| format!("x{uses}"));
        (
            Tone::Plain,
            vec![
                usage(&self.rules.content, action, lang),
                join(when.iter().chain(&uses)),
                action.label.about.get(lang).to_owned(),
            ],
        )
    }

    fn show_lists(&self, lists: Vec<(usize, RoleList)>, reply: &mut Reply) {
        if lists.is_empty() {
            return;
        }
        let lang = self.lang;
        let minutes =
            if lists.iter().any(|(_, list)| list.minutes.is_some()) { lang.pick("Minutes", "Minutos") } else { "" };
        let mut rows = vec![(
            Tone::Heading,
            [lang.pick("Players", "Jugadores"), minutes, lang.pick("Slots", "Puestos")].map(String::from).to_vec(),
        )];
        for (players, list) in lists {
            let names = RoleSlot::describe(&list.slots, &self.rules.content, lang);
            let slots = lang.pick(RoleSlot::write_list(&list.slots), names);
            rows.push((Tone::Plain, vec![players.to_string(), list.minutes.unwrap_or_default(), slots]));
            if !list.note.is_empty() {
                rows.push((Tone::Faint, vec![String::new(), String::new(), list.note.get(lang).to_owned()]));
            }
        }
        reply.table(rows);
    }

    /// Its TOML, then its script: a role's own files, and the shared functions that it names.
    fn source(&self, found: Found) -> Vec<Excerpt> {
        let (content, id) = (&self.rules.content, found.id().as_str());
        let (mut tables, actions) = (self.tables(found), self.actions(found));
        let mut functions: Vec<String> = Vec::new();
        for action in &actions {
            let narrowers = action.args.iter().filter_map(|arg| arg.options.as_ref());
            functions.extend(action.run.iter().chain(&action.when).chain(narrowers).map(|name| name.id.to_string()));
            functions.extend([action.id().to_string(), format!("chose_{}", action.id())]);
        }
        match found {
            Found::Entry(Category::Role, _) => {
                tables.extend(actions.iter().map(|action| vec!["ability", action.id().as_str()]))
            }
            Found::Entry(Category::Mode, _) => {
                functions.extend(content.modes.get(id).and_then(|mode| Some(mode.build.as_ref()?.id.to_string())))
            }
            Found::Entry(Category::Kind(kind), _) => {
                let entry = content.kinds.get(&kind).and_then(|kind| Some((kind, kind.entries.get(id)?)));
                let fields = entry.into_iter().flat_map(|(kind, entry)| kind.fields.iter().zip(&entry.values));
                let named = fields.filter(|((_, ty), _)| *ty == Type::Function).filter_map(|(_, value)| value.as_str());
                functions.extend(named.map(str::to_owned));
            }
            Found::Entry(Category::Phase, _) => functions.push(format!("order_{id}")),
            Found::Entry(Category::Metric, _) => functions.push(format!("metric_{id}")),
            Found::Step(_) => functions.extend(["before", "at", "step"].map(|when| format!("{when}_{id}"))),
            Found::Entry(..) => {}
        }
        let mut excerpts: Vec<Excerpt> = tables.iter().flat_map(|path| self.outline.excerpts(path)).collect();
        for script in self.rules.sources.layers.iter().flat_map(|layer| layer.rhai()) {
            match (found, script.folder) {
                (Found::Entry(Category::Role, _), Some("roles"))
                | (Found::Entry(Category::Modifier, _), Some("modifiers")) => {
                    excerpts.extend((script.stem == id).then(|| Excerpt::whole(script.file)))
                }
                _ => {
                    for excerpt in
                        functions.iter().filter_map(|name| Excerpt::function(script.file, &script_name("", name)))
                    {
                        if !excerpts.contains(&excerpt) {
                            excerpts.push(excerpt);
                        }
                    }
                }
            }
        }
        excerpts
    }
}

/// A TOML value without its punctuation. Of a text in two languages, only the one in use.
fn plain(value: &Json, lang: Lang) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) if items.iter().any(Json::is_object) => {
            items.iter().map(|item| plain(item, lang)).collect::<Vec<_>>().join("; ")
        }
        Json::Array(items) => join(items.iter().map(|item| plain(item, lang))),
        Json::Object(keys) => keys.get(lang.pick("en", "es")).map_or_else(
            || join(keys.iter().map(|(key, item)| format!("{key} = {}", plain(item, lang)))),
            |text| plain(text, lang),
        ),
        other => other.to_string(),
    }
}
