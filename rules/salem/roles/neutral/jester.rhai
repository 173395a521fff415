fn on_hanged(me) {
    me.won = true;
    me.grudges = game.condemners;
    announce("jester-hanged");
}

fn haunt(me, target) {
    indirect_attack(me, target, "haunting");
    me.grudges = seats("nobody");
}

// With no pick, the haunt finds a victim by itself.
fn brood(me) {
    if !me.acts("haunt").is_empty { return; }
    let victim = pick("haunt", me.grudges.only("living"));
    if victim != () { haunt(me, victim); }
}

// As a bot, the Jester claims a role that somebody else will contest, and frames people so as to be caught lying.
fn cover_story(me) {
    likeliest(claimants("town").only("living"), honest(), 0).first?.claimed() ?? "jailor"
}

fn has_little_to_lose(me) {
    true
}
