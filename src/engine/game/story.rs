//! The story of a game, as one eye has heard it.

use super::{BALLOT_LINE, Game, Told, ToldKind};
use crate::world::{Eye, Sight};
use pack::state::{ActionIx, Audience, Ballot, LogEntry, SeatId, Value};
use pack::{Labelled, Lang, Waits};

impl Game {
    /// What the eye has heard since the log was `mark` long. The mark counts secrets, so players never get it.
    pub fn story(&self, eye: Eye, mark: usize, lang: Lang) -> Vec<Told> {
        self.state.log.since(mark).into_iter().filter_map(|entry| tell(self.sight(eye), entry, lang)).collect()
    }

    /// The same, with lines that say who had made each open choice when its phase closed. Whoever sees everything also
    /// gets the choices of secret phases.
    pub fn story_with_ballots(&self, eye: Eye, mark: usize, lang: Lang) -> Vec<Told> {
        let mut ballots: Vec<&Ballot> = self.state.log.ballots.iter().take_while(|ballot| ballot.at >= mark).collect();
        let mut story = Vec::new();
        for (at, entry) in (mark..).zip(self.state.log.since(mark)) {
            while let Some(Ballot { choice, voters, .. }) = ballots.pop_if(|ballot| ballot.at == at) {
                let (id, text) = match *voters {
                    Some(voters) => (BALLOT_LINE, format!("{}: {}.", self.words(lang).seats(voters), choice.get(lang))),
                    None if eye == Eye::All => ("", choice.get(lang).to_owned()),
                    None => continue,
                };
                story.push(Told { kind: ToldKind::Event, id, text, secret: voters.is_none(), heard_by: None });
            }
            story.extend(tell(self.sight(eye), entry, lang));
        }
        story
    }

    /// Notes a ruling among the secret choices, whether the referee made it or the rules did.
    pub(crate) fn note_ruling(&mut self, seat: SeatId, action: ActionIx, args: &[Value]) {
        if self.state.log.traced {
            let choice = self.content().text(|lang| {
                let (who, what) = (self.words(lang).seat(seat), self.describe_choice(action, args, lang));
                format!("{} {who}: {what}", lang.pick("Ruling on", "Decisión arbitral sobre"))
            });
            let at = self.state.log.len();
            self.state_mut().log.ballots.push_front_mut(Ballot { at, choice, voters: None });
        }
    }

    /// Notes the choices of a phase that is closing.
    pub(crate) fn note_ballots(&mut self) {
        if !self.state.log.traced {
            return;
        }
        let (at, content, is_secret) = (self.state.log.len(), self.content(), self.phase().secret);
        let mut acts: Vec<_> = self.state.records.standing().filter(|act| !act.ran).collect();
        if is_secret {
            acts.sort_by_key(|act| act.by);
        }
        let mut ballots = Vec::<Ballot>::new();
        for act in acts {
            let Some((ix, seat)) = act.action.zip(act.by).filter(|(ix, _)| self.is_of_this_phase(*ix)) else {
                continue;
            };
            let args: Vec<Value> =
                content.actions[ix].args.iter().map(|arg| act.arg(arg.name, arg.is_target)).collect();
            if is_secret {
                let role = &content.roles[self.state.seat(seat).role];
                let who = |lang| format!("{} ({})", self.words(lang).seat(seat), role.name(lang));
                let choice = content.text(|lang| format!("{}: {}", who(lang), self.describe_choice(ix, &args, lang)));
                ballots.push(Ballot { at, choice, voters: None });
            } else if act.is_open_choice() && content.actions[ix].is_open_ballot() {
                let choice = content.text(|lang| self.describe_choice(ix, &args, lang));
                match ballots.iter_mut().find(|ballot| ballot.choice == choice).and_then(|it| it.voters.as_mut()) {
                    Some(voters) => voters.insert(seat),
                    None => ballots.push(Ballot { at, choice, voters: Some(seat.into()) }),
                }
            }
        }
        ballots.into_iter().for_each(|ballot| self.state_mut().log.ballots.push_front_mut(ballot));
    }
}

fn tell(sight: Sight, entry: &LogEntry, lang: Lang) -> Option<Told> {
    let (content, words, sees_all) = (sight.content, sight.words(lang), sight.eye == Eye::All);
    let line = |kind, id, text, audience: &Audience| {
        let hearers = if let Audience::Only(seats) = audience { Some(*seats) } else { None };
        let heard_by = hearers.filter(|_| sees_all).map(|seats| words.seats(seats));
        Some(Told { kind, id, text, secret: hearers.is_some(), heard_by })
    };
    match entry {
        LogEntry::Phase { phase, round, audience }
            if sight.hears(audience) && content.phases.get(phase).is_none_or(|phase| phase.waits == Waits::Next) =>
        {
            line(ToldKind::Phase, phase.as_str(), words.phase(*phase, *round), audience)
        }
        LogEntry::Event(event) if sight.hears(&event.audience) => {
            let is_chat = content.events.get(&event.id).is_some_and(|event| event.chat);
            let kind = if is_chat { ToldKind::Chat } else { ToldKind::Event };
            line(kind, event.id.as_str(), words.event(event.id, &event.fields), &event.audience)
        }
        LogEntry::Remark(remark, audience) if sight.hears(audience) => {
            line(ToldKind::Event, remark.id(), words.remark(remark), audience)
        }
        LogEntry::Print(text) if sees_all => line(ToldKind::Print, "", text.clone(), &Audience::Everyone),
        LogEntry::Ended { winners } => line(ToldKind::End, "", words.outcome(*winners), &Audience::Everyone),
        _ => None,
    }
}
