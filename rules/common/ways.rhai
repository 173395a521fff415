// The plain ways to use a power. Bots try each on a new one, and keep the best. Each is also a tag, which settles the matter.

fn sensible_on_suspects(me, options) {
    me.top_suspect_of(fresh_targets(me, options))
}

fn sensible_on_trusted(me, options) {
    me.by_trust_in(better_of(options, options - me))[0]
}

// It waits until somebody claims a power.
fn sensible_on_powers(me, options) {
    let powers = seats("nobody");
    for player in (options & claimants("anyone")) - me.seats("self|ally") {
        if role_rank(player.claimed()) > 0 { powers += player; }
    }
    me.most_feared_of(powers)
}

// The partner whom the table suspects most. With no partners, that is the bot itself.
fn sensible_on_partners(me, options) {
    likeliest(options & me.seats("self|ally"), threat(), 10)
}

// It waits for the last safe day, or until the bot is about to be executed.
fn sensible_saved_up(me, options) {
    if !is_role_call() && !is_on_the_spot(me) { return; }
    if type_of(options) == "Seats" { sensible_avenges(me, options) } else { true }
}

fn sensible_left_unused(me, options) {
    false
}
