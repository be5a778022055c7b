from pyspark.sql import DataFrame, SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()


def directly(df: DataFrame):
    print(f"{df.distinct().count()} rows")  # expect: logging-count info


def through_a_variable(log):
    total = spark.read.csv("/raw").count()  # expect: logging-count info
    log.info("%d rows", total)


def also_used(log):
    total = spark.read.csv("/raw").count()
    log.info("%d rows", total)
    return total


def cheap():
    print(spark.table("a.x").count())


def fills_a_cache(df: DataFrame):
    print(df.distinct().cache().count())  # expect: unused-cache info


def asked_for(verbose):
    if verbose:
        print(spark.read.csv("/raw").count())


def the_count_is_the_job():
    sent = spark.sparkContext.textFile("/raw").map(upload)
    print(f"{sent.count()} uploaded")
