"""Spark's rows against the local runner's, on a standalone master with two workers, of which one is killed midway.

    python benchmarks/spark_cluster.py NOTES.jsonl

Everything listens on loopback. It needs Linux and Java, and enough notes to last a few seconds.
"""

import argparse
import csv
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession
from speed import CHRONOCAS

from chronocas.engine.formats.spreadsheet import as_text
from chronocas.spark import annotate

HOST = "127.0.0.1"
PARTITIONS = 12


def start(stack: ExitStack, role: str, *arguments: object) -> subprocess.Popen:
    launcher = Path(pyspark.__file__).with_name("bin") / "spark-class"
    command = [launcher, f"org.apache.spark.deploy.{role}", "--host", HOST, "--webui-port", 0, *arguments]
    process = subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL, start_new_session=True)
    stack.callback(kill, process)
    return process


def kill(process: subprocess.Popen) -> None:
    """A worker's executor dies with it, as when its machine fails."""
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def free_port() -> int:
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


def tasks(spark: SparkSession) -> Counter[str]:
    tracker, counts = spark.sparkContext.statusTracker(), Counter()
    for stage in {stage for job in tracker.getJobIdsForGroup("notes") for stage in tracker.getJobInfo(job).stageIds}:
        if info := tracker.getStageInfo(stage):
            counts.update(done=info.numCompletedTasks, running=info.numActiveTasks, failed=info.numFailedTasks)
    return counts


def compare(name: str, rows: list, path: Path) -> bool:
    with path.open(encoding="utf-8", newline="") as file:
        local = Counter(tuple(map(as_text, row)) for row in list(csv.reader(file))[1:])
    ours = Counter(tuple("" if cell is None else as_text(str(cell)) for cell in row) for row in rows)
    print(f"{name}: {ours.total():,} rows, {'the same as' if ours == local else 'NOT'} the local {local.total():,}")
    return ours == local


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path)
    notes = parser.parse_args().notes
    with ExitStack() as stack:
        scratch, port = Path(stack.enter_context(tempfile.TemporaryDirectory())), free_port()
        subprocess.run([CHRONOCAS, "run", notes, "--to", "csv,timeline", "-o", scratch / "local"], check=True)
        os.environ.update(SPARK_LOCAL_IP=HOST, SPARK_LOCAL_DIRS=str(scratch), PYSPARK_PYTHON=sys.executable)
        master = f"spark://{HOST}:{port}"
        start(stack, "master.Master", "--port", port)
        workers = [start(stack, "worker.Worker", "-c", 1, "-m", "1g", "-d", scratch / name, master) for name in "ab"]
        settings = {"spark.driver.host": HOST, "spark.ui.enabled": "false", "spark.sql.shuffle.partitions": "4"}
        spark = stack.enter_context(SparkSession.builder.master(master).config(map=settings).getOrCreate())
        records = list(map(json.loads, notes.read_text(encoding="utf-8").splitlines()))
        results = annotate(spark.createDataFrame(spark.sparkContext.parallelize(records, PARTITIONS)), day_first=False)

        def collect() -> tuple[list, list]:
            spark.sparkContext.setJobGroup("notes", "Annotating")
            return results.events.collect(), results.timelines.collect()

        collecting = stack.enter_context(ThreadPoolExecutor(1)).submit(collect)
        while (now := tasks(spark))["done"] < PARTITIONS // 3 or now["running"] < len(workers):
            if collecting.done():
                collecting.result()
                sys.exit("It ended before a worker could be killed. Give more notes.")
            time.sleep(0.2)
        kill(workers[0])
        print(f"Killed a worker after {now['done']} of {PARTITIONS} tasks.", flush=True)
        events, timelines = collecting.result()
        print(f"Tasks that were lost: {tasks(spark)['failed']}. Notes that failed: {results.failures.count()}.")
        same = [compare("events", events, scratch / "local/events.csv")]
        same.append(compare("timelines", timelines, scratch / "local/timeline.csv"))
    sys.exit(not all(same))


if __name__ == "__main__":
    main()
