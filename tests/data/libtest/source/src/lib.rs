// SPDX-License-Identifier: GPL-3.0-or-later

#![cfg(test)]
#![feature(test)]
extern crate test;

#[test]
fn is_no_benchmark() {}

#[bench]
fn sum(bencher: &mut test::Bencher) {
    bencher.iter(|| (0..100).map(test::black_box).sum::<u64>());
}

mod large {
    #[bench]
    fn fill(bencher: &mut test::Bencher) {
        bencher.bytes = 1 << 18;
        bencher.iter(|| vec![1u8; 1 << 18]);
    }
}
