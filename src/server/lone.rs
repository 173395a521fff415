//! One person against bots, on the phone page's screens and with no network.

use super::hosted::{HostedRoom, Venue, Visitor};
use super::message::{self, Command, parse_request};
use super::{Invite, updates::Sent};
use pack::{Error, Lang, Result};
use std::{cell::RefCell, rc::Rc};
use table::play::Session;
use table::room::{Millis, Settings, Token};
use tools::sim::Recipe;

pub struct LoneSeat {
    hosted: HostedRoom,
    visitor: Visitor,
    device: Token,
    sent: Sent,
    faults: Faults,
}

/// A venue that keeps nothing but the faults that it is told of.
#[derive(Clone, Default)]
struct Faults(Rc<RefCell<Vec<Error>>>);

impl Venue for Faults {
    fn keep(&mut self, _: &Session, _: bool) -> Result<()> {
        Ok(())
    }

    fn kept(&self) -> &str {
        ""
    }

    fn complain(&self, error: &Error, _: Lang) {
        self.0.borrow_mut().push(error.clone());
    }

    fn remind(&self, _: &Session) {}
}

impl LoneSeat {
    /// Deals a game in which `name` has the first seat. Its bots first learn any new powers.
    pub fn start(like: &Session, settings: Settings, name: &str) -> Result<LoneSeat> {
        let faults = Faults::default();
        let mut hosted = HostedRoom::open(like, settings, Box::new(faults.clone()))?;
        let device = hosted.room.join(None, name, false)?;
        hosted.room.start_game()?;
        if let Some(recipe) = Recipe::to_teach(hosted.room.session()) {
            hosted.room.teach(&recipe.taught(1, &Default::default())?.ways());
        }
        Ok(LoneSeat { hosted, visitor: Visitor::default(), device, sent: Sent::default(), faults })
    }

    /// Lets time pass, takes the page's message if there is one, and gives the messages for the page.
    pub fn exchange(&mut self, passed: Millis, message: Option<&str>) -> Result<Vec<String>> {
        let (hosted, online) = (&mut self.hosted, [self.device.clone()]);
        let tick = |hosted: &mut HostedRoom, passed| hosted.room.tick(passed).unwrap_or_else(|it| hosted.complain(&it));
        tick(hosted, passed);
        let mut reply = None;
        if let Some(request) = message.map(|message| parse_request(message.as_bytes())).transpose()? {
            if let Command::Hello { .. } = request.command {
                self.sent = Sent::default();
            }
            let (id, result) = (request.id, hosted.handle(&mut self.visitor, request, &online));
            result.iter().for_each(|_| tick(hosted, 0));
            result.as_ref().err().filter(|error| error.kind().is_fault()).inspect(|error| hosted.complain(error));
            self.visitor.device = Some(self.device.clone());
            reply = Some(message::reply(Some(id), &result, self.visitor.lang));
        }
        if self.visitor.device.is_none() || (reply.is_none() && !hosted.room.has_changed) {
            return Ok(Vec::new());
        }
        hosted.save()?;
        let update = self.sent.update(hosted, &Invite::to(String::new(), true), &self.visitor, &online)?;
        Ok(update.into_iter().chain(reply).collect())
    }

    /// The faults of the rules since it was last asked.
    pub fn faults(&mut self) -> Vec<Error> {
        self.faults.0.take()
    }

    pub fn session(&mut self) -> &Session {
        self.hosted.room.for_saving()
    }
}
