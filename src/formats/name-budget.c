/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/name-budget.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_MEGABYTES 150

/* What a parameter takes beside its text. */
#define PARAMETER_OVERHEAD 48

gboolean
tare_name_budget_spend (gsize *n_bytes, const TareIdentity *identity, const TareInput *input, GError **error)
{
  *n_bytes += strlen (identity->plain_name);
  for (guint i = 0; i < identity->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (identity->parameters, TareParameter, i);

      *n_bytes += strlen (parameter->key) + strlen (parameter->value) + PARAMETER_OVERHEAD;
    }
  return *n_bytes <= (gsize) MAX_MEGABYTES * 1000 * 1000
         || tare_input_fail (
             input, error, TARE_ERROR_LIMIT, 0,
             _ ("The names and parameters of its benchmarks pass the limit of %d MB. Split the "
                "results into several files."),
             MAX_MEGABYTES);
}
