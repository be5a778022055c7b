package shop

import org.apache.spark.sql.DataFrame

package object common {
  implicit class Previews(frame: DataFrame) {
    def sampleRows: DataFrame = frame.limit(10)
  }
}
