"""Spark gives the rows that the local runner gives."""

import shutil
import sys
from pathlib import Path

import pytest
from running import TOY_PLUGIN, numbered_notes, table, write_jsonl


@pytest.fixture
def spark(monkeypatch, tmp_path):
    sql = pytest.importorskip("pyspark.sql")
    if not shutil.which("java"):
        pytest.skip("needs Java")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.local.dir": str(tmp_path),
        "spark.sql.shuffle.partitions": "2",
        "spark.ui.enabled": "false",
    }
    session = sql.SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


def as_written(frame):
    return [{name: "" if cell is None else str(cell) for name, cell in row.asDict().items()} for row in frame.collect()]


def test_events_timelines_and_failures_equal_the_local_runners(spark, run):
    from chronocas.spark import annotate

    notes = numbered_notes(30)
    notes[3]["note_text"], notes[17]["note_text"] = "RAISE", "CRASH"
    notes[5]["person_id"] = notes[6]["note_date"] = None
    notes[8]["note_date"], notes[20]["note_date"] = "2/3/2021", "25/3/2021"
    notes[9]["note_id"] = notes[0]["note_id"]
    run(write_jsonl(Path("notes.jsonl"), notes), "-o", "out", status=1)

    frame = spark.createDataFrame(notes).withColumnRenamed("note_text", "NOTE_TEXT")
    results = annotate(frame, "toy.xml", plugins=[TOY_PLUGIN])
    assert as_written(results.events) == table(Path("out/events.csv"))
    assert as_written(results.failures) == table(Path("out/errors.csv"))
    timelines = [as_written(results.timelines), table(Path("out/timeline.csv"))]
    ours, local = (sorted(rows, key=lambda row: row["person_id"]) for rows in timelines)
    assert ours == local
    assert len(local) > 10
