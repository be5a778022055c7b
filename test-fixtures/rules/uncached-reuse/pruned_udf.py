from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
tidy = F.udf(lambda text: text.strip())  # expect: python-udf info


def the_first_job_needs_no_udf():
    notes = spark.table("desk.notes").select("author", tidy("body").alias("body"))
    notes.select("author").write.parquet("/out/authors")
    notes.write.parquet("/out/notes")  # expect: uncached-reuse info


def both_jobs_need_it():
    notes = spark.table("desk.notes").select("author", tidy("body").alias("body"))
    notes.select("body").write.parquet("/out/bodies")
    notes.write.parquet("/out/notes")  # expect: uncached-reuse
