// SPDX-License-Identifier: GPL-3.0-or-later

package other

import (
	"strconv"
	"testing"
)

var sink string

// The text package has a benchmark of the same name.
func BenchmarkChatty(b *testing.B) {
	for i := 0; i < b.N; i++ {
		sink = strconv.Itoa(i)
	}
}
