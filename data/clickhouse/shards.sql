-- For a cluster that remote_servers calls "tare". Run this once on every server, straight after runs.sql.

RENAME TABLE tare.runs TO tare.runs_shard;

CREATE TABLE tare.runs AS tare.runs_shard
-- By event, since a repeat is replaced only on the shard that holds its twin.
ENGINE = Distributed(tare, tare, runs_shard, cityHash64(event_id));
