// Gold, and the items that it buys at rest.

fn collect_gold() {
    let party = party();
    let amount = seats("monster").sum("gold");
    if amount == 0 { return; }
    party.gold += amount;
    announce("finds-gold", #{ amount: amount, now: party.gold });
}

// Runs as each rest is about to begin.
fn put_up_shop_prices() {
    let party = party();
    for id in content("item") {
        if content("item", id, "price") > 0 { party["shop-prices." + id] = content("item", id, "price"); }
    }
}

// An item with no `price` is not for sale.
fn affordable_wares(party) {
    let wares = [];
    if party.gold == 0 { return wares; }
    for id in content("item") {
        let asked = content("item", id).price;
        if asked > 0 && asked <= party.gold { wares.push(id); }
    }
    wares
}

fn can_shop(party) {
    !affordable_wares(party).is_empty()
}

// The rest goes on afterwards.
fn buy_item(party, id) {
    party.gold -= content("item", id).price;
    stock(id, 1);
    announce("buys", #{ item: id, now: party.gold });
    go_to("rest");
}
