/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A program to profile: blocks ROUNDS PASSES. Two callers share checksum(), and verify_blocks() calls it
 * PASSES times. */

#include <stdio.h>
#include <stdlib.h>

#define SIZE 65536
#define SEPARATE __attribute__ ((noinline))

static volatile unsigned char block[SIZE];

static SEPARATE unsigned
checksum (unsigned sum)
{
  for (int i = 0; i < SIZE; i++)
    sum = sum * 31 + block[i];
  return sum;
}

static SEPARATE unsigned
fill_blocks (unsigned seed)
{
  for (int i = 0; i < 3 * SIZE; i++)
    block[i % SIZE] = (seed = seed * 1103515245 + 12345) >> 16;
  return checksum (seed) + 1;
}

static SEPARATE unsigned
verify_blocks (unsigned sum, long passes)
{
  for (long i = 0; i < passes; i++)
    sum ^= checksum (sum);
  return sum;
}

int
main (int argc, char **argv)
{
  unsigned sum = 1;

  if (argc != 3)
    return 2;
  for (long round = strtol (argv[1], NULL, 10); round > 0; round--)
    sum = verify_blocks (fill_blocks (sum), strtol (argv[2], NULL, 10));
  printf ("%u\n", sum);
  return 0;
}
