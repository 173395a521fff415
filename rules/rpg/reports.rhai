// The figures behind the tables in content/rpg/reports.toml.

fn report_use(cause, magic) {
    add_figures(cause, #{ uses: 1, magic: as_figure(magic) });
}

// Damage counts against monsters, and healing on heroes. The reverse is taken off.
fn report_vitality(target, moved) {
    let now = party().cause;
    let gain = as_figure(moved);
    add_figures(now.get("origin") ?? now, if target.has("monster") { #{ dealt: -gain } } else { #{ healed: gain } });
}

// A stat can be larger than any figure that `measure` takes, and a report must not stop the game.
fn as_figure(number) {
    max(min(number, 1_000_000_000_000), -1_000_000_000_000)
}

fn add_figures(cause, figures) {
    if cause.get("id") == () || cause.get("by") == () || cause.by.side == "monster" { return; }
    switch cause.kind {
        "spell" => measure("spells", cause.id, figures),
        "item" => measure("items", cause.id, figures),
        "weapon" => measure("weapons", cause.id, figures),
    }
}

fn count_turn(character) {
    let party = party();
    if character.has("hero") { party.turns_taken += 1; }
}

fn report_battle() {
    let party = party();
    let heroes = seats("hero");
    let roles = [];
    for monster in seats("monster") { roles.push(monster.role); }
    roles.sort();
    measure("encounters", party.whereabouts ?? roles, #{
        fights: 1,
        wins: if exists("living hero") { 1 } else { 0 },
        turns: party.turns_taken - party.turns_before,
        hp: as_figure(heroes.sum("hp")),
        max_hp: as_figure(heroes.sum("max-hp")),
        mp: as_figure(heroes.sum("mp")),
        max_mp: as_figure(heroes.sum("max-mp")),
    });
    party.turns_before = party.turns_taken;
}

fn metric_heroes_turns() {
    party().turns_taken
}

// How many games `sim` plays unless it is told: fewer, the more battles each has.
fn usual_games() {
    if option("battles") == 0 { 40 } else { max(400 / option("battles"), 10) }
}
