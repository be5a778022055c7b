"""The data that the cases read, and what is observed of them afterwards. Runs before each program."""

import random
import re
from pathlib import Path

import pyarrow as arrow
import pyarrow.parquet as parquet

FILES = 4
ROWS_A_FILE = 0 if given["empty"] else 1000
CITIES = ["Oslo", "Lima", "Pune", "Kobe", None]


def provide(name, schema, columns):
    """Writes in/<name>, and makes a view of that name which counts the rows that are read through it."""
    Path("in", name).mkdir(parents=True)
    for part in range(FILES):
        ids = range(part * ROWS_A_FILE, (part + 1) * ROWS_A_FILE)
        arrays = {column: arrow.array(map(value, ids), kind) for column, (kind, value) in columns.items()}
        parquet.write_table(arrow.table(arrays), f"in/{name}/{part}.parquet", compression="none")
    frame = spark.read.schema(schema).parquet(f"in/{name}")
    frame.filter(f"counted('{name}', id)").createTempView(name)


# A partition for each file.
spark.conf.set("spark.sql.files.maxPartitionBytes", "4m")

provide(
    "trips",
    "id long, city string, day long, km long",
    {
        "id": (arrow.int64(), lambda n: n),
        "city": (arrow.string(), lambda n: CITIES[n % len(CITIES)]),
        "day": (arrow.int64(), lambda n: n % 3),
        # Null once, and otherwise unique and in no order.
        "km": (arrow.int64(), lambda n: None if n == 1500 else n * 37 % 4001),
    },
)

if "notes" in given["source"]:
    noise = random.Random(1)
    provide(
        "notes",
        "id long, text string",
        {
            "id": (arrow.int64(), lambda n: n),
            "text": (arrow.string(), lambda n: None if n % 1000 == 1 else noise.randbytes(250).hex()),
        },
    )


def written():
    """The rows of each folder under out/, file after file."""
    folders = {}
    for file in sorted(Path().glob("out/**/*.parquet")):
        rows = parquet.ParquetFile(file).read().to_pylist()
        folders.setdefault(str(file.parent), []).extend(map(repr, rows))
    return folders


def is_each_file_sorted_by(column):
    files = [parquet.ParquetFile(file).read()[column].drop_null().to_pylist() for file in Path().glob("out/**/*.parquet")]
    return all(values == sorted(values) for values in files)


def largest_result():
    context = spark.sparkContext
    tracker, store = context.statusTracker(), context._jsc.sc().statusStore()
    jobs = [list(tracker.getJobInfo(job).stageIds) for job in tracker.getJobIdsForGroup(given["group"])]
    return max((store.lastStageAttempt(max(stages)).resultSize() for stages in jobs if stages), default=0)


def stages():
    context = spark.sparkContext
    tracker, store = context.statusTracker(), context._jsc.sc().statusStore()
    ids = {stage for job in tracker.getJobIdsForGroup(given["group"]) for stage in tracker.getJobInfo(job).stageIds}
    return [store.lastStageAttempt(stage) for stage in ids]


def largest_task():
    """The most rows that one task read from shuffles."""
    store = spark._jsc.sc().statusStore()
    lists = [store.taskList(stage.stageId(), stage.attemptId(), 1000) for stage in stages()]
    tasks = [each.apply(place) for each in lists for place in range(each.size())]
    return max(task.taskMetrics().get().shuffleReadMetrics().recordsRead() for task in tasks)


def last_plan():
    return spark._jsparkSession.sharedState().statusStore().executionsList().last().physicalPlanDescription()


def plan_nodes(view):
    return len(spark.table(view)._jdf.queryExecution().analyzed().treeString().splitlines())


def rows_in(folder):
    return sum(parquet.ParquetFile(file).metadata.num_rows for file in Path(folder).glob("*.parquet"))


ballast = []


def fill_memory():
    """Takes all of Spark's storage memory, as a busy executor's other work would, until the program has ended."""
    jvm = spark._jvm.org.apache.spark
    manager, on_heap = scala_runner().memoryManager(), jvm.memory.MemoryMode.ON_HEAP
    size = manager.maxOnHeapStorageMemory()
    assert manager.acquireStorageMemory(jvm.storage.TestBlockId("ballast"), size, on_heap)
    ballast.append(lambda: manager.releaseStorageMemory(size, on_heap))


def free_memory():
    for release in ballast:
        release()


def is_sorted_after_its_last_shuffle(view):
    """A cluster fetches shuffled blocks in any order, and a local run cannot show that."""
    plan = spark.table(view)._jdf.queryExecution().executedPlan().toString()
    return re.search(r"\b(Sort|Exchange) ", plan)[1] == "Sort"


def scala_runner():
    # Loaded once a session: Py4J remembers methods by the name of their class.
    if not hasattr(spark, "scala_runner"):
        java = spark._jvm.java
        urls = spark.sparkContext._gateway.new_array(java.net.URL, 1)
        urls[0] = java.io.File(given["jar"]).toURI().toURL()
        loader = java.net.URLClassLoader(urls, spark._jsparkSession.getClass().getClassLoader())
        spark.scala_runner = loader.loadClass("sparkvet.Runner").newInstance()
        # Tasks load closures through a class loader of their own.
        spark._jsc.addJar(given["jar"])
    return spark.scala_runner


def run_scala(name):
    print(scala_runner().run(name, spark._jsparkSession), end="")
