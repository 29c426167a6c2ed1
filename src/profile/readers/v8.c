/* SPDX-License-Identifier: GPL-3.0-or-later */

/* V8's .cpuprofile, the Profile of the DevTools protocol: a tree of nodes, and the node of each sample. */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/decode/json.h"
#include "profile/readers/readers.h"
#include "stats/order.h"

typedef struct
{
  guint32 function;
  guint32 parent;
  double count;
} V8Node;

static guint64
to_key (double id)
{
  return id >= 0 && id < 1e18 ? (guint64) id : G_MAXUINT64;
}

static guint32
name_node (TareProfileBuilder *builder, const TareJson *node)
{
  const TareJson *frame = tare_json_get_object (node, "callFrame");
  const char *name = tare_json_get_string (frame, "functionName");

  return tare_profile_builder_name (builder,
                                    tare_spelling_of (name != NULL && *name != '\0' ? name : "(anonymous)"),
                                    tare_spelling_of (tare_json_get_string (frame, "url")));
}

/* Without a list of samples, each node has its own count. */
static gboolean
read_tree (TareProfileBuilder *builder, const TareJson *root, V8Node *nodes)
{
  const TareJson *list = tare_json_get_array (root, "nodes"),
                 *samples = tare_json_get_array (root, "samples");
  g_auto (TareHashIndex) ids = { 0 };
  guint32 n = 0, parent = 0;

  TARE_JSON_FOREACH (node, list)
    {
      *tare_hash_index_claim (&ids, to_key (tare_json_get_number (node, "id"))) = n;
      nodes[n++] = (V8Node){ name_node (builder, node), TARE_NO_INDEX,
                             samples == NULL ? fmax (0, tare_json_get_number (node, "hitCount")) : 0 };
    }
  TARE_JSON_FOREACH (node, list)
    {
      const TareJson *children = tare_json_get_array (node, "children");

      for (guint i = 0; i < tare_json_get_length (children); i++)
        {
          guint32 child = tare_hash_index_find (&ids, to_key (tare_json_number_at (children, i)));

          if (child == TARE_NO_INDEX || child == 0 || nodes[child].parent != TARE_NO_INDEX)
            return FALSE;
          nodes[child].parent = parent;
        }
      if (tare_json_has (node, "parent") && parent > 0)
        nodes[parent].parent = tare_hash_index_find (&ids, to_key (tare_json_get_number (node, "parent")));
      parent++;
    }
  for (guint i = 0; i < tare_json_get_length (samples); i++)
    {
      guint32 node = tare_hash_index_find (&ids, to_key (tare_json_number_at (samples, i)));

      if (node == TARE_NO_INDEX)
        return FALSE;
      nodes[node].count++;
    }
  return n > 0;
}

/* The file states no rate. On a busy machine many samples come late, but the earlier ones still keep to it.
 */
static double
estimate_period (const TareJson *deltas)
{
  guint n = tare_json_get_length (deltas);
  g_autofree double *values = g_new (double, n);

  for (guint i = 0; i < n; i++)
    values[i] = fmax (0, tare_json_number_at (deltas, i));
  tare_sort (values, n);
  return n > 0 && values[n / 4] > 0 ? values[n / 4] * 1000 : TARE_USUAL_PERIOD;
}

gboolean
tare_profile_read_v8 (TareProfileBuilder *builder, const char *text, gsize length, GError **error)
{
  g_autoptr (TareJsonDocument) document = tare_json_parse (text, builder->file, 1, NULL, error);

  if (document == NULL)
    return FALSE;

  const TareJson *root = tare_json_document_get_root (document);
  guint n_nodes = tare_json_get_length (tare_json_get_array (root, "nodes"));
  g_autofree V8Node *nodes = g_new0 (V8Node, n_nodes + 1);

  if (!read_tree (builder, root, nodes))
    return tare_profile_damaged (
        builder, error, 0, _ ("Its nodes and samples do not make a tree of calls. Write the profile again."));

  /* The first node is "(root)", which is no function. */
  for (guint32 i = 0; i < n_nodes; i++)
    {
      builder->depth = 0;
      for (guint32 node = i;
           nodes[i].count > 0 && node != 0 && node != TARE_NO_INDEX && builder->depth <= TARE_MAX_STACK_DEPTH;
           node = nodes[node].parent)
        tare_profile_builder_push (builder, nodes[node].function);
      tare_profile_builder_reverse (builder);
      if (!tare_profile_builder_add (builder, nodes[i].count, 0, error))
        return FALSE;
    }
  tare_profile_builder_set_worth (builder, estimate_period (tare_json_get_array (root, "timeDeltas")), "ns");
  builder->profile->is_worth_estimated = TRUE;
  builder->profile->start = tare_json_get_number (root, "startTime") * 1000;
  return TRUE;
}
