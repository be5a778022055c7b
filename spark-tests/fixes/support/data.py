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


def is_sorted_after_its_last_shuffle(view):
    """A cluster fetches shuffled blocks in any order, and a local run cannot show that."""
    plan = spark.table(view)._jdf.queryExecution().executedPlan().toString()
    return re.search(r"\b(Sort|Exchange) ", plan)[1] == "Sort"


def run_scala(name):
    # Loaded once a session: Py4J remembers methods by the name of their class.
    if not hasattr(spark, "scala_runner"):
        java = spark._jvm.java
        urls = spark.sparkContext._gateway.new_array(java.net.URL, 1)
        urls[0] = java.io.File(given["jar"]).toURI().toURL()
        loader = java.net.URLClassLoader(urls, spark._jsparkSession.getClass().getClassLoader())
        spark.scala_runner = loader.loadClass("sparkvet.Runner").newInstance()
        # Tasks load closures through a class loader of their own.
        spark._jsc.addJar(given["jar"])
    print(spark.scala_runner.run(name, spark._jsparkSession), end="")


spark.sparkContext.setJobGroup(given["group"], "")
