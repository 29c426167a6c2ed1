/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* The vocabulary in which a reader describes its format: tables of metrics, facts and summary keys. */

#define TARE_METRIC_TIME "Time"

typedef struct
{
  const char *name;
  const char *unit; /* as the source writes it */
  TareBetter better;
  TareSeriesFlags flags;
} TareMetric;

/* A metric that a file holds under @key. Tables of them end with a NULL key. */
typedef struct
{
  const char *key;
  TareMetric metric;
} TareKeyedMetric;

/* Where a JSON object holds a fact: paths for tare_json_find(), separated by spaces. The values found are
 * joined. Tables of them end with a NULL key, and a later entry overrides an earlier one. */
typedef struct
{
  const char *key;
  const char *paths;
  const char *prefix; /* for a bare version, say; may be NULL */
} TareFactSource;

/* The paths at which an object holds a summary. Any may be NULL. */
typedef struct
{
  const char *count;
  const char *mean;
  const char *deviation;
  const char *median;
  const char *min;
  const char *max;
} TareSummaryKeys;

/* Returns the metric that @table lists under @key, or NULL. */
const TareMetric *tare_metric_find (const TareKeyedMetric *table, const char *key);

/* Returns the series of @metric for the benchmark @name. See tare_result_set_ensure_series() for @factor. */
TareSeries *tare_metric_ensure_series (const TareMetric *metric, TareResultSet *set, const char *name,
                                       double *factor);

/* These add a run to that series: of one value, of the numbers of a JSON array, or of a recorded summary. */
TareSeries *tare_metric_add_value (const TareMetric *metric, TareResultSet *set, const char *name,
                                   double value);
TareSeries *tare_metric_add_samples (const TareMetric *metric, TareResultSet *set, const char *name,
                                     const TareJson *array);
TareSeries *tare_metric_add_summary (const TareMetric *metric, TareResultSet *set, const char *name,
                                     const TareJson *object, const TareSummaryKeys *keys);

/* Marks that series as failed. @message may be NULL. */
void tare_metric_add_failure (const TareMetric *metric, TareResultSet *set, const char *name,
                              const char *message);

/* Likewise for a benchmark that was skipped on purpose. */
void tare_metric_add_skip (const TareMetric *metric, TareResultSet *set, const char *name,
                           const char *reason);

void tare_describe_facts (TareResultSet *set, const TareJson *object, const TareFactSource *sources);

/* Names the harness and the option that gives samples, or more of them. The last two may be NULL. */
void tare_describe_harness (TareResultSet *set, const char *name, const char *version,
                            const char *samples_flag);

/* Returns the name under @key. Call it for each result: it fails if there is none, and as tare_input_check().
 */
const char *tare_require_name (TareInput *input, const TareJson *object, const char *key, GError **error);

/* Like tare_input_open_table(), but a missing header is an error: the user may have forced the format. */
TareTable *tare_require_table (const TareInput *input, const char *const *columns, GError **error);

/* A tally counts how often each name was met, to tell apart results that share one. */
GHashTable *tare_tally_new (void);

/* Counts @name, and returns its count so far. */
guint tare_tally_add (GHashTable *tally, const char *name);
guint tare_tally_get (GHashTable *tally, const char *name);

/* Counts @name, and returns it as it is the first time, then as "name (2)" and so on. */
char *tare_tally_number (GHashTable *tally, const char *name);

/* Returns the members of @object as "a=1, b=2", sorted by key; empty if there are none. */
GString *tare_format_parameters (const TareJson *object);

/* Returns an identity whose own name is the first @name_length bytes of @plain_name. */
TareIdentity *tare_identify (const char *plain_name, gsize name_length);

/* Like tare_identity_set(), for keys that users choose: one that is taken gets an underscore appended. */
void tare_add_parameter (TareIdentity *identity, const char *key, const char *value);

/* Likewise for each member of @object, as tare_format_parameters() spells it. */
void tare_add_parameters (TareIdentity *identity, const TareJson *object);

/* A roster lists the TareIdentity of each benchmark of one run, in order, so that they can be named together.
 */
GPtrArray *tare_roster_new (void);

/* Takes @identity. Fails as tare_input_check(). */
gboolean tare_roster_add (GPtrArray *roster, TareIdentity *identity, const TareInput *input, GError **error);

/* Gives equal identities their occurrence. It holds their number, so that they match only where the other
 * side has as many: once one is gone, a position says nothing. */
void tare_roster_number (GPtrArray *roster);

/* Numbers the roster and names its benchmarks in @set. Returns, in the same order, the names to add series
 * under, which the set owns. Namesakes are shown with the parameters that they differ in, or as "name" and
 * "name (2)" if they differ in none; they answer to those numbered names either way. */
GPtrArray *tare_roster_name (GPtrArray *roster, TareResultSet *set);
