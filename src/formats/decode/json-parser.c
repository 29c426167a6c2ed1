/* SPDX-License-Identifier: GPL-3.0-or-later */

/* json-glib's parser overflows the stack on deep nesting, rejects NaN, forgets line numbers, and spends an
 * allocation or more on each value, which makes it ten times too slow for files of samples. So JSON is read
 * here, in one pass, and json-glib writes it. */

#include "formats/decode/json-private.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/huge-pages.h"
#include "formats/decode/json-start.h"
#include "formats/decode/limits.h"
#include "formats/decode/number.h"
#include "formats/decode/problem.h"

#define SMALLEST_BLOCK 4096
#define LARGEST_BLOCK_SHIFT 12
#define REPLACEMENT_CHARACTER 0xfffd

typedef enum
{
  FAULT_SYNTAX,
  FAULT_DEPTH,
  FAULT_SIZE,
} Fault;

typedef struct
{
  const char *p;
  const char *limit; /* the text is known to reach this far */
  guint line;
  guint depth;
  gsize n_values;
  gsize n_numbers;
  Fault fault; /* why parsing stopped at p */
  TareJsonDocument *document;
  GArray *pending; /* TareJson: the first @n_pending are the children of the containers that are open */
  guint n_pending;
  double *numbers; /* of the array being packed */
  gsize numbers_capacity;
} Parser;

static gboolean parse_value (Parser *parser, TareJson *value);

static Parser
begin_parser (const char *text, guint line)
{
  Parser parser = { .p = text, .limit = text, .line = line, .document = g_new0 (TareJsonDocument, 1) };

  parser.document->blocks = g_ptr_array_new_with_free_func (g_free);
  parser.pending = g_array_new (FALSE, FALSE, sizeof (TareJson));
  return parser;
}

void
tare_json_document_free (TareJsonDocument *document)
{
  g_ptr_array_unref (document->blocks);
  g_free (document);
}

