//! Any role list is dealt or refused, and one that is dealt on one seed is dealt on another.

#![no_main]

use moonrule::Pack;

thread_local! {
    static PACK: Pack = Pack::built_in("salem-tos").unwrap();
}

libfuzzer_sys::fuzz_target!(|slots: &str| {
    let deals = |seed| PACK.with(|pack| pack.start(None, &[&format!("roles {slots}"), seed]).is_ok());
    assert!(!deals("seed 1") || deals("seed 2"));
});
