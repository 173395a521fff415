//! The odds against exact enumeration of every deal, on small tables in the middle of seeded games.

use super::facts::{PrivateFacts, PublicFacts};
use super::{Care, Odds, chance};
use crate::game::{Game, Move, Setup};
use crate::script::Rules;
use pack::Selector;

use crate::world::Eye;
use pack::state::{RoleIx, SeatId};
use std::rc::Rc;

/// The positions at which a game of bots waits in its first rounds. `table` is `PACK/MODE/PLAYERS/ROLES`, and what it
/// leaves empty is the pack's to decide.
fn positions(table: &str, seed: u64) -> Vec<Game> {
    let part = |at| table.split('/').nth(at).filter(|part| !part.is_empty());
    let rules = Rules::load(system::SYSTEM, system::testing::library().read(part(0).unwrap()).unwrap(), &[]).unwrap();
    let mut setup = Setup { mode: part(1).map(Into::into), slots: part(3).map(Into::into), ..Setup::new(rules) };
    setup.add_players(part(2).map_or(0, |players| players.parse().unwrap())).unwrap();
    let plan = setup.plan().unwrap();
    let (mut game, mut positions) = (plan.start(seed, &plan.deal(seed).unwrap(), true).unwrap(), Vec::new());
    while !game.is_over() && game.state().round <= 3 {
        let opening = game.state().openings;
        positions.push(game.clone());
        game.play_bots(&|_, _| Some(Default::default()), &mut |_, _| {}).unwrap();
        if game.is_at(opening) {
            game.apply(&Move::Next).unwrap();
        }
    }
    positions
}

/// Calls `visit` with every way to give the seats the list's slots and a role from each, and its chance.
fn each_deal(
    odds: &Odds,
    left: &mut [usize],
    roles: &mut Vec<usize>,
    weight: f64,
    visit: &mut dyn FnMut(&[usize], f64),
) {
    let seat = roles.len();
    if seat == odds.prior.seats() {
        return visit(roles, weight);
    }
    let slots = odds.prior.slots.iter().enumerate();
    let places = slots.flat_map(|(slot, chances)| chances.iter().enumerate().map(move |it| (slot, it)));
    for (slot, (role, &chance)) in places.filter(|(_, (_, chance))| **chance > 0.0) {
        let is_twice = odds.prior.unique.contains(&role.into()) && roles.contains(&role);
        if left[slot] > 0 && odds.evidence[seat][role] > 0.0 && !is_twice {
            left[slot] -= 1;
            roles.push(role);
            each_deal(odds, left, roles, weight * f64::from(chance), visit);
            roles.pop();
            left[slot] += 1;
        }
    }
}

/// Each seat's chance of being a threat, by summing over all deals under the same weights for the evidence.
fn enumerated(odds: &Odds) -> Vec<f64> {
    let (unlinked, roles) = (odds.unlinked(), &odds.prior.roles);
    let (mut total, mut threats) = (0.0, vec![0.0; odds.prior.seats()]);
    let mut count = |deal: &[usize], prior: f64| {
        let own: f64 = deal.iter().enumerate().map(|(seat, &role)| f64::from(unlinked[seat][role])).product();
        let linked: f64 = odds.links.iter().map(|link| f64::from(link.weight_of(deal, &roles.team))).product();
        let weight = prior * own * linked;
        total += weight;
        threats.iter_mut().zip(deal).for_each(|(sum, &role)| *sum += weight * f64::from(roles.threat[role]));
    };
    for list in &odds.prior.lists {
        let orders: f64 = list.copies.iter().flat_map(|&copies| 1..=copies).map(|copy| copy as f64).product();
        each_deal(odds, &mut list.copies.clone(), &mut Vec::new(), list.chance * orders, &mut count);
    }
    threats.into_iter().map(|sum| sum / total).collect()
}

/// How many points each seat's odds are off by, for the table and for one player, in each position that `counts`.
fn errors(setup: &str, games: u64, care: Care, counts: fn(&Odds) -> bool) -> Vec<f64> {
    let mut errors = Vec::new();
    for (at, game) in (0..games).flat_map(|seed| positions(setup, seed)).enumerate() {
        for eye in [Eye::Public, Eye::Seat(SeatId::new(at % game.state().seats.len()))] {
            let odds = game.rules().odds(game.sight(eye), care);
            let exact = if counts(&odds) { enumerated(&odds) } else { Vec::new() };
            let found = |seat| f64::from(odds.share(SeatId::new(seat), &odds.prior.roles.threat));
            errors.extend(exact.into_iter().enumerate().map(|(seat, exact)| 100.0 * (found(seat) - exact).abs()));
        }
    }
    assert!(errors.len() > 50, "only {} seats were compared", errors.len());
    errors
}

