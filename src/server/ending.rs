//! The ending of the last game, kept for each player who has not left it yet.

use super::guide::Looks;
use engine::world::Eye;
use pack::state::SeatId;
use pack::{Labelled, Lang, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use table::room::{Bookmark, Room, Token};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LastGame {
    /// Each device that has yet to leave it, with its seat numbers.
    readers: Vec<(Token, Vec<usize>)>,
    /// In English and in Spanish.
    tellings: [Telling; 2],
    /// In the pack's further languages.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<(Lang, Telling)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Telling {
    id: Token,
    /// Its last view, its story and its looks, as browsers are sent them.
    #[serde(flatten)]
    shown: Value,
}

/// What one browser is sent of it.
#[derive(Serialize)]
pub struct Ending<'a> {
    seats: &'a [usize],
    #[serde(flatten)]
    telling: &'a Telling,
}

/// The role and the side of each card that was dealt to nobody, once the game is over.
pub fn spare_cards(room: &Room, lang: Lang) -> Result<Vec<Value>> {
    let content = room.content()?;
    let card = |ix| {
        let role = &content.roles[ix];
        let named = json!({ "id": content.plain_id(ix).as_str(), "name": role.name(lang) });
        json!({ "role": named, "side": { "id": content.sides[role.side].id().as_str() } })
    };
    Ok(room.spare_roles().into_iter().map(card).collect())
}

impl LastGame {
    /// None unless the room's game is over.
    pub fn of(room: &Room) -> Result<Option<LastGame>> {
        if !room.is_over() {
            return Ok(None);
        }
        let tell = |lang| -> Result<Telling> {
            let (view, story) =
                (room.view(Eye::Public, lang)?, room.read_with_handovers(Eye::All, &mut Bookmark::default(), lang)?);
            // The next game may be of another pack.
            let Looks { sides, icons } = Looks::of(room.content()?, lang);
            let shown = json!({ "cast": room.is_cast(), "view": view, "story": story, "sides": sides, "icons": icons,
                "spare_cards": spare_cards(room, lang)? });
            Ok(Telling { id: room.play()?.id.clone(), shown })
        };
        let devices = room.members().iter().filter_map(|member| member.device.as_ref());
        let readers = devices.map(|it| (it.clone(), room.seats_of(Some(it)).iter().map(SeatId::number).collect()));
        let others =
            room.content()?.other_languages.iter().map(|&lang| Ok((lang, tell(lang)?))).collect::<Result<_>>()?;
        Ok(Some(LastGame { readers: readers.collect(), tellings: [tell(Lang::En)?, tell(Lang::Es)?], others }))
    }

    pub fn for_device(&self, device: Option<&Token>, lang: Lang) -> Option<Ending<'_>> {
        let (_, seats) = self.readers.iter().find(|(reader, _)| Some(reader) == device)?;
        let other = self.others.iter().find(|(other, _)| *other == lang).map(|(_, telling)| telling);
        Some(Ending { seats, telling: other.unwrap_or(lang.pick(&self.tellings[0], &self.tellings[1])) })
    }

    pub fn is_unread(&self) -> bool {
        !self.readers.is_empty()
    }

    pub fn dismiss(&mut self, device: Option<&Token>) {
        self.readers.retain(|(reader, _)| Some(reader) != device);
    }
}

impl Ending<'_> {
    pub fn id(&self) -> &Token {
        &self.telling.id
    }
}
