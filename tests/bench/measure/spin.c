/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps the processor busy for as many steps as its argument says. Without one it is an empty program. */

#include <stdint.h>
#include <stdlib.h>

int
main (int argc, char **argv)
{
  uint64_t state = 1;

  for (long left = argc > 1 ? strtol (argv[1], NULL, 10) : 0; left > 0; left--)
    {
      state ^= state << 13;
      state ^= state >> 7;
      state ^= state << 17;
    }

  /* Xorshift never reaches 0, but the compiler cannot know that. */
  return state == 0;
}
