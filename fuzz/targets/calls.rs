#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| railspec_fuzz::calls(text));
