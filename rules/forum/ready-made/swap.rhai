// This comes after the blocks and the jail, so they stop a swap and no swap moves them. Swaps go by seat.
fn at_jail(me) {
    for swap in me.acts("redirects") {
        acts("visits !investigates !block !jail !redirects").swap(swap.target, swap.second);
        // The two players' own inquiries stay, so that nobody is told about themself.
        acts("investigates").from(seats("anyone") - swap.target - swap.second).swap(swap.target, swap.second);
    }
}
