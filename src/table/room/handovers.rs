//! Seats that change hands in mid-game. Whoever gets one sees its secrets, so the story tells everyone.

use super::saved::{Handover, HandoverKind};
use super::{Member, Room, StoryCursor, Token};
use engine::game::{Told, ToldKind};
use engine::world::Eye;
use pack::{Lang, Result, Text, msg};
use serde::Serialize;

/// The id of such a line of the story. No pack's event can have it.
const HANDOVER_LINE: &str = ":handover";

/// A line of a hosted game's story. Both sorts have the same fields in JSON.
#[derive(PartialEq, Serialize)]
#[serde(untagged)]
pub enum StoryLine {
    Told(Told),
    Handover { kind: ToldKind, id: &'static str, text: String, secret: bool },
}

/// How far a reader has come in such a story.
#[derive(Default)]
pub struct Bookmark {
    cursor: StoryCursor,
    handovers: usize,
}

impl Room {
    /// As [`Room::read`], with a line for each handover where it happened.
    pub fn read_with_handovers(&self, eye: Eye, mark: &mut Bookmark, lang: Lang) -> Result<Vec<StoryLine>> {
        let (StoryCursor(from), handovers) = (mark.cursor, &self.play()?.handovers);
        let mut story: Vec<_> = self.read(eye, &mut mark.cursor, lang)?.into_iter().map(StoryLine::Told).collect();
        for handover in handovers.iter().skip(std::mem::replace(&mut mark.handovers, handovers.len())) {
            let lines_since = self.read(eye, &mut StoryCursor(handover.at.max(from)), lang)?.len();
            story.insert(story.len() - lines_since, handover.line(lang));
        }
        Ok(story)
    }

    /// Frees a member's seats for whoever joins under their name.
    pub fn open_seat(&mut self, member: usize) -> Result<()> {
        if !self.members[member].is_open() {
            self.note_handover(member, HandoverKind::Opened(self.members[member].device.clone()));
        }
        self.hand_over(member, |it| (it.device, it.bot) = (None, false))
    }

    /// Adds a line to the story, if a game is being played.
    pub(super) fn note_handover(&mut self, member: usize, kind: HandoverKind) {
        let at = self.game().ok().filter(|game| !game.is_over()).map(|game| game.state().log.len());
        if let Some((play, at)) = self.play.as_mut().zip(at) {
            play.handovers.push(Handover { at, name: self.members[member].name.clone(), kind });
        }
    }

    /// Whether a device can take a member's seats. If it lost them, it can take them back from a friend's shared one.
    pub fn is_open_to(&self, device: Option<&Token>, member: &Member) -> bool {
        let was_theirs = |it: &Handover| it.name == member.name && it.took_from(device);
        let is_guest = || self.members.iter().filter(|other| other.is_on(member.device.as_ref())).count() > 1;
        member.is_open()
            || (self.play.iter().flat_map(|play| &play.handovers).any(was_theirs)
                && !member.is_on(device)
                && is_guest())
    }

    /// What a device is told if the organiser has opened a seat that it had, until it has that seat again.
    pub fn lost_seat(&self, device: Option<&Token>) -> Option<Text> {
        let is_back = |it: &&Handover| self.member(&it.name).is_ok_and(|member| self.members[member].is_on(device));
        let name =
            &self.play.as_ref()?.handovers.iter().filter(|it| it.took_from(device)).rfind(|it| !is_back(it))?.name;
        Some(msg!(
            "{name}: while you were away, the organiser opened your seat. The story says whether anyone has taken it.",
            "{name}: mientras no estabas, quien organiza liberó tu asiento. La historia dice si alguien lo ha ocupado."
        ))
    }
}

impl Handover {
    fn took_from(&self, device: Option<&Token>) -> bool {
        matches!(&self.kind, HandoverKind::Opened(Some(old)) if Some(old) == device)
    }

    fn line(&self, lang: Lang) -> StoryLine {
        let name = &self.name;
        let text = match self.kind {
            HandoverKind::Opened(_) => {
                msg!("The organiser opened the seat of {name}.", "Quien organiza liberó el asiento de {name}.")
            }
            HandoverKind::Taken => msg!(
                "A device took the seat of {name}, and can see its secrets.",
                "Un dispositivo ocupó el asiento de {name} y puede ver sus secretos."
            ),
            HandoverKind::TakenByOrganiser => msg!(
                "The organiser's device took the seat of {name}, and can see its secrets.",
                "El dispositivo de quien organiza ocupó el asiento de {name} y puede ver sus secretos."
            ),
        };
        StoryLine::Handover { kind: ToldKind::Event, id: HANDOVER_LINE, text: text.get(lang).into(), secret: false }
    }
}
