// The metrics, and the figures behind the tables in content/rpg/reports.toml.

fn metric_battles_won() {
    party().battles_won
}

fn metric_heroes_turns() {
    party().turns_taken
}

fn count_hero_turn(character) {
    let party = party();
    if character.has("hero !was-called-in") { party.turns_taken += 1; }
}

// How many games `sim` plays unless it is told: 40 endless ones, or else enough for 400 battles, and at least 10.
fn usual_games() {
    if option("battles") == 0 { 40 } else { max(400 / option("battles"), 10) }
}

// ---- Spells, items and weapons

fn report_use(cause, entry) {
    let magic = if cause.kind == "spell" { entry.cost } else { 0 };
    report_figures(cause, #{ uses: 1, magic: as_report_figure(magic) });
}

// Damage counts against monsters, and healing on heroes. The reverse is taken off.
// What a condition does counts for whatever began it.
fn report_vitality(target, moved, cause) {
    let gain = as_report_figure(moved);
    let figures = if target.has("monster") { #{ dealt: -gain } } else { #{ healed: gain } };
    report_figures(cause.get("origin") ?? cause, figures);
}

// Adds to the row of the cause's spell, item or weapon, unless a monster used it.
fn report_figures(cause, figures) {
    if cause.get("id") == () || cause.get("by") == () || cause.by.side == "monster" { return; }
    switch cause.kind {
        "spell" => measure("spells", cause.id, figures),
        "item" => measure("items", cause.id, figures),
        "weapon" => measure("weapons", cause.id, figures),
    }
}

// ---- Encounters

// A set encounter has a row of its own. Other battles share one when their monsters are the same.
fn report_battle() {
    let party = party();
    let heroes = seats("hero");
    let roles = [];
    for monster in seats("monster !was-called-in") { roles.push(monster.role); }
    roles.sort();
    measure("encounters", party.whereabouts ?? roles, #{
        fights: 1,
        wins: if exists("living hero") { 1 } else { 0 },
        turns: party.turns_taken - party.turns_before,
        hp: as_report_figure(heroes.sum("hp")),
        max_hp: as_report_figure(heroes.sum("max-hp")),
        mp: as_report_figure(heroes.sum("mp")),
        max_mp: as_report_figure(heroes.sum("max-mp")),
    });
    party.turns_before = party.turns_taken;
}

// A stat can be larger than any figure that `measure` takes, and a report must not stop the game.
fn as_report_figure(number) {
    max(min(number, 1_000_000_000_000), -1_000_000_000_000)
}
