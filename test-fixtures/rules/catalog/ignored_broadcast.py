from pyspark.sql import DataFrame, SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()


def kept_side(df: DataFrame, other: DataFrame):
    return df.hint("broadcast").join(other, "k", "left_anti")  # expect: ignored-broadcast


def other_side(df: DataFrame, other: DataFrame):
    return df.join(F.broadcast(other), "k", "left")


def inner(df: DataFrame, other: DataFrame):
    return F.broadcast(df).join(other, "k")


def no_equality(df: DataFrame, other: DataFrame):
    return F.broadcast(df).join(other, df.at > other.at, "left")


def turned_inner(df: DataFrame, other: DataFrame):
    return F.broadcast(df).join(other, "k", "left").where(other.amount > 0)  # expect: ignored-broadcast info


def only_unmatched(df: DataFrame, other: DataFrame):
    return F.broadcast(df).join(other, "k", "left").where(other.amount.isNull())  # expect: ignored-broadcast


def filtered_by_own_side(df: DataFrame, other: DataFrame):
    return F.broadcast(df).join(other, "k", "left").where(df.amount > 0)  # expect: ignored-broadcast
