//! The game as a whole: its round and phase, its options, and how it moves on.

use super::params::{OptionIx, Who};
use super::{Api, ApiResult, Call, GameHandle, properties};
use crate::script::convert::fields_to_map;
use crate::world::Eye;
use pack::state::{Fields, Frame, PhaseIx, SeatId, Str, Value};
use pack::{Labelled, limits, problem};

pub fn define(api: &mut Api) {
    api.section(
        "The game",
        "`game` also has the pack's properties that are declared with `on = \"game\"`, to read and assign.",
    );
    api.about("The round, from 1");
    api.add("game.round", |c: &Call, _: GameHandle| c.see(|sight| sight.state.round));
    api.about("The running phase's id");
    api.add("game.phase", |c: &Call, _: GameHandle| c.see(|sight| sight.content.phases[sight.frame().phase].id()));
    api.about("Who won, or `()` while the game goes on");
    api.add("game.winners", |c: &Call, _: GameHandle| c.see(|sight| sight.state.winners));
    api.about("One of its properties by its id, or one of that property's counts: `game[\"board.blue\"]`");
    api.add("game[property]", |c: &Call, _: GameHandle, path: Str| properties::get(c, None, &path));
    api.add("game[property] = value", |c: &Call, _: GameHandle, path: Str, value: Value| {
        properties::set(c, None, &path, value)
    });
    api.about("A house rule's value");
    api.add("option(id)", |c: &Call, OptionIx(at)| {
        Ok(c.see(|sight| sight.option(at).clone()).unwrap_or_else(|_| c.content().options[at].default.clone()))
    });
    api.about("Sets the phase that follows this one");
    api.add("go_to(phase)", |c: &Call, phase: PhaseIx| c.change(|state| state.frame_mut().next = Some(phase)));
    api.about("Stops waiting for choices. For an instant action or a `chose_` function");
    api.add("close_phase()", |c: &Call| c.change(|state| state.frame_mut().must_close = true));
    api.about("Opens a phase after this step, then returns to this one. The seat is `called` there");
    api.add("interrupt(phase, seat)", |c: &Call, phase: PhaseIx, seat: SeatId| {
        interrupt(c, phase, seat, Fields::default())
    });
    api.add("interrupt(phase, seat, data)", interrupt);
    api.about("The map that the running interrupt was given. A bot gets it only if it is `called`");
    api.add("interrupt_data()", |c: &Call| {
        c.see(|sight| {
            let frame = sight.frame();
            let is_told = sight.eye == Eye::All || frame.called.is_some_and(|seat| sight.eye == Eye::Seat(seat));
            if is_told { fields_to_map(&frame.data) } else { rhai::Map::new() }
        })
    });
    api.about("Ends the game, and no further step runs. With no seats it is a draw. The first call counts");
    api.add("finish(winners)", |c: &Call, winners: Who| {
        let winners = super::seats::resolve(c, &winners)?;
        c.change(|state| state.winners = state.winners.or(Some(winners)))
    });
}

fn interrupt(c: &Call, phase: PhaseIx, seat: SeatId, data: Fields) -> ApiResult<()> {
    if c.see(|sight| sight.state.frames.len())? > limits::SEATS * 2 {
        return Err(problem!(
            "phases interrupt each other over the limit of {} deep",
            "las fases se interrumpen unas a otras más del límite de {} niveles",
            limits::SEATS * 2
        ));
    }
    c.change(|state| {
        c.charge_memory(state, 0, data.weight());
        state.frame_mut().interrupts.push_back(Frame { data, ..Frame::new(phase, Some(seat)) })
    })
}
