/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/policy/settings.h"
#include "model/series.h"

/* Settings in layers: the defaults, then sections in the order added, then overrides. Fill it, then share it
 * unchanged; to change a shared policy, copy it. */
typedef struct TarePolicy TarePolicy;

TarePolicy *tare_policy_new (void);
TarePolicy *tare_policy_copy (const TarePolicy *policy);
TarePolicy *tare_policy_ref (const TarePolicy *policy);
void tare_policy_unref (TarePolicy *policy);

/* Starts a section: [rule NAME], or [defaults] if @rule_name is NULL. */
void tare_policy_begin_section (TarePolicy *policy, const char *rule_name);

/* Sets a key of the current section, as tare.ini writes it ("threshold", "5%"). A bad value or an unknown key
 * is TARE_ERROR_USAGE, saying what is allowed or which known key is nearest; the caller adds the place. */
gboolean tare_policy_set (TarePolicy *policy, const char *key, const char *value, GError **error);

/* Likewise for a flag or a live setting, which overrides every section. A percent sign is optional. */
gboolean tare_policy_override (TarePolicy *policy, const char *key, const char *value, GError **error);

/* Whether an override gives that key its value. */
gboolean tare_policy_overrides (const TarePolicy *policy, const char *key);

/* Keeps only rows whose name matches one of the globs added. */
void tare_policy_add_filter (TarePolicy *policy, const char *glob);
void tare_policy_set_all_metrics (TarePolicy *policy, gboolean all_metrics);

/* The settings of a row that no rule matches. */
const TareSettings *tare_policy_get_general (const TarePolicy *policy);

/* Fills in the settings of one row, and @rule with the name of the last rule that applied to it, or NULL.
 * @names are all that the row answers to, ended by NULL. */
void tare_policy_resolve (const TarePolicy *policy, const char *const *names, const char *metric,
                          TareSettings *settings, const char **rule);

/* Whether a row is wanted: it passes the filters and, if it is extra, all metrics are on or a rule names it.
 */
gboolean tare_policy_selects (const TarePolicy *policy, const char *const *names, const char *metric,
                              gboolean is_extra);

/* Fills in what @policy says of @series, and returns whether it wants it. */
gboolean tare_series_resolve_settings (const TareSeries *series, const TarePolicy *policy,
                                       TareSettings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TarePolicy, tare_policy_unref)
