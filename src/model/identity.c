/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/identity.h"

#include <string.h>

/* Room for these spares most identities every reallocation. */
#define USUAL_PARAMETERS 8

static TareParameter *
get_parameter (const TareIdentity *identity, guint index)
{
  return &g_array_index (identity->parameters, TareParameter, index);
}

TareIdentity *
tare_identity_new (const char *plain_name)
{
  TareIdentity *identity = g_atomic_rc_box_new0 (TareIdentity);

  identity->plain_name = g_strdup (plain_name);
  identity->parameters = g_array_sized_new (FALSE, FALSE, sizeof (TareParameter), USUAL_PARAMETERS);
  return identity;
}

TareIdentity *
tare_identity_ref (const TareIdentity *identity)
{
  return g_atomic_rc_box_acquire ((TareIdentity *) identity);
}

static void
clear_identity (gpointer data)
{
  TareIdentity *identity = data;

  for (guint i = 0; i < identity->parameters->len; i++)
    {
      g_free (get_parameter (identity, i)->key);
      g_free (get_parameter (identity, i)->value);
    }
  g_array_unref (identity->parameters);
  g_free (identity->plain_name);
  g_free (identity->other_name);
  g_free (identity->path);
}

void
tare_identity_unref (TareIdentity *identity)
{
  g_atomic_rc_box_release_full (identity, clear_identity);
}

/* Returns the parameter of @key, or NULL with @place set to where it belongs. */
static TareParameter *
find_parameter (const TareIdentity *identity, const char *key, guint *place)
{
  guint end = identity->parameters->len;

  for (*place = 0; *place < end;)
    {
      guint middle = (*place + end) / 2;
      int order = strcmp (key, get_parameter (identity, middle)->key);

      if (order == 0)
        return get_parameter (identity, middle);
      if (order < 0)
        end = middle;
      else
        *place = middle + 1;
    }
  return NULL;
}

void
tare_identity_set (TareIdentity *identity, const char *key, const char *value)
{
  if (value == NULL)
    return;

  guint place;
  TareParameter *known = find_parameter (identity, key, &place);
  char *copy = g_strdup (value);

  if (known == NULL)
    g_array_insert_vals (identity->parameters, place, &(TareParameter){ g_strdup (key), copy }, 1);
  else
    {
      g_free (known->value);
      known->value = copy;
    }
}

void
tare_identity_set_argument (TareIdentity *identity, guint position, const char *value)
{
  char key[sizeof "arg4294967295"] = { 'a', 'r', 'g', (char) ('0' + position) };

  /* Formatting would cost more than all the rest. */
  if (position > 9)
    g_snprintf (key, sizeof key, "arg%u", position);
  tare_identity_set (identity, key, value);
}

const char *
tare_identity_get (const TareIdentity *identity, const char *key)
{
  guint place;
  const TareParameter *parameter = find_parameter (identity, key, &place);

  return parameter != NULL ? parameter->value : NULL;
}

guint
tare_identity_hash (gconstpointer data)
{
  const TareIdentity *identity = data;
  guint hash = g_str_hash (identity->plain_name);

  for (guint i = 0; i < identity->parameters->len; i++)
    hash = hash * 1000003 + g_str_hash (get_parameter (identity, i)->value);
  return hash;
}

gboolean
tare_identity_equal (gconstpointer identity, gconstpointer other)
{
  const TareIdentity *a = identity, *b = other;

  if (a->parameters->len != b->parameters->len || !g_str_equal (a->plain_name, b->plain_name))
    return FALSE;
  for (guint i = 0; i < a->parameters->len; i++)
    if (!g_str_equal (get_parameter (a, i)->key, get_parameter (b, i)->key)
        || !g_str_equal (get_parameter (a, i)->value, get_parameter (b, i)->value))
      return FALSE;
  return TRUE;
}

static void
add_unshared_keys (const TareIdentity *identity, const TareIdentity *other, GHashTable *keys)
{
  for (guint i = 0; i < identity->parameters->len; i++)
    {
      const TareParameter *parameter = get_parameter (identity, i);

      if (g_strcmp0 (parameter->value, tare_identity_get (other, parameter->key)) != 0)
        g_hash_table_add (keys, parameter->key);
    }
}

void
tare_identity_add_differences (const TareIdentity *identity, const TareIdentity *other, GHashTable *keys)
{
  add_unshared_keys (identity, other, keys);
  add_unshared_keys (other, identity, keys);
}

char *
tare_identity_spell (const TareIdentity *identity, GHashTable *keys)
{
  GString *text = g_string_new (identity->plain_name);
  gsize plain_length = text->len;

  for (guint i = 0; i < identity->parameters->len; i++)
    {
      const TareParameter *parameter = get_parameter (identity, i);

      if (g_hash_table_contains (keys, parameter->key))
        g_string_append_printf (text, "%s%s=%s", text->len == plain_length ? " [" : ", ", parameter->key,
                                parameter->value);
    }
  if (text->len > plain_length)
    g_string_append_c (text, ']');
  return g_string_free (text, FALSE);
}
