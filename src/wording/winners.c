/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/winners.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "wording/ranking.h"

#define MOST_NAMED 4

static char *
list_names (const GPtrArray *names)
{
  guint n_leading = names->len > MOST_NAMED ? MOST_NAMED - 1 : names->len - 1,
        n_rest = names->len - n_leading;
  g_autofree char *leading = tare_join_array (", ", (const char **) names->pdata, n_leading);

  if (n_rest > 1)
    return g_strdup_printf (ngettext ("%s and %u other", "%s and %u others", n_rest), leading, n_rest);
  if (leading == NULL)
    return g_strdup (names->pdata[n_leading]);
  /* Translators: the last two of a list of names. */
  return g_strdup_printf (_ ("%s and %s"), leading, (const char *) names->pdata[n_leading]);
}

char *
tare_case_list_first (const TareContest *contest, const TareCase *subject)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < contest->n_variants; i++)
    if (subject->contenders[i].placing == TARE_PLACING_FIRST)
      g_ptr_array_add (names, (gpointer) contest->variants[i]);
  return names->len > 0 ? list_names (names) : g_strdup ("");
}

/* Where in a sweep a clause holds. */
typedef enum
{
  WHERE_ONLY,
  WHERE_ALWAYS,
  WHERE_FROM,
  WHERE_AT,
  WHERE_BETWEEN,
  WHERE_BELOW,
} Where;

static char *
state_lead (const TareContest *contest, const TareLead *lead, Where where)
{
  g_autofree char *names = tare_case_list_first (contest, lead->first);
  g_autofree char *start = tare_case_format_title (contest, lead->first);
  gboolean is_tie = lead->first->n_first > 1, is_time = contest->is_timing;

  switch (where)
    {
    case WHERE_ALWAYS:
      /* Translators: these are clauses. They name the variants in first place, then sizes such as "size 16".
       */
      return g_strdup_printf (is_tie    ? _ ("%s tie throughout")
                              : is_time ? _ ("%s is fastest throughout")
                                        : _ ("%s is best throughout"),
                              names);
    case WHERE_FROM:
      return g_strdup_printf (is_tie    ? _ ("%s tie from %s up")
                              : is_time ? _ ("%s is fastest from %s up")
                                        : _ ("%s is best from %s up"),
                              names, start);
    case WHERE_AT:
      return g_strdup_printf (is_tie    ? _ ("%s tie at %s")
                              : is_time ? _ ("%s is fastest at %s")
                                        : _ ("%s is best at %s"),
                              names, start);
    case WHERE_BETWEEN:
      return g_strdup_printf (is_tie    ? _ ("%s tie from %s to %s")
                              : is_time ? _ ("%s is fastest from %s to %s")
                                        : _ ("%s is best from %s to %s"),
                              names, start, lead->last->label);
    case WHERE_BELOW:
      return g_strdup_printf (is_tie    ? _ ("below that, %s tie")
                              : is_time ? _ ("below that, %s is fastest")
                                        : _ ("below that, %s is best"),
                              names);
    default:
      return g_strdup_printf (is_tie    ? _ ("%s tie")
                              : is_time ? _ ("%s is fastest")
                                        : _ ("%s is best"),
                              names);
    }
}

typedef struct
{
  const char *variant;
  guint n_first;
  guint n_alone;
} Record;

/* Finds the variants that are in first place most often, and then most often alone. */
typedef struct
{
  GHashTable *by_variant;
  GPtrArray *records;
  guint n_cases;
} Tally;

static Tally
tally_begin (void)
{
  return (Tally){ g_hash_table_new (g_str_hash, g_str_equal), g_ptr_array_new_with_free_func (g_free) };
}

static void
tally_clear (Tally *tally)
{
  g_hash_table_unref (tally->by_variant);
  g_ptr_array_unref (tally->records);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tally, tally_clear)

