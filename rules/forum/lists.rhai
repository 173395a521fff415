// The role lists of `open` and `nightless`.

fn goons(players) {
    "goon*" + max(players / 4, 1)
}

fn goons_and_a_cop(players) {
    [goons(players), "cop"]
}

fn check_deal() {
    if !exists("mafia") || 2 * count("mafia") >= count("anyone") { refuse("hopeless-deal"); }
}
