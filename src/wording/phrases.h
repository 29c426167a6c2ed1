/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The figures of one sentence, kept alive until it is written. */
typedef GPtrArray TarePhrases;

TarePhrases *tare_phrases_new (void);

/* These format as numbers.h does, and return text that @phrases owns. */
const char *tare_phrases_keep (TarePhrases *phrases, char *text);
const char *tare_phrases_value (TarePhrases *phrases, double value, const char *unit);
const char *tare_phrases_share (TarePhrases *phrases, double fraction);
const char *tare_phrases_change (TarePhrases *phrases, double fraction);

/* The first line of a harness's @message, cut to a length that suits a sentence. It may be empty. */
const char *tare_phrases_message (TarePhrases *phrases, const char *message);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TarePhrases, g_ptr_array_unref)
