//! Salem's modes and the rules of dealing, seen through `deal --json`.

use crate::support::Folder;
use std::collections::{BTreeMap, BTreeSet};

const UNIQUE: [&str; 4] = ["jailor", "mayor", "godfather", "coven-leader"];

/// The `classic` lists, from 4 players up.
const CLASSIC: [&str; 12] = [
    "TI TP mafioso NE",
    "TI TP TK mafioso NB",
    "TI TP TK godfather mafioso NE",
    "jailor TI TP TK godfather MS NE",
    "jailor TI TP TS godfather mafioso MD NE",
    "jailor TI TI TP TS godfather mafioso RM NK",
    "jailor TI TI TP TP TK godfather mafioso RM NK",
    "jailor TI TI TP TK TS RT godfather mafioso RM NE",
    "jailor TI TI TP TP TK TS godfather mafioso RM RM NE",
    "jailor TI TI TI TP TK TS TS godfather mafioso RM RM NK",
    "jailor TI TI TP TP TP TK TS RT godfather mafioso RM RM NC",
    "jailor TI TI TP TP TK TS TS RT godfather mafioso RM RM NE NK",
];

/// The roles that a slot allows, written out here so that a slip in the pack shows.
fn members(slot: &str) -> BTreeSet<&str> {
    let parts = match slot {
        "TI" => "sheriff|investigator|lookout|spy|psychic|tracker",
        "TP" => "doctor|bodyguard|crusader|trapper",
        "TK" => "vigilante|veteran|vampire-hunter",
        "TS" => "escort|mayor|medium|retributionist|transporter",
        "TG" => "jailor|mayor",
        "MK" => "godfather|mafioso|ambusher",
        "MD" => "disguiser|forger|framer|hypnotist|janitor",
        "MS" => "blackmailer|consigliere|consort",
        "NE" => "executioner|jester|witch",
        "NK" => "serial-killer|arsonist|werewolf|juggernaut|plaguebearer",
        "NB" => "survivor|amnesiac|guardian-angel",
        "NC" => "pirate|vampire|plaguebearer",
        "RC" => "hex-master|medusa|necromancer|poisoner|potion-master",
        "RT" => "TI|TP|TK|TS",
        "RM" => "MK|MD|MS",
        "RN" => "NE|NK|NB|NC",
        "any" => "RT|RM|RN|RC|jailor|coven-leader",
        choice if choice.contains('|') => choice,
        role => return BTreeSet::from([role]),
    };
    parts.split('|').flat_map(members).collect()
}

/// The deals of `moonrule deal CALL`.
fn deals(call: &str, count: usize) -> Vec<Vec<String>> {
    let line = format!("deal {call} --count {count} --seed 1 --json");
    let out = Folder::new().run(&line.split(' ').collect::<Vec<_>>()).exits(0).out;
    let roles = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["roles"].take();
    let deals: Vec<_> = out.lines().map(|line| serde_json::from_value(roles(line)).unwrap()).collect();
    assert_eq!(deals.len(), count);
    deals
}

fn held(deal: &[String], slot: &str) -> usize {
    let allowed = members(slot);
    deal.iter().filter(|role| allowed.contains(role.as_str())).count()
}

/// Whether each slot can be given a role of its own.
fn fills(roles: &[String], slots: &[BTreeSet<&str>]) -> bool {
    let Some((slot, others)) = slots.split_first() else { return roles.is_empty() };
    (0..roles.len())
        .any(|at| slot.contains(roles[at].as_str()) && fills(&[&roles[..at], &roles[at + 1..]].concat(), others))
}

/// Asserts that every deal fills the list, repeats no unique role and has its leaders.
#[track_caller]
fn assert_deals(call: &str, list: &str) {
    let mut slots: Vec<_> = list.split(' ').map(members).collect();
    slots.sort_by_key(BTreeSet::len);
    for deal in deals(call, 100) {
        assert!(fills(&deal, &slots), "{call}: {deal:?} is not {list}");
        assert!(UNIQUE.iter().all(|role| held(&deal, role) < 2), "{call}: {deal:?}");
        for (side, leader) in [("RM", "godfather"), ("RC|coven-leader", "coven-leader")] {
            assert!(held(&deal, side) < 2 || held(&deal, leader) == 1, "{call}: {deal:?} has no {leader}");
        }
    }
}

/// Asserts that the counts are of these keys, each within five standard deviations of an equal share.
#[track_caller]
fn assert_even<T: Ord + std::fmt::Debug>(drawn: impl Iterator<Item = T>, wanted: BTreeSet<T>) {
    let mut counts = BTreeMap::new();
    drawn.for_each(|key| *counts.entry(key).or_insert(0.0) += 1.0);
    assert!(counts.keys().eq(&wanted), "{counts:?} is not of {wanted:?}");
    let share = counts.values().sum::<f64>() / wanted.len() as f64;
    assert!(counts.values().all(|count| (count - share).abs() < 5.0 * share.sqrt()), "{counts:?}");
}

#[test]
fn each_mode_deals_its_list() {
    for (players, list) in (4..).zip(CLASSIC) {
        assert_deals(&format!("salem --mode classic --players {players}"), list);
    }
    assert_deals("salem --mode coven", "jailor TI TI TP TK TS TS RT RT coven-leader RC RC RC NK NE");
    assert_deals("salem --mode rainbow", "TI TP TK TS TG RT godfather mafioso MD MS NE NK NB NC any");
}

