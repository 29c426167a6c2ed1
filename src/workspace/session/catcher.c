/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/catcher.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* This uses inotify on a thread of its own, since GFileMonitor holds events back for longer than a shell
 * takes to start the next run. */

#define ENDS_WRITING (IN_CLOSE_WRITE | IN_MOVED_TO)
#define TAKES_AWAY (IN_DELETE | IN_MOVED_FROM)
#define EVENTS (IN_MODIFY | ENDS_WRITING | TAKES_AWAY | IN_EXCL_UNLINK)

/* A small file is also copied after each write, which gains the time that its writer takes to exit. */
#define MOST_EARLY_BYTES (256 << 10)
#define MOST_HELD_BYTES (32 << 20)
#define MOST_COMPARED_BYTES 4096

typedef struct
{
  char *path;
  guint64 changed_at; /* a moment */
  gboolean is_open;
  gboolean is_due; /* finished, and not yet copied */
  guint n_missed;

  GBytes *copy;
  struct stat status;
  gboolean is_copy_current;
  GBytes *start; /* of the last copy that was not empty */
} File;

struct TareCatcher
{
  char *path;
  int inotify;
  GCancellable *stop;
  GSource *herald;

  GMutex lock; /* for the rest */
  gboolean is_folder;
  GHashTable *files;   /* paths to File */
  GHashTable *changed; /* those of them that want a look */
  guint64 moment;
  GPtrArray *snapshots;
  gsize n_held_bytes;
};

static void
free_file (gpointer data)
{
  File *file = data;

  g_free (file->path);
  g_bytes_unref (file->copy);
  g_bytes_unref (file->start);
  g_free (file);
}

static void
free_snapshot (gpointer data)
{
  TareSnapshot *snapshot = data;

  g_free (snapshot->path);
  g_bytes_unref (snapshot->bytes);
  g_free (snapshot);
}

static void
deliver (TareCatcher *self, File *file)
{
  TareSnapshot snapshot = { g_strdup (file->path), g_steal_pointer (&file->copy), file->status,
                            file->n_missed };

  self->n_held_bytes += snapshot.bytes != NULL ? g_bytes_get_size (snapshot.bytes) : 0;
  g_ptr_array_add (self->snapshots, g_memdup2 (&snapshot, sizeof snapshot));
  file->is_due = file->is_copy_current = FALSE;
  file->n_missed = 0;
  if (!g_cancellable_is_cancelled (self->stop))
    g_source_set_ready_time (self->herald, 0);
}

static void
note_event (TareCatcher *self, File *file, guint32 mask)
{
  if (mask & (IN_MODIFY | IN_MOVED_TO | TAKES_AWAY))
    {
      file->n_missed += file->is_due;
      file->is_due = file->is_copy_current = FALSE;
      file->is_open = !(mask & TAKES_AWAY);
      file->changed_at = ++self->moment;
    }
  if ((mask & ENDS_WRITING) && file->is_open)
    {
      file->is_open = FALSE;
      file->is_due = TRUE;
      if (file->is_copy_current)
        deliver (self, file);
    }
  g_hash_table_add (self->changed, file);
}

/* Returns NULL for a file that is of no concern. */
static File *
find_file (TareCatcher *self, const char *name)
{
  if (self->is_folder ? name[0] == '.' : !g_str_equal (name, strrchr (self->path, '/') + 1))
    return NULL;

  g_autofree char *path = self->is_folder ? g_build_filename (self->path, name, NULL) : g_strdup (self->path);
  File *file = g_hash_table_lookup (self->files, path);

  if (file == NULL)
    {
      file = g_new0 (File, 1);
      file->path = g_steal_pointer (&path);
      g_hash_table_insert (self->files, file->path, file);
    }
  return file;
}

