//! What can be found wrong with a pack without playing it.

use super::finding::{Check, Finding};
use super::translations::dropped_blanks;
use engine::game::{Setup, TURN_OPTIONS};
use engine::script::{HookKind, Rules};
use pack::{
    ArgKind, Category, Error, ErrorKind, Faults, Id, Labelled, Library, Mode, Place, Result, Type, join_runs, msg,
    spelling,
};
use std::{collections::BTreeSet, rc::Rc};

/// How many deals of each table size go through the pack's `check_deal` and `on_start`.
const DEALS: u64 = 6;

/// Everything wrong with a pack, and its rules if it loads. Fails only if there is no such pack.
pub fn check(library: &Library, pack: &str) -> Result<(Vec<Finding>, Option<Rc<Rules>>)> {
    let faults = Faults::default();
    let sources = match library.read_chain(&library.find(pack)?, &faults) {
        Ok(sources) => sources,
        Err(error) => return Ok((vec![Finding::error(Check::Load, None, error)], None)),
    };
    let rules = sources.and_then(|sources| Rules::check(library.platform, sources, &[], &faults));
    let mut findings: Vec<_> = faults.into_vec().into_iter().map(|fault| Finding::of(Check::Load, fault)).collect();
    if let Some(rules) = &rules {
        findings.extend(rules.audit().into_iter().map(|fault| Finding::of(Check::Audit, fault)));
        findings.extend(rules.content.modes.iter().flat_map(|mode| undealable(rules, mode)));
        findings.extend(super::effects::unread(rules));
        // Report these only for this pack's own files. A base pack's are reported when that pack is checked.
        let is_own = |finding: &Finding| finding.fault.place.as_ref().map(Place::pack) == Some(rules.sources.id());
        let slips = [
            missing_text(rules),
            dropped_blanks(&rules.content),
            unused(rules),
            unfilled_columns(rules),
            misspelt_tags(rules),
        ];
        findings.extend(slips.into_iter().flatten().filter(is_own));
    }
    findings.sort_by_key(|finding| {
        (!finding.is_error(), finding.fault.place.as_ref().map(|place| (place.file.path.clone(), place.span.start)))
    });
    Ok((findings, rules))
}

/// The columns of reports whose figure no script has a name for, as when one of the two is misspelt.
fn unfilled_columns(rules: &Rules) -> Vec<Finding> {
    let columns = rules.content.sim_reports.iter().flat_map(|report| report.columns.iter().map(move |it| (report, it)));
    let unfilled = columns.filter_map(|(report, column)| {
        let mut figures = [column.of].into_iter().chain(column.per).map(|at| report.figures[at]);
        let figure = figures.find(|it| !rules.knows_field(it) && !rules.mentions(it))?;
        let message = msg!(
            "no script gives `measure` a figure called `{figure}`, so this column stays empty",
            "ningún script le da a `measure` una cifra llamada `{figure}`, así que esta columna queda vacía"
        );
        Some(Finding::warning(Check::Unused, Some(&column.label.place), message))
    });
    unfilled.collect()
}

/// The folders under `content/` and `rules/` that belong to no pack, so that nothing would ever read them.
pub fn stray_folders(library: &Library) -> Vec<Finding> {
    let (ids, mut findings) = (library.ids(), Vec::new());
    for top in ["content", "rules"] {
        let names = library.folders_in(top);
        for name in
            names.iter().filter(|name| !ids.contains(name) && !name.starts_with(['.', '_']) && *name != pack::COMMON)
        {
            let hint = spelling::nearest(name, &ids).map(|near| spelling::hint(name, [near]));
            let message = msg!(
                "{top}/{name}/ is ignored, since there is no content/{name}/pack.toml.",
                "{top}/{name}/ se pasa por alto, porque no existe content/{name}/pack.toml."
            );
            findings.push(Finding::warning(Check::Load, None, message.then(hint.unwrap_or_default())));
        }
    }
    findings
}

/// A table of this size under a mode.
pub(super) fn table(rules: &Rc<Rules>, mode: &Mode, players: usize) -> Result<Setup> {
    let mut setup = Setup::new(rules.clone());
    setup.mode = Some(mode.id());
    setup.add_players(if mode.cast.is_empty() { players } else { 0 })?;
    Ok(setup)
}

