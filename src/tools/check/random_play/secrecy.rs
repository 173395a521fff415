//! Whether a player can tell two games apart that differ only in other players' secrets.

use super::twins::{Secret, Twins};
use super::{Check, Finding, Played};
use engine::deduction::Policy;
use engine::deduction::odds::{self, Care};
use engine::game::{Game, Move, Offer, Told, View};
use engine::script::Mentions;
use engine::world::Eye;
use pack::state::{ActionIx, PhaseIx, Rng, RoleIx, SeatId, Value, mix};
use pack::{ArgKind, Error, ErrorKind, Id, Labelled, Lang, Result, Text, join, msg};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use table::play::{quote, write_move};

/// A story, and the cards on view: a body shows modifiers that the news of its death leaves out.
type Known = (Vec<Told>, Vec<Option<RoleIx>>);

/// How many of the latest log entries a story is compared over.
const STORY_ENTRIES: usize = 40;
/// How many times each role is checked in a phase where it has an action of its own. After that it is picked at random.
const FIRST_LOOKS: usize = 2;

/// A finding, with its key for removing duplicates.
pub type Leak = (String, Finding);

/// A script error met while checking a player's view, and the lines that reproduce it from the phase's first move.
pub type ScriptFailure = (Error, Vec<String>);

/// All that a player gets from a position.
struct Seen {
    view: View,
    story: Vec<Told>,
    /// Each seat's chance of being a threat, as the table and as the player see it.
    odds: Vec<i64>,
    /// Each action tried, with its refusal if it got one.
    refusals: Vec<(Id, Option<Text>)>,
    /// Each move of a sensible bot, with what it had heard and seen by then.
    bot: Vec<(Known, String)>,
}

/// One player at one moment.
struct Probe {
    me: SeatId,
    /// Whom the player tries to aim each action at.
    target: SeatId,
}

/// How often each role has been looked at in each phase.
#[derive(Default)]
pub struct Secrecy(FxHashMap<(RoleIx, PhaseIx), usize>);

impl Secrecy {
    /// Checks one moment of a phase for leaks: to one random player, and to each who has an action of their role's own
    /// there or a false belief, for the first [`FIRST_LOOKS`] times.
    pub fn probe(&mut self, played: &[Played], dice: &mut Rng) -> Result<Vec<Leak>, ScriptFailure> {
        let moment = dice.below(played.len());
        let Some((game, change)) = played.get(moment) else { return Ok(Vec::new()) };
        let (state, salt) = (game.state(), dice.below(usize::MAX) as u64);
        let anyone = state.present.iter().nth(dice.below(state.present.len()));
        let drawn = match change {
            Move::Choose { seat, .. } | Move::Done(seat) if dice.below(4) > 0 => Some(*seat),
            _ => anyone,
        };
        let mut leaks = Vec::new();
        for me in state.present {
            let failure = |error| {
                let name = quote(&state.seat(me).name);
                let moves = played[..moment].iter().map(|(game, change)| write_move(game, change));
                let look =
                    [format!("view {name}"), "bot all off".into(), format!("bot {name} sensible"), "next".into()];
                (error, moves.chain(look).collect())
            };
            let looks = self.0.entry((state.seat(me).role, state.frame().phase)).or_default();
            let is_own = |action: &ActionIx| game.content().actions[*action].owner.is_some();
            let is_mistaken = game.sight(Eye::All).mistaken().contains(me);
            let is_new =
                *looks < FIRST_LOOKS && (is_mistaken || game.available(me).map_err(failure)?.iter().any(is_own));
            *looks += usize::from(is_new);
            if is_new || drawn == Some(me) {
                // Each seat gets its own dice, so that the game shows the same leak when it is checked alone.
                leaks.extend(find_leak(game, me, Rng::new(mix(salt, me.index() as u64))).map_err(failure)?);
            }
        }
        Ok(leaks)
    }
}

fn find_leak(game: &Game, me: SeatId, mut dice: Rng) -> Result<Option<Leak>> {
    let present = game.state().present;
    let probe = Probe { me, target: present.iter().nth(dice.below(present.len())).unwrap_or(me) };
    let (seen, twins) = (probe.look(game)?, Twins { game, me, dice });
    // Secrets that were shuffled may contradict each other, so a script that fails on them proves nothing.
    let shows = |secret| {
        let twin = twins.of(secret, &Mentions::default()).pop()?;
        seen.difference(&probe.look(&twin).ok()?).map(|leak| (secret, leak))
    };
    let one_property = |all| {
        game.content().properties.enumerate().find_map(|(ix, _)| shows(Secret::Property(Some(ix)))).unwrap_or(all)
    };
    let found = shows(Secret::Choices)
        .or_else(|| shows(Secret::Property(None)).map(one_property))
        .or_else(|| shows(Secret::Roles))
        .or_else(|| shows(Secret::OwnRole));
    Ok(found.map(|(secret, (action, how))| leak(game, me, secret, action, &how)))
}

