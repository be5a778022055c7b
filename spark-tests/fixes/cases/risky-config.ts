import type { Claim } from "../support/cases";

export const claims: Claim[] = [
  {
    claim: "A threshold of 4 GB plans a broadcast of 100 million rows",
    good: [`"4g"`, `"64m"`],
    shows: { name: "join", bad: /BroadcastHashJoin/, good: /SortMergeJoin/ },
    python: `
      spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "4g")
      spark.range(10**10).join(spark.range(10**8), "id").explain()`,
  },
  {
    claim: "A heap over 32 GiB loses compressed pointers",
    good: [`"40g"`, `"24g"`],
    shows: { name: "UseCompressedOops", bad: "false", good: "true" },
    python: `
      import re, subprocess
      from pyspark import SparkConf
      heap = SparkConf(loadDefaults=False, _jconf=spark._jvm.SparkConf(False)).set("spark.executor.memory", "40g").get("spark.executor.memory")
      flags = subprocess.run(["java", "-Xms8m", f"-Xmx{heap}", "-XX:+UseSerialGC", "-XX:+PrintFlagsFinal", "-version"], capture_output=True, text=True).stdout
      print(re.search(r"UseCompressedOops += (\\w+)", flags)[1])`,
  },
];
