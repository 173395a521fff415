// The action runs `swap_houses`, in night/transport.rhai.

fn sensible_swaps(me, options) {
    sensible_redirects(me, options)
}
