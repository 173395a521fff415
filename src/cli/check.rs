//! `moonrule check`.

use super::{Context, Status};
use crate::base::{Result, msg};
use crate::play::Tone;
use crate::term::out;
use crate::workbench::{self, Finding, Trial};
use serde_json::json;

#[derive(clap::Args)]
pub struct Options {
    /// The packs to check [default: all]
    packs: Vec<String>,
    /// Also play N random games of each, checking undo, saves, secrecy and that every step matters
    #[arg(long, value_name = "N")]
    play: Option<u64>,
    /// The seed of the first random game
    #[arg(long, value_name = "N", default_value_t = 0, requires = "play")]
    seed: u64,
}

struct Report {
    pack: String,
    findings: Vec<Finding>,
    games: u64,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let library = &context.shelf.library;
    let named = options.packs.iter().map(|pack| library.find(pack)).collect::<Result<Vec<_>>>()?;
    let (packs, strays) =
        if named.is_empty() { (library.ids(), workbench::stray_folders(library)) } else { (named, Vec::new()) };
    let (mut reports, mut shown) = (Vec::new(), Vec::new());
    for pack in packs {
        let report = check(context, options, pack)?;
        if !context.json {
            show(&report.findings, &mut shown);
            summarize(context, options, &report);
        }
        reports.push(report);
    }
    let errors: usize = reports.iter().map(Report::errors).sum();
    if context.json {
        let all = reports.iter().map(|report| report.findings.len()).sum::<usize>() + strays.len();
        out::json(&json!({
            "errors": errors,
            "warnings": all - errors,
            "packs": reports.iter().map(Report::to_json).collect::<Vec<_>>(),
            "findings": strays.iter().map(Finding::to_json).collect::<Vec<_>>(),
        }));
    } else {
        show(&strays, &mut shown);
    }
    Ok(if errors == 0 { Status::Fine } else { Status::Failed })
}

fn check(context: &Context, options: &Options, pack: String) -> Result<Report> {
    let library = &context.shelf.library;
    let (mut findings, rules) = workbench::check(library, &pack)?;
    let mut games = 0;
    if let (Some(rules), Some(count)) = (rules, options.play) {
        let (mut trial, progress) = (Trial::new(library, rules), indicatif::ProgressBar::new(count));
        for game in 0..count {
            trial.play(options.seed.wrapping_add(game));
            progress.inc(1);
        }
        progress.finish_and_clear();
        games = trial.games();
        findings.extend(trial.finish());
    }
    // A script that fails as a game starts fails in every mode.
    let mut seen = std::collections::HashSet::new();
    findings.retain(|finding| seen.insert(finding.fault.to_string()));
    Ok(Report { pack, findings, games })
}

/// A fault of a base pack is shown once, however many packs extend it.
fn show(findings: &[Finding], shown: &mut Vec<String>) {
    for text in findings.iter().map(Finding::to_string) {
        if !shown.contains(&text) {
            out::line(Tone::Plain, &format!("{text}\n"));
            shown.push(text);
        }
    }
}

fn summarize(context: &Context, options: &Options, report: &Report) {
    let Report { pack, findings, games } = report;
    let (errors, warnings) = (report.errors(), findings.len() - report.errors());
    let counts =
        msg!("{pack}: {errors} error(s), {warnings} warning(s)", "{pack}: {errors} error(es), {warnings} aviso(s)");
    let played = options.play.map(|_| msg!("in {games} game(s)", "en {games} partida(s)")).unwrap_or_default();
    out::line(if findings.is_empty() { Tone::Good } else { Tone::Warning }, counts.then(played).get(context.lang));
}

impl Report {
    fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.is_error()).count()
    }

    fn to_json(&self) -> serde_json::Value {
        json!({
            "id": self.pack,
            "errors": self.errors(),
            "warnings": self.findings.len() - self.errors(),
            "games": self.games,
            "findings": self.findings.iter().map(Finding::to_json).collect::<Vec<_>>(),
        })
    }
}
