// SPDX-License-Identifier: GPL-3.0-or-later

// A benchmark to profile. With SLOW set, renderLines concatenates, whose time lands in the runtime.
package orders

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

var slow = os.Getenv("SLOW") != ""
var sink int

func priceOrders(n int) (total int) {
	for i := 1; i < n; i++ {
		total += total%i + i
	}
	return
}

func renderLines(n int) (text string) {
	var lines strings.Builder
	for i := 0; i < n; i++ {
		if slow {
			text += strconv.Itoa(i) + " widgets\n"
		} else {
			lines.WriteString(strconv.Itoa(i) + " widgets\n")
		}
	}
	return text + lines.String()
}

func BenchmarkOrders(b *testing.B) {
	for i := 0; i < b.N; i++ {
		sink += priceOrders(100000) + len(renderLines(500))
	}
}
