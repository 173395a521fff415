fn on_death(body) {
    if option("open-graves") { base(body); } else { announce("buried", #{ who: body }); }
}

fn note(what, is_so) {
    measure("conduct", what, #{ times: 1, share: if is_so { 1 } else { 0 } });
}

fn eliminate(player) {
    game.days += 1;
    note("hit on day " + game.days, player.has(threat()));
    if player.has(threat()) {
        note("partner voted", !acts("vote").at(player).from(threat()).is_empty);
    }
    base(player);
}
