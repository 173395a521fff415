fn on_book(me) {
    me.astral = true;
}

// Only a Spy notices an astral hex.
fn at_orders(me) {
    if me.astral { me.acts("hex").pend("astral-visit"); }
}

fn hex(me, target) {
    target.hexed = true;
    me.hexes_cast += house_of(target);
    if me.book { target.pend("reaction", #{ by: me }); }
}

fn commit_reaction(target, hex) {
    indirect_attack(hex.by, target, "hex");
}

fn final_hex(me) {
    if exists("living !coven !hexed") || !exists("living !coven") { return; }
    for target in seats("living hexed") {
        let blast = indirect_attack(me, target, "final-hex");
        blast.power = 3;
    }
}

// The final hex needs only a Hex Master who was alive at dusk.
fn on_gone(me) {
    if game.phase == "night" { me.force("final-hex"); }
}

fn sensible_hex(me, options) {
    better_of(options, options - me.hexes_cast)
}
