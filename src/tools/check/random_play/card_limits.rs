//! Whether a seat does more than its card allows. It counts from the log, and not from the uses that the host keeps.

use super::{Check, Finding, outcome};
use engine::game::Game;
use pack::state::{ActionIx, Change, Note, SeatId, Subject};
use pack::{Action, Labelled, msg};
use rustc_hash::FxHashMap;

/// How often each seat has used each limited action in one game, since it took its role.
#[derive(Default)]
pub struct CardLimits(FxHashMap<(SeatId, ActionIx), i64>);

impl CardLimits {
    /// Looks at a phase, from before its first move to after its last. `closing` is the position before the last.
    pub fn watch(&mut self, before: &Game, closing: &Game, after: &Game) -> Vec<(String, Finding)> {
        let (state, rules) = (closing.state(), closing.rules());
        let notes: Vec<&Note> = outcome::notes(after, before.state().log.len()).collect();
        // A seat that a script adds may take the place of one that it removed, so only players' seats are counted.
        let held = |act: &Subject| {
            let is_player = |seat: &SeatId| state.seats.get(seat.index()).is_some_and(|it| it.copy.is_none());
            let seat = act.by.filter(|seat| act.is_act && is_player(seat))?;
            Some((seat, rules.action_of(state, seat, &act.kind)?))
        };
        // Each use, and whether it was forced. A choice with no step counts by standing when its phase closes.
        let ballots = state.records.standing().filter(|act| act.depth == state.frames.len());
        let ballots = ballots.filter_map(|act| Some((act.by.zip(act.action)?, false)));
        let mut uses = Vec::from_iter(ballots.filter(|((_, ix), _)| rules.hooks().action(*ix).step.is_none()));
        for act in notes.iter().filter_map(|note| note.change.act_run()) {
            let is_it = |it: &Subject| it.is_act && (it.by, it.kind) == (act.by, act.kind);
            let forced = notes.iter().find(|note| matches!(&note.change, Change::Recorded(it) if is_it(it)));
            uses.extend(held(act).map(|it| (it, forced.is_some())));
            // A forced act carries out an order if just one choice for the team, with its target, made way for it.
            let orders = notes.iter().filter_map(|note| match &note.change {
                Change::Cancelled(it) if forced?.step == note.step && it.target == act.target => held(it),
                _ => None,
            });
            if let [order] = Vec::from_iter(orders.filter(|it| rules.content.actions[it.1].is_a_teams()))[..] {
                uses.extend((Some(order.0) != act.by).then_some((order, false)));
            }
        }
        let found =
            uses.into_iter().filter_map(|((seat, ix), is_forced)| self.count(closing, seat, ix, is_forced)).collect();
        for note in notes {
            if let Change::Became(seat, _) | Change::Granted(seat, _) = note.change {
                self.0.retain(|(user, _), _| *user != seat);
            }
        }
        found
    }

    fn count(&mut self, game: &Game, seat: SeatId, ix: ActionIx, is_forced: bool) -> Option<(String, Finding)> {
        let (content, held, round) = (game.content(), game.state().seat(seat), game.state().round);
        let (action, id) = (&content.actions[ix], content.actions[ix].id());
        // `force` may go past a role's own limits, and not past a modifier's.
        let plain = content.action_of(content.roles[held.role].home, &id).map_or(action, |it| &content.actions[it]);
        let breaks = |limit: &dyn Fn(&Action) -> bool| limit(action) && !(is_forced && limit(plain));
        let times = *self.0.entry((seat, ix)).and_modify(|times| *times += 1).or_insert(1);
        // A script may set the uses, and an automatic act may get its use back.
        let is_counted = held.usage(ix).granted.is_none() && !action.automatic;
        let how = if is_counted && breaks(&|it| it.uses.is_some_and(|uses| times > uses)) {
            msg!(
                "{times} times, and the card allows {}. A choice spends a use when its `step` runs it. If a script \
                 cancels it and has it carried out anyway, call `act.spend()`",
                "{times} veces, y la carta permite {}. Una elección gasta un uso cuando su `step` la ejecuta. Si un \
                 script la cancela y hace que se cumpla de todos modos, llama a `act.spend()`",
                action.uses?
            )
        } else if is_forced && breaks(&|it| !it.is_for_round(round)) {
            msg!("in round {round}, which the card rules out", "en la ronda {round}, que la carta no permite")
        } else {
            return None;
        };
        let (name, card) = (&held.name, content.roles[held.role].id());
        let message = msg!("{name} (`{card}`) uses `{id}`", "{name} (`{card}`) usa `{id}`").then(how);
        Some((id.to_string(), Finding::warning(Check::Limit, Some(&action.label.latest), message)))
    }
}

#[cfg(test)]
mod tests {
    use crate::check::{PackReport, RandomPlay, finding::Check};
    use engine::script::Rules;
    use pack::{Quirk, Sources};

    // No script can get past a modifier's rounds, so this takes the host's old mistake.
    #[test]
    fn an_act_that_is_forced_on_the_wrong_night_is_found() {
        let toml = "extends = 'la-mafia'\nmode.standard.fill = 'policia+even-night'";
        let rhai = "fn before_block() { for cop in seats(\"even-night\") { cop.force(\"check\", cop); } }";
        let files = [("content/ours/pack.toml", toml), ("rules/ours/ours.rhai", rhai)];
        let library = system::testing::library().with_texts(files).unwrap();
        for quirks in [Vec::new(), vec![Quirk::ForceIgnoresModifiers]] {
            let sources = Sources { quirks: quirks.clone(), ..Sources::clone(&library.read("ours").unwrap()) };
            let mut games = RandomPlay::new(&library, Rules::load(library.platform, sources.into(), &[]).unwrap());
            let mut report = PackReport::default();
            games.play(2, None);
            games.finish(&mut report);
            assert_eq!(report.findings.iter().filter(|it| it.check == Check::Limit).count(), quirks.len());
        }
    }
}
