/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/version-1.h"

#include "model/recording.h"
#include "store/sqlite/contents.h"
#include "store/sqlite/events.h"
#include "store/sqlite/tables.h"

/* What both the views and the migration make of the old table of sets. */

#define FACT(name) "(SELECT value FROM facts WHERE content = old.id AND key = '" name "')"

#define SELECT_SETS_FROM(table)                                                                              \
  "SELECT id, project, kind, name, stored_at, deleted_at, id AS outline, digest AS key, digest AS source,"   \
  " 1 AS n_recordings, NULL AS label FROM " table ";"

#define SELECT_MEMBERS_FROM(table)                                                                           \
  "SELECT id AS set_id, 1 AS position, id AS recording, 0 AS has_source FROM " table ";"

/* clang-format off */
#define SELECT_RECORDINGS_FROM(table, experiments)                                                           \
  "SELECT id, 0 AS source, digest AS key, NULL AS path,"                                                     \
  " coalesce((SELECT baseline_id FROM " experiments                                                          \
  " WHERE baseline_id = old.id OR candidate_id = old.id), 0) AS experiment,"                                 \
  " " FACT (TARE_FACT_COMMIT) " AS commit_id, " FACT (TARE_FACT_BRANCH) " AS branch,"                        \
  " CASE " FACT (TARE_FACT_UNCOMMITTED) " WHEN 'no' THEN 1 WHEN 'yes' THEN 2 ELSE 0 END AS tree,"            \
  " NULL AS code, NULL AS machine, date, NULL AS edits FROM " table " AS old;"
/* clang-format on */

#define SELECT_PROMOTIONS_FROM(table)                                                                        \
  "SELECT old.id, set_id, successor, branch, commit_id FROM " table " AS old"                                \
  " CROSS JOIN recordings ON recordings.id = set_id;"

G_STATIC_ASSERT (TARE_TREE_UNKNOWN == 0 && TARE_TREE_CLEAN == 1 && TARE_TREE_DIRTY == 2);

/* clang-format off */
static const char views[] =
    "CREATE TEMP VIEW contents AS SELECT *, NULL AS shape FROM main.sets;"
    "CREATE TEMP VIEW facts AS SELECT set_id AS content, * FROM main.facts;"
    "CREATE TEMP VIEW caveats AS SELECT set_id AS content, * FROM main.caveats;"
    "CREATE TEMP VIEW series AS SELECT set_id AS content, * FROM main.series;"
    "CREATE TEMP VIEW points AS SELECT set_id AS content, name AS benchmark, name, metric, unit,"
    " x'00' AS identity, failure IS NOT NULL AS is_failed, 0 AS n_runs, 0 AS n_samples,"
    " NULL AS p10, NULL AS p25, NULL AS median, NULL AS p75, 0 AS workload FROM main.series;"
    "CREATE TEMP VIEW sets AS " SELECT_SETS_FROM ("main.sets")
    "CREATE TEMP VIEW members AS " SELECT_MEMBERS_FROM ("main.sets")
    "CREATE TEMP VIEW recordings AS " SELECT_RECORDINGS_FROM ("main.sets", "experiments")
    "CREATE TEMP VIEW promotions AS " SELECT_PROMOTIONS_FROM ("main.promotions")
    "CREATE TEMP VIEW projects AS SELECT *, NULL AS git_folder, NULL AS root_commit, NULL AS subfolder,"
    " NULL AS name, NULL AS adopter FROM main.projects;"
    "CREATE TEMP VIEW history AS " TARE_SQL_HISTORY ";";

/* The old sets become the contents, so that the series stay where they are. The small tables that refer to sets
 * are made anew. */
static const char *const migration[] = {
    "DROP VIEW history;"
    "DROP INDEX sets_by_name; DROP INDEX sets_by_digest; DROP INDEX sets_by_kind; DROP INDEX sets_by_deletion;"
    "DROP INDEX promotions_by_set; DROP INDEX promotions_by_successor; DROP INDEX deliveries_by_set;"
    "DROP INDEX deliveries_by_batch; DROP INDEX events_by_id; DROP INDEX series_by_name;"
    "ALTER TABLE sets RENAME TO contents;"
    "ALTER TABLE promotions RENAME TO old_promotions;"
    "ALTER TABLE experiments RENAME TO old_experiments;"
    "ALTER TABLE deliveries RENAME TO old_deliveries;"
    "ALTER TABLE events RENAME TO old_events;"
    "ALTER TABLE facts RENAME COLUMN set_id TO content;"
    "ALTER TABLE caveats RENAME COLUMN set_id TO content;"
    "ALTER TABLE series RENAME COLUMN set_id TO content;"
    "ALTER TABLE projects ADD COLUMN git_folder TEXT;"
    "ALTER TABLE projects ADD COLUMN root_commit TEXT;"
    "ALTER TABLE projects ADD COLUMN subfolder TEXT;"
    "ALTER TABLE projects ADD COLUMN name TEXT;"
    "ALTER TABLE projects ADD COLUMN adopter INTEGER;",

    TARE_SQL_RECORDING_TABLES,
    TARE_SQL_SET_TABLES,

    "INSERT INTO sqlite_sequence SELECT iif(name = 'contents', 'sets', 'promotions'), seq FROM sqlite_sequence"
    " WHERE name IN ('contents', 'old_promotions');"
    "INSERT INTO sets " SELECT_SETS_FROM ("contents")
    "INSERT INTO recordings " SELECT_RECORDINGS_FROM ("contents", "old_experiments")
    "INSERT INTO members " SELECT_MEMBERS_FROM ("contents")
    "INSERT INTO promotions " SELECT_PROMOTIONS_FROM ("old_promotions")
    "INSERT INTO experiments SELECT * FROM old_experiments;"
    "INSERT INTO deliveries SELECT * FROM old_deliveries;"
    "INSERT INTO events SELECT *, TRUE FROM old_events;"

    "DROP TABLE old_promotions; DROP TABLE old_experiments; DROP TABLE old_deliveries; DROP TABLE old_events;"
    "ALTER TABLE contents ADD COLUMN shape INTEGER;"
    "ALTER TABLE contents DROP COLUMN project;"
    "ALTER TABLE contents DROP COLUMN kind;"
    "ALTER TABLE contents DROP COLUMN name;"
    "ALTER TABLE contents DROP COLUMN stored_at;"
    "ALTER TABLE contents DROP COLUMN deleted_at;",
};
/* clang-format on */

void
tare_version_1_present (TareTransaction *transaction)
{
  tare_sql_run_script (transaction, views);
  transaction->reads_version_1 = TRUE;
}

static void
identify_machine (TareTransaction *transaction, gint64 id)
{
  g_autoptr (TareResultSet) description = tare_contents_load_description (transaction, id);
  g_autofree char *machine = tare_environment_identify_machine (description->environment);

  tare_sql_run (transaction, "UPDATE recordings SET machine = ? WHERE id = ?", SQL_TEXT (machine),
                SQL_INT (id));
}

void
tare_version_1_migrate (TareTransaction *transaction)
{
  for (gsize i = 0; i < G_N_ELEMENTS (migration); i++)
    tare_sql_run_script (transaction, migration[i]);

  sqlite3_stmt *rows = tare_sql_query (transaction, "SELECT id FROM contents");

  while (tare_sql_next (transaction, rows))
    {
      identify_machine (transaction, sqlite3_column_int64 (rows, 0));
      tare_contents_add_points (transaction, sqlite3_column_int64 (rows, 0), tare_events_add_series);
    }
}
