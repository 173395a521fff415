// The Necronomicon. Its holder gets `on_book(me)`.

// It goes by the truth, to one who knows that they are Coven. Ties go by seat: of equal claims, the lowest takes it.
fn hand_out_book() {
    for deserter in seats("book !coven") { deserter.book = false; }
    let coven = seats("living coven thinks:coven");
    if coven.is_empty || exists("book") { return; }
    let due = if option("necronomicon") == "night-3" { game.round >= 3 } else { coven.len == 1 };
    if !due { return; }
    let holder = coven.most("book-claim").first;
    holder.book = true;
    holder.trigger("book");
    coven.tell("book-taken", #{ who: holder });
}
