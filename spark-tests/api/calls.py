"""One call of each Python method in sparkvet's tables. A property, or a method without arguments, needs no entry.

Each call gets a fresh receiver `x`, made by observe.py from rows with the columns id, k and v.
"""

from operator import add

from pyspark.sql import functions as F

COLUMNS = "id long, k long, v long"
DERBY = "jdbc:derby:memory:tests;create=true"
HADOOP = "org.apache.hadoop"


def args(*positional, **named):
    return lambda: (positional, named)


def each(names, arguments):
    return dict.fromkeys(names.split(), arguments)


def other():
    return spark.range(0, 50, 1, 2).selectExpr("id + 0 AS id", "id % 5 AS k", "id AS v")


def other_pairs():
    return spark.sparkContext.parallelize([(id % 60, id % 60) for id in range(100)], 2)


def same(value):
    return value


def hadoop_job(key, output_format):
    return {
        key: f"{HADOOP}.{output_format}",
        "mapreduce.job.output.key.class": f"{HADOOP}.io.IntWritable",
        "mapreduce.job.output.value.class": f"{HADOOP}.io.IntWritable",
        "mapreduce.output.fileoutputformat.outputdir": "out",
    }


STATISTICS = {
    "approxQuantile": args("v", [0.5], 0.1),
    **each("corr cov", args("k", "v")),
    "crosstab": args("k", "v"),
    "freqItems": args(["k"]),
    "sampleBy": args("k", {1: 0.9, 2: 0.9}, 1),
    "replace": args(1, 2, ["v"]),
}

