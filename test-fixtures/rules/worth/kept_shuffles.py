from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def rebuilt_from_an_rdd(schema):
    visits = spark.table("web.visits").join(spark.table("web.users"), "user").join(spark.table("web.pages"), "page")
    visits = spark.createDataFrame(visits.rdd, schema)
    visits.show(100)
    visits.write.parquet("s3://lake/visits")


def numbered_in_one_partition(url):
    accounts = spark.read.jdbc(url, "(select id from accounts) a").rdd.map(lambda row: row.id)
    accounts.zipWithIndex().saveAsTextFile("s3://lake/accounts")


def numbered_in_many(url):
    accounts = spark.read.jdbc(url, "(select id from accounts) a", "id", 0, 9000, 8).rdd.map(lambda row: row.id)
    accounts.zipWithIndex().saveAsTextFile("s3://lake/accounts")  # expect: uncached-reuse info


def of_a_cross_reference():
    country_xref = spark.read.jdbc(URL, "(select * from mdm.countries) c")
    country_xref = country_xref.distinct()
    spark.table("web.visits").join(country_xref, "code").write.parquet("s3://lake/a")
    spark.table("web.users").join(country_xref, "code").write.parquet("s3://lake/b")  # expect: uncached-reuse info
