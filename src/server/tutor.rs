//! Teaches a game's bots its new powers. They learn on a thread of their own, and play by their first guess meanwhile.

use engine::deduction::Ways;
use pack::limits;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use table::room::{Room, Token};
use tools::sim::Recipe;

#[derive(Default)]
pub struct Tutor {
    /// The game that is being learnt.
    game: Option<Token>,
    stop: Arc<AtomicBool>,
    learnt: Arc<OnceLock<Ways>>,
}

impl Tutor {
    /// Starts the work or hands over its result, and never waits.
    pub fn tend(&mut self, room: &mut Room) {
        let game = room.play().ok().map(|play| &play.id).filter(|_| room.members().iter().any(|it| it.bot));
        if game != self.game.as_ref() {
            self.stop.store(true, Relaxed);
            *self = Tutor { game: game.cloned(), ..Tutor::default() };
            if let Some(recipe) = Recipe::to_teach(room.session()) {
                let (stop, learnt) = (self.stop.clone(), self.learnt.clone());
                let learn = move || recipe.taught(1, &stop).map(|it| _ = learnt.set(it.ways()));
                // With no thread, or with games that fail, the first guess stands.
                let _ = thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(learn);
            }
        }
        if let Some(ways) = self.learnt.get() {
            room.teach(ways);
        }
    }
}
