// The night. Kills and protections are only recorded, and `dawn` weighs them, so the dying still act.

fn order_night() {
    ["nightfall", "block", "jail", "protect", "kill", "investigate", "dawn", "morning"]
}

fn step_nightfall() {
    seats("anyone").set("channel", "");
    seats("like:mason").set("channel", "masons");
    for member in seats("mafia") { member.seats("other ally").set("channel", "mafia"); }
}

// ---- The Mafia's kill

fn may_kill(me) {
    game.round > 1 || option("first-night-kill")
}

fn chose_kill(me, target) {
    me.kill_turn = seats("anyone").most("kill-turn").first.kill_turn + 1;
}

// Of the Mafia who chose a kill, only the last goes out. A role's own action is in the main slot, whatever it is called.
fn before_block() {
    let kills = acts("kill !main");
    kills.from(kills.sources - kills.sources.most("kill-turn")).cancel();
}

// ---- What the roles share

// The player visits nobody tonight. Nothing stops a Strongman's kill.
fn hold_back(player) {
    if !player.acts("investigates").is_empty { player.tell("no-result"); }
    player.acts(if player.has("strongman") { "!kills" } else { "visits" }).cancel();
}

fn attack(me, target) {
    target.pend("kill", #{ by: me });
}

// The visits that a Tracker or a Watcher can see.
fn seen_visits() {
    acts("visits").from("!ninja")
}

fn tell_trail(me, target) {
    me.tell("tracked", #{ target: target, visited: seen_visits().from(target).targets });
}

fn tell_visitors(me, target) {
    me.tell("watched", #{ target: target, visitors: seen_visits().at(target).sources - me });
}

// The fields of an effect that waits for the night's deaths, and lands only on the living.
fn for_survivors(fields) {
    fields + #{ after_deaths: true }
}

// A round is a day and the night after it.
fn round_of_next_day() {
    game.round + 1
}

// The role of a convert who leaves the Mafia.
fn role_of_defectors() {
    "townie"
}

// ---- Dawn

fn step_dawn() {
    let living = count("living");
    effects("kill|death").commit();
    if count("living") == living { announce("quiet-night"); }
}

fn commit_kill(target, kill) {
    if kill.by.has("strongman") || !is_saved(target) { target.kill(); }
}

// Nothing can prevent this one.
fn commit_death(target, death) {
    target.kill();
}

// Whether something stops one kill on the player. A Doctor's care and a vest are used up by it.
// Ties go by seat: of several Doctors, the lowest one's care goes first.
fn is_saved(player) {
    if !player.has("macho") {
        if !player.effects("jail").is_empty { return true; }
        let care = player.effects("protect").first;
        if care != () {
            care.cancel();
            return true;
        }
    }
    if player.vests == 0 { return false; }
    player.vests -= 1;
    true
}

fn step_morning() {
    effects().having("after-deaths").at("living").commit();
    check_win();
}
