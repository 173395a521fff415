// Visits, as those who watch, follow or lie in wait see them. They are final once the swaps are over.

// A visit is anything aimed at a player. It lands where its effect does, or on the spot if it leaves none.
// Of a group that votes for a kill, only the killer goes.
fn visited_by(player) {
    let traces = effects().from(player);
    let left_a_trace = !traces.having("alone", ()).is_empty;
    traces.targets + player.acts(if left_a_trace { "unblockable|redirects" } else { "!kill-ballot" }).named
}

fn visitors_of(host) {
    let found = seats("nobody");
    for player in acts().sources - host {
        if host in visited_by(player) { found += player; }
    }
    found
}