/// The errors of those deals that do not start.
fn failed_deals(rules: &Rc<Rules>, mode: &Mode, players: usize) -> Result<Vec<Error>> {
    let plan = table(rules, mode, players)?.plan()?;
    Ok((0..DEALS).filter_map(|seed| plan.deal(seed).and_then(|roles| plan.start(seed, &roles, false)).err()).collect())
}

fn undealable(rules: &Rc<Rules>, mode: &Mode) -> Vec<Finding> {
    let (id, place, sizes) = (mode.id(), Some(&mode.label.latest), mode.table_sizes());
    if sizes.is_empty() {
        let message = msg!(
            "the mode `{id}` has no role list for any table size",
            "el modo `{id}` no tiene lista de roles para ningún tamaño de mesa"
        );
        return vec![Finding::error(Check::Deal, place, message)];
    }
    let (listed, stated) = (mode.describe_sizes(), Vec::from_iter(mode.players.clone().into_iter().flatten()));
    let unlisted = Vec::from_iter(stated.iter().copied().filter(|players| *players > 0 && !sizes.contains(players)));
    let missing = join_runs(&unlisted);
    let mismatch = msg!(
        "`players` allows {missing}, and the mode `{id}` has a list only for {listed}",
        "`players` admite {missing}, y el modo `{id}` solo tiene lista para {listed}"
    );
    if !stated.is_empty() && stated.iter().all(|players| !sizes.contains(players)) {
        return vec![Finding::error(Check::Deal, place, mismatch)];
    }
    // Each distinct error, with whether it is fatal and the table sizes at which it occurs.
    let mut causes: Vec<(Error, bool, Vec<usize>)> = Vec::new();
    let without_numbers = |error: &Error| error.to_string().replace(|c: char| c.is_ascii_digit(), "");
    for &players in &sizes {
        let errors = failed_deals(rules, mode, players).unwrap_or_else(|error| vec![error; DEALS as usize]);
        let Some(error) = errors.first() else { continue };
        let is_fatal = errors.len() == DEALS as usize || error.kind() == ErrorKind::Script;
        match causes
            .iter_mut()
            .find(|(old, fatal, _)| *fatal == is_fatal && without_numbers(old) == without_numbers(error))
        {
            Some((.., stopped)) => stopped.push(players),
            None => causes.push((error.clone(), is_fatal, vec![players])),
        }
    }
    let describe = |(error, is_fatal, stopped): (Error, bool, Vec<usize>)| {
        let players = join_runs(&stopped);
        if error.kind() == ErrorKind::Script {
            Finding::error(Check::Script, None, error)
        } else if is_fatal {
            let message = msg!(
                "the mode `{id}` cannot be dealt to {players} players: {error}",
                "el modo `{id}` no se puede repartir a {players} jugadores: {error}",
                error = error.text()
            );
            Finding::error(Check::Deal, place, message)
        } else {
            let message = msg!(
                "some deals of the mode `{id}` to {players} players are refused: {error}",
                "se rechazan algunos repartos del modo `{id}` a {players} jugadores: {error}",
                error = error.text()
            );
            Finding::warning(Check::Deal, place, message)
        }
    };
    let mut findings: Vec<_> = causes.into_iter().map(describe).collect();
    findings.extend((!unlisted.is_empty()).then(|| Finding::warning(Check::Deal, place, mismatch)));
    if let Some(default) = mode.default_players.filter(|default| !sizes.contains(default)) {
        let message = msg!(
            "`default-players` is {default}, and the mode `{id}` is for {}",
            "`default-players` vale {default}, y el modo `{id}` es para {}",
            mode.describe_sizes()
        );
        findings.push(Finding::error(Check::Deal, place, message));
    }
    findings
}

/// Warns of entries that lack a `name` or an `about` for players to read.
fn missing_text(rules: &Rules) -> Vec<Finding> {
    let mut findings = Vec::new();
    for category in rules.content.catalog.categories() {
        let (needs_name, needs_about) = match category {
            Category::Role | Category::Modifier | Category::Kind(_) => (true, true),
            Category::Mode | Category::Side | Category::Phase | Category::Action => (true, false),
            Category::Option => (false, true),
            _ => continue,
        };
        for label in rules.content.catalog.labels(category) {
            let lacks = match (needs_name && label.name.is_empty(), needs_about && label.about.is_empty()) {
                (true, true) => msg!("`name` and no `about`", "`name` ni `about`"),
                (true, false) => "`name`".into(),
                (false, true) => "`about`".into(),
                (false, false) => continue,
            };
            let id = label.id;
            let message = msg!(
                "the {category} `{id}` has no {lacks} for players to read",
                "[{category}.{id}] no tiene {lacks} para quienes juegan",
                lacks = lacks
            );
            findings.push(Finding::warning(Check::Text, Some(&label.place), message));
        }
    }
    findings
}