static void
tally_add (Tally *tally, const TareContest *contest, const TareCase *end)
{
  for (const TareCase *subject = contest->cases; subject < end; subject++)
    {
      tally->n_cases += subject->n_ranked > 1;
      for (guint i = 0; subject->n_ranked > 1 && i < contest->n_variants; i++)
        {
          Record *record = g_hash_table_lookup (tally->by_variant, contest->variants[i]);

          if (subject->contenders[i].placing != TARE_PLACING_FIRST)
            continue;
          if (record == NULL)
            {
              record = g_memdup2 (&(Record){ contest->variants[i] }, sizeof (Record));
              g_ptr_array_add (tally->records, record);
              g_hash_table_insert (tally->by_variant, (gpointer) record->variant, record);
            }
          record->n_first++;
          record->n_alone += subject->n_first == 1;
        }
    }
}

static int
compare_records (const Record *a, const Record *b)
{
  return a->n_first != b->n_first ? (int) a->n_first - (int) b->n_first : (int) a->n_alone - (int) b->n_alone;
}

static char *
tally_list_best (const Tally *tally, Record *best, guint *n_best)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  *best = (Record){ 0 };
  for (guint i = 0; i < tally->records->len; i++)
    {
      const Record *record = tally->records->pdata[i];

      if (compare_records (record, best) > 0)
        {
          *best = *record;
          g_ptr_array_set_size (names, 0);
        }
      if (compare_records (record, best) == 0)
        g_ptr_array_add (names, (gpointer) record->variant);
    }
  *n_best = names->len;
  return list_names (names);
}

static char *
state_tally (const Tally *tally)
{
  guint n_best, n = tally->n_cases;
  Record best;

  if (n == 0)
    return g_strdup (_ ("No case has two variants with values, so there is no winner."));

  g_autofree char *names = tally_list_best (tally, &best, &n_best);

  if (best.n_alone == n)
    return g_strdup_printf (ngettext ("%s wins in %'u case.", "%s wins in all %'u cases.", n), names, n);
  if (best.n_first == n && n_best > 1)
    return g_strdup_printf (ngettext ("%s tie in %'u case.", "%s tie in all %'u cases.", n), names, n);
  if (best.n_first == n)
    return g_strdup_printf (ngettext ("%s wins or ties in %'u case.", "%s wins or ties in all %'u cases.", n),
                            names, n);
  return g_strdup_printf (
      n_best > 1 ? ngettext ("No variant always wins: %s each come first in %'u of %'u case.",
                             "No variant always wins: %s each come first in %'u of %'u cases.", n)
                 : ngettext ("No variant always wins: %s comes first in %'u of %'u case.",
                             "No variant always wins: %s comes first in %'u of %'u cases.", n),
      names, best.n_first, n);
}

/* A clause for all the sizes below @lead, or NULL if no variant is first at all of them. */
static char *
state_rest (const TareContest *contest, const TareLead *lowest, const TareLead *lead)
{
  if (lead == lowest + 1)
    return state_lead (contest, lowest, WHERE_BELOW);

  g_auto (Tally) tally = tally_begin ();
  guint n_best;
  Record best;

  tally_add (&tally, contest, lead->first);

  g_autofree char *names = tally_list_best (&tally, &best, &n_best);

  if (best.n_first < tally.n_cases)
    return NULL;
  if (n_best == 1 && lead->first->n_first == 1
      && g_strcmp0 (best.variant, contest->variants[lead->first->leader]) == 0)
    return g_strdup (_ ("below that, it wins or ties"));
  return g_strdup_printf (n_best > 1 ? _ ("below that, %s tie") : _ ("below that, %s wins or ties"), names);
}

