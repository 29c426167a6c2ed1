/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/huge-pages.h"

#include <sys/mman.h>

#define HUGE_PAGE_SIZE (2 * 1024 * 1024)

void
tare_ask_for_huge_pages (void *block, gsize size)
{
#ifdef MADV_HUGEPAGE
  gsize skipped = HUGE_PAGE_SIZE - (guintptr) block % HUGE_PAGE_SIZE;

  if (size >= skipped + HUGE_PAGE_SIZE)
    madvise ((char *) block + skipped, (size - skipped) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
#endif
}