static void
clear_parser (Parser *parser)
{
  g_clear_pointer (&parser->document, tare_json_document_free);
  g_array_unref (parser->pending);
  g_free (parser->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parser, clear_parser)

static inline void *
allocate (TareJsonDocument *document, gsize size)
{
  size = (size + sizeof (double)) / sizeof (double) * sizeof (double);
  if (document->free_space == NULL || size > document->n_free)
    {
      gsize block_size = (gsize) SMALLEST_BLOCK << MIN (document->blocks->len, LARGEST_BLOCK_SHIFT);
      gboolean is_large = size > block_size / 8;
      char *block = g_malloc (is_large ? size : block_size);

      tare_ask_for_huge_pages (block, is_large ? size : block_size);
      g_ptr_array_add (document->blocks, block);
      if (is_large)
        return block;
      document->free_space = block;
      document->n_free = block_size;
    }
  document->free_space += size;
  document->n_free -= size;
  return document->free_space - size;
}

/* The copy is followed by a NUL, for which allocate() always leaves room. */
static inline void *
keep (Parser *parser, const void *data, gsize size)
{
  char *copy = memcpy (allocate (parser->document, size), data, size);

  copy[size] = '\0';
  return copy;
}

static gboolean
stop (Parser *parser, Fault fault)
{
  parser->fault = fault;
  return FALSE;
}

static const char *
skip_comment (Parser *parser, const char *p)
{
  if (p[1] == '/')
    return strchrnul (p, '\n');
  for (p += 2; *p != '\0' && !(p[0] == '*' && p[1] == '/'); p++)
    parser->line += *p == '\n';
  return *p != '\0' ? p + 2 : p;
}

/* Returns the next character that matters. */
static inline char
skip_space (Parser *parser)
{
  const char *p = parser->p;

  if (*p > ' ' && *p != '/')
    return *p;
  for (;;)
    if (*p == ' ' || *p == '\t' || *p == '\r')
      p++;
    else if (*p == '\n')
      {
        parser->line++;
        p++;
      }
    else if (G_UNLIKELY (*p == '/' && (p[1] == '/' || p[1] == '*')))
      p = skip_comment (parser, p);
    else
      break;
  parser->p = p;
  return *p;
}

static inline gboolean
accept (Parser *parser, char wanted)
{
  if (skip_space (parser) != wanted)
    return FALSE;
  parser->p++;
  return TRUE;
}

static gboolean
accept_word (Parser *parser, const char *word)
{
  if (strncmp (parser->p, word, strlen (word)) != 0)
    return FALSE;
  parser->p += strlen (word);
  return TRUE;
}

/* Returns the UTF-16 code unit of the "\uXXXX" at @p, or -1. */
static int
read_code_unit (const char *p)
{
  int unit = 0;

  if (p[0] != '\\' || p[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (p[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (p[i]);
    }
  return unit;
}

/* Decodes the escape at @p. What is no escape stands for itself, as in a Windows path typed in by hand. */
static gunichar
read_escape (const char **p)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = strchr (letters, (*p)[1]);
  int unit = read_code_unit (*p);

  if (unit < 0)
    {
      *p += letter != NULL ? 2 : 1;
      return letter != NULL ? meanings[letter - letters] : '\\';
    }

  *p += 6;

  int low = unit >> 10 == 0x36 ? read_code_unit (*p) : -1;

  if (low >= 0 && low >> 10 == 0x37)
    {
      *p += 6;
      return 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
    }
  return unit != 0 && g_unichar_validate (unit) ? unit : REPLACEMENT_CHARACTER;
}

static const char *
unescape (Parser *parser, const char *p, const char *end)
{
  char *text = allocate (parser->document, end - p);
  char *out = text;

  while (p < end)
    if (*p == '\\')
      out += g_unichar_to_utf8 (read_escape (&p), out);
    else
      *out++ = *p++;
  *out = '\0';
  return text;
}

static const char *
parse_string (Parser *parser)
{
  const char *start = parser->p + 1;
  const char *end = start + strcspn (start, "\"\\\n");
  gboolean has_escapes = *end == '\\';

  while (*end == '\\')
    {
      end += end[1] == '"' || end[1] == '\\' ? 2 : 1;
      end += strcspn (end, "\"\\\n");
    }
  if (*end != '"')
    {
      parser->p = end[strspn (end, " \n")] == '\0' ? end : parser->p;
      return NULL;
    }
  parser->p = end + 1;
  return has_escapes ? unescape (parser, start, end) : keep (parser, start, end - start);
}

static gboolean
parse_scalar (Parser *parser, TareJson *value)
{
  const char *start = parser->p;
  const char *end = tare_number_scan (start, &value->number);

  if (end != NULL)
    {
      value->type = TARE_JSON_NUMBER;
      parser->p = end;
    }
  else if (accept_word (parser, "true") || accept_word (parser, "false"))
    {
      value->type = TARE_JSON_BOOLEAN;
      value->number = *start == 't';
    }
  else
    return accept_word (parser, "null");
  value->text = keep (parser, start, parser->p - start);
  return TRUE;
}

/* Reads an array of nothing but numbers and nulls straight into doubles. If it holds anything else, returns
 * FALSE with the parser where it was. */
static gboolean
pack_numbers (Parser *parser, TareJson *array)
{
  const char *start = parser->p;
  guint line = parser->line;
  gsize count = 0;

  while (skip_space (parser) != ']' && parser->n_numbers + count <= TARE_MAX_SAMPLES)
    {
      if (count == parser->numbers_capacity)
        {
          parser->numbers_capacity = MIN (MAX (2 * count, 256), TARE_MAX_SAMPLES + 1);
          parser->numbers = g_renew (double, parser->numbers, parser->numbers_capacity);
        }

      gsize n_plain = tare_number_scan_list (&parser->p, parser->limit, parser->numbers + count,
                                             parser->numbers_capacity - count);

      count += n_plain;
      if (n_plain > 0)
        continue;

      const char *end = tare_number_scan (parser->p, &parser->numbers[count]);

      if (end != NULL)
        parser->p = end;
      else if (accept_word (parser, "null"))
        parser->numbers[count] = -NAN; /* see tare_json_is_null_at() */
      else
        break;
      count++;
      if (!accept (parser, ','))
        break;
    }

  if (parser->n_numbers + count > TARE_MAX_SAMPLES)
    return stop (parser, FAULT_SIZE);
  if (count == 0 || !accept (parser, ']'))
    {
      /* There is no need to go through a long array again only to find that the text ends in it. */
      if (*parser->p != '\0')
        {
          parser->p = start;
          parser->line = line;
        }
      return FALSE;
    }
  parser->n_numbers += count;
  array->is_packed = TRUE;
  array->length = count;
  array->numbers = keep (parser, parser->numbers, count * sizeof (double));
  return TRUE;
}

/* Appending to a GArray costs as much as parsing a short value. */
static inline void
add_pending (Parser *parser, const TareJson *value)
{
  if (parser->n_pending == parser->pending->len)
    g_array_set_size (parser->pending, 2 * parser->n_pending + 16);
  g_array_index (parser->pending, TareJson, parser->n_pending++) = *value;
}

/* Moves the pending values from @first on into @container. */
static void
adopt_children (Parser *parser, TareJson *container, guint first)
{
  container->length = parser->n_pending - first;
  if (container->length > 0)
    container->children = keep (parser, &g_array_index (parser->pending, TareJson, first),
                                container->length * sizeof (TareJson));
  parser->n_pending = first;
}

static gboolean
parse_children (Parser *parser, TareJson *container, char closer)
{
  guint first = parser->n_pending;

  while (!accept (parser, closer))
    {
      TareJson child = { 0 };

      if (closer == '}'
          && (*parser->p != '"' || (child.key = parse_string (parser)) == NULL || !accept (parser, ':')))
        return FALSE;
      if (!parse_value (parser, &child))
        return FALSE;
      add_pending (parser, &child);
      if (!accept (parser, ',') && *parser->p != closer)
        return FALSE;
    }
  adopt_children (parser, container, first);
  return TRUE;
}

static gboolean
parse_container (Parser *parser, TareJson *value)
{
  gboolean is_array = *parser->p++ == '[';

  if (++parser->depth > TARE_MAX_DEPTH)
    return stop (parser, FAULT_DEPTH);
  value->type = is_array ? TARE_JSON_ARRAY : TARE_JSON_OBJECT;
  if (!(is_array && pack_numbers (parser, value))
      && (parser->fault != FAULT_SYNTAX || !parse_children (parser, value, is_array ? ']' : '}')))
    return FALSE;
  parser->depth--;
  return TRUE;
}

static gboolean
parse_value (Parser *parser, TareJson *value)
{
  char first = skip_space (parser);

  if (++parser->n_values > TARE_MAX_JSON_VALUES)
    return stop (parser, FAULT_SIZE);
  value->line = parser->line;
  if (first == '{' || first == '[')
    return parse_container (parser, value);
  if (first != '"')
    return parse_scalar (parser, value);
  value->type = TARE_JSON_STRING;
  value->text = parse_string (parser);
  return value->text != NULL;
}

static void
report_fault (const Parser *parser, const char *file, GError **error)
{
  g_autofree char *excerpt = tare_excerpt (parser->p);

  if (parser->fault == FAULT_DEPTH)
    tare_fail_at (error, TARE_ERROR_LIMIT, file, parser->line,
                  _ ("The JSON is nested deeper than the limit of %d levels. No harness writes that; check "
                     "where the file came from."),
                  TARE_MAX_DEPTH);
  else if (parser->fault == FAULT_SIZE)
    tare_fail_at (error, TARE_ERROR_LIMIT, file, parser->line,
                  _ ("The JSON holds more than the limit of %d samples or %d other values. Split the results "
                     "into several files."),
                  TARE_MAX_SAMPLES, TARE_MAX_JSON_VALUES);
  else if (*excerpt == '\0')
    tare_fail_at (error, TARE_ERROR_DAMAGED, file, parser->line,
                  _ ("The JSON ends early, so the file is truncated or still being written. Let the run "
                     "finish, or run it again."));
  else
    tare_fail_at (error, TARE_ERROR_DAMAGED, file, parser->line,
                  _ ("The JSON is malformed or truncated at “%s”. Mend it there, or have the harness write "
                     "to a file of its own."),
                  excerpt);
}

TareJsonDocument *
tare_json_parse (const char *text, const char *file, guint line, const char **end, GError **error)
{
  g_auto (Parser) parser = begin_parser (text, line);

  if (!parse_value (&parser, &parser.document->root) || (end == NULL && skip_space (&parser) != '\0'))
    {
      report_fault (&parser, file, error);
      return NULL;
    }
  if (end != NULL)
    *end = parser.p;
  return g_steal_pointer (&parser.document);
}

static void
pass_over_line (Parser *parser)
{
  const char *end = strchrnul (parser->p, '\n');
  const char *quote = memchr (parser->p, '"', end - parser->p);

  if (parser->document->fragment_line == 0
      && (*parser->p == '{' || (quote != NULL && memmem (quote, end - quote, "\":", 2) != NULL)))
    parser->document->fragment_line = parser->line;
  parser->p = end + (*end == '\n');
  parser->line++;
}

TareJsonDocument *
tare_json_parse_all (const char *text, gsize length, const char *file, gboolean *is_all, GError **damage)
{
  g_auto (Parser) parser = begin_parser (text, 1);
  guint n_documents = 0;

  parser.limit = text + length;
  *is_all = TRUE;
  for (;;)
    {
      TareJson value = { 0 };

      /* Comments are only looked for in JSON: in a log, a path with a wildcard could seem to open one. */
      if (*is_all)
        skip_space (&parser);
      else
        parser.p += strspn (parser.p, " \t");
      if (*parser.p == '\0')
        break;

      const char *start = parser.p;
      gboolean is_first = n_documents == 0 && (*is_all || (parser.line == 2 && *text == '`'));

      if (!tare_json_starts_document (start) && !(is_first && tare_json_starts_numbers (start)))
        {
          gboolean is_rest_plain = *is_all && strpbrk (start, "{[\"") == NULL;

          *is_all = FALSE;
          if (is_rest_plain)
            break;
          pass_over_line (&parser);
        }
      else if (parse_value (&parser, &value))
        {
          add_pending (&parser, &value);
          n_documents++;
          parser.p += *parser.p == ',';
        }
      else
        {
          report_fault (&parser, file, damage);
          parser.document->is_output_damaged =
              parser.fault != FAULT_SYNTAX || tare_json_is_output (text, start);
          *is_all = FALSE;
          break;
        }
    }

  parser.n_pending = n_documents;
  parser.document->root.type = TARE_JSON_ARRAY;
  adopt_children (&parser, &parser.document->root, 0);
  return g_steal_pointer (&parser.document);
}
