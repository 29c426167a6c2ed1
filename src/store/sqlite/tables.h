/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The parts of the schema that both a new store and a migrated one create. Private to the store. */

/* A recording's results are the contents of the same id. A source of 0 means that only values identify it.
 * Points repeat what identifies each series, so that neither history nor suites need to read one. */
#define TARE_SQL_RECORDING_TABLES                                                                            \
  "CREATE INDEX contents_by_digest ON contents (digest);"                                                    \
                                                                                                             \
  "CREATE TABLE recordings ("                                                                                \
  "  id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE, source INTEGER NOT NULL,"                 \
  "  key INTEGER NOT NULL, path TEXT, experiment INTEGER NOT NULL, commit_id TEXT, branch TEXT,"             \
  "  tree INTEGER NOT NULL, code TEXT, machine TEXT, date INTEGER NOT NULL, edits TEXT) STRICT;"             \
  "CREATE INDEX recordings_by_key ON recordings (key);"                                                      \
  "CREATE INDEX recordings_by_path ON recordings (path);"                                                    \
                                                                                                             \
  "CREATE TABLE profiles ("                                                                                  \
  "  recording INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE, position INTEGER NOT NULL,"         \
  "  packed BLOB NOT NULL, PRIMARY KEY (recording, position)) STRICT;"                                       \
                                                                                                             \
  "CREATE TABLE points ("                                                                                    \
  "  content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE, benchmark TEXT NOT NULL,"               \
  "  name TEXT NOT NULL, metric TEXT NOT NULL, unit TEXT NOT NULL, identity BLOB NOT NULL,"                  \
  "  is_failed INTEGER NOT NULL, n_runs INTEGER NOT NULL, n_samples INTEGER NOT NULL,"                       \
  "  p10 REAL, p25 REAL, median REAL, p75 REAL, workload INTEGER NOT NULL,"                                  \
  "  PRIMARY KEY (content, benchmark, name, metric)) STRICT, WITHOUT ROWID;"                                 \
  "CREATE INDEX points_by_name ON points (content, name) WHERE name <> benchmark;"

/* A set's outline is contents too (outline.h). Its key and source are folded from its members'.
 * Its label, which is a name that it gave up, overrides the outline's.
 *
 * A promotion's successor is no foreign key: erasing a baseline must not bring back the one before it.
 * Its branch and commit say where it was promoted. An event that no delivery brought binds only the set that
 * holds it. */
/* clang-format off */
#define TARE_SQL_SET_TABLES                                                                                  \
  "CREATE TABLE sets ("                                                                                      \
  "  id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER NOT NULL REFERENCES projects,"                    \
  "  kind INTEGER NOT NULL, name TEXT, stored_at INTEGER NOT NULL, deleted_at INTEGER,"                      \
  "  outline INTEGER, key INTEGER, source INTEGER, n_recordings INTEGER, label TEXT) STRICT;"                \
  "CREATE UNIQUE INDEX sets_by_name ON sets (project, name) WHERE deleted_at IS NULL;"                       \
  "CREATE INDEX sets_by_key ON sets (project, key);"                                                         \
  "CREATE INDEX sets_by_kind ON sets (project, kind);"                                                       \
  "CREATE INDEX sets_by_outline ON sets (outline);"                                                          \
  "CREATE INDEX sets_by_deletion ON sets (deleted_at) WHERE deleted_at IS NOT NULL;"                         \
                                                                                                             \
  "CREATE TABLE members ("                                                                                   \
  "  set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE, position INTEGER NOT NULL,"                  \
  "  recording INTEGER NOT NULL REFERENCES recordings, has_source INTEGER NOT NULL,"                         \
  "  PRIMARY KEY (set_id, position)) STRICT, WITHOUT ROWID;"                                                 \
  "CREATE INDEX members_by_recording ON members (recording);"                                                \
  "CREATE INDEX members_without_source ON members (set_id) WHERE has_source = 0;"                            \
                                                                                                             \
  "CREATE TRIGGER erase_recording AFTER DELETE ON members BEGIN "                                            \
  TARE_SQL_ERASE_UNUSED ("OLD.recording") " END;"                                                            \
  "CREATE TRIGGER erase_outline AFTER DELETE ON sets BEGIN "                                                 \
  TARE_SQL_ERASE_UNUSED ("OLD.outline") " END;"                                                              \
  "CREATE TRIGGER replace_outline AFTER UPDATE OF outline ON sets BEGIN "                                    \
  TARE_SQL_ERASE_UNUSED ("OLD.outline") " END;"                                                              \
                                                                                                             \
  "CREATE TABLE promotions ("                                                                                \
  "  id INTEGER PRIMARY KEY AUTOINCREMENT, set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,"       \
  "  successor INTEGER, branch TEXT, commit_id TEXT) STRICT;"                                                \
  "CREATE INDEX promotions_by_set ON promotions (set_id, successor);"                                        \
  "CREATE INDEX promotions_by_successor ON promotions (successor);"                                          \
                                                                                                             \
  "CREATE TABLE experiments ("                                                                               \
  "  baseline_id INTEGER PRIMARY KEY REFERENCES sets ON DELETE CASCADE,"                                     \
  "  candidate_id INTEGER NOT NULL UNIQUE REFERENCES sets ON DELETE CASCADE) STRICT;"                        \
                                                                                                             \
  "CREATE TABLE deliveries ("                                                                                \
  "  set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE, build TEXT NOT NULL,"                        \
  "  batch_id TEXT, digest TEXT NOT NULL) STRICT;"                                                           \
  "CREATE INDEX deliveries_by_set ON deliveries (set_id);"                                                   \
  "CREATE INDEX deliveries_by_batch ON deliveries (batch_id, digest);"                                       \
                                                                                                             \
  "CREATE TABLE events ("                                                                                    \
  "  set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE, event_id TEXT NOT NULL, digest TEXT,"        \
  "  is_delivered INTEGER NOT NULL, PRIMARY KEY (set_id, event_id)) STRICT, WITHOUT ROWID;"                  \
  "CREATE INDEX events_by_id ON events (event_id);"                                                          \
                                                                                                             \
  "CREATE VIEW history AS " TARE_SQL_HISTORY ";"
/* clang-format on */

/* Sets share recordings, so contents go with the last set that uses them. */
#define TARE_SQL_ERASE_UNUSED(id)                                                                            \
  "DELETE FROM contents WHERE id = " id " AND NOT EXISTS (SELECT 1 FROM members WHERE recording = " id ")"   \
  " AND NOT EXISTS (SELECT 1 FROM sets WHERE outline = " id ");"

/* What the user sees: neither deleted sets nor collected runs (TARE_ENTRY_COLLECTED). */
#define TARE_SQL_HISTORY "SELECT * FROM sets WHERE deleted_at IS NULL AND kind <> 3"
