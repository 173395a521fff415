// The night. Dusk runs as it opens; the rest runs once everyone has chosen.

fn order_night() {
    [
        "dusk",         // the Necronomicon, jail, seances, duels and the night chats
        "commit",       // alerts, haunts and guilt, which nothing can stop
        "transport",
        "raise",
        "control",
        "roleblock",
        "orders",       // groups settle who goes out, and every visit becomes final
        "protect",
        "mark",
        "investigate",
        "execute",
        "attack",
        "intercept",    // traps, then guards
        "deaths",
        "final-hex",
        "convert",
        "plague",
        "remember",
        "report",
        "dawn",
    ]
}

fn full_moon() {
    game.round == 2 || game.round >= 4
}

fn before_dusk() {
    hand_out_book();
    open_night_chats();
    take_prisoners();
}

fn before_orders() {
    settle_mafia_kill();
    if exists("living vampire") { settle_bite(); }
}

fn step_orders() {
    make_visits();
    if exists("jailed") { turn_away_from_jail(); }
}

// Cleansing comes last, so it removes tonight's marks too.
fn step_mark() {
    effects("cleansing").commit();
}

fn step_investigate() {
    acts("clears-frame").targets.set("framed", false);
}

// A reaction is an attack that an earlier step prepared, such as an alert.
fn step_attack() {
    effects("reaction").commit();
}

fn step_intercept() {
    let traps = effects("trap");
    if !traps.is_empty { traps.at("!jailed").by_seat().commit(); }
    effects("guard").commit();
}

fn step_deaths() {
    effects("poison").commit();
    resolve_attacks();
}

fn step_final_hex() {
    if !effects("attack").is_empty { resolve_attacks(); }
}

fn step_convert() {
    effects("conversion").commit();
}

fn before_dawn() {
    announce_night_deaths();
    change_roles();
}

fn step_dawn() {
    open_day_chat();
    if !check_win() { check_timeout(); }
}
