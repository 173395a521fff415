//! What a browser already has, and the message that brings it up to date.

use super::ahead::Opening;
use super::hosted::{HostedRoom, Visitor};
use super::invite::Invite;
use super::message::to_json;
use super::screen::Screen;
use engine::game::Offer;
use engine::script::Rules;
use engine::world::Eye;
use pack::{Lang, Result};
use serde_json::{Value, json};
use std::{collections::BTreeMap, rc::Rc};
use table::room::{Bookmark, StoryLine, Token};

#[derive(Default)]
pub struct Sent {
    guide: Option<(Rc<Rules>, Lang, bool)>,
    /// The screen without its offers. Those are most of its length and seldom change, so they are compared apart.
    screen: String,
    /// The same as a tree, for a browser that takes patches.
    tree: Option<Value>,
    offers: Vec<Offer>,
    /// The actions that it has the later questions of, by id.
    ahead: BTreeMap<&'static str, Opening>,
    story: Vec<StoryLine>,
    /// The game, eye and language of that story, and how far it goes.
    telling: Option<(Token, Eye, Lang)>,
    bookmark: Bookmark,
    /// The game and the language of the ending that it holds.
    ending: Option<(Token, Lang)>,
    /// What a shared phone has of each of its seats by number, and under 0 of what is public.
    copies: BTreeMap<usize, Sent>,
}

