// SPDX-License-Identifier: GPL-3.0-or-later

package text

import (
	"fmt"
	"strings"
	"testing"
)

var sink string

func BenchmarkRepeat(b *testing.B) {
	for _, size := range []int{16, 1024} {
		b.Run(fmt.Sprintf("size-%d", size), func(b *testing.B) {
			b.SetBytes(int64(size))
			for i := 0; i < b.N; i++ {
				sink = strings.Repeat("x", size)
			}
			b.ReportMetric(2, "copies/op")
		})
	}
}

// Its output lands between the name and the numbers.
func BenchmarkChatty(b *testing.B) {
	fmt.Println("warming up")
	for i := 0; i < b.N; i++ {
		sink = strings.ToUpper("chatty")
	}
}

func BenchmarkBroken(b *testing.B) {
	b.Fatal("no device")
}

func BenchmarkSkipped(b *testing.B) {
	b.Skip("not today")
}
