/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rank/contests.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "compare/judge.h"
#include "model/parameters.h"

/* Texts, numbered in the order first met. */
typedef struct
{
  GPtrArray *texts;
  GHashTable *numbers;
} Index;

typedef struct
{
  const TareFamily *family;
  const TareMember *member;
  guint variant;
  guint line; /* ALL_LINES for a failure that does not say at which size */
} Seat;

#define ALL_LINES G_MAXUINT

/* The contests of one table, before its metrics are parted. */
typedef struct
{
  const char *name;
  const TareFamily *family; /* the first */
  gboolean has_sizes;
  Index variants;
  Index lines;
  GArray *seats;
} Draft;

typedef struct
{
  TareRanking *ranking;
  GArray *contests;
  GPtrArray *drafts;
  GHashTable *drafts_by_key;
  GHashTable *seated; /* the benchmarks in contests, each as its set and name */
} Layout;

static Index
index_begin (void)
{
  return (Index){ g_ptr_array_new (), g_hash_table_new (g_str_hash, g_str_equal) };
}

static void
index_clear (Index *index)
{
  g_ptr_array_unref (index->texts);
  g_hash_table_unref (index->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Index, index_clear)

static guint
index_add (Index *index, const char *text, GStringChunk *names)
{
  gpointer number;

  if (g_hash_table_lookup_extended (index->numbers, text, NULL, &number))
    return GPOINTER_TO_UINT (number);

  char *kept = g_string_chunk_insert_const (names, text);

  g_hash_table_insert (index->numbers, kept, GUINT_TO_POINTER (index->texts->len));
  g_ptr_array_add (index->texts, kept);
  return index->texts->len - 1;
}

static void
free_draft (gpointer data)
{
  Draft *draft = data;

  index_clear (&draft->variants);
  index_clear (&draft->lines);
  g_array_unref (draft->seats);
  g_free (draft);
}

static Draft *
ensure_draft (Layout *layout, const char *key, const TareFamily *family, gboolean has_sizes)
{
  Draft *draft = g_hash_table_lookup (layout->drafts_by_key, key);

  if (draft != NULL)
    return draft;

  char *kept = g_string_chunk_insert (layout->ranking->names, key);

  draft = g_new (Draft, 1);
  *draft = (Draft){ has_sizes ? kept : "", family,         has_sizes,
                    index_begin (),        index_begin (), g_array_new (FALSE, FALSE, sizeof (Seat)) };
  g_ptr_array_add (layout->drafts, draft);
  g_hash_table_insert (layout->drafts_by_key, kept, draft);
  return draft;
}

/* Benchmarks without sizes share a table if they have the same variants. Sets are the variants of all. */
static char *
describe_variants (const TareFamily *family)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *text = g_string_append (g_string_new ("\n"), family->by);

  for (guint i = 0; i < family->members->len && !g_str_equal (family->by, TARE_KEY_SOURCE); i++)
    {
      const char *variant = tare_members_get (family->members, i)->variant;

      if (variant != NULL && g_hash_table_add (seen, (gpointer) variant))
        g_string_append_printf (text, "\n%s", variant);
    }
  return g_string_free (text, FALSE);
}

static void
seat_family (Layout *layout, const TareFamily *family)
{
  GStringChunk *names = layout->ranking->names;
  g_autofree char *variants = describe_variants (family);
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = 0; i < family->members->len; i++)
    {
      const TareMember *member = tare_members_get (family->members, i);
      const char *size =
          family->over != NULL ? tare_series_get_parameter (member->series, family->over) : NULL;
      gboolean has_sizes = size != NULL || (family->over != NULL && !tare_series_has_values (member->series));

      if (member->variant == NULL)
        continue;
      tare_family_append_name (family, member->series, g_string_truncate (name, 0));

      Draft *draft = ensure_draft (layout, has_sizes ? name->str : variants, family, has_sizes);
      const char *label = has_sizes ? size : name->str;
      Seat seat = { family, member, index_add (&draft->variants, member->variant, names),
                    label != NULL ? index_add (&draft->lines, label, names) : ALL_LINES };

      g_array_append_val (draft->seats, seat);
    }
}

