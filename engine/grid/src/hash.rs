/// 64-bit FNV-1a over each number's eight little-endian bytes, and then over `text`.
///
/// This hash chooses the variant that each block of a stored scene shows, so it must never change.
pub(crate) fn fnv1a<const N: usize>(numbers: [i64; N], text: &str) -> u64 {
    let bytes = numbers.into_iter().flat_map(i64::to_le_bytes).chain(text.bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_formats_check_value() {
        assert_eq!(super::fnv1a([1, 2, 3], ""), 0xda2b_fb22_5e0d_1f05);
    }
}
