/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/noise.h"

#include <math.h>

#include "support/sets.h"

#define WANDER 0.04

/* How much of its present speed the machine keeps for the next run. */
#define MEMORY 0.97

TestMachine
test_machine_new (TestNoise noise, GRand *random)
{
  return (TestMachine){ noise, random, test_draw_normal (random, 0, WANDER) };
}

static double
draw_sample (const TestMachine *machine)
{
  if (machine->noise == TEST_NOISE_SKEWED)
    return 0.9 + 0.1 * exp (test_draw_normal (machine->random, 0, 0.6));
  if (machine->noise == TEST_NOISE_SPIKY && g_rand_double (machine->random) < 0.02)
    return g_rand_double_range (machine->random, 2, 10);
  return test_draw_normal (machine->random, 1, 0.03);
}

void
test_machine_run (TestMachine *machine, double level, double *samples, gsize n_samples)
{
  if (machine->noise == TEST_NOISE_DRIFTING)
    {
      machine->wander =
          test_draw_normal (machine->random, MEMORY * machine->wander, WANDER * sqrt (1 - MEMORY * MEMORY));
      level *= exp (test_draw_normal (machine->random, machine->wander, 0.02));
    }
  for (gsize i = 0; i < n_samples; i++)
    samples[i] = level * draw_sample (machine);
}

const char *
test_noise_get_name (TestNoise noise)
{
  static const char *const names[TEST_N_NOISES] = { "normal", "skewed", "spiky", "drifting" };

  return names[noise];
}
