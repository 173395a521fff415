//! Checks packs, by reading them and by playing them at random.

mod effects;
mod finding;
mod random_play;
mod reading;
mod report;
mod translations;

use crate::Output;
use engine::script::Rules;
use finding::{Check, Finding};
use pack::{Fault, Lang, Library, Result, msg};
use random_play::{Aim, RandomPlay};
use report::PackReport;
use serde_json::json;
use std::{collections::HashSet, rc::Rc};

/// What is wrong with a pack, short of playing it, and its rules if it loads.
pub fn faults(library: &Library, pack: &str) -> Result<(Vec<Fault>, Option<Rc<Rules>>)> {
    reading::check(library, pack).map(|(findings, rules)| (findings.into_iter().map(|it| it.fault).collect(), rules))
}

/// Each field is the flag of its name.
pub struct CheckRequest {
    /// With none, every pack is checked, and any folder that belongs to no pack is reported.
    pub packs: Vec<String>,
    pub play: Option<u64>,
    pub seed: u64,
    pub aim: Vec<String>,
    pub force: Vec<String>,
}

impl CheckRequest {
    /// Tells of each pack as it is done, and gives whether none has an error. `progress` is called after each random
    /// game, with how many of its pack's have been played.
    pub fn run(
        &self,
        library: &Library,
        lang: Lang,
        progress: &mut dyn FnMut(u64),
        tell: &mut dyn FnMut(Output),
    ) -> Result<bool> {
        let named = self.packs.iter().map(|pack| library.find(pack)).collect::<Result<Vec<_>>>()?;
        let (packs, strays) =
            if named.is_empty() { (library.ids(), reading::stray_folders(library)) } else { (named, Vec::new()) };
        let (mut reports, mut shown) = (Vec::new(), HashSet::new());
        for pack in packs {
            let report = self.check(library, pack, progress)?;
            tell(Output { text: report.text(self.play.is_some(), &mut shown, lang), ..Output::default() });
            reports.push(report);
        }
        let errors: usize = reports.iter().map(PackReport::errors).sum();
        let json = json!({
            "errors": errors,
            "warnings": reports.iter().map(PackReport::warnings).sum::<usize>() + strays.len(),
            "packs": reports.iter().map(|report| report.to_json(lang)).collect::<Vec<_>>(),
            "findings": strays.iter().map(|finding| finding.to_json(lang)).collect::<Vec<_>>(),
        });
        tell(Output::new(report::findings_text(&strays, &mut shown, lang), json));
        Ok(errors == 0)
    }

    fn check(&self, library: &Library, pack: String, progress: &mut dyn FnMut(u64)) -> Result<PackReport> {
        let (findings, rules) = reading::check(library, &pack)?;
        let mut report = PackReport { pack, findings, ..PackReport::default() };
        if let (Some(rules), Some(count)) = (rules, self.play) {
            let rules = random_play::with_hidden_modifiers(&rules).unwrap_or_else(|error| {
                let what = msg!(
                    "the hidden modifiers that no list deals",
                    "los modificadores ocultos que ninguna lista reparte"
                );
                report.findings.push(Finding::untried(Check::Belief, what, &error));
                rules
            });
            let has_aim = !self.aim.is_empty() || !self.force.is_empty();
            let aim = has_aim.then(|| Aim::parse(&rules, &self.aim, &self.force)).transpose()?;
            let mut games = RandomPlay::new(library, rules);
            for game in 0..count {
                games.play(self.seed.wrapping_add(game), aim.as_ref());
                progress(game + 1);
            }
            games.finish(&mut report);
        }
        // A script that fails as a game starts fails in every mode.
        let mut seen = HashSet::new();
        report.findings.retain(|finding| seen.insert(finding.fault.to_string()));
        Ok(report)
    }
}