static int
compare_sizes (const void *first, const void *second)
{
  const TareCase *a = first, *b = second;

  return a->size != b->size ? (a->size > b->size) - (a->size < b->size) : g_strcmp0 (a->label, b->label);
}

/* Returns whether some case has two variants. */
static gboolean
fill_cases (Layout *layout, const Draft *draft, const GPtrArray *seats, TareContest *contest,
            guint *case_of_line)
{
  g_autoptr (GArray) cases = g_array_new (FALSE, FALSE, sizeof (TareCase));
  gboolean has_rivals = FALSE;

  for (guint i = 0; i < seats->len; i++)
    {
      const Seat *seat = seats->pdata[i];
      gboolean is_new = case_of_line[seat->line] == 0;

      if (is_new)
        {
          const char *label = draft->lines.texts->pdata[seat->line];
          TareCase added = { label, contest->is_sweep ? tare_parameter_to_number (label) : NAN,
                             tare_family_identify (seat->family, seat->member->series, seat->family->name),
                             g_new0 (TareContender, contest->n_variants) };

          case_of_line[seat->line] = g_array_append_val (cases, added)->len;
        }

      TareContender *contender =
          &g_array_index (cases, TareCase, case_of_line[seat->line] - 1).contenders[seat->variant];

      has_rivals |= !is_new && contender->series == NULL;
      if (contender->series == NULL)
        contender->series =
            tare_series_convert (seat->member->series, contest->unit, layout->ranking->converted_series);
    }
  contest->n_cases = cases->len;
  contest->cases = g_array_steal (cases, NULL);
  return has_rivals;
}

/* A benchmark that stopped early does not say which metrics it would have had, and perhaps not which sizes.
 */
static gboolean
fill_gaps (const GPtrArray *bare_seats, TareContest *contest, const guint *case_of_line)
{
  gboolean has_filled = FALSE;

  for (guint i = 0; i < bare_seats->len; i++)
    {
      const Seat *seat = bare_seats->pdata[i];
      guint end = seat->line == ALL_LINES ? contest->n_cases : case_of_line[seat->line];

      for (guint k = seat->line == ALL_LINES || end == 0 ? 0 : end - 1; k < end; k++)
        if (contest->cases[k].contenders[seat->variant].series == NULL)
          {
            contest->cases[k].contenders[seat->variant].series = seat->member->series;
            has_filled = TRUE;
          }
    }
  return has_filled;
}

static void
describe_metric (TareContest *contest, const TareSeries *series, const TarePolicy *policy)
{
  TareSettings settings;
  TareRow row;

  tare_series_resolve_settings (series, policy, &settings);
  tare_row_init_for_series (&row, NULL, series, &settings);
  contest->metric = tare_series_get_shared_metric (series);
  contest->unit = series->unit;
  contest->better = row.better;
  contest->is_timing = row.nature == TARE_NATURE_TIMING;
}

/* Cases of one benchmark need not each repeat its name. */
static void
lift_shared_name (TareContest *contest)
{
  const char *name = contest->cases[0].identity->plain_name;

  for (guint i = 1; i < contest->n_cases; i++)
    if (!g_str_equal (contest->cases[i].identity->plain_name, name))
      return;
  contest->name = name;
  for (TareCase *subject = contest->cases; subject < contest->cases + contest->n_cases; subject++)
    subject->label += strlen (name) + (subject->label[strlen (name)] == '/');
}

static void
note_seated (Layout *layout, const GPtrArray *seats)
{
  for (guint i = 0; i < seats->len; i++)
    {
      const TareMember *member = ((const Seat *) seats->pdata[i])->member;

      g_hash_table_add (layout->seated, g_strdup_printf ("%u %s", member->set, member->series->name));
    }
}

