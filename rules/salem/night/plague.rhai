// Plague passes both ways along visits, and between a Jailor and the prisoner.

// Who catches it goes by the truth.
fn step_plague() {
    let carriers = seats("infected|contagious");
    if carriers.is_empty { return; }
    let visits = effects("visit").at("!jailed");
    let caught = visits.from(carriers).targets + visits.at(carriers).sources;
    for prisoner in seats("jailed") {
        if prisoner in carriers { caught += prisoner.captor; }
        if prisoner.captor in carriers { caught += prisoner; }
    }
    caught.only("living !plague").set("infected", true);
}
