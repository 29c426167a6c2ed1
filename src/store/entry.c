/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/entry.h"

TareEntry *
tare_entry_ref (const TareEntry *entry)
{
  return g_atomic_rc_box_acquire ((TareEntry *) entry);
}

static void
clear_entry (gpointer data)
{
  TareEntry *entry = data;

  g_free (entry->name);
  g_free (entry->label);
  g_free (entry->reference);
  g_free (entry->origin);
  g_free (entry->format);
  g_free (entry->branch);
  g_free (entry->commit);
}

void
tare_entry_unref (TareEntry *entry)
{
  g_atomic_rc_box_release_full (entry, clear_entry);
}