static void
add_contest (Layout *layout, const Draft *draft, const GPtrArray *seats, const GPtrArray *bare_seats)
{
  g_autofree guint *case_of_line = g_new0 (guint, draft->lines.texts->len); /* counted from 1 */
  TareContest contest = {
    .name = draft->name,
    .by = draft->family->by,
    .over = draft->has_sizes ? draft->family->over : NULL,
    .is_sweep = draft->has_sizes && draft->family->is_sweep,
    .variants = g_memdup2 (draft->variants.texts->pdata, draft->variants.texts->len * sizeof (char *)),
    .n_variants = draft->variants.texts->len,
  };

  describe_metric (&contest, ((const Seat *) seats->pdata[0])->member->series, layout->ranking->policy);

  gboolean has_rivals = fill_cases (layout, draft, seats, &contest, case_of_line);

  has_rivals |= fill_gaps (bare_seats, &contest, case_of_line);
  if (!has_rivals || contest.better == TARE_BETTER_UNKNOWN)
    {
      tare_contest_clear (&contest);
      return;
    }
  if (contest.is_sweep)
    qsort (contest.cases, contest.n_cases, sizeof (TareCase), compare_sizes);
  if (!draft->has_sizes)
    lift_shared_name (&contest);
  note_seated (layout, seats);
  note_seated (layout, bare_seats);
  g_array_append_val (layout->contests, contest);
}

static void
add_contests (Layout *layout, const Draft *draft)
{
  g_auto (Index) metrics = index_begin ();
  g_autoptr (GPtrArray) by_metric = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) bare_seats = g_ptr_array_new ();

  for (guint i = 0; i < draft->seats->len; i++)
    {
      Seat *seat = &g_array_index (draft->seats, Seat, i);
      const TareSeries *series = seat->member->series;

      if (!tare_series_has_values (series))
        {
          g_ptr_array_add (bare_seats, seat);
          continue;
        }

      guint metric = index_add (&metrics, tare_series_get_shared_metric (series), layout->ranking->names);

      if (metric == by_metric->len)
        g_ptr_array_add (by_metric, g_ptr_array_new ());
      g_ptr_array_add (by_metric->pdata[metric], seat);
    }

  /* A case in which every variant failed still has its line, in the first metric. */
  for (guint i = 0; by_metric->len > 0 && i < bare_seats->len; i++)
    if (((const Seat *) bare_seats->pdata[i])->line != ALL_LINES)
      g_ptr_array_add (by_metric->pdata[0], bare_seats->pdata[i]);
  for (guint i = 0; i < by_metric->len; i++)
    add_contest (layout, draft, by_metric->pdata[i], bare_seats);
}

static gboolean
check_size (const Draft *draft, GError **error)
{
  if (draft->variants.texts->len <= TARE_MAX_VARIANTS)
    return TRUE;
  g_set_error (
      error, TARE_ERROR, TARE_ERROR_LIMIT,
      _ ("“%s” has %'u values, and at most %d variants can be ranked. Choose another key with --by, or "
         "fewer benchmarks with --filter."),
      draft->family->by, draft->variants.texts->len, TARE_MAX_VARIANTS);
  return FALSE;
}

gboolean
tare_ranking_lay_out (TareRanking *ranking, const TareFamilies *families, GError **error)
{
  g_autoptr (GArray) contests = g_array_new (FALSE, FALSE, sizeof (TareContest));
  g_autoptr (GPtrArray) drafts = g_ptr_array_new_with_free_func (free_draft);
  g_autoptr (GHashTable) drafts_by_key = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) seated = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Layout layout = { ranking, contests, drafts, drafts_by_key, seated };

  for (guint i = 0; i < families->list->len; i++)
    seat_family (&layout, families->list->pdata[i]);
  for (guint i = 0; i < drafts->len; i++)
    if (!check_size (drafts->pdata[i], error))
      return FALSE;
  for (guint i = 0; i < drafts->len; i++)
    add_contests (&layout, drafts->pdata[i]);

  ranking->n_left_out = families->n_benchmarks - g_hash_table_size (seated);
  ranking->n_contests = contests->len;
  ranking->contests = g_array_steal (contests, NULL);
  if (ranking->n_contests > 0)
    return TRUE;
  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
                       ranking->sets->len > 1
                           ? _ ("There is nothing to rank: no two sources share a benchmark.")
                           : _ ("There is nothing to rank: no two variants were measured under the same "
                                "conditions. Give several sources, or choose another key with --by."));
  return FALSE;
}

void
tare_contest_clear (TareContest *contest)
{
  for (guint i = 0; i < contest->n_cases; i++)
    {
      tare_identity_unref (contest->cases[i].identity);
      g_free (contest->cases[i].contenders);
    }
  g_free (contest->cases);
  g_free (contest->variants);
}
