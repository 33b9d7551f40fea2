//! The entry point for `cargo fuzz`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gullin_fuzz::model(bytes));
