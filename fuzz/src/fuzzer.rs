//! The program that `fuzz/run` starts. `FUZZ_TARGET` names its target. If `FUZZ_SEEDS_TO` names a
//! folder, it first writes the target's seeds there.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use gullin_fuzz::{Target, damaged};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    Target::named(&name).unwrap_or_else(|| panic!("there is no target `{name}`; see fuzz/run"))
});

fn write_seeds() {
    let Some(folder) = env::var_os("FUZZ_SEEDS_TO") else { return };
    for (number, seed) in TARGET.seeds().iter().enumerate() {
        let path = Path::new(&folder).join(format!("seed-{number}"));
        fs::write(path, seed).expect("the folder is writable");
    }
}

fuzz_target!(init: write_seeds(), |bytes: &[u8]| {
    TARGET.read(bytes);
});

// Most changes to single bytes break a text's syntax, so half of all changes are to whole words.
fuzz_mutator!(|buffer: &mut [u8], length: usize, most: usize, seed: u32| {
    if seed.is_multiple_of(2) {
        return fuzzer_mutate(buffer, length, most);
    }
    let bytes = damaged(&buffer[..length], seed.into());
    let length = bytes.len().min(most);
    buffer[..length].copy_from_slice(&bytes[..length]);
    length
});
