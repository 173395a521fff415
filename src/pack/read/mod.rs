//! Turns the merged TOML tree into [`Content`], reporting every fault on the way.

mod actions;
mod args;
mod claims;
mod early_names;
mod evidence;
mod keys;
mod likeness;
mod modes;
mod modifiers;
mod parts;
mod presentation;
mod reserved;
mod results;
mod roles;
mod sim_reports;
mod values;

use crate::merge::languages;
use crate::merge::tree::{Item, Node};
use crate::*;

use keys::{Reader, check_id};
use std::rc::Rc;

/// The version of the pack format that this release reads.
const FORMAT: i64 = 1;
const LABEL_KEYS: [&str; 3] = ["name", "about", "aliases"];

/// The content, even if it has faults, unless nothing could be read.
pub fn read_content(
    sources: &Sources,
    overrides: &[Override],
    scripts: &[ScriptWords],
    faults: &Faults,
) -> Option<Content> {
    faults.despite_slips(|| read_once(sources, overrides, scripts, faults))
}

fn read_once(sources: &Sources, overrides: &[Override], scripts: &[ScriptWords], faults: &Faults) -> Option<Content> {
    let mut root = merge(sources, overrides, scripts, faults)?;
    if reserved::report_clashes(&root, faults) {
        return None;
    }
    early_names::put_ids(&mut root);
    likeness::copy_models(&mut root, faults);
    // Without its base, nothing else in a pack makes sense.
    let is_lost_base = |key: &str| {
        vocabulary::translates(key, "extends") || (key != "extends" && spelling::nearest(key, ["extends"]).is_some())
    };
    if let Some((key, node)) = root.keys()?.iter().find(|(key, node)| node.as_str().is_some() && is_lost_base(key)) {
        faults.error(&node.key, spelling::unknown(keys::KEY, key, ["extends"]));
        return None;
    }
    if let Some(format) = root.get("format").filter(|format| format.as_number() != Some(FORMAT)) {
        faults.error(
            &format.place,
            msg!(
                "this Moonrule reads packs with `format = {FORMAT}`; a newer pack needs a newer Moonrule",
                "este Moonrule lee paquetes con `format = {FORMAT}`; un paquete más nuevo necesita un Moonrule más \
                 nuevo"
            ),
        );
        return None;
    }
    let part_tables = parts::PartTables::take_from(&mut root, faults);
    part_tables.hoist_into(&mut root);
    let mut catalog = read_catalog(&root, faults);
    let parts = part_tables.expand(&mut root, &mut catalog, faults);
    let mut top = Reader::new(&root, faults);
    top.allow(["format", "ability", "kind"].into_iter().chain(LABEL_KEYS));
    top.strings("extends");

    let mut content = Content {
        label: read_label(sources.id().into(), &root, faults),
        catalog,
        parts,
        other_languages: faults.other_languages(),
        first_phase: Default::default(),
        default_mode: None,
        options: Registry::default(),
        properties: Registry::default(),
        sides: Registry::default(),
        groups: Registry::default(),
        roles: Registry::default(),
        has_beliefs: false,
        modifiers: Registry::default(),
        actions: Registry::default(),
        phases: Registry::default(),
        modes: Registry::default(),
        events: Registry::default(),
        kinds: Registry::default(),
        unique_option: None,
        apart: Vec::new(),
        evidence: Evidence::default(),
        ending: Ending::default(),
        sim_reports: Registry::default(),
        named_functions: Vec::new(),
        quirks: sources.quirks.clone(),
    };
    for category in content.catalog.0.keys() {
        let _ = top.entries(category.key());
    }
    top.allow([languages::KEY]);
    let pack = PackTree { root: &root, faults };
    values::read_options(pack, &mut content);
    values::read_properties(pack, &mut content);
    values::read_kinds(pack, &mut content);
    let mut tables = roles::read_roles(pack, &mut content);
    parts::add_homes(pack, &mut content, &mut tables);
    modifiers::read_modifiers(pack, &mut content, &mut tables);
    roles::add_granted_abilities(pack, &mut content, &mut tables, scripts);
    modifiers::add_modified_roles(pack, &mut content, &mut tables, (scripts, overrides));
    roles::finish_roles(pack, &mut content, &tables);
    // Selectors name properties, roles and groups, so whatever holds one comes after those.
    values::read_visibility(pack, &mut content);
    read_phases(pack, &mut content);
    actions::read_actions(pack, &mut content, &tables);
    modes::read_modes(pack, &mut content);
    modes::read_deal_rules(&mut top, &mut content);
    read_events(pack, &mut content);
    evidence::read_odds(pack, &mut content);
    results::read_results(pack, &mut content);
    claims::read_claims(pack, &mut content);
    presentation::assume_chat(pack, &mut content);
    presentation::read_taps(pack, &mut content);
    content.ending = presentation::read_ending(&mut top, &content).unwrap_or_default();
    sim_reports::read_sim_reports(&mut top, &mut content);

    let first_phase = top.parsed("first-phase", |id| position(&content, Category::Phase, id));
    content.first_phase = first_phase.unwrap_or_default();
    let default_mode = top.parsed("default-mode", |id| position(&content, Category::Mode, id));
    content.default_mode = default_mode.or((content.modes.len() > 0).then_some(0));
    for (count, what) in [(content.phases.len(), "phase"), (content.declared_roles().count(), "role")] {
        if count == 0 {
            faults.error(
                &root.place,
                msg!(
                    "this pack has no [{what}.NAME] table. To change another game, add `extends = \"...\"`",
                    "este paquete no tiene ninguna tabla [{what}.NOMBRE]. Para cambiar otro juego, añade `extends = \
                     \"...\"`"
                ),
            );
        }
    }
    top.finish();
    // With no side, each role has a fault already, and a script that looked one up would find no side for it.
    (content.sides.len() > 0 || content.declared_roles().count() == 0).then_some(content)
}

