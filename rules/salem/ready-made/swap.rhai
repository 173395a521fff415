// The action runs `swap_houses`, in night/transport.rhai.

// As a bot, it turns what is aimed at a friend onto an enemy.
fn sensible_swaps(me, options) {
    let is_town = me.has("town");
    let ward = pick("swap", if is_town { those_who_matter(options) } else { options & me.seats("ally") });
    if ward == () { return false; }
    let others = options - ward - me;
    [ward, if is_town { me.likeliest(others, threat(), 5) } else { others - me.seats("ally") }]
}
