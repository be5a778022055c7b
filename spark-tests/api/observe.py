"""Calls the methods named in `given` and records what Spark did. It runs after calls.py, in the same globals."""

import inspect
import json
import re
import shutil
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import pandas
from pyspark import RDD
from pyspark.sql import DataFrame

ROWS = 100
IDS = [place * 37 % ROWS for place in range(ROWS)]
scala = spark._jvm.sparkvet.ScalaCalls

spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "-1")
spark.conf.set("spark.sql.shuffle.partitions", "2")
spark.conf.set("spark.sql.catalog.derby", "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog")
spark.conf.set("spark.sql.catalog.derby.url", DERBY)
spark.sql(f"CREATE TABLE IF NOT EXISTS derby.APP.existing ({COLUMNS})")
spark.sparkContext.setCheckpointDir("checkpoints")
Path("empty").mkdir()


def frame():
    """Counts its rows as `rows`, and the values of its column v as `column`."""
    return spark.sql(
        f"""SELECT id * 37 % {ROWS} AS id, id % 5 AS k, if(counted('column', id), id % 3, -1) AS v
        FROM range(0, {ROWS}, 1, 2) WHERE counted('rows', id)"""
    )


def receivers(table, name=None):
    """The objects whose methods a table describes."""
    x = frame()
    if table == "DATAFRAME":
        yield x
    elif table == "HELPERS":
        yield from (x.na, x.stat)
    elif table == "GROUPED":
        yield from (x.groupBy("k"), x.groupBy("k").cogroup(x.groupBy("k")))
    elif table == "RDD":
        yield x.rdd.map(lambda row: row.id) if name in OF_NUMBERS else x.rdd.map(lambda row: (row.id, row.id))
    elif table == "READER":
        yield from (spark.read.schema(COLUMNS), spark.readStream)
    elif table == "STREAM_WRITER":
        yield spark.readStream.format("rate").load().writeStream
    else:
        yield (x.select(F.concat("id", "v")) if name == "text" else x).write
        yield x.writeTo("created" if name == "create" else "derby.APP.existing")
        if hasattr(x, "mergeInto"):
            merge = x.mergeInto("name", F.lit(True))
            yield from (merge, merge.whenMatched(), merge.whenNotMatched(), merge.whenNotMatchedBySource())


def is_property(member):
    return isinstance(member, (property, cached_property))


def members(table):
    found = {}
    for receiver in receivers(table):
        for name, member in inspect.getmembers(type(receiver)):
            if not name.startswith("_") and not inspect.isclass(member):
                found.setdefault(name, {"property": is_property(member)})
    return found


def python_call(table, name):
    """Gives a function that calls the method, and one that makes its receiver."""

    def call(x):
        if (table, name) in CALLS:
            return CALLS[table, name](x)
        if is_property(getattr(type(x), name)):
            return getattr(x, name)
        positional, named = ARGUMENTS[table].get(name, args())()
        return getattr(x, name)(*positional, **named)

    return call, lambda: next(x for x in receivers(table, name) if hasattr(type(x), name))


def drained(value):
    return list(value) if isinstance(value, Iterator) else value


def shape_of(value):
    shapes = {type(None): "nothing", list: "list", int: "number", pandas.DataFrame: "pandas"}
    return "iterator" if isinstance(value, Iterator) else shapes.get(type(value), "value")


def first_number(row):
    """The id, where a row still starts with one."""
    while isinstance(row, (tuple, list)) and row:
        row = row[0]
    digits = re.search(r"\d+", str(row))
    return digits and int(digits[0])


def observe(table, name, kind, language):
    shutil.rmtree("out", ignore_errors=True)
    spark.catalog.clearCache()
    spark.catalog.dropTempView("name")
    spark.catalog.dropGlobalTempView("name")
    if language == "scala":
        call, receiver = lambda x: scala.call(table, name, x), lambda: frame()._jdf
    else:
        call, receiver = python_call(table, name)
    x = receiver()
    with measured() as at_call:
        value = call(x)
        shape = shape_of(value)
        drained(value)
    seen = {"call": at_call, "shape": shape}

    if kind == "transformation" and (language == "scala" or isinstance(value, (DataFrame, RDD))):
        with measured() as seen["later"]:
            rows = json.loads(scala.ids(value)) if language == "scala" else value.collect()
        seen["ids"] = [first_number(row) for row in rows]
    if kind == "action" and table == "DATAFRAME":
        shuffled = frame().repartition(2)
        x = shuffled._jdf if language == "scala" else shuffled
        drained(call(x))
        with measured() as seen["again"]:
            drained(call(x))
    return seen
