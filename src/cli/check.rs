//! `moonrule check`.

use super::{Context, Status};
use engine::script::Detours;
use pack::{Lang, Result, join, msg};
use serde_json::json;
use table::play::Tone;
use terminal::out;
use tools::check::{self, Aim, Finding, RandomPlay, RandomPlayResults, Unreached};

/// How many unreached things of one kind are named, among those that a pack only inherits.
const INHERITED_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Options {
    /// The packs to check [default: all]
    packs: Vec<String>,
    /// Also play N random games of each, steered to reach every role, action, item and mode
    #[arg(long, value_name = "N")]
    play: Option<u64>,
    /// The seed of the first random game
    #[arg(long, value_name = "N", default_value_t = 0, requires = "play")]
    seed: u64,
    /// Steer every game towards these, such as role.medico, action.medico.protect or item.potion
    #[arg(long, value_name = "KIND.ID", value_delimiter = ',', requires = "play")]
    aim: Vec<String>,
    /// The same, and change the game with `put` where play does not get there
    #[arg(long, value_name = "KIND.ID", value_delimiter = ',', requires = "play")]
    force: Vec<String>,
}

struct PackReport {
    pack: String,
    findings: Vec<Finding>,
    games: u64,
    unreached: Vec<Unreached>,
    detours: Detours,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let library = &context.packs.library;
    let named = options.packs.iter().map(|pack| library.find(pack)).collect::<Result<Vec<_>>>()?;
    let (packs, strays) =
        if named.is_empty() { (library.ids(), check::stray_folders(library)) } else { (named, Vec::new()) };
    let (mut reports, mut shown) = (Vec::new(), Vec::new());
    for pack in packs {
        let report = check(context, options, pack)?;
        if !context.json {
            show(&report.findings, context.lang, &mut shown);
            report.detours.iter().for_each(|detour| out::line(Tone::Faint, detour.text.get(context.lang)));
            name_unreached(context, &report);
            summarize(context, options, &report);
        }
        reports.push(report);
    }
    let errors: usize = reports.iter().map(PackReport::errors).sum();
    if context.json {
        let all = reports.iter().map(|report| report.findings.len()).sum::<usize>() + strays.len();
        out::json(&json!({
            "errors": errors,
            "warnings": all - errors,
            "packs": reports.iter().map(|report| report.to_json(context.lang)).collect::<Vec<_>>(),
            "findings": strays.iter().map(|finding| finding.to_json(context.lang)).collect::<Vec<_>>(),
        }));
    } else {
        show(&strays, context.lang, &mut shown);
    }
    Ok(if errors == 0 { Status::Fine } else { Status::Failed })
}

fn check(context: &Context, options: &Options, pack: String) -> Result<PackReport> {
    let library = &context.packs.library;
    let (mut findings, rules) = check::check(library, &pack)?;
    let mut played = RandomPlayResults::default();
    if let (Some(rules), Some(count)) = (rules, options.play) {
        let aim = options.has_aim().then(|| Aim::parse(&rules, &options.aim, &options.force)).transpose()?;
        let (mut trial, progress) = (RandomPlay::new(library, rules), indicatif::ProgressBar::new(count));
        for game in 0..count {
            trial.play(options.seed.wrapping_add(game), aim.as_ref());
            progress.inc(1);
        }
        progress.finish_and_clear();
        played = trial.finish();
    }
    findings.extend(played.findings);
    // A script that fails as a game starts fails in every mode.
    let mut seen = std::collections::HashSet::new();
    findings.retain(|finding| seen.insert(finding.fault.to_string()));
    Ok(PackReport { pack, findings, games: played.games, unreached: played.unreached, detours: played.detours })
}

/// A fault of a base pack is shown once, however many packs extend it.
fn show(findings: &[Finding], lang: Lang, shown: &mut Vec<String>) {
    for text in findings.iter().map(|finding| finding.render(lang)) {
        if !shown.contains(&text) {
            out::line(Tone::Plain, &format!("{text}\n"));
            shown.push(text);
        }
    }
}

/// One line for what the pack adds or changes, and one for what it inherits.
fn name_unreached(context: &Context, report: &PackReport) {
    let (pack, lang) = (&report.pack, context.lang);
    for part in report.unreached.chunk_by(|a, b| a.is_own == b.is_own) {
        let is_own = part[0].is_own;
        let kinds = part.chunk_by(|a, b| a.category == b.category).map(|kind| {
            let shown = if is_own { kind.len() } else { kind.len().min(INHERITED_SHOWN) };
            let more = (shown < kind.len()).then(|| format!("+{}", kind.len() - shown));
            let ids = kind[..shown].iter().map(|unreached| unreached.id.clone()).chain(more);
            format!("{} {}", kind[0].noun.get(lang), join(ids))
        });
        let list = kinds.collect::<Vec<_>>().join("; ");
        let (tone, line) = match is_own {
            true => (Tone::Plain, msg!("{pack}: never reached: {list}", "{pack}: nunca se llegó a: {list}")),
            false => (
                Tone::Faint,
                msg!("{pack}: inherited and never reached: {list}", "{pack}: de lo heredado, nunca se llegó a: {list}"),
            ),
        };
        out::line(tone, line.get(lang));
    }
}

fn summarize(context: &Context, options: &Options, report: &PackReport) {
    let PackReport { pack, findings, games, .. } = report;
    let (errors, warnings) = (report.errors(), findings.len() - report.errors());
    let counts =
        msg!("{pack}: {errors} error(s), {warnings} warning(s)", "{pack}: {errors} error(es), {warnings} aviso(s)");
    let played = options.play.map(|_| msg!("in {games} game(s)", "en {games} partida(s)")).unwrap_or_default();
    out::line(if findings.is_empty() { Tone::Good } else { Tone::Warning }, counts.then(played).get(context.lang));
}

impl Options {
    fn has_aim(&self) -> bool {
        !self.aim.is_empty() || !self.force.is_empty()
    }
}

impl PackReport {
    fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.is_error()).count()
    }

    fn to_json(&self, lang: Lang) -> serde_json::Value {
        let unreached = |it: &Unreached| json!({ "kind": it.category.key(), "id": it.id, "own": it.is_own });
        let detours =
            self.detours.iter().map(|it| json!({ "file": it.file, "line": it.line, "message": it.text.get(lang) }));
        json!({
            "id": self.pack,
            "errors": self.errors(),
            "warnings": self.findings.len() - self.errors(),
            "games": self.games,
            "unreached": self.unreached.iter().map(unreached).collect::<Vec<_>>(),
            "off-fast-path": detours.collect::<Vec<_>>(),
            "findings": self.findings.iter().map(|finding| finding.to_json(lang)).collect::<Vec<_>>(),
        })
    }
}
