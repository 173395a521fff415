//! What a room shows: views, the story, and the pack's own content.

use super::{Chooser, Pace, Room};
use engine::game::{Game, Told, ToldKind, View};
use engine::world::Eye;
use pack::state::{RoleIx, SeatId};
use pack::{Action, Content, Error, Labelled, Lang, Phase, Result, RoleSlot, msg};
use serde::{Deserialize, Serialize};

/// How far a reader has come in the story. It counts others' secrets too, so players never get it.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct StoryCursor(pub(super) usize);

impl Room {
    /// What an eye sees. Once a choice has ended the phase, nothing is offered until the next wait begins.
    pub fn view(&self, eye: Eye, lang: Lang) -> Result<View> {
        let mut view = self.game()?.view(eye, lang)?;
        view.offers.retain(|_| self.is_open() || (self.is_briefing() && eye != Eye::All));
        Ok(view)
    }

    /// What an eye has heard since the cursor, which moves to the end.
    pub fn read(&self, eye: Eye, cursor: &mut StoryCursor, lang: Lang) -> Result<Vec<Told>> {
        let game = self.game()?;
        let StoryCursor(mark) = std::mem::replace(cursor, StoryCursor(game.state().log.len()));
        let tell = if self.pace == Pace::Timed { Game::story_with_ballots } else { Game::story };
        let mut story = tell(game, eye, mark, lang);

        // What scripts print is for the person at the terminal.
        story.retain(|told| told.kind != ToldKind::Print || self.pace != Pace::Timed);
        Ok(story)
    }

    pub fn content(&self) -> Result<&Content> {
        Ok(&self.session.stage().rules()?.content)
    }

    pub fn phase(&self) -> Result<&Phase> {
        Ok(self.game()?.phase())
    }

    /// The running phase as an eye knows it, and whether a secret interrupt that it knows nothing of has stopped it.
    pub fn phase_for(&self, eye: Eye) -> Result<(&Phase, bool)> {
        let (game, frame) = (self.game()?, self.game()?.sight(eye).frame());
        Ok((&game.content().phases[frame.phase], !std::ptr::eq(frame, game.state().frame())))
    }

    /// The role list, as far as everyone may know it.
    pub fn role_list(&self) -> Result<Vec<RoleSlot>> {
        let (deal, content) = (self.game()?.deal(), self.content()?);
        Ok(if deal.is_secret { Vec::new() } else { RoleSlot::as_told(&deal.slots, &deal.slots, content) })
    }

    /// How many of the list's cards were dealt to nobody.
    pub fn spare_cards(&self) -> Result<usize> {
        Ok(self.game()?.deal().spare.len())
    }

    /// Their roles, once the game is over.
    pub fn spare_roles(&self) -> Vec<RoleIx> {
        self.game().ok().filter(|game| game.is_over()).map(|game| game.state().spare.clone()).unwrap_or_default()
    }

    /// The seat that an open interrupt is for.
    pub fn called(&self) -> Option<SeatId> {
        self.game().ok().filter(|game| !game.phase().secret && !game.is_over())?.state().frame().called
    }

    /// Which the spare cards are, for a narrator alone.
    pub fn secret_spare_cards(&self) -> Result<Option<pack::Text>> {
        Ok(Some(self.game()?).filter(|game| !game.state().spare.is_empty()).map(|game| game.describe_spare()))
    }

    /// If the list was drawn from several, each of them in words.
    pub fn possible_lists(&self, lang: Lang) -> Result<Vec<String>> {
        let (deal, content) = (self.game()?.deal(), self.content()?);
        let describe =
            |list: &Vec<_>| RoleSlot::describe(&RoleSlot::as_told(list, &deal.slots, content), content, lang);
        Ok(deal.lists.iter().filter(|_| !deal.is_secret).map(describe).collect())
    }

    /// The phase and its round, as the table knows them: "Night 2".
    pub fn title(&self, lang: Lang) -> Result<String> {
        let (game, (phase, _)) = (self.game()?, self.phase_for(Eye::Public)?);
        Ok(game.words(lang).phase(phase.id(), game.state().round))
    }

    /// The actions that a chooser has, those of the running phase last.
    pub fn actions_of(&self, chooser: Chooser) -> Result<Vec<&Action>> {
        let (game, all) = (self.game()?, &self.content()?.actions);
        let mut own = match chooser {
            Chooser::Seat(seat) => game.actions_of(seat).to_vec(),
            Chooser::Referee => all.enumerate().filter(|(_, action)| action.is_ruling).map(|(ix, _)| ix).collect(),
        };
        own.sort_by_key(|&action| game.is_of_this_phase(action));
        Ok(own.into_iter().map(|action| &all[action]).collect())
    }

    /// The seat with this number, even if the rules have taken it off the table.
    pub fn seat(&self, number: usize) -> Result<SeatId> {
        match (1..=self.game()?.state().seats.len()).contains(&number) {
            true => Ok(SeatId::new(number - 1)),
            false => Err(Error::input(msg!("there is no seat {number}.", "no hay asiento {number}."))),
        }
    }

    pub fn name(&self, seat: SeatId, lang: Lang) -> Result<String> {
        Ok(self.game()?.words(lang).seat(seat))
    }

    pub fn is_over(&self) -> bool {
        self.game().is_ok_and(|game| game.is_over())
    }

    pub fn is_cast(&self) -> bool {
        self.play().is_ok_and(|play| play.is_cast)
    }

    /// Whether people are looking at their cards, before the first phase.
    pub fn is_briefing(&self) -> bool {
        self.play().is_ok_and(|play| play.wait.opening.is_none())
    }
}
