/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/series.h"

/* What a run summary says of where it ran. Together they are its benchmark's name, which is all that a store
 * or an exported set keeps of them. */
typedef enum
{
  TARE_LABEL_SCENARIO,
  TARE_LABEL_SCENE,
  TARE_LABEL_DEVICE,
  TARE_LABEL_PLATFORM,
  TARE_LABEL_ORIGIN,
  TARE_N_LABELS,
} TareLabel;

/* Returns the name for TARE_N_LABELS trimmed @labels, each NULL where absent. Different labels never give the
 * same name. */
char *tare_labels_join (char *const *labels);

/* Returns a copy of one label, or NULL if @series lacks it or holds no run summaries. */
char *tare_series_copy_label (const TareSeries *series, TareLabel label);
