//! Turns the merged TOML tree into [`Content`], reporting every fault on the way.

mod actions;
mod args;
mod claims;
mod early_names;
mod evidence;
mod likeness;
mod modes;
mod modifiers;
mod parts;
mod presentation;
mod reader;
mod reserved;
mod results;
mod roles;
mod sim_reports;
mod values;

use crate::merge::tree::{Item, Node};
use crate::*;
use reader::{Reader, Written};
use std::rc::Rc;

/// The version of the pack format that this program reads.
const FORMAT: i64 = 1;

/// The content, even if it has faults, unless nothing could be read.
pub fn read_content(
    sources: &Sources,
    overrides: &[Override],
    scripts: &[ScriptWords],
    faults: &Faults,
) -> Option<Content> {
    faults.is_saved.set(sources.is_saved);
    faults.despite_slips(|| read_once(sources, overrides, scripts, faults))
}

fn read_once(sources: &Sources, overrides: &[Override], scripts: &[ScriptWords], faults: &Faults) -> Option<Content> {
    let mut root = merge(sources, overrides, scripts, faults)?;
    if reserved::report_clashes(&root, faults) {
        return None;
    }
    early_names::put_ids(&mut root);
    let ignores_beliefs = sources.quirks.contains(&crate::Quirk::IgnoresBeliefs);
    let public = if ignores_beliefs { Vec::new() } else { likeness::public_properties(&root) };
    likeness::copy_models(&mut root, &public, faults);
    check_foundations(&root, faults)?;
    let part_tables = parts::PartTables::take_from(&mut root, faults);
    part_tables.turn_to_day(&mut root, faults);
    part_tables.hoist_into(&mut root);
    let mut catalog = read_catalog(&root, faults);
    let parts = part_tables.expand(&mut root, &mut catalog, faults);
    let pack = Reader::new(&root, &keys::PACK, faults);
    pack.strings("extends");

    let label = read_label(sources.id().into(), &root, faults);
    let (other_languages, quirks) = (faults.other_languages(), sources.quirks.clone());
    let mut content = Content { label, catalog, parts, other_languages, quirks, ..Content::default() };
    for category in content.catalog.categories() {
        pack.check_entries(category.key());
    }
    values::read_options(pack, &mut content);
    values::read_properties(pack, &mut content);
    values::read_kinds(pack, &mut content);
    let mut tables = roles::read_roles(pack, &mut content);
    likeness::add_beliefs(pack, &mut content, &mut tables, &public);
    parts::add_homes(pack, &mut content, &mut tables);
    modifiers::read_modifiers(pack, &mut content, &mut tables);
    roles::add_granted_abilities(pack, &mut content, &mut tables, scripts);
    modifiers::add_modified_roles(pack, &mut content, &mut tables, (scripts, overrides));
    roles::finish_roles(pack, &mut content, &tables);
    // Selectors name properties, roles and groups, so whatever holds one comes after those.
    values::read_visibility(pack, &mut content);
    content.phases = read_each(pack, &content, Category::Phase, |label, table| read_phase(label, table, &content));
    actions::read_actions(pack, &mut content, &tables);
    faults.unless_saved(|faults| {
        likeness::report_hidden_bars(&content, &tables, faults);
        reserved::warn_of_shadows(&content, faults);
    });
    content.modes = read_each(pack, &content, Category::Mode, |label, table| modes::read_mode(label, table, &content));
    let deal = pack.get("deal").map(|node| pack.inner("deal", node));
    if let Some(deal) = deal {
        modes::read_deal_rules(deal, &mut content);
    }
    read_events(pack, &mut content);
    content.evidence = evidence::read_odds(deal, &content);
    results::read_results(pack, &mut content);
    if let Some(deal) = deal {
        deal.table("claims", |claims| claims::read_claims(claims, &mut content));
    }
    presentation::assume_chat(pack, &mut content);
    presentation::read_taps(pack, &mut content);
    let read_ending = |table: Reader| Ending { score: table.entry_id("score", &content), why: table.spanned("why") };
    content.ending = pack.table("ending", read_ending).unwrap_or_default();
    modifiers::check_roles_in_values(&content, faults);
    content.sim_reports = sim_reports::read_sim_reports(pack);

    content.first_phase = pack.entry("first-phase", &content).unwrap_or_default();
    content.default_mode = pack.entry("default-mode", &content).or((content.modes.len() > 0).then_some(0));
    for (count, what) in [(content.phases.len(), "phase"), (content.declared_roles().count(), "role")] {
        if count == 0 {
            let problem = msg!(
                "this pack has no [{what}.NAME] table. To change another game, add `extends = \"...\"`",
                "este paquete no tiene ninguna tabla [{what}.NOMBRE]. Para cambiar otro juego, añade `extends = \"...\"`"
            );
            faults.error(&root.place, problem);
        }
    }
    pack.finish_with(&Vec::from_iter(content.catalog.kinds.iter()), &[]);
    // With no side, each role has a fault already, and a script that looked one up would find no side for it.
    (content.sides.len() > 0 || content.declared_roles().count() == 0).then_some(content)
}

