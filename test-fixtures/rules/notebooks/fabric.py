# Fabric notebook source

# METADATA ********************

# META {"kernel_info": {"name": "synapse_pyspark"}}

# CELL ********************

%pip install seaborn
totals = spark.read.format("delta").load("Tables/sales").groupBy("day").count()
display(totals)

# CELL ********************

totals.show()  # expect: uncached-reuse info

# CELL ********************

# MAGIC %%spark
# MAGIC val rows = spark.table("lake.sales").collect() // expect: unbounded-collect
