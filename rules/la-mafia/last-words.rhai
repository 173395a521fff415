// Last words, for a table that plays with them.

fn order_farewell() { [] }

// One who has left the game has lost the action.
fn on_farewell(body) {
    let is_due = option("last-words-for") == "everyone" || body in executed_by_vote();
    if is_due && !body.actions("bid-farewell").is_empty { interrupt("farewell", body); }
}

fn bid_farewell(me, text) {
    announce("said", #{ who: me, text: text });
}
