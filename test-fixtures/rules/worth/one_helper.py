from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def staged(name, folder):
    visits = spark.table(name).join(spark.table("care.people"), "person")
    visits.write.parquet(folder)
    return visits


def joined(name):
    return spark.table(name).join(spark.table("care.people"), "person")


def one_cure_in_the_helper():
    staged("care.stays", "/stage/stays").write.json("/out/stays")  # expect: uncached-reuse
    staged("care.calls", "/stage/calls").write.json("/out/calls")  # expect: uncached-reuse info


def a_cure_at_each_call():
    stays = joined("care.stays")
    stays.write.parquet("/stage/stays")
    stays.write.json("/out/stays")  # expect: uncached-reuse
    calls = joined("care.calls")
    calls.write.parquet("/stage/calls")
    calls.write.json("/out/calls")  # expect: uncached-reuse
