// SPDX-License-Identifier: GPL-3.0-or-later

package skips

import (
	"strings"
	"testing"
)

func repeat(b *testing.B) {
	for i := 0; i < b.N; i++ {
		_ = strings.Repeat("x", 64)
	}
}

func BenchmarkFirst(b *testing.B) { b.Skip("needs a GPU") }

func BenchmarkRepeat(b *testing.B) {
	b.Run("len-64", repeat)
	b.Run("wide-32", func(b *testing.B) { b.Skip("needs AVX-512") })
}

func BenchmarkLate(b *testing.B) {
	if b.N > 1 {
		b.Skip("too slow here")
	}
}

func BenchmarkBroken(b *testing.B) {
	if b.N > 1 {
		b.Fatal("no device")
	}
}

func BenchmarkSilent(b *testing.B) { b.SkipNow() }
