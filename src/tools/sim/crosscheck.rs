//! Checks the fast path against Rhai during a run: some games are played by both, and must come out the same.

use engine::script::Detours;
use pack::{Error, Result, Text, msg};
use std::sync::{Mutex, OnceLock, PoisonError};

/// Both play one in `EARLY_ONE_IN` of this many games at the start of a run, the very first included.
const FIRST_GAMES: u64 = 128;
const EARLY_ONE_IN: u64 = 16;
/// After that, both play one game in this many. Rhai takes up to three times as long, so it costs a run under 2%.
const ONE_IN: u64 = 256;

/// What the threads of one run have found out about the fast path.
#[derive(Default)]
pub struct Crosscheck {
    is_off: bool,
    /// The seed of a game that came out differently.
    pub(super) difference: OnceLock<u64>,
    detours: Mutex<Detours>,
}

impl Crosscheck {
    /// Games with numbers from here on are compared least often, and no outcomes are read from them.
    pub(super) const SELDOM: u64 = 1 << 32;

    /// For a run that Rhai plays alone.
    pub fn without_fast_path() -> Crosscheck {
        Crosscheck { is_off: true, ..Crosscheck::default() }
    }

    pub(super) fn allows_fast_path(&self) -> bool {
        !self.is_off
    }

    /// Whether Rhai also plays the game with this number, from 0.
    pub(super) fn samples(number: u64) -> bool {
        number.is_multiple_of(if number < FIRST_GAMES { EARLY_ONE_IN } else { ONE_IN })
    }

    pub(super) fn add_detours(&self, found: Detours) {
        if !found.is_empty() {
            self.detours.lock().unwrap_or_else(PoisonError::into_inner).merge(found);
        }
    }

    /// Notes a difference. The error ends the run.
    pub(super) fn differ(&self, seed: u64) -> Error {
        Error::script(difference(*self.difference.get_or_init(|| seed)))
    }

    /// Calls `run`. If a game comes out differently, reports it through `tell` and runs again without the fast path.
    /// Otherwise reports each line that kept a function off the fast path.
    pub async fn run<T>(self, run: impl AsyncFn(&Crosscheck) -> Result<T>, tell: impl Fn(&Text)) -> Result<T> {
        let result = run(&self).await;
        if let Some(&seed) = self.difference.get() {
            tell(&difference(seed).then(msg!(
                "That is a fault in Moonrule, not in the pack. Every game is now played again without the fast path.",
                "Es un fallo de Moonrule, no del paquete. Todas las partidas se juegan de nuevo sin la vía rápida."
            )));
            return run(&Crosscheck::without_fast_path()).await;
        }
        for detour in self.detours.into_inner().unwrap_or_else(PoisonError::into_inner).iter() {
            tell(&detour.text);
        }
        result
    }
}

fn difference(seed: u64) -> Text {
    msg!(
        "the fast path and Rhai played the game with seed {seed} differently.",
        "la vía rápida y Rhai jugaron de forma distinta la partida con semilla {seed}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Recipe, Report, RunControl, Simulation, block_on};
    use engine::script::LOWERED_WRONGLY;
    use pack::Lang;
    use std::{cell::RefCell, sync::atomic::AtomicBool};
    use table::play::{PackCache, Session};

    #[test]
    fn a_difference_is_told_of_and_the_run_is_done_again_by_rhai() {
        let rhai =
            format!("fn before_dawn() {{ {LOWERED_WRONGLY}(); }} fn {LOWERED_WRONGLY}() {{ finish(\"anyone\"); }}");
        let library = system::testing::with_variant(&rhai);
        let mut session = Session::new(PackCache::new(library), Lang::En);
        session.execute("game ours").unwrap();
        let recipe = Recipe::new(session.stage().setup().unwrap(), Default::default(), 100);
        let rules = [recipe.load().unwrap()];
        let simulation = Simulation::new(recipe, 1, 30, 2);
        let run = async |crosscheck: &Crosscheck| {
            let control = RunControl { stop: &AtomicBool::new(false), progress: &drop, crosscheck, peers: None };
            Ok(simulation.run(&rules, control).await?.json())
        };

        let told = RefCell::new(Vec::new());
        let report = block_on(Crosscheck::default().run(&run, |text| told.borrow_mut().push(text.en.clone()))).unwrap();
        assert_eq!(report, block_on(run(&Crosscheck::without_fast_path())).unwrap());
        assert!(matches!(&told.take()[..], [only] if only.contains("differently") && only.contains("played again")));
    }
}
