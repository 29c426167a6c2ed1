// SPDX-License-Identifier: GPL-3.0-or-later

#include <benchmark/benchmark.h>

#include <cmath>
#include <numeric>
#include <vector>

static void
Sum (benchmark::State &state)
{
  std::vector<int> values (state.range (0), 1);

  for (auto _ : state)
    benchmark::DoNotOptimize (std::accumulate (values.begin (), values.end (), 0));
  state.SetBytesProcessed (state.iterations () * state.range (0) * sizeof (int));
  state.SetComplexityN (state.range (0));
  state.counters["misses"] = 3;
  state.counters["undefined"] = NAN;
}
BENCHMARK (Sum)->Arg (64)->Arg (4096)->Complexity ();
BENCHMARK (Sum)->Name ("SumInMicroseconds")->Arg (65536)->Unit (benchmark::kMicrosecond);

static void
Broken (benchmark::State &state)
{
  state.SkipWithError ("no device");
}
BENCHMARK (Broken);

BENCHMARK_MAIN ();
