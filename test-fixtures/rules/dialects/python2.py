rows = sqlContext.read.json("/raw").collect()  # expect: unbounded-collect
print "rows: %d" % len(rows)
print >>log, spark.table("a.x").collect()  # expect: unbounded-collect
