# Databricks notebook source
# MAGIC %run ../mixed

# COMMAND ----------

def load(name):
    return spark.table(f"port.{name}")
