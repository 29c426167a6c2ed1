# SPDX-License-Identifier: GPL-3.0-or-later

import pytest


@pytest.mark.parametrize("size", [10, 1000])
def test_sorted(benchmark, size):
    benchmark.pedantic(sorted, args=(range(size, 0, -1),), rounds=12, iterations=5)
