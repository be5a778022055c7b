from pyspark.sql import DataFrame, SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()


def whole_table(url):
    return spark.read.format("jdbc").options(url=url, dbtable="orders").load()  # expect: unpartitioned-jdbc info


def split(url):
    return spark.read.jdbc(url, "orders", column="id", lowerBound=0, upperBound=9, numPartitions=4)


def a_query(url):
    return spark.read.jdbc(url, "(SELECT * FROM orders WHERE open) t")


def options_from_elsewhere(options):
    return spark.read.format("jdbc").options(**options).load()


def filter_is_pushed_down(url):
    return spark.read.jdbc(url, "orders").where("id = 1")


def queries_of_one_row(url):
    spark.read.jdbc(url, "(SELECT max(id) FROM orders) t").show()
    spark.read.jdbc(url, "(SELECT TOP 1 id FROM orders) t").show()
    spark.read.format("jdbc").options(url=url, query="SELECT id FROM orders LIMIT 1").load().show()


def one_of_two_queries(url, newest):
    return spark.read.jdbc(url, "(SELECT max(id) FROM orders) t" if newest else "(SELECT min(id) FROM orders) t")


def a_query_or_the_table(url, newest):
    return spark.read.jdbc(url, "(SELECT max(id) FROM orders) t" if newest else "orders")  # expect: unpartitioned-jdbc info


def spark_finds_the_one_row(url):
    return spark.read.jdbc(url, "orders").agg(F.max("id"))  # expect: unpartitioned-jdbc info
