fn note(what, is_so) {
    measure("conduct", what, #{ times: 1, share: if is_so { 1 } else { 0 } });
}

fn step_count() {
    let team = if game.team.only("saboteurs").is_empty { " backs a clean team" } else { " backs another team" };
    for vote in acts("vote").from("sailor|saboteurs") {
        note(if vote.by.has("sailor") { "sailor" } else { "saboteur" } + team, vote.answer == "aye");
    }
    base();
}

fn step_result() {
    note("mission " + game.round + " fails", acts("sabotage").len >= sabotages_needed());
    base();
}

fn unmask(me, target) {
    note("navigator found", target.has("navigator"));
    base(me, target);
}
