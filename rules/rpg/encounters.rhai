// Which monsters a battle has: those of an [encounter], those of the option `encounter`, or random ones.

fn step_summon() {
    if summon_set_encounter() { return; }
    let chosen = chosen_monsters();
    let how_many = if chosen.is_empty() { roll("monster-count", 1, 3) } else { chosen.len };
    let extra_percent = option("monster-growth") * party().battles_won;
    let cause = #{ kind: "growth" };
    for i in 0..how_many {
        let monster = summon_monster(chosen.get(i) ?? pick("monster", roles("monster")));
        let extra = monster.max_hp * extra_percent / 100;
        monster.max_hp += after_stat_hook(monster, "max-hp", extra, cause);
        monster.hp += after_stat_hook(monster, "hp", extra, cause);
        monster.prize = pick("prize", content("item"));
        announce("appears", #{ who: monster, hp: monster.hp, prize: monster.prize });
    }
}

// Gives a new monster its seat, and announces nothing.
fn summon_monster(role) {
    let monster = add_seat(role);
    monster.shown_role = monster.role;
    monster.arrival = count("monster");
    monster
}

// The roles in the option `encounter`, which is usually empty.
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

// ---- Set encounters

// The encounters that may be the next battle.
fn ways_ahead(party) {
    let ways = [];
    if !option("encounter").is_empty() { return ways; }
    for id in content("encounter") {
        if content("encounter", id).stage == party.battles_won + 1 { ways.push(id); }
    }
    ways
}

fn is_at_a_fork(party) {
    ways_ahead(party).len > 1
}

// The action `travel`.
fn choose_way(party, way) {
    party.whereabouts = way;
}

// False if the next battle is a random one. A party that fights without choosing its way takes any.
fn summon_set_encounter() {
    let party = party();
    let ways = ways_ahead(party);
    if party.whereabouts !in ways { party.whereabouts = pick("way", ways); }
    if party.whereabouts == () { return false; }

    let place = content("encounter", party.whereabouts);
    if place.opening != () { announce("tale", #{ text: place.opening }); }
    for role in place.monsters {
        let monster = summon_monster(role);
        let event = if monster.prize == () { "appears-empty-handed" } else { "appears" };
        announce(event, #{ who: monster, hp: monster.hp, prize: monster.prize });
    }
    true
}
