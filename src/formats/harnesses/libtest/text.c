/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/libtest/text.h"

#include <glib/gi18n.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "formats/decode/number.h"
#include "formats/format.h"
#include "formats/harnesses/libtest/suites.h"

#define FIGURES_MARK "bench:"

typedef struct
{
  TareInput *input;
  TareLibtestSuites *suites;
  TareLines lines;
  char *waiting; /* the name of a test whose outcome is still to come, after the program's own output */
} Reader;

gboolean
tare_libtest_has_results (const char *text)
{
  return strstr (text, "/iter (+/- ") != NULL && strstr (text, FIGURES_MARK) != NULL;
}

static gboolean
recognise (const TareInput *input)
{
  return tare_libtest_has_results (input->text)
         || (strstr (input->text, "\ntest result: ") != NULL && strstr (input->text, " measured") != NULL);
}

/* Reads a number such as "1,234.50", whose commas never depend on the locale. Returns its end, or NULL. */
static const char *
scan_figure (const char *text, double *value, double *resolution)
{
  g_autoptr (GString) digits = g_string_new (NULL);

  for (text += strspn (text, " \t"); g_ascii_isdigit (*text) || *text == '.' || *text == ','; text++)
    if (*text != ',')
      g_string_append_c (digits, *text);
    else if (strspn (text + 1, "0123456789") != 3 || strchr (digits->str, '.') != NULL)
      return NULL;

  const char *point = strchr (digits->str, '.');

  *value = tare_number_parse (digits->str);
  if (resolution != NULL)
    *resolution = point != NULL ? pow (10, -(double) strlen (point + 1)) : 1;
  return isnan (*value) ? NULL : text + strspn (text, " \t");
}

/* "1,234.50 ns/iter (+/- 56.10) = 830 MB/s" */
static gboolean
parse_figures (const char *text, TareLibtestFigures *figures)
{
  const char *unit = scan_figure (text, &figures->median, &figures->resolution);
  const char *unit_end = unit != NULL ? strstr (unit, "/iter") : NULL;

  if (unit_end == NULL || unit_end == unit || unit_end >= unit + sizeof figures->unit)
    return FALSE;
  g_strlcpy (figures->unit, unit, unit_end - unit + 1);

  const char *spread = strstr (unit_end, "(+/-");
  const char *rate = strstr (unit_end, " = ");

  if (spread == NULL || scan_figure (spread + strlen ("(+/-"), &figures->spread, NULL) == NULL)
    figures->spread = NAN;
  if (rate != NULL)
    rate = scan_figure (rate + strlen (" = "), &figures->megabytes_per_second, NULL);
  if (rate == NULL || !g_str_has_prefix (rate, "MB/s"))
    figures->megabytes_per_second = NAN;
  return TRUE;
}

static gboolean
end_test (Reader *reader, TareLibtestStatus status, const TareLibtestFigures *figures, const char *message,
          GError **error)
{
  g_autofree char *name = g_steal_pointer (&reader->waiting);

  return name == NULL || tare_libtest_suites_add (reader->suites, name, status, figures, message, error);
}

/* A test that never ended took its process with it. */
static gboolean
abandon_test (Reader *reader, GError **error)
{
  return end_test (reader, TARE_LIBTEST_FAILED, NULL, NULL, error);
}

static gboolean
read_outcome (Reader *reader, const char *text, GError **error)
{
  const char *mark = g_strrstr (text, FIGURES_MARK);
  TareLibtestFigures figures;

  if (mark != NULL && parse_figures (mark + strlen (FIGURES_MARK), &figures))
    return end_test (reader, TARE_LIBTEST_MEASURED, &figures, NULL, error);
  if (mark == text)
    return tare_input_damaged (
        reader->input, error, reader->lines.number,
        _ ("The figures of “%s” are malformed. Use the output as “cargo bench” wrote it."), reader->waiting);
  if (g_str_equal (text, "ignored"))
    return end_test (reader, TARE_LIBTEST_IGNORED, NULL, NULL, error);
  if (g_str_has_prefix (text, "ignored, "))
    return end_test (reader, TARE_LIBTEST_IGNORED, NULL, text + strlen ("ignored, "), error);
  if (g_str_equal (text, "ok") || g_str_has_prefix (text, "ok <"))
    return end_test (reader, TARE_LIBTEST_PASSED, NULL, NULL, error);
  return !g_str_has_prefix (text, "FAILED") || abandon_test (reader, error);
}

/* Returns where @word starts @line, or follows the label that a log has put before it. */
static char *
find_word (char *line, const char *word)
{
  char *found = strstr (line, word);

  return found != NULL && (found == line || g_ascii_isspace (found[-1])) ? found : NULL;
}

/* "Running unittests src/lib.rs (target/release/deps/sums-9e3b9fe9b2255646)", or the path alone. */
static char *
find_executable (char *line)
{
  g_strdelimit (line, "\\", '/');

  const char *folder = find_word (line, "Running ") != NULL ? g_strrstr (line, "/deps/") : NULL;
  const char *name = folder != NULL ? folder + strlen ("/deps/") : NULL;

  return name != NULL ? g_strndup (name, MIN (strcspn (name, ")` "), NAME_MAX)) : NULL;
}

static gboolean
read_line (Reader *reader, char *line, GError **error)
{
  char *test = find_word (line, "test ");
  char *dots = test != NULL ? strstr (test + strlen ("test "), " ...") : NULL;

  if (dots != NULL
      && (test == line || strstr (dots, FIGURES_MARK) != NULL || strstr (dots, " FAILED") != NULL))
    {
      if (!abandon_test (reader, error))
        return FALSE;
      *dots = '\0';
      reader->waiting = g_strdup (g_strstrip (test + strlen ("test ")));
      return read_outcome (reader, g_strchug (dots + strlen (" ...")), error);
    }
  if (g_str_has_prefix (line, "---- ") && g_str_has_suffix (line + strlen ("---- "), " stdout ----"))
    {
      line[strlen (line) - strlen (" stdout ----")] = '\0';
      tare_libtest_suites_explain (reader->suites, line + strlen ("---- "), reader->lines);
      return TRUE;
    }
  if (reader->waiting != NULL && !read_outcome (reader, line, error))
    return FALSE;

  g_autofree char *executable = find_executable (line);

  if (executable == NULL && (test == NULL || !g_str_has_prefix (test, "test result: ")))
    return TRUE;
  if (!abandon_test (reader, error))
    return FALSE;
  tare_libtest_suites_start (reader->suites, executable);
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (TareLibtestSuites) suites = tare_libtest_suites_new (input);
  Reader reader = { input, suites, tare_lines_begin (input->text, input->length) };
  gboolean is_read = TRUE;

  while (is_read && tare_lines_next (&reader.lines))
    {
      g_autofree char *line = g_strndup (reader.lines.start, reader.lines.end - reader.lines.start);

      is_read = read_line (&reader, g_strstrip (line), error);
    }
  is_read = is_read && abandon_test (&reader, error) && tare_libtest_suites_finish (suites, error);
  g_free (reader.waiting);

  if (is_read && strstr (input->text, " time:   [") != NULL)
    tare_result_set_add_caveat (tare_input_get_set (input, NULL),
                                N_ ("The summaries that Criterion printed are left out. The folder "
                                    "target/criterion has their samples."),
                                NULL);
  return is_read;
}

const TareFormat tare_format_libtest = {
  "libtest", N_ ("Rust benchmark text"), TARE_SYNTAX_TEXT, recognise, read_results,
};
