/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stopwatch/activity.h"

#include <dirent.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In a thread's stat file, counted from the field that follows the name. */
#define STATE_FIELD 1
#define USER_TICKS_FIELD 12
#define PROCESSOR_FIELD 37

#define LINE_SIZE 1024

static FILE *
open_thread_file (pid_t process, long thread, const char *name)
{
  char path[96];

  snprintf (path, sizeof path, "/proc/%d/task/%ld/%s", process, thread, name);
  return fopen (path, "re");
}

/* Returns where the field starts in @line, or NULL. */
static const char *
read_stat_field (pid_t process, long thread, int number, char line[LINE_SIZE])
{
  FILE *file = open_thread_file (process, thread, "stat");

  if (file == NULL)
    return NULL;

  const char *field = fgets (line, LINE_SIZE, file) != NULL ? strrchr (line, ')') : NULL;

  fclose (file);
  for (int i = 0; i < number && field != NULL; i++)
    field = strchr (field + 1, ' ');
  return field != NULL ? field + 1 : NULL;
}

static int count_runnable (pid_t process);

static int
count_runnable_below (pid_t process, long thread)
{
  FILE *children = open_thread_file (process, thread, "children");
  char child[16];
  int count = 0;

  if (children == NULL)
    return 0;
  while (fscanf (children, "%15s", child) == 1)
    count += count_runnable ((pid_t) strtol (child, NULL, 10));
  fclose (children);
  return count;
}

static bool
has_computed (pid_t process, long thread)
{
  char line[LINE_SIZE];
  const char *ticks = read_stat_field (process, thread, USER_TICKS_FIELD, line);

  return ticks != NULL && *ticks != '0';
}

static int
count_runnable (pid_t process)
{
  char path[32], line[LINE_SIZE];
  int count = 0;

  snprintf (path, sizeof path, "/proc/%d/task", process);

  DIR *threads = opendir (path);

  if (threads == NULL)
    return 0;
  for (const struct dirent *entry = readdir (threads); entry != NULL; entry = readdir (threads))
    {
      long thread = strtol (entry->d_name, NULL, 10);
      const char *state = thread > 0 ? read_stat_field (process, thread, STATE_FIELD, line) : NULL;

      if (state == NULL)
        continue;

      int n_below = count_runnable_below (process, thread);

      /* On a busy machine a shell queues beside the program that it has started, only to wait for it. */
      count += n_below + (*state == 'R' && (n_below == 0 || has_computed (process, thread)));
    }
  closedir (threads);
  return count;
}

int
tare_count_runnable_descendants (void)
{
  return count_runnable_below (getpid (), getpid ());
}

long
tare_find_processor (pid_t child)
{
  char line[LINE_SIZE];
  const char *field = read_stat_field (child, child, PROCESSOR_FIELD, line);

  return field != NULL ? strtol (field, NULL, 10) : -1;
}
