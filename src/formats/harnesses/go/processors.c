/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go/processors.h"

#include <string.h>

#include "formats/decode/text.h"

/* Short of proof, a larger number is taken for part of a name, as in "block-1024". */
#define MAX_PROCESSORS 511

static guint
get_ending (const char *printed)
{
  const char *hyphen = strrchr (printed, '-');
  guint64 number;

  if (hyphen == NULL || hyphen[1] == '0'
      || !g_ascii_string_to_unsigned (hyphen + 1, 10, 2, G_MAXINT, &number, NULL))
    return 1;
  return number;
}

char *
tare_go_cut_ending (const char *printed)
{
  return get_ending (printed) > 1 ? g_strndup (printed, strrchr (printed, '-') - printed) : NULL;
}

/* The name of a function has no hyphen of its own, so its ending is proof. */
static gboolean
is_function (const char *printed)
{
  return strchr (printed, '/') == NULL;
}

static gboolean
is_used (const TareGoProcessors *processors, guint count)
{
  return g_hash_table_contains (processors->endings, GUINT_TO_POINTER (count));
}

static void
add_count (TareGoProcessors *processors, guint count)
{
  if (g_hash_table_add (processors->endings, GUINT_TO_POINTER (count)))
    g_array_append_val (processors->counts, count);
}

/* Whether the last part of @stem is a word that calls for a number. */
static gboolean
names_quantity (const char *stem)
{
  static const char *const words[] = {
    "n", "len", "length", "size", "count", "bytes", "bits", "items", "depth", "width", "workers", NULL,
  };
  const char *slash = strrchr (stem, '/');

  return slash != NULL && tare_text_is_one_of (slash + 1, words);
}

/* Whether the last part of @stem has its number already. */
static gboolean
has_number (const char *stem)
{
  const char *last = strrchr (stem, '/');
  const char *end = last + strlen (last);

  while (g_ascii_isdigit (end[-1]))
    end--;
  return strchr (last, '=') != NULL || g_ascii_isdigit (last[1])
         || (*end != '\0' && strchr ("/-", end[-1]) != NULL);
}

/* Three different words seldom go with one number. */
static gboolean
is_convincing (GHashTable *stems)
{
  g_autoptr (GHashTable) last_parts = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iter;
  gpointer stem;

  for (g_hash_table_iter_init (&iter, stems); g_hash_table_iter_next (&iter, &stem, NULL);)
    if (has_number (stem)
        || (g_hash_table_add (last_parts, strrchr (stem, '/')) && g_hash_table_size (last_parts) == 3))
      return TRUE;
  return FALSE;
}

/* Whether at least half of the names are another with an ending, as "len-64-4" is beside "len-64". */
static gboolean
repeats_names (const TareGoProcessors *processors, const char **names)
{
  gsize n_repeats = 0;

  for (; *names != NULL; names++)
    {
      g_autofree char *stem = tare_go_cut_ending (*names);

      n_repeats += stem != NULL && g_hash_table_contains (processors->names, stem);
    }
  return 2 * n_repeats >= g_hash_table_size (processors->names);
}

/* Go runs every benchmark with every count, so true counts repeat across the names. Where 1 is among them,
 * each name also appears without an ending. */
static void
guess_counts (TareGoProcessors *processors, const char **names, gboolean has_one)
{
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint uses[MAX_PROCESSORS + 1] = { 0 };
  gsize n_endings = 0;
  gboolean are_quantities = TRUE;

  for (const char **name = names; *name != NULL; name++)
    {
      guint ending = get_ending (*name);
      g_autofree char *stem = ending <= MAX_PROCESSORS ? tare_go_cut_ending (*name) : NULL;

      if (stem == NULL || (has_one && !g_hash_table_contains (processors->names, stem)))
        {
          g_hash_table_add (stems, g_strdup (*name));
          continue;
        }
      n_endings += uses[ending]++ == 0;
      are_quantities = are_quantities && names_quantity (stem);
      g_hash_table_add (stems, g_steal_pointer (&stem));
    }

  /* The output may stop within its last benchmark. */
  gsize n_stems = g_hash_table_size (stems);
  gboolean is_grid = g_hash_table_size (processors->names) + n_endings > n_stems * n_endings;

  processors->is_doubtful = !has_one && n_endings == 1;
  processors->is_guess = processors->is_doubtful && !are_quantities && !is_convincing (stems);
  if (has_one || are_quantities || !is_grid)
    add_count (processors, 1);
  for (guint ending = 2; ending <= MAX_PROCESSORS; ending++)
    if (has_one ? 2 * (gsize) uses[ending] > n_stems : uses[ending] > 0 && !is_used (processors, 1))
      add_count (processors, ending);
}

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  return (int) *(const guint *) a - (int) *(const guint *) b;
}

TareGoProcessors *
tare_go_processors_new (GHashTable *names)
{
  TareGoProcessors *processors = g_new0 (TareGoProcessors, 1);
  g_autofree const char **list = (const char **) g_hash_table_get_keys_as_array (names, NULL);
  gboolean has_one = FALSE;

  processors->counts = g_array_new (FALSE, FALSE, sizeof (guint));
  processors->names = g_hash_table_ref (names);
  processors->endings = g_hash_table_new (NULL, NULL);
  processors->is_doubtful = processors->is_guess = *list == NULL;

  for (const char **name = list; *name != NULL; name++)
    if (is_function (*name))
      add_count (processors, get_ending (*name));
  for (const char **name = list; *name != NULL && !has_one; name++)
    {
      guint ending = get_ending (*name);

      has_one = ending == 1 || (ending > MAX_PROCESSORS && !is_used (processors, ending));
    }

  if (processors->counts->len == 0 && *list != NULL)
    guess_counts (processors, list, has_one || repeats_names (processors, list));
  else if (has_one)
    add_count (processors, 1);
  else
    for (const char **name = list; *name != NULL; name++)
      add_count (processors, get_ending (*name));
  g_array_sort (processors->counts, compare_counts);
  return processors;
}

void
tare_go_processors_free (TareGoProcessors *processors)
{
  g_array_unref (processors->counts);
  g_hash_table_unref (processors->names);
  g_hash_table_unref (processors->endings);
  g_free (processors);
}

guint
tare_go_processors_read (const TareGoProcessors *processors, const char *printed)
{
  guint ending = get_ending (printed);

  if (ending == 1 || is_function (printed))
    return ending;
  if (!is_used (processors, ending))
    return 1;
  if (!is_used (processors, 1) || !g_hash_table_contains (processors->names, printed))
    return ending;

  g_autofree char *stem = tare_go_cut_ending (printed);

  return g_hash_table_contains (processors->names, stem) ? ending : 1;
}
