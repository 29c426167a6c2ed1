/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/symbols.h"

#include <string.h>

#define HEX_DIGITS G_CSET_DIGITS "abcdefABCDEF"
#define RUST_HASH_LENGTH 16

static gboolean
starts_with_any (const char *text, const char *const *prefixes)
{
  for (; *prefixes != NULL; prefixes++)
    if (*text == **prefixes && g_str_has_prefix (text, *prefixes))
      return TRUE;
  return FALSE;
}

/* Removes @mark and the one or more @digits after it from the end of @text. */
static gboolean
drop_numbered (GString *text, const char *mark, const char *digits)
{
  gsize end = text->len, length = strlen (mark);

  while (end > 0 && strchr (digits, text->str[end - 1]) != NULL)
    end--;
  if (end == text->len || end <= length || memcmp (text->str + end - length, mark, length) != 0)
    return FALSE;
  g_string_truncate (text, end - length);
  return TRUE;
}

static gboolean
drop_suffix (GString *text, const char *suffix)
{
  if (text->len <= strlen (suffix) || !g_str_has_suffix (text->str, suffix))
    return FALSE;
  g_string_truncate (text, text->len - strlen (suffix));
  return TRUE;
}

static void
drop_from (GString *text, const char *mark)
{
  const char *start = strstr (text->str, mark);

  if (start != NULL && start > text->str)
    g_string_truncate (text, start - text->str);
}

static void
drop_position (GString *text)
{
  if (drop_numbered (text, ":", G_CSET_DIGITS))
    drop_numbered (text, ":", G_CSET_DIGITS);
}

/* In Go, "main.cold" is a function of its own. */
static void
drop_compiler_marks (GString *name, TareProfileFormat format)
{
  static const char *const clones[] = { ".part.", ".constprop.", ".isra.", ".cold.", ".lto_priv.", ".llvm." };
  const char *hash = g_strrstr (name->str, "::h");

  if (hash != NULL && strspn (hash + 3, HEX_DIGITS) == RUST_HASH_LENGTH && hash > name->str)
    g_string_truncate (name, hash - name->str);
  drop_from (name, " [clone .");
  drop_from (name, "@@");
  for (gsize length = 0; length != name->len && strchr (name->str, '.') != NULL;)
    {
      length = name->len;
      for (gsize i = 0; i < G_N_ELEMENTS (clones); i++)
        drop_numbered (name, clones[i], G_CSET_DIGITS);
      if (format != TARE_PROFILE_PPROF)
        drop_suffix (name, ".cold");
    }
}

/* py-spy writes "parse (ledger.py:12)". */
static void
split_off_file (GString *name, GString *path)
{
  const char *open = name->len > 0 && name->str[name->len - 1] == ')' ? g_strrstr (name->str, " (") : NULL;

  if (open == NULL || open == name->str)
    return;

  gsize length = strlen (open) - strlen (" ()");

  g_string_append_len (path, open + 2, (gssize) length);
  drop_position (path);
  if (path->len < length || g_str_has_suffix (path->str, ".py"))
    g_string_truncate (name, open - name->str);
  else
    g_string_truncate (path, 0);
}

static gboolean
is_absolute (const char *path)
{
  static const char *const starts[] = { "/", "file:/", "http:/", "https:/", NULL };

  return starts_with_any (path, starts)
         || (g_ascii_isalpha (path[0]) && path[1] == ':' && (path[2] == '\\' || path[2] == '/'));
}

/* Returns the length of the folders among the first @length bytes of @path. */
static gsize
measure_folders (const char *path, gsize length)
{
  while (length > 0 && path[length - 1] != '/' && path[length - 1] != '\\')
    length--;
  return length;
}

/* Such as Node's "JS:*score /srv/shop.js:3:9", or Clang's "(lambda at /srv/a.cc:3:9)". */
static void
drop_folders_within (GString *name)
{
  for (gsize i = 0; i < name->len; i++)
    if ((i == 0 || strchr (" ([<`'\"=@:", name->str[i - 1]) != NULL) && is_absolute (name->str + i))
      {
        gsize length = strcspn (name->str + i, ")]>`'\"");
        gsize folders = measure_folders (name->str + i, length);
        g_autoptr (GString) file = g_string_new_len (name->str + i + folders, (gssize) (length - folders));

        if (folders > 1 && file->len > 0)
          {
            drop_position (file);
            g_string_insert (g_string_erase (name, (gssize) i, (gssize) length), (gssize) i, file->str);
            length = file->len;
          }
        i += length;
      }
}

static TareAuthor
find_author (const char *name, const char *path)
{
  static const char *const names[] = { "runtime.", "std::", "core::", "alloc::", "__gnu_cxx::", NULL };
  static const char *const starts[] = {
    "/usr/lib",
    "/usr/bin/",
    "/usr/sbin/",
    "/usr/include/",
    "/usr/share/",
    "/usr/local/lib",
    "/lib/",
    "/bin/",
    "/usr/local/go/",
    "/lib64/",
    "/nix/store/",
    "/rustc/",
    "[",
    "node:",
    "<frozen",
    NULL,
  };
  static const char *const folders[] = { "/node_modules/", "/site-packages/", "/dist-packages/",
                                         "/lib/python",    "/pkg/mod/",       "/vendor/",
                                         "/.cargo/" };

  if (starts_with_any (name, names) || starts_with_any (path, starts) || g_str_has_suffix (name, "@plt"))
    return TARE_AUTHOR_OTHERS;
  for (gsize i = 0; *path != '\0' && i < G_N_ELEMENTS (folders); i++)
    if (strstr (path, folders[i]) != NULL)
      return TARE_AUTHOR_OTHERS;
  return is_absolute (path) ? TARE_AUTHOR_PROJECT : TARE_AUTHOR_UNKNOWN;
}

static gboolean
is_address (const char *name)
{
  return *name == '\0' || g_str_equal (name, "???")
         || (g_str_has_prefix (name, "0x") && name[2 + strspn (name + 2, HEX_DIGITS)] == '\0');
}

TareAuthor
tare_symbol_tidy (GString *name, GString *path, TareProfileFormat format)
{
  /* Where perf says "(inlined)", it names no object that would give the C library away. */
  gboolean is_system = format == TARE_PROFILE_PERF && g_str_has_prefix (name->str, "__");

  if (strpbrk (name->str, ".'@+:[(/\\") != NULL)
    {
      is_system |= drop_suffix (name, "_[k]");
      if (!drop_suffix (name, "_[j]"))
        drop_suffix (name, "_[i]");
      if (path->len == 0)
        split_off_file (name, path);
      if (format == TARE_PROFILE_CALLGRIND)
        drop_numbered (name, "'", G_CSET_DIGITS);
      drop_numbered (name, "+0x", HEX_DIGITS);
      drop_compiler_marks (name, format);
      drop_folders_within (name);
    }
  if (is_address (name->str))
    g_string_assign (name, TARE_UNKNOWN_FUNCTION);

  TareAuthor author = is_system ? TARE_AUTHOR_OTHERS : find_author (name->str, path->str);

  g_string_erase (path, 0, (gssize) measure_folders (path->str, path->len));
  drop_suffix (path, " (deleted)");
  if (g_str_equal (path->str, "???") || g_str_equal (path->str, TARE_UNKNOWN_FUNCTION))
    g_string_truncate (path, 0);
  return author;
}
