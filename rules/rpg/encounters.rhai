// Which monsters a battle has: those of an [encounter], those of the option `encounter`, or random ones.

fn step_summon() {
    if summon_set_encounter() { return; }
    let chosen = chosen_monsters();
    let how_many = if chosen.is_empty() { roll("monster-count", 1, 3) } else { chosen.len };
    for i in 0..how_many {
        let monster = summon_monster(chosen.get(i) ?? pick("monster", roaming_monsters(party().battles_won + 1)));
        grow_monster(monster);
        if monster.prize == () { monster.prize = pick("prize", dealt_entries("item")); }
        tell_arrival(monster);
    }
}

// Gives a new monster, or a helper of the heroes, its seat, and the boosts of any `conditions` that its role has.
fn summon_monster(role) {
    let monster = add_seat(role);
    monster.shown_role = monster.role;
    monster.arrival = count("monster");
    if !monster.conditions.is_empty() { settle_conditions(monster); }
    monster
}

fn grow_monster(monster) {
    let percent = option("monster-growth") * party().battles_won;
    // No maximum goes beyond 10^15, and a greater product would overflow.
    let extra = min(monster.max_hp, 100_000_000_000_000_000 / max(percent, 1)) * percent / 100;
    let cause = #{ kind: "growth" };
    monster.max_hp += after_stat_hook(monster, "max-hp", extra, cause);
    monster.hp += after_stat_hook(monster, "hp", extra, cause);
    live_or_die(monster);
}

fn tell_arrival(monster) {
    let event = if monster.prize == () { "appears-empty-handed" } else { "appears" };
    announce(event, #{ who: monster, hp: monster.hp, prize: monster.prize });
}

// The roles that a random battle draws from: every monster but those with `dealt = false`.
fn roaming_monsters(battle) {
    let roaming = roles("monster dealt-roles");
    if roaming.is_empty() { refuse("no-random-monsters", #{ battle: battle }); }
    roaming
}

// The roles in the option `encounter`, which is usually empty.
fn chosen_monsters() {
    let chosen = option("encounter");
    for id in chosen {
        if !role_has(id, "monster") { refuse("not-a-monster", #{ role: id }); }
    }
    chosen
}

// Refuses a game that would come to a battle with no monsters to put in it.
fn require_monsters() {
    if !chosen_monsters().is_empty() { return; }
    let battle = 1;
    while !encounters_at(battle).is_empty() {
        if is_the_end_by_every_way(battle) || battle == option("battles") { return; }
        battle += 1;
    }
    roaming_monsters(battle);
}

// ---- Set encounters

fn encounters_at(stage) {
    let ids = [];
    for id in content("encounter") {
        if content("encounter", id).stage == stage { ids.push(id); }
    }
    ids
}

fn is_the_end_by_every_way(stage) {
    for id in encounters_at(stage) {
        if content("encounter", id).ending == () { return false; }
    }
    true
}

// The encounters that may be the next battle.
fn ways_ahead(party) {
    if option("encounter").is_empty() { encounters_at(party.battles_won + 1) } else { [] }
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
    if party.whereabouts !in ways {
        party.whereabouts = pick("way", ways);
        if ways.len > 1 { announce("way-is-drawn", #{ way: party.whereabouts }); }
    }
    if party.whereabouts == () { return false; }

    let place = content("encounter", party.whereabouts);
    if place.opening != () { announce("tale", #{ text: place.opening }); }
    for role in place.monsters { tell_arrival(summon_monster(role)); }
    true
}
