// Trials take time, so a bot uses an entry's data to skip those that are sure to be of no use.

// Whether an entry does only what its numbers say. If not, it may do anything, and is played out on everyone.
fn is_known_by_its_data(entry) {
    if !entry.calls_in.is_empty() || !are_usual_stats(entry.effect.keys()) { return false; }
    let script = entry.script;
    if script == () { return !entry.effect.is_empty() || !entry.damage.is_empty(); }
    if script == "inflict" { return is_a_plain_condition(entry.params.condition); }
    script == "percentage" || script == "siphon" || script == "resurrect" || script == "cleanse"
}

// Whether a condition only changes stats. A script that names it, or a field that a pack has added, may do more.
fn is_a_plain_condition(id) {
    let own_fields = 9; // Those in kinds.toml, with `id` and `tags`.
    let condition = content("condition", id);
    if condition.loses_turn || condition.draws_attacks || condition.strikes_back > 0 { return false; }
    if condition.keys().len > own_fields || scripts_mention(condition.tags + [id]) { return false; }
    let changed = condition.each_turn.keys() + condition.boost.keys();
    !changed.is_empty() && are_usual_stats(changed)
}

fn are_usual_stats(names) {
    for name in names {
        if name == "hp" || name == "mp" || name == "resistance" || name.starts_with("max-") { continue; }
        if name != "agility" && name != "armour" && name != "power" { return false; }
    }
    true
}

// The seats to try an entry on whose data does not tell all. For a whole side one stands for the rest, and in a
// crowd a few do.
fn anyone_it_may_suit(me, entry, outlook) {
    let nobody = seats("nobody"); // Adding a seat to this makes a set of just that seat.
    if entry.target == "dead" { return seats("dead hero"); }
    if is_only_for_its_user(entry) { return nobody + me; }
    let monsters = if entry.whole_side { nobody + outlook.prey } else { seats("living monster") };
    let heroes = if entry.whole_side { nobody + outlook.patient } else { seats("living hero") };
    if monsters.len > 3 { monsters = nobody + outlook.prey + monsters.most("hp").first; }
    if heroes.len > 3 { heroes = nobody + me + outlook.patient + heroes.most("hp").first; }
    let condition = if entry.script == "inflict" { entry.params.condition };
    if "harms" in entry.tags || (condition != () && content("condition", condition, "loses-turn")) { return monsters; }
    if "helps" in entry.tags || (condition != () && is_a_stance(condition)) { heroes } else { heroes + monsters }
}

// The same for an entry that is known by its data, and is of use only if it brings more points than `bar`.
fn worth_aiming_at(me, entry, bar, outlook) {
    if entry.target != "living" { return anyone_it_may_suit(me, entry, outlook); }
    // A script that names it may add to what it does.
    if scripts_mention(entry.tags + [entry.id, entry.element]) { bar = -1; }
    // A boost needs rounds played out, and in a calm battle is worth that only while the prey is unhurt.
    let is_a_boost = entry.script == "inflict" && !content("condition", entry.params.condition, "boost").is_empty();
    if is_a_boost && !outlook.may_spend { return seats("nobody"); }
    // A siphon needs a monster that has something to take.
    if entry.script == "siphon" && entry.params.stat != "hp" && entry.effect.is_empty() && entry.damage.is_empty() {
        return seats("living monster").only(entry.params.stat);
    }
    let vitality = swing(entry, outlook.patient);
    if vitality > 0 { return targets_for_cure(entry, vitality, bar, outlook); }
    if vitality < 0 || is_harmful_entry(entry) { return targets_for_harm(me, entry, vitality < 0, bar, outlook); }
    targets_for_other_help(entry, bar, outlook)
}

fn targets_for_cure(entry, cure, bar, outlook) {
    let targets = seats("nobody");
    // A stat hook may have healing harm the undead.
    if entry.script == () && stat_hook_of(outlook.prey) != () { targets += outlook.prey; }
    let reach = if entry.whole_side { count("living hero") } else { 1 };
    let most = cure * reach * 6 * outlook.care / 100;
    if most <= bar && entry.script != "cleanse" { return targets; }

    // What comes over several turns is of use to anyone who needs half of it now.
    let is_slow = entry.script == "inflict";
    for hero in if is_slow && !entry.whole_side { seats("living hero").list } else { [outlook.patient] } {
        if is_due_for_cure(hero, if is_slow { cure / 2 } else { cure }, outlook.saves) { targets += hero; }
    }
    targets
}

// A cure waits for a hero who would waste little of it, or who is down to half. Recovery gives the top third back.
fn is_due_for_cure(hero, cure, saves) {
    if saves && hero.hp > recovery_reserve(hero.max_hp) { return false; }
    hero.hp * 2 <= hero.max_hp || (hero.max_hp - hero.hp) * 5 >= cure * 4
}

// Most damage is the same to any monster, so the prey stands for all, but to a strong bot.
fn targets_for_harm(me, entry, is_damage, bar, outlook) {
    let is_alike = is_damage && entry.element == () && entry.script != "percentage" && bot_skill() != "strong";
    let times = if entry.whole_side { outlook.foes } else { 1 };
    // A weakness doubles it, a siphon heals as well, and a condition may have an element of its own.
    if entry.element != () || entry.script == "siphon" || entry.script == "inflict" { times *= 2; }
    let targets = seats("nobody");
    for monster in if is_alike || entry.whole_side { [outlook.prey] } else { seats("living monster").list } {
        let most = -swing(entry, monster) * times * (100 + me.power) / 100;
        let points = most * (outlook.foes + 1) / if monster == outlook.prey { 2 } else { 4 };
        if points > bar || most >= monster.hp || (most == 0 && would_affect(entry, monster)) { targets += monster; }
    }
    targets
}

// What neither harms nor heals is kept for later battles while nobody is down to half, if it is dear.
fn targets_for_other_help(entry, bar, outlook) {
    let targets = seats("nobody");
    let is_calm = outlook.saves && outlook.patient.hp * 2 > outlook.patient.max_hp;
    if is_calm && bar >= worth_of_keeping() { return targets; }
    let is_only_magic = entry.script == () && entry.effect.keys() == ["mp"];
    for hero in seats("living hero") {
        // Magic can wait until a hero runs short.
        if is_only_magic && hero.mp * 2 > hero.max_mp { continue; }
        if would_affect(entry, hero) { targets += hero; }
        if entry.whole_side && !targets.is_empty { break; }
    }
    targets
}
