const STREAM = "needs a running stream";
const ROW_LEVEL = "needs a table format, such as Delta or Iceberg, that Spark does not ship";

/** Methods of the tables that are not run, and why. */
export const NOT_RUN: Readonly<Record<string, string>> = {
  "DATAFRAME.display": "only Databricks has it",
  "DATAFRAME.dropDuplicatesWithinWatermark": STREAM,
  "DATAFRAME.executionInfo": "only Spark Connect has it",
  "DATAFRAME.is_cached": "a plain attribute",
  "GROUPED.applyInPandasWithState": STREAM,
  "GROUPED.transformWithState": STREAM,
  "GROUPED.transformWithStateInPandas": STREAM,
  "RDD.compute": "only a task can call it",
  "RDD.iterator": "only a task can call it",
  "RDD.withResources": "needs a cluster manager",
  "READER.changes": ROW_LEVEL,
  "WRITER.merge": ROW_LEVEL,
  "WRITER.overwritePartitions": ROW_LEVEL,
  "STREAM_WRITER.start": "starts a stream, whose jobs the lineage does not count",
  "STREAM_WRITER.toTable": "starts a stream, whose jobs the lineage does not count",
};
