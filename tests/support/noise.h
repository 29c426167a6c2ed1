/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Models of how timings vary when the code does not. In all of them a sample varies by 3% or more. */
typedef enum
{
  TEST_NOISE_NORMAL,
  TEST_NOISE_SKEWED,   /* a floor, plus log-normal delays */
  TEST_NOISE_SPIKY,    /* one sample in 50 takes 2 to 10 times as long */
  TEST_NOISE_DRIFTING, /* each run has 2% luck of its own, on a machine whose speed wanders by 4% */
  TEST_N_NOISES,
} TestNoise;

typedef struct
{
  TestNoise noise;
  GRand *random; /* borrowed */
  double wander;
} TestMachine;

TestMachine test_machine_new (TestNoise noise, GRand *random);

/* Fills @samples with the machine's next run of a benchmark that takes about @level. */
void test_machine_run (TestMachine *machine, double level, double *samples, gsize n_samples);

const char *test_noise_get_name (TestNoise noise);
