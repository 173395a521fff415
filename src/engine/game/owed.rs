//! Choices that cannot be left unmade: required actions, and the referee's rulings.

use super::Game;
use pack::state::{ActionIx, Cause, SeatId, Value};
use pack::{Error, Result, Text, msg};

impl Game {
    /// The ruling that the referee is asked for now, with the seat that it is about.
    pub fn ruling(&self) -> Result<Option<(SeatId, ActionIx)>> {
        let rulings = &self.rules.hooks().phase(self.state.frame().phase).rulings;
        for &action in rulings.iter().filter(|_| self.is_waiting()) {
            for seat in self.state.present - self.state.frame().passed(self.content().actions[action].slot) {
                if self.is_open(seat, action)? {
                    return Ok(Some((seat, action)));
                }
            }
        }
        Ok(None)
    }

    /// A required action that a seat has yet to choose.
    #[inline]
    pub fn owed_by(&self, seat: SeatId) -> Result<Option<ActionIx>> {
        let may_owe = self.rules.hooks().phase(self.state.frame().phase).has_required && self.is_waiting();
        if may_owe { self.find_owed(seat) } else { Ok(None) }
    }

    fn find_owed(&self, seat: SeatId) -> Result<Option<ActionIx>> {
        for &ix in &self.rules.repertoire(&self.state, seat).offered {
            let action = &self.content().actions[ix];
            let is_made =
                self.state.frame().passed(action.slot).contains(seat) || self.choice_in(seat, action.slot).is_some();
            if action.is_required && !is_made && self.is_open(seat, ix)? {
                return Ok(Some(ix));
            }
        }
        Ok(None)
    }

    /// The first choice that must be made before the phase can end.
    pub(crate) fn owed(&self) -> Result<Option<(SeatId, ActionIx)>> {
        for seat in self.state.present {
            if let Some(action) = self.owed_by(seat)? {
                return Ok(Some((seat, action)));
            }
        }
        self.ruling()
    }

    /// Makes a choice that nobody made: as the action's `fallback` says, and where that says nothing, at random.
    pub(crate) fn fall_back(&mut self, seat: SeatId, ix: ActionIx) -> Result<()> {
        let rules = self.rules.clone();
        let action = &rules.content.actions[ix];
        let cause = Some(Cause::record(seat, action.label.id));
        let hook = rules.hooks().action(ix).fallback.as_ref();
        let wish = hook.map(|hook| rules.resolve(&mut self.state, hook, cause, &[Value::Seat(seat)])).transpose()?;
        let wishes = match wish {
            None | Some(Value::Nothing) => Vec::new(),
            Some(Value::List(wishes)) => wishes.to_vec(),
            Some(wish) => vec![wish],
        };
        let mut dice = self.bot_dice(4, seat.index());
        let wished = self.fill_args(seat, &mut dice, ix, &wishes)?.ok();
        let args =
            wished.map_or_else(|| self.fill_args(seat, &mut dice, ix, &[]).map(Result::ok), |args| Ok(Some(args)))?;
        args.map_or(Ok(()), |args| self.take_choice(seat, ix, &args))?;
        self.state_mut().frame_mut().pass(seat, action.slot);
        Ok(())
    }

    /// Leaves the ruling that is asked for to its `fallback`.
    pub(crate) fn leave_ruling(&mut self) -> Result<()> {
        let (seat, action) = self.require_ruling()?;
        self.fall_back(seat, action)?;
        self.settle()
    }

    pub fn require_ruling(&self) -> Result<(SeatId, ActionIx)> {
        let none = msg!("the referee has nothing to decide now.", "el árbitro no tiene nada que decidir ahora.");
        self.ruling()?.ok_or_else(|| Error::refused(none))
    }

    pub fn require_nothing_owed(&self, seat: SeatId) -> Result<()> {
        self.owed_by(seat)?.map_or(Ok(()), |action| Err(self.cannot_pass(seat, action)))
    }

    /// The refusal for passing a required action.
    pub(crate) fn cannot_pass(&self, seat: SeatId, action: ActionIx) -> Error {
        Error::refused(Text::each(|lang| {
            let (who, verb) = (self.words(lang).seat(seat), super::verb(&self.content().actions[action], lang));
            lang.pick(
                format!("{who} cannot pass: `{verb}` must be chosen."),
                format!("{who} no puede pasar: `{verb}` es obligatorio."),
            )
        }))
    }
}
