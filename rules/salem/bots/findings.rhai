// Sensible Town bots share last night's results by accusing and vouching. The others bluff now and then.
// Any event tagged `finding` is understood through its fields, so a new investigator needs no bot.

fn sensible_accuse(me, options) {
    if game.round == 1 { return false; }
    if me.has("town") { return options & judged(me, true); }
    if roll("bluff", 1, 12) == 1 { options.only("!revealed") - me.seats("ally") }
}

fn sensible_vouch(me, options) {
    if me.has("town") { options.only("!backers") & judged(me, false) }
}

// The players whom last night's findings show to be evil, or else to be harmless.
fn judged(me, evil) {
    let found = seats("nobody");
    let findings = me.told("finding");
    while !findings.is_empty {
        let finding = findings.pop();
        if finding.round < game.round - 1 { break; }
        if "mafia" in finding {
            // The Mafia do not visit their own.
            if !evil { for visited in finding.mafia { found += visited; } }
        } else if "visitors" in finding {
            // The only visitor to a victim is the killer.
            if evil && !finding.target.alive && finding.visitors.len == 1 { found += finding.visitors[0]; }
        } else if points_to_evil(finding) == evil {
            found += finding.target;
        }
    }
    found
}

// True, false, or () when the finding settles nothing.
fn points_to_evil(finding) {
    if "suspicious" in finding { return finding.suspicious; }
    if "role" in finding { return !role_has(finding.role, "town|good"); }
    if "visited" in finding && !finding.visited.only("dead").is_empty { return true; }
    if "roles" in finding {
        let town = false;
        let mafia = false;
        for role in finding.roles {
            town = town || role_has(role, "town");
            mafia = mafia || role_has(role, "mafia");
        }
        if !town { return true; }
        if !mafia { return false; }
    }
}
