/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/repositories.h"

#define PREAMBLE                                                                                             \
  "unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; export HOME=$PWD GIT_CONFIG_NOSYSTEM=1;"                      \
  "git () { command git -c user.name=T -c user.email=t@example.invalid -c protocol.file.allow=always "       \
  "\"$@\"; };"

char *
test_read_shell (const char *script)
{
  g_autofree char *whole = g_strconcat (PREAMBLE, script, NULL);
  const char *words[] = { "/bin/sh", "-ec", whole, NULL };
  g_autoptr (GError) error = NULL;
  char *printed = NULL;
  int status = 0;

  g_mkdir_with_parents (g_get_home_dir (), 0700);
  g_spawn_sync (g_get_home_dir (), (char **) words, NULL, 0, NULL, NULL, &printed, NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
  return g_strstrip (printed);
}

void
test_run_shell (const char *script)
{
  g_free (test_read_shell (script));
}

void
test_make_repository (const char *name)
{
  g_autofree char *script =
      g_strdup_printf ("git init -q -b main %s; cd %s; mkdir src; echo a >a.c; echo b >src/b.c;"
                       "git add .; git commit -qm 1",
                       name, name);

  test_run_shell (script);
}

TareCheckout *
test_open_checkout (const char *name)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);

  return tare_checkout_open (path);
}