/// Fails if `extends` is misspelt or the format is another, since nothing else in the pack then makes sense.
fn check_foundations(root: &Node, faults: &Faults) -> Option<()> {
    let is_lost_base = |key: &str| {
        key != "extends" && vocabulary::in_english(key, ["extends"]).or(spelling::nearest(key, ["extends"])).is_some()
    };
    if let Some((key, node)) = root.keys()?.iter().find(|(key, node)| node.as_str().is_some() && is_lost_base(key)) {
        faults.error(&node.key, spelling::mistaken(spelling::KEY, key, "extends"));
        return None;
    }
    if let Some(format) = root.get("format").filter(|format| format.as_number() != Some(FORMAT)) {
        let problem = msg!(
            "this Moonrule reads packs with `format = {FORMAT}`; a newer pack needs a newer Moonrule",
            "este Moonrule lee paquetes con `format = {FORMAT}`; un paquete más nuevo necesita un Moonrule más nuevo"
        );
        faults.error(&format.place, problem);
        return None;
    }
    Some(())
}

/// The label and the table of each entry of a category.
fn entries_of<'a>(pack: Reader<'a>, content: &Content, category: Category) -> Vec<(Rc<Label>, Reader<'a>)> {
    let declared = keys::of_entries(category);
    let tables = pack.node.entries(category.key()).map(|(_, node)| Reader::new(node, declared, pack.faults));
    content.catalog.labels(category).cloned().zip(tables).collect()
}

/// Reads each entry of a category, and reports its unknown keys.
fn read_each<'a, T, All: FromIterator<T>>(
    pack: Reader<'a>,
    content: &Content,
    category: Category,
    read: impl Fn(Rc<Label>, Reader<'a>) -> T,
) -> All {
    entries_of(pack, content, category).into_iter().map(|(label, table)| table.read(|it| read(label, it))).collect()
}

/// Where an entry will stand in its table, which follows the catalog's order.
fn position<Ix: From<usize>>(content: &Content, category: Category, typed: &str) -> Result<Ix, Text> {
    let id = content.catalog.meant(category, typed)?;
    Ok(content.catalog.tables[&category].position(&id).unwrap_or_default().into())
}

/// An id is a letter followed by a-z, 0-9 and hyphens, which suit both commands and scripts.
fn is_id(text: &str) -> bool {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    text.starts_with(|c: char| c.is_ascii_lowercase()) && text.chars().all(plain)
}

/// Reports a text that cannot be an id.
fn check_id(text: &str, place: &Place, faults: &Faults) -> Id {
    if spelling::has_accents(text) {
        faults.error(place, spelling::no_accents(text, &spelling::fold(text)));
    } else if !is_id(text) {
        let folded = spelling::fold(text);
        let advice = is_id(&folded).then(|| msg!("Write `{folded}`.", "Escribe `{folded}`."));
        let problem = msg!(
            "`{text}` cannot be an id: it starts with a letter and has only a-z, 0-9 and hyphens.",
            "`{text}` no puede ser un id: un id empieza por una letra y solo lleva a-z, 0-9 y guiones."
        );
        faults.error(place, problem.then(advice.unwrap_or_default()));
    }
    text.into()
}

fn read_label(id: Id, node: &Node, faults: &Faults) -> Rc<Label> {
    let table = Reader::new(node, &keys::LABEL, faults);
    Rc::new(Label {
        id,
        name: table.text("name"),
        about: table.text("about"),
        aliases: table.strings("aliases").into_iter().map(|(alias, _)| alias.to_owned()).collect(),
        place: node.key.clone(),
        latest: node.latest().clone(),
    })
}

