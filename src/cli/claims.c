/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/claims.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "formats/decode/text.h"

void
tare_claim_options_clear (TareClaimOptions *options)
{
  g_free (options->commit);
  g_free (options->branch);
  g_free (options->date);
  g_free (options->machine);
}

gint64
tare_parse_date_option (const char *text)
{
  g_autofree char *whole = g_strconcat (text,
                                        strlen (text) == strlen ("2025-03-14")         ? "T00:00:00"
                                        : strlen (text) == strlen ("2025-03-14 09:30") ? ":00"
                                                                                       : "",
                                        NULL);

  return tare_text_parse_date (whole);
}

static gboolean
parse_date (const char *text, gint64 *date, GError **error)
{
  *date = tare_parse_date_option (text);
  if (*date > 0)
    return TRUE;

  g_autofree char *shown = g_utf8_make_valid (text, -1);

  g_set_error (
      error, TARE_ERROR, TARE_ERROR_USAGE,
      _ ("--date cannot read “%s”. Give a date after 1970, as 2025-03-14 or 2025-03-14T09:30:00+01:00."),
      shown);
  return FALSE;
}

TareStamper *
tare_invocation_create_stamper (const TareInvocation *invocation, const TareClaimOptions *options,
                                GError **error)
{
  TareClaims claims = { options->commit, options->branch, options->machine };

  if (options->date != NULL && !parse_date (options->date, &claims.date, error))
    return NULL;
  return tare_stamper_new (invocation->workspace, invocation->config->not_code, &claims, error);
}
