import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions.col

object DailySales {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.getOrCreate()

    val orders = spark.read.parquet("s3://lake/orders")
    val customers = spark.table("crm.customers")
    val sales = orders.join(customers, "customer_id")

    println(s"${sales.count()} sales")
    sales.write.partitionBy("country").parquet("s3://lake/sales")

    val returns = spark.table("shop.returns").join(customers, "customer_id")
    returns.filter(col("amount") > 0).coalesce(1).write.csv("s3://reports/returns")
  }
}