/// The label of a table whose key is its id.
fn entry_label(id: &str, node: &Node, faults: &Faults) -> Rc<Label> {
    read_label(check_id(id, &node.key, faults), node, faults)
}

/// Every id and name comes first, so that any table can refer to any other.
fn read_catalog(root: &Node, faults: &Faults) -> Catalog {
    let kinds = root.entries("kind").map(|(id, node)| entry_label(id, node, faults)).collect();
    let mut catalog = Catalog { kinds, ..Catalog::default() };
    for category in Category::BUILT_IN.into_iter().chain(catalog.kinds.iter().map(|kind| Category::Kind(kind.id))) {
        let table = catalog.tables.entry(category).or_default();
        // Actions are spread over roles and abilities, and join the catalog as they are read.
        for (id, node) in root.entries(category.key()).filter(|_| category != Category::Action) {
            let mut label = entry_label(id, node, faults);
            if matches!(category, Category::Word | Category::Event) {
                Rc::make_mut(&mut label).name = Reader::new(node, &keys::LANGUAGES, faults).translated_text();
            }
            table.push(label);
        }
    }
    catalog
}

fn read_phase(label: Rc<Label>, table: Reader, content: &Content) -> Phase {
    let clock = |id: &str| {
        let option: usize = position(content, Category::Option, id)?;
        match content.options[option].ty {
            Type::Int { .. } => Ok(option),
            _ => Err(msg!("the option `{id}` is not a number", "la opción `{id}` no es un número")),
        }
    };
    let selector = |text| parse_selector(text, content, table.faults);
    Phase {
        label,
        next: table.entry("next", content),
        new_round: table.flag("new-round"),
        waits: table.choice("waits"),
        wait_after: table.spanned("wait-after"),
        secret: table.flag("secret"),
        seconds: table.parsed("seconds", clock),
        first_seconds: table.parsed("first-seconds", clock),
        exchange: table.flag("exchange"),
        keeps_clock: table.flag("keeps-clock"),
        title: presentation::read_wording(table, "title", &["round".into()], content),
        shows_pass: table.flag("shows-pass"),
        tap: None,
        wake: table.strings("wake").into_iter().filter_map(selector).collect(),
    }
}

/// Reads the events. Words and metrics are whole in the catalog, and only have their keys checked.
fn read_events(pack: Reader, content: &mut Content) {
    let sentence = |(lang, (text, place)): (Lang, Written)| {
        Some((lang, pack.faults.or_report(place, Sentence::parse(text, &content.catalog))?))
    };
    content.events = read_each(pack, content, Category::Event, |label, table| {
        let wording = Wording::new(table.translations().filter_map(sentence).collect());
        EventText { label, wording, chat: table.flag("chat"), tags: table.ids("tags") }
    });
    for (_, table) in [Category::Word, Category::Metric].into_iter().flat_map(|it| entries_of(pack, content, it)) {
        table.finish();
    }
}

/// A selector as it is written at a place. What is wrong or unclear in it is reported.
fn parse_selector((text, place): Written, content: &Content, faults: &Faults) -> Option<Selector> {
    let selector = faults.or_report(place, Selector::meant(text, content))?;
    for warning in unclear_negations(&selector.text, content) {
        faults.warn(place, warning);
    }
    Some(selector)
}

/// The fault of an entry that lacks a key, which is also what a misspelt override of one of `others` looks like.
fn lacks<S: AsRef<str>>(id: &str, needs: Text, others: impl Iterator<Item = S>) -> Text {
    let near = spelling::nearest(id, others.filter(|other| other.as_ref() != id));
    lacks_or_overrides(id, needs, near.as_ref().map(AsRef::as_ref))
}

fn lacks_or_overrides(id: &str, needs: Text, meant: Option<&str>) -> Text {
    let hint = meant.map(|meant| {
        msg!("If it is meant to override `{meant}`, fix the id.", "Si querías cambiar `{meant}`, corrige el id.")
    });
    msg!("`{id}` needs {needs}.", "`{id}` necesita {needs}.", needs = needs).then(hint.unwrap_or_default())
}
