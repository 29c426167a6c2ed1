-- The table that tare serve fills and Tare reads, on one server.

CREATE DATABASE IF NOT EXISTS tare;

CREATE TABLE IF NOT EXISTS tare.runs
(
    build String,
    event_id String,
    digest String,

    -- The run summary as it was uploaded. Tare compares from this alone.
    body String,

    -- For dashboards. An absent text is empty, and an absent figure is NULL.
    pair_id String,
    scenario String,
    scene String,
    device String,
    platform String,
    origin String,
    p95_ms Nullable(Float64),
    samples Nullable(Float64),
    expected_samples Nullable(Float64),
    frame_budget_ms Nullable(Float64),
    over_budget_share Nullable(Float64),
    memory_mb Nullable(Float64),
    gc_alloc_bytes Nullable(Float64),
    scene_load_ms Nullable(Float64),
    forwarded DateTime
)
ENGINE = ReplacingMergeTree
-- A repeat replaces its twin. Other content under the same id has another digest, and so stays to be seen.
ORDER BY (build, event_id, digest);