/// The fields of a message, each as JSON.
type Parts = Vec<(&'static str, String)>;

fn fields(parts: &[(impl std::fmt::Display, String)]) -> String {
    parts.iter().map(|(name, json)| format!(r#""{name}":{json}"#)).collect::<Vec<_>>().join(",")
}

impl Sent {
    pub fn forget_screen(&mut self) {
        (self.screen, self.tree) = Default::default();
    }

    /// None if nothing that the browser sees has changed: a push is news too.
    pub fn update(
        &mut self,
        hosted: &HostedRoom,
        invite: &Invite,
        visitor: &Visitor,
        online: &[Token],
    ) -> Result<Option<String>> {
        let (screen, mut parts) = (hosted.screen(visitor, online)?, Vec::new());
        let rules = hosted.room.session().stage().rules()?;
        let has_guide = self.guide.as_ref().is_some_and(|(sent, lang, is_organiser)| {
            Rc::ptr_eq(sent, rules) && (*lang, *is_organiser) == (visitor.lang, visitor.is_organiser)
        });
        if !has_guide {
            parts.push(("guide", to_json(&hosted.guide(visitor, invite)?)));
            self.guide = Some((rules.clone(), visitor.lang, visitor.is_organiser));
        }
        let last_game = hosted.last_game.as_ref();
        let ending = last_game.and_then(|game| game.for_device(visitor.device.as_ref(), visitor.lang));
        let held = ending.as_ref().map(|ending| (ending.id().clone(), visitor.lang));
        if held != std::mem::replace(&mut self.ending, held.clone()) {
            parts.push(("ending", to_json(&ending)));
        }
        match visitor.works_offline && screen.is_shared() {
            true => parts.extend(self.copy_seats(hosted, visitor, online)?.map(|copies| ("copies", copies))),
            false => self.copies.clear(),
        }
        parts.extend(self.changes(screen, hosted, visitor)?);
        let time = hosted.room.play().map_or(0, |play| play.time);
        Ok((!parts.is_empty()).then(|| format!(r#"{{"type":"update","time":{time},{}}}"#, fields(&parts))))
    }

    /// What is new of one eye's story, questions and screen.
    fn changes(&mut self, screen: Screen, hosted: &HostedRoom, visitor: &Visitor) -> Result<Parts> {
        let story = self.retell(hosted, visitor)?;
        let story = story.map(|keep| format!(r#"{{"keep":{keep},"add":{}}}"#, to_json(&&self.story[keep..])));
        let ahead = visitor.works_offline.then(|| self.look_ahead(&screen, hosted, visitor)).flatten();
        let parts = [story.map(|it| ("story", it)), ahead.map(|it| ("ahead", it))];
        Ok(parts.into_iter().chain([self.redraw(screen, visitor.takes_patches)]).flatten().collect())
    }

    /// The same for each eye that a shared phone may show, so that it can change hands with no connection.
    fn copy_seats(&mut self, hosted: &HostedRoom, visitor: &Visitor, online: &[Token]) -> Result<Option<String>> {
        let (seats, mut fresh) = (hosted.room.seats_of(visitor.device.as_ref()), Vec::new());
        let mut old = std::mem::take(&mut self.copies);
        for (number, eye) in seats.iter().map(|seat| (seat.number(), Eye::Seat(seat))).chain([(0, Eye::Public)]) {
            let visitor = Visitor { copy_for: Some(eye), ..visitor.clone() };
            let sent = self.copies.entry(number).or_insert(old.remove(&number).unwrap_or_default());
            let parts = sent.changes(hosted.screen(&visitor, online)?, hosted, &visitor)?;
            fresh.extend((!parts.is_empty()).then(|| (number, format!("{{{}}}", fields(&parts)))));
        }
        Ok((!fresh.is_empty()).then(|| format!("{{{}}}", fields(&fresh))))
    }

    /// The later questions that it lacks, if any.
    fn look_ahead(&mut self, screen: &Screen, hosted: &HostedRoom, visitor: &Visitor) -> Option<String> {
        let (chooser, mut fresh) = (hosted.chooser(visitor)?, BTreeMap::new());
        for opening in screen.openings() {
            if self.ahead.get(opening.action) != Some(&opening) {
                fresh.insert(opening.action, opening.branches(&hosted.room, chooser, visitor.lang));
                self.ahead.insert(opening.action, opening);
            }
        }
        (!fresh.is_empty()).then(|| to_json(&fresh))
    }

    /// If the screen has changed, the whole of it or a patch, whichever is shorter.
    fn redraw(&mut self, mut screen: Screen, takes_patches: bool) -> Option<(&'static str, String)> {
        let offers = screen.offers().map(std::mem::take);
        let rest = to_json(&screen);
        if rest == self.screen && offers.as_deref().unwrap_or_default() == self.offers {
            return None;
        }
        let patch = takes_patches.then(|| self.patch_to(&rest, offers.as_deref())).flatten();
        (self.screen, self.offers) = (rest, offers.unwrap_or_default());
        if patch.as_ref().is_some_and(|patch| patch.len() < self.screen.len()) {
            return patch.map(|patch| ("patch", patch));
        }
        if let Some(offers) = screen.offers() {
            offers.clone_from(&self.offers);
        }
        let whole = to_json(&screen);
        Some(patch.filter(|patch| patch.len() < whole.len()).map_or(("screen", whole), |patch| ("patch", patch)))
    }

    /// The JSON Patch that makes this screen of the last one. A screen with no game has no offers.
    fn patch_to(&mut self, rest: &str, offers: Option<&[Offer]>) -> Option<String> {
        let old = std::mem::replace(&mut self.tree, serde_json::from_str(rest).ok())?;
        let mut patch = json_patch::diff(&old, self.tree.as_ref()?);
        if let Some(offers) = offers.filter(|offers| *offers != self.offers) {
            let in_place = |offers: &[Offer]| json!({ "game": { "view": { "offers": offers } } });
            patch.0.extend(json_patch::diff(&in_place(&self.offers), &in_place(offers)).0);
        }
        Some(to_json(&patch))
    }

    /// Brings the story up to date. If it has changed, gives how many of the old lines still stand.
    fn retell(&mut self, hosted: &HostedRoom, visitor: &Visitor) -> Result<Option<usize>> {
        let had = self.story.len();
        let Ok(play) = hosted.room.play() else {
            (self.story, self.telling) = Default::default();
            return Ok((had > 0).then_some(0));
        };
        let (ear, mut keep) = (hosted.ear(visitor)?, had);
        let telling = Some((play.id.clone(), ear, visitor.lang));
        if self.telling == telling {
            self.story.extend(hosted.room.read_with_handovers(ear, &mut self.bookmark, visitor.lang)?);
        } else {
            (self.telling, self.bookmark) = (telling, Bookmark::default());
            let old = std::mem::replace(
                &mut self.story,
                hosted.room.read_with_handovers(ear, &mut self.bookmark, visitor.lang)?,
            );
            keep = old.iter().zip(&self.story).take_while(|(old, new)| old == new).count();
        }
        Ok((keep < had.max(self.story.len())).then_some(keep))
    }
}
