// SPDX-License-Identifier: GPL-3.0-or-later

#![feature(test)]
extern crate test;

#[bench]
fn sum(bencher: &mut test::Bencher) {
    bencher.iter(|| (0..10000).map(test::black_box).sum::<u64>());
}

#[bench]
fn broken(_: &mut test::Bencher) {
    panic!("no device");
}

#[bench]
#[ignore = "needs a GPU"]
fn shaded(_: &mut test::Bencher) {}
