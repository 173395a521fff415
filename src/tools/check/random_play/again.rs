//! Plays a finished game again through a session, then saves, loads, records, undoes and redoes it.

use super::run::Run;
use super::{Check, outcome};
use pack::state::{Rng, State};
use pack::{Error, Lang, Text, msg};
use std::rc::Rc;
use table::play::{PackCache, Session, run_scenario};

/// Returns the first check that fails, and how. `packs` has a second copy of the rules.
pub fn play_again(packs: &Rc<PackCache>, run: &Run, saves: bool, dice: &mut Rng) -> Result<(), (Check, Text)> {
    let (positions, commands) = (&run.positions, run.positions.len() - 1);
    let mut session = Session::new(packs.clone(), Lang::En);
    let (again, doing) = (run.replay(&mut session), msg!("playing the same seed again", "repetir la misma semilla"));
    compare(Check::Repeat, doing, again, &session, &positions[commands])?;

    if saves {
        let mut loaded = Session::new(PackCache::new(session.packs.library.built_in()), Lang::En);
        let restored = session.to_text().and_then(|text| loaded.restore(&text)).map(drop);
        compare(Check::Save, msg!("saving and loading", "guardar y cargar"), restored, &loaded, &positions[commands])?;
    }
    if commands > 0 {
        let back = 1 + dice.below(commands);
        for (verb, reached) in [("undo", commands - back), ("redo", commands)] {
            let line = format!("{verb} {back}");
            let moved = session.execute(&line).map(drop);
            compare(Check::Undo, format!("`{line}`").into(), moved, &session, &positions[reached])?;
        }
    }
    if saves { record(&session, &positions[commands]) } else { Ok(()) }
}

/// Requires that what `record` writes of a session passes as a scenario, and comes to this state.
fn record(session: &Session, wanted: &State) -> Result<(), (Check, Text)> {
    let mut fresh = session.blank();
    let passed = session.scenario().and_then(|text| run_scenario(&mut fresh, "record", &text, |_| ()));
    compare(
        Check::Record,
        msg!("playing what `record` writes", "jugar lo que escribe `grabar`"),
        passed,
        &fresh,
        wanted,
    )
}

/// Requires that a session has come to exactly this state.
fn compare(
    check: Check,
    doing: Text,
    done: Result<(), Error>,
    session: &Session,
    wanted: &State,
) -> Result<(), (Check, Text)> {
    let game = done.and_then(|()| session.game()).map_err(|error| {
        (check, msg!("{doing} fails: {error}", "{doing} falla: {error}", doing = doing, error = error.text()))
    })?;
    if **game.state() == *wanted {
        return Ok(());
    }
    let difference = outcome::difference(&game.with_state(wanted.clone()), game, 0, outcome::Events::All);
    let how = difference.unwrap_or_else(|| msg!("their dice or notes differ", "sus dados o sus notas son distintos"));
    Err((check, msg!("{doing} gives another game: {how}", "{doing} da otra partida: {how}", doing = doing, how = how)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::random_play::run::Command;
    use engine::script::Rules;

    // No script has a clock or dice of its own, so only a fault in the host could make this check fail.
    #[test]
    fn a_game_that_comes_out_otherwise_the_second_time_is_reported() {
        let library = system::testing::library();
        let rules = Rules::load(library.platform, library.read("la-mafia").unwrap(), &[]).unwrap();
        let plan = engine::game::Setup::new(rules.clone()).plan().unwrap();
        let (packs, first) = (PackCache::frozen(library), plan.start(1, &plan.deal(1).unwrap(), true).unwrap());
        let again = |seed| {
            let setup = vec![format!("game {}", rules.sources.id()), format!("seed {seed}"), "start".into()];
            play_again(&packs, &Run::new(setup, first.clone()), true, &mut Rng::new(0)).map_err(|(check, _)| check)
        };
        assert_eq!(again(1), Ok(()));
        assert_eq!(again(2), Err(Check::Repeat));

        let setup = vec![format!("game {}", rules.sources.id()), "seed 1".into(), "start".into()];
        let (mut run, next) = (Run::new(setup, first.clone()), Command::Next(None));
        run.take(&next, &next.try_on(&first));
        run.positions[0] = run.positions[1].clone();
        assert_eq!(play_again(&packs, &run, true, &mut Rng::new(0)).map_err(|(check, _)| check), Err(Check::Undo));
    }

    // `sim --keep` once wrote a deal with an included role under the mode's lists, which that role had changed.
    #[test]
    fn a_recording_that_lacks_part_of_the_setup_is_reported() {
        let mut session = Session::new(PackCache::frozen(system::testing::library()), Lang::En);
        session.execute("game forum matrix6").unwrap();
        let plan = session.stage().setup().unwrap().including(&["vigilante".into()]).unwrap().plan().unwrap();
        let played = plan.start(0, &plan.deal(0).unwrap(), true).unwrap();
        session.execute(&format!("start as {}", pack::join(&played.deal().roles))).unwrap();
        assert!(record(&session, session.game().unwrap().state()).is_ok());
        assert!(matches!(record(&session, played.state()), Err((Check::Record, _))));
    }
}