fn unused(rules: &Rules) -> Vec<Finding> {
    let content = &rules.content;
    // A script may build an id from a beginning or an end: `"died-by-" + cause`.
    let is_mentioned = |id: &str| {
        rules.mentions(id)
            || id.match_indices('-').any(|(at, _)| rules.mentions(&id[..=at]) || rules.mentions(&id[at..]))
    };
    let clocks = content.phases.iter().flat_map(|phase| [phase.seconds, phase.first_seconds]);
    let in_tables: Vec<usize> = clocks.chain([content.unique_option]).flatten().collect();
    let options = content.options.enumerate().filter(|(at, option)| {
        !in_tables.contains(at) && !TURN_OPTIONS.iter().any(|(id, _)| option.id() == *id) && !is_mentioned(&option.id())
    });

    let arguments = content.actions.iter().flat_map(|action| &action.args);
    let offered = arguments.filter_map(|arg| if let ArgKind::OneOf(words) = &arg.kind { Some(words) } else { None });
    let allowed = content
        .options
        .iter()
        .filter_map(|option| if let Type::OneOf(words) = &option.ty { Some(words) } else { None });
    let words: Vec<_> = offered.chain(allowed).flatten().collect();
    let events = content.events.iter().filter(|event| !is_mentioned(&event.id()) && !words.contains(&&event.id()));

    let options = options.map(|(_, option)| {
        let id = option.id();
        let message = msg!(
            "nothing reads the option `{id}`. A script does so with `option(\"{id}\")`",
            "nada lee la opción `{id}`. Un script lo hace con `option(\"{id}\")`"
        );
        Finding::warning(Check::Unused, Some(&option.label.place), message)
    });
    let events = events.map(|event| {
        let id = event.id();
        let message = msg!(
            "nothing tells the event `{id}`. A script does so with `announce(\"{id}\")` or `tell`",
            "nada cuenta el suceso `{id}`. Un script lo hace con `announce(\"{id}\")` o con `tell`"
        );
        Finding::warning(Check::Unused, Some(&event.label.place), message)
    });
    options.chain(events).collect()
}

/// Warns of likely typos in tags. Tags are not declared, so a typo shows only as a tag that is written once, is never
/// read, and is spelt nearly like another.
fn misspelt_tags(rules: &Rules) -> Vec<Finding> {
    let content = &rules.content;
    let roles = content.roles.iter().map(|role| &role.tags);
    let actions = content.actions.iter().map(|action| &action.tags);
    let events = content.events.iter().map(|event| &event.tags);
    let entries = content.kinds.iter().flat_map(|kind| kind.entries.iter()).map(|entry| &entry.tags);
    let tags: BTreeSet<&str> = roles.chain(actions).chain(events).chain(entries).flatten().map(Id::as_str).collect();
    let flags = content.properties.iter().filter(|property| property.ty == Type::Bool).map(|flag| flag.id().as_str());
    let known: BTreeSet<&str> = tags.iter().copied().chain(flags).collect();

    let is_read = |tag: &str| rules.mentions(tag) || rules.hook(None, &HookKind::Sensible.name(tag), 2).is_some();
    let slips = tags.iter().filter(|tag| !is_read(tag)).filter_map(|&tag| {
        let near = spelling::nearest(
            tag,
            known.iter().filter(|other| **other != tag && !other.starts_with(&format!("{tag}-"))),
        )?;
        let is_part = |c: char| c.is_alphanumeric() || c == '-';
        let mut places = rules.sources.files().flat_map(|file| {
            let whole = |&(at, _): &(usize, &str)| {
                !file.text[..at].ends_with(is_part) && !file.text[at + tag.len()..].starts_with(is_part)
            };
            file.text
                .match_indices(tag)
                .filter(whole)
                .map(|(at, _)| Place::new(file, at..at + tag.len()))
                .collect::<Vec<_>>()
        });
        let only = places.next().filter(|_| places.next().is_none())?;
        let message = msg!(
            "nothing looks for the tag `{tag}`. Did you mean `{near}`?",
            "nada busca la etiqueta `{tag}`. ¿Quisiste decir `{near}`?"
        );
        Some(Finding::warning(Check::Unused, Some(&only), message))
    });
    slips.collect()
}
