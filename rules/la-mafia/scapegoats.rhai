// How the Mafia's bots vote, for `sensible_vote` in bots.rhai.

// The Mafia vote as one, for someone whom the table doubts.
fn mafia_scapegoats(options) {
    let votes = acts("vote");
    let enemies = options.only("!mafia");
    let others = votes.from("!mafia").tally();
    let at_risk = others.leaders.only("mafia");
    if !at_risk.is_empty {
        // They give up a partner whom they cannot save, and otherwise join whichever pile might.
        let lost = at_risk & options;
        if !lost.is_empty && others.top > count("living mafia can-vote") + 1 { return lost; }
        let rivals = votes.at(enemies).tally().leaders;
        if !rivals.is_empty { return rivals; }
    }
    let doubted = likeliest(enemies, threat(), 20);
    prefer(doubted, votes.from("mafia").at(doubted).tally().leaders)
}
