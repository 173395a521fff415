//! The game as a whole: its round and phase, its options, and how it moves on.

use super::params::{OptionIx, Who};
use super::{Api, Call, GameHandle, properties};
use crate::base::limits;
use crate::pack::Labelled;
use crate::state::{PhaseIx, SeatId, Str, Value};

pub fn define(api: &mut Api) {
    api.section(
        "The game",
        "`game` also has the pack's properties that are declared with `on = \"game\"`, to read and assign.",
    );
    api.add("game.round", "The round, from 1", |c: &Call, _: GameHandle| c.see(|sight| sight.state.round));
    api.add("game.phase", "The running phase's id", |c: &Call, _: GameHandle| {
        c.see(|sight| sight.content.phases[sight.state.frame().phase].id())
    });
    api.add("game.winners", "Who won, or `()` while the game goes on", |c: &Call, _: GameHandle| {
        c.see(|sight| sight.state.winners)
    });
    api.add(
        "game[property]",
        "One of its properties by its id, or one of that property's counts: `game[\"board.blue\"]`",
        |c: &Call, _: GameHandle, path: Str| properties::get(c, None, &path),
    );
    api.add("game[property] = value", "", |c: &Call, _: GameHandle, path: Str, value: Value| {
        properties::set(c, None, &path, value)
    });
    api.add("option(id)", "A house rule's value", |c: &Call, OptionIx(at)| {
        Ok(c.see(|sight| sight.option(at).clone()).unwrap_or_else(|_| c.content().options[at].default.clone()))
    });
    api.add("go_to(phase)", "Sets the phase that follows this one", |c: &Call, phase: PhaseIx| {
        c.change(|state| state.frame_mut().next = Some(phase))
    });
    api.add("close_phase()", "Stops waiting for choices. For an instant action or a `chose_` function", |c: &Call| {
        c.change(|state| state.frame_mut().must_close = true)
    });
    api.add(
        "interrupt(phase, seat)",
        "Opens a phase after this step, then returns to this one. The seat is `called` there",
        |c: &Call, phase: PhaseIx, seat: SeatId| {
            if c.see(|sight| sight.state.frames.len())? > limits::SEATS * 2 {
                return Err(format!("phases interrupt each other over the limit of {} deep", limits::SEATS * 2));
            }
            c.change(|state| state.frame_mut().interrupts.push_back((phase, seat)))
        },
    );
    api.add(
        "finish(winners)",
        "Ends the game, and no further step runs. With no seats it is a draw. The first call counts",
        |c: &Call, winners: Who| {
            let winners = super::seats::resolve(c, &winners)?;
            c.change(|state| {
                if state.winners.is_none() {
                    state.winners = Some(winners);
                }
            })
        },
    );
}
