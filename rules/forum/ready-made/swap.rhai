// This comes after the blocks and the jail, so they stop a swap and no swap moves them. Swaps go by seat.
fn at_jail(me) {
    for swap in me.acts("redirects") {
        acts("visits !block !jail !redirects").swap(swap.target, swap.second);
    }
}
