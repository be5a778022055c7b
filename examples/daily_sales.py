from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()

orders = spark.read.parquet("s3://lake/orders")
customers = spark.table("crm.customers")
sales = orders.join(customers, "customer_id")

print(f"{sales.count()} sales")
sales.write.partitionBy("country").parquet("s3://lake/sales")

returns = spark.table("shop.returns").join(customers, "customer_id")
returns.filter(F.col("amount") > 0).coalesce(1).write.csv("s3://reports/returns")
