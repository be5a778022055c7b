import org.apache.spark.sql._
import org.apache.spark.sql.functions._

class CostliestFrame(spark: SparkSession) {
  def theLookupIsTheLesserPart(): Unit = {
    val staff = spark.table("hr.people").join(spark.table("hr.badges"), "person")
    staff.write.parquet("/out/staff")
    val sales = spark.table("shop.lines").join(spark.table("shop.orders"), "order").join(spark.table("shop.items"), "sku")
    val prizes = sales.join(staff, Seq("person"), "left")
    prizes.write.parquet("/out/prizes") // expect: uncached-reuse info
    prizes.write.json("/out/prizes.json") // expect: uncached-reuse
  }

  def theFirstFrameIsTheGreaterPart(): Unit = {
    val sales = spark.table("shop.lines").join(spark.table("shop.orders"), "order").join(spark.table("shop.items"), "sku")
    sales.write.parquet("/out/sales")
    val prizes = sales.join(spark.table("hr.people"), Seq("person"), "left")
    prizes.write.parquet("/out/prizes") // expect: uncached-reuse
    prizes.write.json("/out/prizes.json") // expect: uncached-reuse info
  }
}