static void
read_events (TareCatcher *self)
{
  _Alignas(struct inotify_event) char buffer[4096];
  gssize size;

  while ((size = read (self->inotify, buffer, sizeof buffer)) > 0)
    for (const char *next = buffer; next < buffer + size;)
      {
        const struct inotify_event *event = (gconstpointer) next;
        File *file = event->len > 0 && !(event->mask & IN_ISDIR) ? find_file (self, event->name) : NULL;

        if (file != NULL)
          note_event (self, file, event->mask);
        /* With events lost, no file may be left waiting for its close. */
        if (event->mask & IN_Q_OVERFLOW)
          {
            g_hash_table_remove_all (self->changed);
            g_hash_table_remove_all (self->files);
          }
        next += sizeof *event + event->len;
      }
}

static gboolean
has_events (const TareCatcher *self)
{
  int n_bytes = 0;

  return ioctl (self->inotify, FIONREAD, &n_bytes) == 0 && n_bytes > 0;
}

/* Returns NULL unless the file stays as @status says. */
static GBytes *
read_whole (int descriptor, const struct stat *status)
{
  g_autofree char *data = g_malloc (status->st_size);
  struct stat after;

  if (read (descriptor, data, status->st_size) != status->st_size || fstat (descriptor, &after) != 0
      || after.st_size != status->st_size
      || memcmp (&after.st_mtim, &status->st_mtim, sizeof after.st_mtim) != 0)
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&data), status->st_size);
}

/* Nothing is missed of a file that is only appended to. */
static void
keep_copy (File *file, GBytes *copy)
{
  gsize size = g_bytes_get_size (copy);
  gsize n_known = 0;
  gconstpointer known = file->start != NULL ? g_bytes_get_data (file->start, &n_known) : NULL;

  if (known != NULL && size > (gsize) file->status.st_size
      && memcmp (g_bytes_get_data (copy, NULL), known, MIN (size, n_known)) == 0)
    file->n_missed = 0;
  g_bytes_unref (file->start);
  file->start = g_bytes_new (g_bytes_get_data (copy, NULL), MIN (size, MOST_COMPARED_BYTES));
  file->copy = copy;
}

/* Returns FALSE if more events have to be read first: only without any is the status that of the file as they
 * have left it. */
static gboolean
copy_file (TareCatcher *self, File *file, int descriptor)
{
  gint64 room = file->is_due ? MOST_HELD_BYTES - (gint64) self->n_held_bytes : MOST_EARLY_BYTES;
  struct stat status;
  GBytes *copy;

  if (fstat (descriptor, &status) != 0 || !S_ISREG (status.st_mode))
    return TRUE;
  if (has_events (self))
    return FALSE;

  g_clear_pointer (&file->copy, g_bytes_unref);
  copy = status.st_size > 0 && status.st_size <= room ? read_whole (descriptor, &status) : NULL;
  if (copy != NULL)
    {
      keep_copy (file, copy);
      file->status = status;
    }
  file->is_copy_current = copy != NULL || (status.st_size == 0 && file->is_open);
  if (file->is_due && (copy != NULL || status.st_size > room))
    deliver (self, file);
  return TRUE;
}

