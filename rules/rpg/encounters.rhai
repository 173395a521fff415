// Set encounters, and how the heroes win.

fn add_monster(role) {
    let monster = add_seat(role);
    monster.shown_role = monster.role;
    monster.arrival = count("monster");
    monster
}

fn chosen_monsters() {
    let chosen = option("encounter");
    for id in chosen {
        if !role_has(id, "monster") {
            throw #{
                en: `the option "encounter" takes monsters, and "${id}" is not one`,
                es: `la opción "encounter" lleva monstruos, y "${id}" no lo es`,
            };
        }
    }
    chosen
}

// The encounters that may be the next battle.
fn ways_ahead(party) {
    let ways = [];
    if !option("encounter").is_empty() { return ways; }
    for id in content("encounter") {
        if content("encounter", id).stage == party.battles_won + 1 { ways.push(id); }
    }
    ways
}

fn is_at_a_fork(party) { ways_ahead(party).len > 1 }
fn set_out(party, way) { party.whereabouts = way; }

// False if the next battle is a random one. A party that fights without choosing its way takes any.
fn summon_set_encounter() {
    let party = party();
    let ways = ways_ahead(party);
    if party.whereabouts !in ways { party.whereabouts = pick("way", ways); }
    if party.whereabouts == () { return false; }

    let place = content("encounter", party.whereabouts);
    if place.opening != () { announce("tale", #{ text: place.opening }); }
    for role in place.monsters {
        let monster = add_monster(role);
        let event = if monster.prize == () { "appears-empty-handed" } else { "appears" };
        announce(event, #{ who: monster, hp: monster.hp, prize: monster.prize });
    }
    true
}

// Whether winning this battle wins the game.
fn is_final_battle(number) {
    let place = party().whereabouts;
    let has_ending = place != () && content("encounter", place).ending != () && content("encounter", place).stage == number;
    has_ending || (option("battles") > 0 && number >= option("battles"))
}

fn is_quest_done() {
    exists("living hero") && is_final_battle(party().battles_won)
}

fn is_endless() {
    for id in content("encounter") {
        if content("encounter", id).ending != () && option("encounter").is_empty() { return false; }
    }
    option("battles") == 0
}

fn victors() {
    if is_quest_done() { return seats("hero|party"); }
    if is_endless() || exists("living hero") { seats("nobody") } else { seats("monster") }
}

fn has_earned_a_rest(party) {
    party.battles_won >= party.retires_after && is_endless()
}

fn go_home(party) {
    go_to("game-over");
}

fn tell_ending() {
    let place = party().whereabouts;
    let text = if is_quest_done() && place != () { content("encounter", place).ending };
    if text != () { announce("tale", #{ text: text }); }
}

fn why_over() {
    if !exists("living hero") { "party-has-fallen" } else if is_quest_done() { "last-battle-won" }
}

fn audit_set_encounters() {
    for id in content("encounter") {
        let roles = content("encounter", id).monsters;
        if roles.is_empty() {
            fault("encounter", id, #{ en: "it needs at least one monster", es: "necesita al menos un monstruo" });
        }
        for role in roles {
            if !role_has(role, "monster") {
                fault("encounter", id, #{ en: `"${role}" is not a monster`, es: `"${role}" no es un monstruo` });
            }
        }
    }
}
