-- Moves the messages of tare serve --kafka into tare.runs. Put in your own brokers, and run this last.

CREATE TABLE IF NOT EXISTS tare.runs_topic
(
    build String,
    event_id String,
    digest String,
    body String,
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
ENGINE = Kafka
SETTINGS kafka_broker_list = 'localhost:9092', kafka_topic_list = 'tare-runs', kafka_group_name = 'tare-clickhouse',
    kafka_format = 'JSONEachRow';

CREATE MATERIALIZED VIEW IF NOT EXISTS tare.runs_from_topic TO tare.runs AS SELECT * FROM tare.runs_topic;
