/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/order.h"

/* The rows of Williams's Latin square are 0, 1, -1, 2, -2, … with the row's number added. */
guint
tare_order_get_arm (guint n_arms, guint round, guint place)
{
  guint column = round % 2 == 0 ? place : n_arms - 1 - place;
  guint arm = column % 2 == 1 ? (column + 1) / 2 : n_arms - column / 2;

  return (arm + round / 2) % n_arms;
}

char *
tare_order_spell (guint n_arms)
{
  GString *letters = g_string_new (NULL);

  for (guint round = 0; round < TARE_ROUNDS_PER_BATCH; round++)
    for (guint place = 0; place < n_arms; place++)
      g_string_append_c (letters, (char) ('A' + tare_order_get_arm (n_arms, round, place)));
  return g_string_free (letters, FALSE);
}
