// Databricks notebook source
val tides = spark.table("port.tides").join(spark.table("port.gauges"), "gauge")

// COMMAND ----------

display(tides)

// COMMAND ----------

tides.write.saveAsTable("port.levels") // expect: uncached-reuse info
