// The word that tells players why the game ended.

fn why_over() {
    let lead = count("living civil can-vote") - count("living mafia can-vote");
    if !game.winners.only("dead loco").is_empty { return "over-fool-executed"; }
    if !exists("living mafia") { return if exists("living civil") { "over-no-mafia" } else { "over-no-sides" }; }
    if game.winners.is_empty && game.round - game.last_death >= option("stall-rounds") { return "over-stalled"; }
    if game.winners.only("mafia").is_empty || lead > 1 { return; }
    if lead <= 0 { "over-outvoted" } else { "over-one-kill-away" }
}