/// The finding for a leak. It is an error if other players' secrets were only moved or dropped. Otherwise it is a
/// warning, since the rules may let the player work the secret out, or the made-up value may never occur.
pub fn leak(game: &Game, me: SeatId, secret: Secret, action: Option<Id>, how: &Text) -> Leak {
    let (content, role) = (game.content(), game.state().seat(me).role);
    let (what, advice) = secret.describe(content);
    let culprit = action.and_then(|id| content.action_of(role, &id)).map(|ix| &content.actions[ix].label);
    let place = Some(&culprit.unwrap_or(&content.roles[role].label).latest);
    let (name, role) = (Text::each(|lang| game.words(lang).seat(me)), content.roles[role].id());
    let message = msg!(
        "a secret leaks to {name} ({role}). When only {what} change, {how}. {advice}",
        "se filtra un secreto a {name} ({role}). Cuando solo cambian {what}, {how}. {advice}",
        name = name,
        what = what,
        how = how,
        advice = advice
    );
    let finding = match secret {
        Secret::Roles | Secret::Property(_) | Secret::Choices => Finding::error(Check::Secrecy, place, message),
        _ => Finding::warning(Check::Secrecy, place, message),
    };
    (format!("{} {action:?}", what.en), finding)
}

pub fn offered_in_one(action: &str) -> Text {
    msg!(
        "`{action}` is offered in one game and not in the other",
        "`{action}` se ofrece en una partida y no en la otra"
    )
}

pub fn menu_changes(menu: &Text, [one, other]: [Text; 2]) -> Text {
    let how = msg!("goes from [{one}] to [{other}]", "pasa de [{one}] a [{other}]", one = one, other = other);
    msg!("the menu of {menu}", "el menú de {menu}", menu = menu).then(how)
}

impl Probe {
    fn look(&self, game: &Game) -> Result<Seen> {
        let (me, eye, mark) = (self.me, Eye::Seat(self.me), game.state().log.len());
        let mut refusals = Vec::new();
        for &action in game.actions_of(me) {
            let wanted = &game.content().actions[action];
            let aims = wanted.args.first().is_some_and(|arg| matches!(arg.kind, ArgKind::Seat(_)));
            let args = aims.then_some(Value::Seat(self.target)).into_iter().collect();
            let refusal = game.clone().apply_or_spoil(&Move::Choose { seat: me, action, args }).err();
            let refusal = refusal.filter(|error| error.kind() == ErrorKind::Refused);
            refusals.push((wanted.id(), refusal.map(Text::from)));
        }
        let mut bot = Vec::new();
        game.clone().play_bots(&|_, seat| (seat == me).then_some(Policy::Sensible), &mut |game, change| {
            let cards = game.state().present.iter().map(|seat| game.sight(eye).role(seat)).collect();
            bot.push(((game.story(eye, mark, Lang::En), cards), write_move(game, change)))
        })?;
        let story = game.story(eye, mark.saturating_sub(STORY_ENTRIES), Lang::En);
        let threat = Rc::new(game.content().evidence.threat.clone());
        let chances = |eye| {
            let (sight, threat) = (game.sight(eye), &threat);
            let known = game.rules().odds(sight, Care::Quick);
            game.state().present.iter().filter_map(move |seat| odds::chance(&known, sight, seat, threat).ok())
        };
        let odds = chances(Eye::Public).chain(chances(eye)).collect();
        Ok(Seen { view: game.view(eye, Lang::En)?, story, odds, refusals, bot })
    }
}

impl Seen {
    /// How the player could tell the two apart, and through which action.
    fn difference(&self, other: &Seen) -> Option<(Option<Id>, Text)> {
        for (one, two) in [(&self.view, &other.view), (&other.view, &self.view)] {
            let Some(offer) = one.offers.iter().find(|offer| !two.offers.contains(offer)) else { continue };
            let id = offer.action.id;
            let answers =
                |offer: &Offer| join(offer.first.iter().flat_map(|first| &first.answers).map(|answer| &answer.name));
            let how = match two.offers.iter().find(|twin| twin.action.id == id) {
                Some(twin) => menu_changes(&format!("`{id}`").into(), [offer, twin].map(|it| answers(it).into())),
                None => offered_in_one(id),
            };
            return Some((Some(id.into()), how));
        }
        if let Some((seat, _)) = self.view.seats.iter().zip(&other.view.seats).find(|(one, two)| one != two) {
            return Some((None, msg!("what they see of {} changes", "cambia lo que ve de {}", seat.name)));
        }
        if self.view != other.view || self.story != other.story {
            return Some((None, msg!("what they see of the game changes", "cambia lo que ve de la partida")));
        }
        if self.odds != other.odds {
            return Some((None, msg!("their odds change", "cambian sus probabilidades")));
        }
        if let Some(((id, one), (_, two))) = self.refusals.iter().zip(&other.refusals).find(|(one, two)| one != two) {
            let [one, two] = [one, two].map(|refusal| {
                refusal
                    .as_ref()
                    .map_or_else(|| msg!("accepted", "aceptada"), |why| msg!("\"{why}\"", "«{why}»", why = why))
            });
            return Some((
                Some(*id),
                msg!(
                    "the answer to `{id}` goes from {one} to {two}",
                    "la respuesta a `{id}` pasa de {one} a {two}",
                    one = one,
                    two = two
                ),
            ));
        }
        // Compare the bots only while they have heard the same: after that, they may rightly choose differently.
        let mut moves = self.bot.iter().zip(&other.bot).take_while(|(one, two)| one.0 == two.0);
        let ((_, one), (_, two)) = moves.find(|(one, two)| one.1 != two.1)?;
        Some((
            None,
            msg!("their sensible bot goes from `{one}` to `{two}`", "su bot sensato pasa de `{one}` a `{two}`"),
        ))
    }
}
