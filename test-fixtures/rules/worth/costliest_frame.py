from pyspark.sql import SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()


def the_lookup_is_the_lesser_part():
    staff = spark.table("hr.people").join(spark.table("hr.badges"), "person")
    staff.write.parquet("/out/staff")
    sales = spark.table("shop.lines").join(spark.table("shop.orders"), "order").join(spark.table("shop.items"), "sku")
    prizes = sales.join(staff, "person", "left")
    prizes.write.parquet("/out/prizes")  # expect: uncached-reuse info
    prizes.write.json("/out/prizes.json")  # expect: uncached-reuse


def the_first_frame_is_the_greater_part():
    sales = spark.table("shop.lines").join(spark.table("shop.orders"), "order").join(spark.table("shop.items"), "sku")
    sales.write.parquet("/out/sales")
    prizes = sales.join(spark.table("hr.people"), "person", "left")
    prizes.write.parquet("/out/prizes")  # expect: uncached-reuse
    prizes.write.json("/out/prizes.json")  # expect: uncached-reuse info


def each_is_heavy_in_jobs_of_its_own():
    sales = spark.table("shop.lines").join(spark.table("shop.orders"), "order").join(spark.table("shop.items"), "sku")
    sales.write.parquet("/out/sales")
    sales.write.json("/out/sales.json")  # expect: uncached-reuse
    prizes = sales.join(spark.table("hr.people"), "person").join(spark.table("hr.badges"), "person")
    prizes = prizes.join(spark.table("hr.teams"), "team").join(spark.table("hr.sites"), "site")
    prizes.write.parquet("/out/prizes")
    prizes.write.json("/out/prizes.json")  # expect: uncached-reuse
    prizes.write.csv("/out/prizes.csv")
