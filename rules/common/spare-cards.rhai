// The numbers of the spare cards, for the `options` of an action that picks one.
fn each_spare_number(me) {
    let numbers = [];
    for number in 1..=min(count_spare_cards(), 20) { numbers.push(number); }
    numbers
}