fn mean_and_worst(errors: &[f64]) -> (f64, f64) {
    (errors.iter().sum::<f64>() / errors.len() as f64, errors.iter().copied().fold(0.0, f64::max))
}

const MAFIA: &str = "la-mafia//8/mafia*2 policia medico carnicero";
const SALEM: &str = "salem//5/sheriff|investigator|lookout doctor|mayor mayor|escort|sheriff mafioso jester|framer";

#[test]
fn the_list_the_graveyard_and_claims_are_counted_exactly() {
    let (_, worst) = mean_and_worst(&errors(MAFIA, 6, Care::Full, |odds| odds.links.is_empty()));
    assert!(worst < 0.01, "{worst}");
}

#[test]
fn reports_and_accusations_are_weighed_nearly_as_enumeration_would() {
    for (setup, games) in [(MAFIA, 8), (SALEM, 12)] {
        for (care, most, very_most) in [(Care::Full, 1.0, 8.0), (Care::Quick, 3.0, 70.0)] {
            let (mean, worst) = mean_and_worst(&errors(setup, games, care, |odds| !odds.links.is_empty()));
            println!("{care:?}: {mean:.2} points on average, {worst:.1} at worst");
            assert!(mean < most && worst < very_most, "{setup}, {care:?}: {mean}, {worst}");
        }
    }
}

#[test]
fn drawn_lists_and_hidden_modifiers_are_weighed_as_enumeration_would() {
    for setup in ["forum/c9", "forum/dethy"] {
        let (mean, worst) = mean_and_worst(&errors(setup, 6, Care::Full, |_| true));
        assert!(mean < 1.0 && worst < 8.0, "{setup}: {mean}, {worst}");
    }
}

#[test]
fn estimated_seatings_are_near_the_counted_ones() {
    let mut errors = Vec::new();
    for game in positions("salem//12", 1) {
        let [full, quick] = [Care::Full, Care::Quick].map(|care| game.rules().odds(game.sight(Eye::Public), care));
        let share = |odds: &Odds, seat| f64::from(odds.share(seat, &odds.prior.roles.threat));
        errors.extend(game.state().living.iter().map(|seat| 100.0 * (share(&full, seat) - share(&quick, seat)).abs()));
    }
    let (mean, worst) = mean_and_worst(&errors);
    println!("{mean:.2} points on average, {worst:.1} at worst");
    assert!(mean < 6.0, "{mean}");
}

#[test]
fn a_chance_of_0_or_100_is_never_wrong() {
    let mut certainties = 0;
    let la_mafia = "la-mafia//9/mafia*2 policia estudiante espejo";
    for setup in [la_mafia, "salem/rainbow/15", "forum/matrix6", "forum/dethy"] {
        for game in (0..4).flat_map(|seed| positions(setup, seed)) {
            let (content, state) = (game.content(), game.state());
            for eye in [Eye::Public, Eye::Seat(SeatId::new(state.round as usize))] {
                let (sight, odds) = (game.sight(eye), game.rules().odds(game.sight(eye), Care::Quick));
                for seat in state.present {
                    let truth = format!("role:{}", content.roles[state.seat(seat).role].label.id);
                    let percent =
                        chance(&odds, sight, seat, &Rc::new(Selector::parse(&truth, content).unwrap())).unwrap();
                    assert!(percent > 0, "{setup}: {truth} was ruled out");
                    certainties += usize::from(percent == 100);
                }
            }
        }
    }
    assert!(certainties > 100, "{certainties}");
}

#[test]
fn no_fact_changes_when_hidden_roles_change_places() {
    let game = positions("salem//12", 2).pop().unwrap();
    let me = game.state().living.first().unwrap();
    let facts = |game: &Game| {
        let mut public = PublicFacts::default();
        public.gather(game.sight(Eye::Public), &[]);
        (public, PrivateFacts::gather(game.sight(Eye::Seat(me)), me, &[]))
    };
    let hidden: Vec<SeatId> =
        game.state().present.iter().filter(|&seat| !game.sight(Eye::Seat(me)).knows_role(seat)).collect();
    let roles: Vec<RoleIx> = hidden.iter().map(|&seat| game.state().seat(seat).role).collect();
    let mut state = (**game.state()).clone();
    hidden.iter().zip(roles.iter().rev()).for_each(|(&seat, &role)| state.seat_mut(seat).role = role);
    assert_ne!(state.seats, game.state().seats);
    assert_eq!(facts(&game), facts(&game.with_state(state)));
}