/* It goes down from the largest size, in as few clauses as say who is first everywhere, and at most three. */
static char *
state_sweep (const TareContest *contest, const GArray *leads)
{
  const TareLead *lowest = &g_array_index (leads, TareLead, 0), *last = lowest + leads->len - 1,
                 *next = last - 1;
  g_autofree char *top = state_lead (contest, last, last->first == last->last ? WHERE_AT : WHERE_FROM);
  g_autofree char *rest = state_rest (contest, lowest, last);
  g_autofree char *further = rest == NULL ? state_rest (contest, lowest, next) : NULL;

  if (further == NULL)
    /* Translators: these join clauses into a sentence. */
    return g_strdup_printf (_ ("%s; %s."), top,
                            rest != NULL ? rest : _ ("below that, the lead changes several times"));

  g_autofree char *middle = state_lead (contest, next, next->first == next->last ? WHERE_AT : WHERE_BETWEEN);

  return g_strdup_printf (_ ("%s; %s; %s."), top, middle, further);
}

/* "Tie" would mislead where one variant is ahead everywhere, and only the noise screen doubts it. Returns
 * NULL otherwise. */
static char *
state_unproven_lead (const TareContest *contest, const TareLead *lead)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint leader = lead->first->leader;

  for (guint i = 0; i < contest->n_variants; i++)
    {
      if (i == leader || lead->first->contenders[i].placing != TARE_PLACING_FIRST)
        continue;
      for (const TareCase *subject = lead->first; subject <= lead->last; subject++)
        if (subject->n_ranked > 1 && (subject->leader != leader || !subject->contenders[i].may_be_luck))
          return NULL;
      g_ptr_array_add (names, (gpointer) contest->variants[i]);
    }
  if (names->len == 0)
    return NULL;

  g_autofree char *rivals = list_names (names);

  return g_strdup_printf (_ ("%s leads, but it takes more runs to tell it from %s."),
                          contest->variants[leader], rivals);
}

static gboolean
has_only_ties (const TareContest *contest)
{
  for (guint i = 0; i < contest->n_cases; i++)
    if (contest->cases[i].n_first < contest->cases[i].n_ranked)
      return FALSE;
  return TRUE;
}

char *
tare_contest_describe_answer (const TareContest *contest)
{
  g_autoptr (GArray) leads = tare_contest_find_leads (contest);
  g_auto (Tally) tally = tally_begin ();

  if (leads->len == 1)
    {
      const TareLead *lead = &g_array_index (leads, TareLead, 0);
      char *unproven = state_unproven_lead (contest, lead);

      if (unproven != NULL)
        return unproven;

      g_autofree char *clause = state_lead (contest, lead,
                                            contest->n_cases == 1       ? WHERE_ONLY
                                            : lead->first == lead->last ? WHERE_AT
                                                                        : WHERE_ALWAYS);

      /* Translators: makes a clause a sentence. */
      return g_strdup_printf (C_ ("clause", "%s."), clause);
    }

  /* Then only gaps change who is first. */
  if (leads->len > 1 && has_only_ties (contest))
    return g_strdup (_ ("All variants tie wherever they have a value."));
  if (leads->len > 1 && contest->is_sweep)
    return state_sweep (contest, leads);
  tally_add (&tally, contest, contest->cases + contest->n_cases);
  return state_tally (&tally);
}

char *
tare_ranking_describe_headline (const TareRanking *ranking)
{
  const TareContest *first = ranking->contests;
  g_auto (Tally) tally = tally_begin ();
  g_autoptr (GHashTable) variants = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_tables = 0, most_variants = 0;

  for (const TareContest *contest = first; contest < first + ranking->n_contests; contest++)
    if (g_str_equal (contest->metric, first->metric))
      {
        tally_add (&tally, contest, contest->cases + contest->n_cases);
        for (guint i = 0; i < contest->n_variants; i++)
          g_hash_table_add (variants, (gpointer) contest->variants[i]);
        most_variants = MAX (most_variants, contest->n_variants);
        n_tables++;
      }
  if (g_hash_table_size (variants) > most_variants)
    return g_strdup_printf (ngettext ("%'u group of variants is ranked.",
                                      "%'u groups of variants are ranked, each with an answer of its own.",
                                      n_tables),
                            n_tables);
  return n_tables == 1 ? tare_contest_describe_answer (first) : state_tally (&tally);
}
