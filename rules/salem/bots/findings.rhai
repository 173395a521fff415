// Sensible bots accuse and vouch. What they claim and report is in rules/common/claims.rhai.

// The Town names whomever it is sure of, if there is a case to show. The others strike back at an accuser.
fn sensible_accuse(me, options) {
    if game.round == 1 { return false; }
    let unnamed = options.only("!accusers");
    if !me.has("town") { return likely((me.accusers & unnamed) - me.seats("ally"), threat(), 30); }
    me.likely(likely(unnamed, threat(), 55), threat(), 70)
}

// An investigator stands by an accused player whom last night's result cleared.
fn sensible_vouch(me, options) {
    let accused = options.only("accusers !backers");
    if me.has("town") && !accused.is_empty { me.likely(accused & judged(me, false), honest(), 70) }
}

// What has not been said aloud goes into the will, before each night.
fn sensible_will_report(me, options) {
    if me.has(honest()) { me.unwritten() }
}

// The players whom last night's findings show to be evil, or else to be harmless.
fn judged(me, evil) {
    let found = seats("nobody");
    for finding in me.told_since("finding", game.round - 1) {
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
