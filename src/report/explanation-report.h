/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/json-output.h"
#include "profile/explanation.h"
#include "report/report.h"

/* A TareRenderFunc for a TareExplanation, as text, Markdown or JSON. With the option verbose, text and
 * Markdown also list the largest changes that are within noise. */
void tare_render_explanation (GString *out, gconstpointer explanation, const TareReportOptions *options);

/* Appends it as a section to a @document (report/markdown/document.h). */
void tare_explanation_append_section (GString *document, const TareExplanation *explanation,
                                      const TareReportOptions *options);

/* Returns what its own JSON report holds. */
JsonObject *tare_explanation_to_json (const TareExplanation *explanation);
