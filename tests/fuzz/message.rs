//! Any bytes as a browser's message.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(server::parse_request(bytes)));