#[test]
fn the_formula_rounds_town_and_mafia_up() {
    for (players, town, mafia) in [(4, 2, 2), (5, 3, 2), (7, 4, 2), (8, 4, 3), (11, 6, 3), (12, 6, 4), (15, 8, 5)] {
        let list = [vec!["RT"; town], vec!["RM"; mafia], vec!["RN"; players - town - mafia]].concat();
        assert_deals(&format!("salem --mode formula --players {players}"), &list.join(" "));
    }
    Folder::new().run(&["deal", "salem", "--mode", "formula", "--players", "4"]).exits(0).says("2 against 2");
}

#[test]
fn a_slot_gives_each_of_its_roles_an_equal_chance() {
    for slot in "TI TP TK TS TG MK MD MS NE NK NB NC RC RT RM RN any NK|NC TS|mayor".split(' ') {
        let deals = deals(&format!("salem --mode all-any --roles {slot}*15"), 300);
        assert_even(deals.iter().flatten().map(String::as_str), members(slot));
    }
}

#[test]
fn a_taken_unique_role_leaves_the_rest_equally_likely() {
    let deals = deals("salem --roles TS,TG,TG,mafioso", 1000);
    let support = deals.iter().flatten().map(String::as_str).filter(|role| !members("TG|mafioso").contains(role));
    assert_even(support, &members("TS") - &members("mayor"));
}

#[test]
fn roles_are_shuffled_among_the_seats() {
    let deals = deals("salem --players 7", 1400);
    assert_even(deals.iter().map(|deal| deal.iter().position(|role| role == "jailor").unwrap()), (0..7).collect());
}

#[test]
fn a_tight_list_is_dealt_on_every_seed() {
    for list in [
        "jailor|mayor jailor spy mafioso",
        "TS TG TG mafioso",
        "godfather|jailor jailor|mayor mayor|godfather spy",
        "mafioso RM spy spy",
        "mafioso framer any spy",
        "mafioso|spy framer spy spy",
        "RC RC any spy",
        "mafioso medusa any any any any any any",
    ] {
        assert_deals(&format!("salem --roles {}", list.replace(' ', ",")), list);
    }
}

#[test]
fn the_first_mafia_slot_that_allows_it_is_the_godfather() {
    assert_deals("salem --roles MS,RM,MK,spy", "MS godfather mafioso|ambusher spy");
    assert!(deals("salem --roles MK,RM,spy,spy", 50).iter().any(|deal| held(deal, "MD|MS") == 1));
}

#[test]
fn an_impossible_list_names_the_slots_that_clash() {
    for (list, clash) in [
        ("TG*3,mafioso", "town-government, town-government, town-government."),
        ("jailor|mayor,TI,jailor,mayor", "jailor|mayor, jailor, mayor."),
        ("MS,MD,TI,TP", "mafia-support, mafia-deception."),
        ("medusa,poisoner,TI,TP", "medusa, poisoner."),
    ] {
        Folder::new().run(&["deal", "salem", "--roles", list]).exits(2).says(&format!("These slots clash: {clash}"));
    }
    Folder::new().run(&["deal", "salem", "--roles", "pestilence,RT*3"]).exits(2).says("pestilence");
}

#[test]
fn all_any_has_no_unique_roles_and_no_leaders() {
    assert_eq!(deals("salem --mode all-any --roles jailor*5", 1)[0], ["jailor"; 5]);
    let deals = deals("salem --mode all-any --players 15", 200);
    assert!(UNIQUE.iter().all(|role| deals.iter().any(|deal| held(deal, role) > 1)));
    assert!(deals.iter().any(|deal| held(deal, "RM") > 1 && held(deal, "godfather") == 0));
}

#[test]
fn the_original_rules_change_groups_uniqueness_and_company() {
    let once = "TG|veteran|retributionist|MK|werewolf|juggernaut|plaguebearer|pirate|RC|coven-leader";
    for mode in ["classic", "coven", "rainbow", "all-any", "formula"] {
        for deal in deals(&format!("salem-tos --mode {mode}"), 100) {
            assert!(members(once).iter().all(|role| held(&deal, role) < 2), "{mode}: {deal:?}");
            assert!(held(&deal, "witch") == 0 || held(&deal, "RC|coven-leader") == 0, "{mode}: {deal:?}");
        }
    }
    let deals = deals("salem-tos --roles TK,NK,framer,consort", 100);
    let seen: BTreeSet<_> = deals.iter().flatten().map(String::as_str).collect();
    assert_eq!(seen, &members("TK|jailor|NK|framer|consort") - &members("plaguebearer"));
}

#[test]
fn an_included_role_is_in_the_deal() {
    let (folder, lines) = (Folder::new(), "game forum matrix6\nincluir vigilante cop+one-shot\nstart\nsave a.save");
    folder.play(&format!("{lines}\nload a.save\nexpect that exists(\"vigilante\") && exists(\"cop\")")).exits(0);
    folder.play("game forum\ninclude\ninclude vigilant").exits(2).says("include ROLE...").says("`vigilante`");
}

#[test]
fn an_included_role_needs_a_seat_that_is_not_fixed() {
    let table = "game la-mafia\nseat A medico\nseat B mafia\nseat C civil\nseat D civil\ninclude";
    Folder::new().play(&format!("{table} policia\nstart")).exits(2).says("every seat has a fixed role");
    Folder::new().play(&format!("{table} policia\nseat E\nstart\nexpect E role policia")).exits(0);
    Folder::new().play(&format!("{table} medico\nstart")).exits(0);
}

#[test]
fn a_list_that_is_refused_at_a_size_that_nobody_gave_points_to_players() {
    let (folder, line) = (Folder::new(), ["deal", "forum", "--roles", "2 Goons", "--players", "7"]);
    folder.run(&line[..4]).exits(2).says("fewer than half").says("give --players");
    folder.run(&line).exits(0);
}
