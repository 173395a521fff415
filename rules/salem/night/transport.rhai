// Houses. An act tagged `aimed` lands on whoever ends up in the house that it named.

fn occupant_of(house) {
    house.occupant ?? house
}

// The player whom a visitor believes they reached. Results name this one, to hide the swap.
fn house_of(occupant) {
    occupant.house ?? occupant
}

// Swaps go by seat, each moving whoever is in the houses by then.
fn swap_houses(me, left, right) {
    let a = occupant_of(left);
    let b = occupant_of(right);
    let moved = seats("nobody") + a + b;
    moved.pend("visit", #{ by: me });
    if a.jailed || b.jailed {
        notify(me, "target-jailed");
        return;
    }
    left.occupant = b;
    b.house = left;
    right.occupant = a;
    a.house = right;
    acts("aimed").swap(a, b);
    notify(moved, "transported");
}

fn step_transport() {
    if !exists("occupant") { return; }
    for act in acts("aimed-second") {
        act.second = occupant_of(act.second);
    }
}
