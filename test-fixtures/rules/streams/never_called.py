from delta.tables import DeltaTable
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def upsert(batch, number):
    people = DeltaTable.forName(spark, "clean.people").alias("t")
    people.merge(batch.alias("s"), "t.id = s.id").whenMatchedUpdateAll().execute()


changes = spark.readStream.table("raw.people")
changes.writeStream.foreachBatch(upsert).option("checkpointLocation", "/state/people").toTable("clean.copy")  # expect: stream-unsupported error
spark.sparkContext.parallelize(changes).setName("changes")


def to_either_sink(handler):
    writer = changes.writeStream.option("checkpointLocation", "/state/either")
    if handler:
        writer = writer.foreachBatch(handler)
    return writer.start() if handler else writer.toTable("clean.either")
