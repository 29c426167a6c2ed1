/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/watcher.h"

#include "workspace/session/fingerprint.h"
#include "workspace/session/work.h"

/* Events only say when to look; fingerprints decide. So lost, doubled and reordered events do no harm. */

static const TareWatcherPace usual_pace = {
  .quiet_ms = 200, .patience_ms = 2000, .poll_ms = 1000, .safety_poll_ms = 4000
};

#define REST_PER_WORK 20 /* polling a large tree takes at most a twentieth of a core */

struct TareWatcher
{
  TareChangedFunc changed;
  gpointer user_data;
  char *path;
  const TareWatcherPace *pace;
  GFileMonitor *monitor; /* NULL where there are no events */
  TareWork *look;        /* takes a fingerprint */
  gint64 look_started;
  guint timer;

  TareFingerprint reported;
  TareFingerprint latest;
  gint64 latest_since;
  gboolean is_being_written;
  gboolean is_nudged;
};

static void look_after (TareWatcher *self, gint64 delay_ms);

static gint64
now_ms (void)
{
  return g_get_monotonic_time () / G_TIME_SPAN_MILLISECOND;
}

/* A monitor covers one folder level, and loses a folder that is deleted and made again. */
static gboolean
expects_events (TareWatcher *self)
{
  return self->monitor != NULL && self->latest.n_files > 0 && !self->latest.has_subfolders;
}

static gint64
get_quiet_ms (TareWatcher *self)
{
  if (self->is_being_written || self->latest.n_files == 0)
    return self->pace->patience_ms;
  return expects_events (self) ? self->pace->quiet_ms : self->pace->poll_ms;
}

static void
judge (gpointer owner, TareWork *work)
{
  TareWatcher *self = owner;
  TareFingerprint fingerprint = *(TareFingerprint *) work->result;
  gint64 now = now_ms ();
  gint64 poll_ms, quiet_in_ms;

  if (fingerprint.hash != self->latest.hash)
    self->latest_since = now;
  self->latest = fingerprint;

  poll_ms = MAX (expects_events (self) ? self->pace->safety_poll_ms : self->pace->poll_ms,
                 (now - self->look_started) * REST_PER_WORK);
  quiet_in_ms = self->latest_since + get_quiet_ms (self) - now;

  if (fingerprint.hash == self->reported.hash && !self->is_nudged)
    look_after (self, poll_ms);
  else if (quiet_in_ms > 0)
    look_after (self, quiet_in_ms);
  else
    {
      self->reported = fingerprint;
      self->is_nudged = FALSE;
      look_after (self, poll_ms);
      self->changed (self->user_data);
    }
}

static void
take_fingerprint (TareWork *work)
{
  TareFingerprint fingerprint = tare_fingerprint_take (work->text);

  tare_work_return (work, g_memdup2 (&fingerprint, sizeof fingerprint), g_free);
}

static void
look (gpointer data)
{
  TareWatcher *self = data;

  self->timer = 0;
  self->look_started = now_ms ();
  tare_work_start (
      (TareWork){ take_fingerprint, judge, TARE_WORK_ENDLESS, &self->look, self, .text = self->path });
}

static void
stop_looking (TareWatcher *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  tare_work_cancel (&self->look);
}

static void
look_after (TareWatcher *self, gint64 delay_ms)
{
  stop_looking (self);
  self->timer = g_timeout_add_once (delay_ms, look, self);
}

static void
on_event (TareWatcher *self, GFile *file, GFile *other_file, GFileMonitorEvent event)
{
  g_autofree char *name = g_file_get_basename (file);

  /* An editor's hidden swap file must not hold up the results beside it. */
  if (name[0] == '.' && !g_str_equal (g_file_peek_path (file), self->path))
    return;

  self->is_being_written = event == G_FILE_MONITOR_EVENT_CHANGED || event == G_FILE_MONITOR_EVENT_CREATED;
  look_after (self, self->pace->quiet_ms / 4);
}

/* Files that a sandbox is granted accept a monitor, but send nothing. */
static gboolean
is_sandboxed (void)
{
  return g_getenv ("FLATPAK_ID") != NULL;
}

TareWatcher *
tare_watcher_new (const char *path, const TareWatcherPace *pace, TareChangedFunc changed, gpointer user_data)
{
  TareWatcher *self = g_new (TareWatcher, 1);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  *self = (TareWatcher){ changed, user_data, g_file_get_path (file), pace != NULL ? pace : &usual_pace };
  if (!is_sandboxed ())
    self->monitor = g_file_monitor (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (on_event), self);

  self->reported = self->latest = tare_fingerprint_take (self->path);
  look_after (self, self->pace->poll_ms);
  return self;
}

void
tare_watcher_nudge (TareWatcher *self)
{
  self->is_nudged = TRUE;
  look_after (self, self->pace->quiet_ms / 4);
}

void
tare_watcher_free (TareWatcher *self)
{
  stop_looking (self);
  if (self->monitor != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->monitor, self);
      g_file_monitor_cancel (self->monitor);
      g_object_unref (self->monitor);
    }
  g_free (self->path);
  g_free (self);
}