/// The merged tree, and where its faults go.
#[derive(Clone, Copy)]
struct PackTree<'a> {
    root: &'a Node,
    faults: &'a Faults,
}

impl<'a> PackTree<'a> {
    /// Reads each table of a category, and reports the keys that `read` leaves.
    fn read_each<T>(
        self,
        content: &Content,
        category: Category,
        mut read: impl FnMut(Rc<Label>, &mut Reader<'a>) -> T,
    ) -> Vec<T> {
        let entries = self.root.entries(category.key()).zip(content.catalog.labels(category));
        let read = entries.map(|((_, node), label)| {
            let mut table = Reader::new(node, self.faults);
            table.allow(LABEL_KEYS);
            let entry = read(label.clone(), &mut table);
            table.finish();
            entry
        });
        read.collect()
    }
}

/// Where an entry will stand in its table, which follows the catalog's order.
fn position<Ix: From<usize>>(content: &Content, category: Category, id: &str) -> Result<Ix, Text> {
    let id = content.catalog.meant(category, id)?.id;
    Ok(content.catalog.0[&category].position(&id).unwrap_or_default().into())
}

fn read_label(id: crate::Id, node: &Node, faults: &Faults) -> Rc<Label> {
    let mut table = Reader::new(node, faults);
    Rc::new(Label {
        id,
        name: table.text("name"),
        about: table.text("about"),
        aliases: table.strings("aliases").into_iter().map(|(alias, _)| alias.to_owned()).collect(),
        place: node.key.clone(),
        latest: node.latest().clone(),
    })
}

/// Every id and name comes first, so that any table can refer to any other.
fn read_catalog(root: &Node, faults: &Faults) -> Catalog {
    let mut categories = Category::BUILT_IN.to_vec();
    categories.extend(root.entries("kind").map(|(id, node)| Category::Kind(check_id(id, &node.key, faults))));
    let mut catalog = Catalog::default();
    for category in categories {
        let table = catalog.0.entry(category).or_default();
        // Actions are spread over roles and abilities, and join the catalog as they are read.
        for (id, node) in root.entries(category.key()).filter(|_| category != Category::Action) {
            let mut label = read_label(check_id(id, &node.key, faults), node, faults);
            if matches!(category, Category::Word | Category::Event) {
                Rc::make_mut(&mut label).name = Reader::new(node, faults).languages();
            }
            table.push(label);
        }
    }
    catalog
}

fn read_phases(pack: PackTree, content: &mut Content) {
    let clock = |id: &str| {
        let option: usize = position(content, Category::Option, id)?;
        let is_number = matches!(content.options[option].ty, Type::Int { .. });
        if is_number {
            Ok(option)
        } else {
            Err(msg!("the option `{id}` is not a number", "la opción `{id}` no es un número"))
        }
    };
    let phases = pack.read_each(content, Category::Phase, |label, table| Phase {
        label,
        next: table.parsed("next", |id| position(content, Category::Phase, id)),
        new_round: table.flag("new-round", false),
        waits: table
            .choice("waits", &[("next", Waits::Next), ("choices", Waits::Choices), ("never", Waits::Never)])
            .unwrap_or(Waits::Next),
        wait_after: table.spanned("wait-after"),
        secret: table.flag("secret", false),
        seconds: table.parsed("seconds", clock),
        first_seconds: table.parsed("first-seconds", clock),
        exchange: table.flag("exchange", false),
        keeps_clock: table.flag("keeps-clock", false),
        title: presentation::read_wording(table, "title", &["round".into()], content),
        shows_pass: table.flag("shows-pass", true),
        tap: table.node("tap").map(|_| Vec::new()),
        wake: table.strings("wake").into_iter().filter_map(|text| parse_selector(text, content, pack.faults)).collect(),
    });
    content.phases = phases.into_iter().collect();
}

fn read_events(pack: PackTree, content: &mut Content) {
    let events = pack.read_each(content, Category::Event, |label, table| {
        let read = |(lang, key)| Some((lang, table.parsed(key, |text| Sentence::parse(text, &content.catalog))?));
        let wording = Wording::new(keys::language_keys(pack.faults).filter_map(read).collect());
        table.allow(results::RESULT_KEYS);
        EventText { label, wording, chat: table.flag("chat", false), tags: table.ids("tags") }
    });
    content.events = events.into_iter().collect();
    pack.read_each(content, Category::Word, |_, table| {
        table.allow(keys::language_keys(pack.faults).map(|(_, key)| key))
    });
    pack.read_each(content, Category::Metric, |_, _| ());
}

/// A selector as it is written at a place. What is wrong or unclear in it is reported.
fn parse_selector((text, place): (&str, &Place), content: &Content, faults: &Faults) -> Option<Selector> {
    let selector = Selector::meant(text, content).map_err(|problem| faults.error(place, problem)).ok()?;
    unclear_negations(&selector.text, content).into_iter().for_each(|warning| faults.warn(place, warning));
    Some(selector)
}

/// A selector key, or its default.
fn read_selector<'a>(table: &mut Reader<'a>, key: &'a str, default: &str, content: &Content) -> Selector {
    let written = table.string(key).and_then(|text| parse_selector(text, content, table.faults));
    written.or_else(|| Selector::parse(default, content).ok()).unwrap_or_default()
}

/// Reports a table that lacks a key, which is also what a misspelt override looks like.
fn missing<S: AsRef<str>>(
    faults: &Faults,
    place: &Place,
    id: &str,
    needs: impl Into<Text>,
    others: impl Iterator<Item = S>,
) {
    let near = spelling::nearest(id, others.filter(|other| other.as_ref() != id));
    missing_with_hint(faults, place, id, needs.into(), near.as_ref().map(AsRef::as_ref));
}

fn missing_with_hint(faults: &Faults, place: &Place, id: &str, needs: Text, meant: Option<&str>) {
    let hint = meant.map(|meant| {
        msg!("If it is meant to override `{meant}`, fix the id.", "Si querías cambiar `{meant}`, corrige el id.")
    });
    faults.error(
        place,
        msg!("`{id}` needs {needs}.", "`{id}` necesita {needs}.", needs = needs).then(hint.unwrap_or_default()),
    );
}
