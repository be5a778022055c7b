from pyspark.sql import DataFrame, SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()


def one_reader():
    spark.table("a.x").distinct().cache().write.parquet("/out")  # expect: unused-cache info


def cached_too_late():
    rows = spark.table("a.x").distinct()
    print(rows.count())  # expect: logging-count info
    rows.cache()  # expect: unused-cache info
    rows.write.parquet("/out")


def two_readers():
    rows = spark.table("a.x").distinct().cache()
    rows.where("ok").write.parquet("/a")
    rows.write.parquet("/b")


def read_in_a_loop(names):
    rows = spark.table("a.x").distinct().cache()
    for name in names:
        rows.select(name).write.parquet(name)  # expect: action-in-loop info


def joined_to_itself():
    rows = spark.table("a.x").distinct().cache()
    rows.join(rows.groupBy("k").count(), "k").write.parquet("/out")


def escapes(train):
    train(spark.table("a.x").cache())
    spark.table("a.y").cache().createOrReplaceTempView("y")
    spark.table("a.z").write.parquet("/out")
    return spark.table("a.v").cache()


def the_callers(df: DataFrame):
    df.cache().write.parquet("/out")


def pins_random_values():
    spark.table("a.x").withColumn("n", F.rand()).cache().write.parquet("/out")


def read_in_a_lambda_that_is_passed_on(pool, days):
    rows = spark.table("a.x").distinct().cache()
    rows.write.parquet("/out")
    pool.schedule(lambda day: rows.where(F.col("day") == day).count(), days)


def read_in_a_function_that_is_passed_on(server):
    rows = spark.table("a.x").distinct().cache()
    recent = rows.where("recent")

    def answer(request):
        return recent.take(request.size)

    server.route("/rows", answer)
    rows.write.parquet("/out")


def the_lambda_has_a_frame_of_its_own(pool):
    rows = spark.table("a.x").distinct().cache()  # expect: unused-cache info
    rows.write.parquet("/out")
    pool.schedule(lambda rows: rows.count())


def the_lambda_is_called_once():
    rows = spark.table("a.x").distinct().cache()  # expect: unused-cache info
    store = lambda path: rows.write.parquet(path)
    store("/out")