ARGUMENTS = {
    "DATAFRAME": {
        **STATISTICS,
        **each("alias hint createTempView createOrReplaceTempView registerTempTable writeTo", args("name")),
        **each("createGlobalTempView createOrReplaceGlobalTempView", args("name")),
        **each("select selectExpr", args("id", "k")),
        **each("drop groupBy groupby cube rollup describe", args("k")),
        **each("orderBy sort sortWithinPartitions", args("id")),
        **each("filter where", args("k > 1")),
        **each("limit offset take tail", args(3)),
        **each("dropDuplicates drop_duplicates", args(["k"])),
        **each("melt unpivot", args("id", ["k", "v"], "name", "value")),
        **each("mapInArrow mapInPandas", args(same, COLUMNS)),
        **each("repartition repartitionByRange", args(2, "k")),
        **each("union unionAll unionByName exceptAll intersect intersectAll subtract", lambda: ([other()], {})),
        **each("crossJoin sameSemantics", lambda: ([other().select(F.col("k").alias("o"))], {})),
        **each("foreach foreachPartition transform", args(same)),
        "agg": args({"v": "max"}),
        "coalesce": args(1),
        "colRegex": args("`k`"),
        "fillna": args(0),
        "groupingSets": args([["k"]], "k"),
        "join": lambda: ([other(), "id"], {}),
        "lateralJoin": lambda: ([other().select(F.col("k").alias("o")), F.expr("k = o")], {}),
        "mergeInto": args("name", F.lit(True)),
        "nearestByJoin": lambda: (
            [other().select(F.col("k").alias("o")), F.expr("abs(k - o)"), 1, "exact", "distance"],
            {},
        ),
        "observe": args("name", F.count("k")),
        "randomSplit": args([0.5, 0.5], 1),
        "repartitionById": args(2, F.col("k").cast("int")),
        "sample": args(False, 0.5, 1),
        "summary": args("max"),
        "toDF": args("id", "a", "b"),
        "withColumn": args("w", F.col("k") + 1),
        "withColumns": args({"w": F.col("k") + 1}),
        "withColumnRenamed": args("v", "w"),
        "withColumnsRenamed": args({"v": "w"}),
        "withMetadata": args("v", {"unit": "kg"}),
    },
    "HELPERS": {**STATISTICS, "fill": args(0)},
    "GROUPED": {
        "agg": args({"v": "max"}),
        "apply": lambda: ([F.pandas_udf(same, COLUMNS, F.PandasUDFType.GROUPED_MAP)], {}),
        **each("applyInArrow applyInPandas", args(same, COLUMNS)),
        "cogroup": lambda: ([other().groupBy("k")], {}),
        "pivot": args("v", [1, 2]),
    },
    "RDD": {
        **each("map mapValues keyBy mapPartitions foreach foreachPartition groupBy sortBy", args(same)),
        **each("mapPartitionsWithIndex mapPartitionsWithSplit", args(lambda index, rows: rows)),
        **each("repartition partitionBy take takeOrdered top lookup histogram", args(2)),
        **each("reduce treeReduce reduceByKey reduceByKeyLocally", args(add)),
        **each("aggregate treeAggregate aggregateByKey", args(0, add, add)),
        **each("fold foldByKey", args(0, add)),
        **each("countApprox meanApprox sumApprox", args(60000)),
        **each("saveAsTextFile saveAsPickleFile saveAsSequenceFile setName", args("out")),
        **each(
            """zip union cogroup groupWith join leftOuterJoin rightOuterJoin fullOuterJoin cartesian intersection
            subtract subtractByKey""",
            lambda: ([other_pairs()], {}),
        ),
        "coalesce": args(1),
        "collectWithJobGroup": args("group", "description"),
        "combineByKey": args(same, add, add),
        "filter": args(lambda pair: pair[1] > 1),
        **each("flatMap flatMapValues", args(lambda value: [value, value])),
        "pipe": args("cat"),
        "randomSplit": args([0.5, 0.5], 1),
        "sample": args(False, 0.5, 1),
        "sampleByKey": args(False, dict.fromkeys(range(100), 0.5), 1),
        "saveAsHadoopFile": args("out", f"{HADOOP}.mapred.TextOutputFormat"),
        "saveAsNewAPIHadoopFile": args("out", f"{HADOOP}.mapreduce.lib.output.TextOutputFormat"),
        "saveAsHadoopDataset": args(hadoop_job("mapred.output.format.class", "mapred.TextOutputFormat")),
        "saveAsNewAPIHadoopDataset": args(
            hadoop_job("mapreduce.job.outputformat.class", "mapreduce.lib.output.TextOutputFormat")
        ),
        "takeSample": args(False, 2),
        "toDF": args("id long, k long"),
    },
    "READER": {
        **each("load csv json orc parquet", args("empty")),
        **each("format name", args("csv")),
        "xml": args("empty", "row"),
        "option": args("key", "value"),
        "schema": args(COLUMNS),
    },
    "WRITER": {
        **each("save saveAsTable parquet orc csv json text", args("out")),
        **each("partitionBy sortBy clusterBy", args("k")),
        **each("format using", args("parquet")),
        **each("option tableProperty", args("key", "value")),
        **each("update insert", args({"v": F.lit(1)})),
        "mode": args("append"),
        "bucketBy": args(2, "k"),
        "partitionedBy": args(F.col("k")),
        "insertInto": args("derby.APP.existing"),
        "xml": args("out", "row"),
        "jdbc": args(DERBY, "plain", "append"),
        "overwrite": args(F.lit(True)),
    },
    "STREAM_WRITER": {
        **each("format queryName", args("noop")),
        **each("partitionBy clusterBy", args("value")),
        **each("foreach foreachBatch", args(same)),
        "option": args("key", "value"),
        "outputMode": args("append"),
        "trigger": args(availableNow=True),
    },
}

# The few whose receiver needs more than the usual rows, or whose argument is made from the receiver.
CALLS = {
    ("DATAFRAME", "withWatermark"): lambda x: x.withColumn("t", F.timestamp_seconds("k")).withWatermark("t", "1 hour"),
    ("DATAFRAME", "to"): lambda x: x.to(x.select("id", "k").schema),
    ("DATAFRAME", "writeStream"): lambda x: spark.readStream.format("rate").load().writeStream,
    ("WRITER", "create"): lambda x: x.using("parquet").create(),
    ("DATAFRAME", "zip"): lambda x: x.select("id").zip(x.select("k")),
    ("DATAFRAME", "metadataColumn"): lambda x: spark.read.text("empty").metadataColumn("_metadata"),
    ("READER", "text"): lambda x: spark.read.text("empty"),
    ("READER", "jdbc"): lambda x: spark.read.jdbc(DERBY, '"existing"'),
    ("READER", "table"): lambda x: spark.read.table("derby.APP.existing"),
}

OF_NUMBERS = """aggregate treeAggregate fold reduce treeReduce histogram mean meanApprox sum sumApprox stats stdev
    sampleStdev variance sampleVariance""".split()
