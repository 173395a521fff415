//! Plays a finished game again on the fast path, as `sim` would, and compares it with Rhai's.

use super::outcome::{self, Events};
use super::run::Run;
use engine::game::Game;
use engine::script::{Detours, Interpreter};
use pack::{Category, Id, Lang, Result, Text, msg};
use std::rc::Rc;
use table::play::{PackCache, Session};

/// Each metric's value, but for those that have failed.
fn metrics(game: &Game, failed: &[Id]) -> Result<Vec<Option<i64>>> {
    let (rules, labels) = (game.rules(), game.content().catalog.labels(Category::Metric));
    let hooks = labels.filter(|label| !failed.contains(&label.id)).filter_map(|label| rules.metric(&label.id));
    hooks.map(|hook| rules.measure(game.state(), &hook)).collect()
}

/// How the two games differ, if they do, and the lines that kept functions off the fast path.
pub fn compare(packs: &Rc<PackCache>, run: &Run, failed_metrics: &[Id]) -> (Option<Text>, Detours) {
    let (Ok(rules), Ok(measured)) = (packs.load(run.game.rules().sources.id()), metrics(&run.game, failed_metrics))
    else {
        return (None, Detours::default());
    };
    let (played, interpreter) = rules.fast_first(|_| {
        let mut session = Session::new(packs.clone(), Lang::En);
        run.replay(&mut session)?;
        let game = session.game()?.clone();
        Ok((metrics(&game, failed_metrics)?, game))
    });
    // If the fast path gave up, Rhai played the game again, and `play_again` already checks that.
    let difference = played.ok().filter(|_| interpreter == Interpreter::Fast).and_then(|(metrics, game)| {
        if game.state().is_same_game(run.game.state()) {
            return (metrics != measured).then(|| msg!("a metric differs", "una métrica es distinta"));
        }
        let how = outcome::difference(&run.game, &game, 0, Events::All);
        Some(how.unwrap_or_else(|| msg!("their dice differ", "sus dados son distintos")))
    });
    let problem = difference.map(|how| {
        msg!(
            "the fast path and Rhai play this game differently: {how}. That is a fault in Moonrule, not in the pack. \
             Give `sim` the flag --no-fast-path",
            "la vía rápida y Rhai juegan esta partida de forma distinta: {how}. Es un fallo de Moonrule, no del \
             paquete. Pasa a `sim` la opción --no-fast-path",
            how = how
        )
    });
    (problem, rules.take_detours())
}

#[cfg(test)]
mod tests {
    use crate::check::{PackReport, RandomPlay, finding::Check};
    use engine::script::{LOWERED_WRONGLY, Rules};

    #[test]
    fn a_function_that_the_fast_path_runs_wrongly_is_found() {
        let rhai =
            format!("fn before_dawn() {{ {LOWERED_WRONGLY}(); }} fn {LOWERED_WRONGLY}() {{ finish(\"anyone\"); }}");
        let library = system::testing::with_variant(&rhai);
        let mut games =
            RandomPlay::new(&library, Rules::load(library.platform, library.read("ours").unwrap(), &[]).unwrap());
        games.play(2, None);
        let mut report = PackReport::default();
        games.finish(&mut report);
        assert!(report.findings.iter().any(|finding| finding.check == Check::FastPath && finding.is_error()));
    }
}
