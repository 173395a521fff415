//! A whole game through a room, as a chat bot would run it: `cargo run --example chat_table`.
//!
//! Public news goes to the channel and secrets go to one player. Two pretend people press the first button of every
//! menu, and bots have the other seats. Time is made up, so the evening takes a moment.

use moonrule::{Decision, Error, Lang, Offer, Pack, Room, Settings};
use std::time::Duration;

const LANG: Lang = Lang::En;

fn main() -> Result<(), Error> {
    play(|line| println!("{line}"))
}

fn play(mut post: impl FnMut(String)) -> Result<(), Error> {
    let mut settings = Settings::for_people(["Zoe", "Yago"]);
    settings.players = Some(7);
    let mut room = Room::new(&Pack::built_in("la-mafia")?, settings)?;

    loop {
        for told in room.news(None, LANG)? {
            post(format!("[channel] {}", told.text));
        }
        for seat in room.people() {
            for told in room.news(Some(seat), LANG)?.into_iter().filter(|told| told.secret) {
                post(format!("[to seat {seat}] {}", told.text));
            }
        }
        if room.is_over() {
            return Ok(());
        }
        if let Some(&seat) = room.awaited().first() {
            answer(&mut room, seat)?;
        }
        // A real bot would pass the time that has really gone by, and store `room.save()` if `room.has_changed()`.
        room.tick(Duration::from_secs(1))?;
    }
}

/// Makes one decision for a seat: a choice that is awaited, or else that it has finished.
fn answer(room: &mut Room, seat: usize) -> Result<(), Error> {
    let prompt = room.prompt(seat, LANG)?;
    let decision = match prompt.view.offers.iter().find(|offer| offer.awaited) {
        Some(offer) => first_buttons(room, seat, offer)?,
        None => Decision::Ready,
    };
    // A real bot would put the ticket and the words in its buttons, and take the seat from who pressed one.
    room.decide(seat, &prompt.ticket, &decision)
}

fn first_buttons(room: &Room, seat: usize, offer: &Offer) -> Result<Decision, Error> {
    let (action, mut args) = (offer.action.id, Vec::new());
    while let Some(question) = room.question(seat, action, &args, LANG)? {
        match question.answers.into_iter().next() {
            Some(answer) => args.push(answer.word),
            None => return Ok(Decision::Pass(offer.slot.into())),
        }
    }
    Ok(Decision::Choose { action: action.into(), args })
}

#[test]
fn it_plays_to_the_end() {
    let mut lines = Vec::new();
    play(|line| lines.push(line)).unwrap();
    assert!(lines.iter().any(|line| line.starts_with("[channel] The game is over")), "{lines:#?}");
}
