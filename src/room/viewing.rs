//! What a room shows: views, the story, and the pack's own content.

use super::saved::SecretChoice;
use super::{Chooser, Pace, Room};
use crate::base::{Error, Lang, Result, msg};
use crate::game::{BALLOT_LINE, Game, Told, ToldKind, View};
use crate::pack::{Action, Content, Labelled, Phase, RoleSlot};
use crate::state::SeatId;
use crate::world::Eye;
use serde::{Deserialize, Serialize};

/// How far a reader has come in the story. It counts others' secrets too, so players never get it.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct StoryCursor(usize);

impl Room {
    /// What an eye sees. Once a choice has ended the phase, nothing is offered until the next wait begins.
    pub fn view(&self, eye: Eye, lang: Lang) -> Result<View> {
        let mut view = self.game()?.view(eye, lang)?;
        view.offers.retain(|_| self.is_open() || (self.is_briefing() && eye != Eye::All));
        Ok(view)
    }

    /// What an eye has heard since the cursor, which moves to the end.
    pub fn read(&self, eye: Eye, cursor: &mut StoryCursor, lang: Lang) -> Result<Vec<Told>> {
        let (game, secret_choices) = (self.game()?, &self.play()?.secret_choices);
        let StoryCursor(mark) = std::mem::replace(cursor, StoryCursor(game.state().log.len()));
        let tell = if self.pace == Pace::Timed { Game::story_with_ballots } else { Game::story };
        let mut story = tell(game, eye, mark, lang);
        let places: Vec<usize> = (0..story.len()).filter(|&at| story[at].id != BALLOT_LINE).collect();
        let end = story.len();
        for choice in secret_choices.iter().rev().filter(|_| eye == Eye::All && mark == 0) {
            let other = choice.others.iter().find(|(other, _)| *other == lang);
            let text = other.map_or(lang.pick(&choice.en, &choice.es), |(_, text)| text).clone();
            let told = Told { kind: ToldKind::Event, id: "", text, secret: true, heard_by: None };
            story.insert(places.get(choice.after).copied().unwrap_or(end), told);
        }
        // What scripts print is for the person at the terminal.
        story.retain(|told| told.kind != ToldKind::Print || self.pace != Pace::Timed);
        Ok(story)
    }

    /// The standing choices of a secret phase, which a timed room tells at the end of the game.
    pub(super) fn secret_choices(&self) -> Result<Vec<SecretChoice>> {
        let game = self.game()?;
        if !game.phase().secret || self.pace != Pace::Timed {
            return Ok(Vec::new());
        }
        let after = game.story(Eye::All, 0, Lang::En).len();
        let lines = |lang| -> Result<Vec<String>> {
            let seats = game.view(Eye::All, lang)?.seats;
            let lines = seats.iter().flat_map(|seat| {
                let role = seat.role.as_ref().map_or("", |role| &role.name);
                seat.choices.iter().map(move |choice| format!("{} ({role}): {}", seat.name, choice.text))
            });
            Ok(lines.collect())
        };
        let both = lines(Lang::En)?.into_iter().zip(lines(Lang::Es)?);
        let mut choices: Vec<_> = both.map(|(en, es)| SecretChoice { after, en, es, others: Vec::new() }).collect();
        for &lang in &game.content().other_languages {
            choices.iter_mut().zip(lines(lang)?).for_each(|(choice, line)| choice.others.push((lang, line)));
        }
        Ok(choices)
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
    pub fn role_list(&self) -> Result<&[RoleSlot]> {
        self.game().map(|game| if game.deal().is_secret { &[][..] } else { &game.deal().slots })
    }

    /// If the list was drawn from several, each of them in words.
    pub fn possible_lists(&self, lang: Lang) -> Result<Vec<String>> {
        let (deal, content) = (self.game()?.deal(), self.content()?);
        Ok(deal.lists.iter().filter(|_| !deal.is_secret).map(|list| RoleSlot::describe(list, content, lang)).collect())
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
