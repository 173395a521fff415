// Setting a game up: its start, the role list of the mode `formula`, and what every role must have.

fn on_start() {
    promote_mafia();
}

fn formula_slots(players) {
    let town = (players + 1) / 2;
    let mafia = (players * 27 + 99) / 100;
    let slots = [];
    slots.pad(town, "random-town");
    slots.pad(town + mafia, "random-mafia");
    slots.pad(players, "random-neutral");
    slots
}

fn audit_buckets() {
    for role in content("role") {
        if content("role", role).bucket == 0 {
            fault("role", role, #{
                en: "it has no Investigator bucket: add `bucket = N`",
                es: "no tiene grupo para el Investigador: añade `bucket = N`",
            });
        }
    }
}
