// The word that tells players why the game ended.

fn why_over() {
    let contenders = seats("living !independent");
    if contenders.is_empty { return "over-no-faction"; }
    if game.winners.only("!independent").is_empty {
        if game.round - game.last_death_round >= 2 { "over-timeout" }
    } else if (contenders - game.winners).is_empty {
        "over-last-faction"
    } else if count("living") == 2 {
        "over-stalemate"
    }
}
