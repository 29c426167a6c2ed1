/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/identity.h"

/* The "key: value" lines of Go's benchmark format, each of which holds for all later results. Any line of a
 * log can look like one, so a key becomes a parameter only if it is declared in a header, or if one
 * benchmark has results under several of its values. */
typedef struct TareGoConfiguration TareGoConfiguration;

/* The values that hold at one point. The configuration owns them, and equal ones have one address. */
typedef GBytes TareGoSettings;

#define TARE_GO_MAX_KEYS 64

/* Keys that label what was measured. A benchmark that comes back under another label is of another build. */
#define TARE_GO_LABEL_KEYS "note", "build", "branch", "commit", "toolchain"

typedef enum
{
  TARE_GO_IN_HEADER,    /* before the first result of a test binary */
  TARE_GO_AMID_RESULTS, /* between two results */
  TARE_GO_IN_BENCHMARK, /* while a benchmark runs, so that it is the program's own output */
} TareGoPlace;

TareGoConfiguration *tare_go_configuration_new (void);
void tare_go_configuration_free (TareGoConfiguration *configuration);

/* An empty @value unsets the key @name. Returns FALSE if it is one more than TARE_GO_MAX_KEYS. */
gboolean tare_go_configuration_set (TareGoConfiguration *configuration, const char *name, const char *value,
                                    TareGoPlace place);

/* Says that other output follows, which parts the keys so far from any header. */
void tare_go_configuration_interrupt (TareGoConfiguration *configuration);

/* Returns what holds for a result on the next line. */
const TareGoSettings *tare_go_configuration_get_settings (TareGoConfiguration *configuration);

gboolean tare_go_is_label_key (const char *key);

/* Whether a key is what tools start their messages with, such as "warning". */
gboolean tare_go_is_log_key (const char *key);

/* Says that one benchmark has results under both, so that the keys in which they differ split rows. */
void tare_go_configuration_contrast (TareGoConfiguration *configuration, const TareGoSettings *first,
                                     const TareGoSettings *second);
gboolean tare_go_configuration_splits_rows (const TareGoConfiguration *configuration, const char *key);

/* Gives @identity the parameters among @settings, and returns how many bytes they hold. */
gsize tare_go_configuration_identify (const TareGoConfiguration *configuration,
                                      const TareGoSettings *settings, TareIdentity *identity);