static gboolean
look (gpointer key, gpointer value, gpointer data)
{
  File *file = key;
  gboolean is_wanted = file->is_due || (file->is_open && !file->is_copy_current);
  int descriptor = is_wanted ? open (file->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
  gboolean is_done = descriptor < 0 || copy_file (data, file, descriptor);

  if (descriptor >= 0)
    close (descriptor);
  return is_done;
}

static void
catch_up (TareCatcher *self)
{
  read_events (self);
  g_hash_table_foreach_remove (self->changed, look, self);
}

static gpointer
keep_listening (gpointer data)
{
  TareCatcher *self = data;
  GPollFD sources[2] = { { self->inotify, G_IO_IN } };
  gboolean can_stop = g_cancellable_make_pollfd (self->stop, &sources[1]);

  while (can_stop && !g_cancellable_is_cancelled (self->stop))
    {
      g_poll (sources, G_N_ELEMENTS (sources), -1);
      g_mutex_lock (&self->lock);
      catch_up (self);
      g_mutex_unlock (&self->lock);
    }
  if (can_stop)
    g_cancellable_release_fd (self->stop);
  tare_catcher_unref (self);
  return NULL;
}

/* The folder may have been made, or made again, since the last time. */
static void
arm (TareCatcher *self)
{
  g_autofree char *parent = g_path_get_dirname (self->path);

  if (!g_file_test (self->path, G_FILE_TEST_EXISTS) && self->is_folder)
    return;
  self->is_folder = g_file_test (self->path, G_FILE_TEST_IS_DIR);
  inotify_add_watch (self->inotify, self->is_folder ? self->path : parent, EVENTS);
}

static gboolean
dispatch_once (GSource *source, GSourceFunc callback, gpointer user_data)
{
  g_source_set_ready_time (source, -1);
  ((TareChangedFunc) (GCallback) callback) (user_data);
  return G_SOURCE_CONTINUE;
}

TareCatcher *
tare_catcher_new (const char *path, TareChangedFunc caught, gpointer user_data)
{
  static GSourceFuncs herald_funcs = { .dispatch = dispatch_once };
  TareCatcher *self = g_atomic_rc_box_new0 (TareCatcher);

  self->path = g_canonicalize_filename (path, NULL);
  self->inotify = inotify_init1 (IN_NONBLOCK | IN_CLOEXEC);
  self->stop = g_cancellable_new ();
  self->herald = g_source_new (&herald_funcs, sizeof (GSource));
  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_file);
  self->changed = g_hash_table_new (NULL, NULL);
  self->snapshots = g_ptr_array_new_with_free_func (free_snapshot);
  g_mutex_init (&self->lock);

  g_source_set_callback (self->herald, G_SOURCE_FUNC (caught), user_data, NULL);
  g_source_attach (self->herald, NULL);
  arm (self);
  if (self->inotify >= 0)
    g_thread_unref (g_thread_new ("catcher", keep_listening, tare_catcher_ref (self)));
  return self;
}

TareCatcher *
tare_catcher_ref (TareCatcher *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  TareCatcher *self = data;

  if (self->inotify >= 0)
    close (self->inotify);
  g_free (self->path);
  g_object_unref (self->stop);
  g_source_unref (self->herald);
  g_hash_table_unref (self->changed);
  g_hash_table_unref (self->files);
  g_ptr_array_unref (self->snapshots);
  g_mutex_clear (&self->lock);
}

void
tare_catcher_unref (TareCatcher *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
tare_catcher_stop (TareCatcher *self)
{
  g_cancellable_cancel (self->stop);
  g_source_destroy (self->herald);
  tare_catcher_unref (self);
}

guint64
tare_catcher_get_moment (TareCatcher *self)
{
  if (self == NULL)
    return 0;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  arm (self);
  catch_up (self);
  return self->moment;
}

TareCatch
tare_catcher_take (TareCatcher *self, guint64 moment)
{
  TareCatch catch = { g_ptr_array_new_with_free_func (free_snapshot),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  GHashTableIter iter;
  File *file;

  if (self == NULL)
    return catch;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  catch_up (self);
  g_ptr_array_extend_and_steal (catch.snapshots, self->snapshots);
  self->snapshots = g_ptr_array_new_with_free_func (free_snapshot);
  self->n_held_bytes = 0;
  g_hash_table_iter_init (&iter, self->files);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &file))
    if (file->is_open || file->changed_at > moment)
      g_hash_table_add (catch.unfinished, g_strdup (file->path));
  return catch;
}

void
tare_catch_clear (TareCatch *catch)
{
  g_clear_pointer (&catch->snapshots, g_ptr_array_unref);
  g_clear_pointer (&catch->unfinished, g_hash_table_unref);
}
