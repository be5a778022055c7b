from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def to_pandas():
    return spark.table("river.levels").toPandas()  # expect: unbounded-collect info


def levels():
    return spark.table("river.levels").toPandas()  # expect: unbounded-collect


print(to_pandas(), levels())
