package sparkvet

import java.io.ByteArrayOutputStream
import java.lang.reflect.InvocationTargetException
import org.apache.spark.SparkEnv
import org.apache.spark.sql.SparkSession

/** Calls the `run` of a compiled case, and gives back what it printed or threw. */
class Runner {
  /** Py4J cannot call the methods of SparkEnv on Spark 4. */
  def memoryManager: AnyRef = SparkEnv.get.memoryManager

  def run(name: String, spark: SparkSession): String = {
    val output = new ByteArrayOutputStream
    Console.withOut(output) {
      try getClass.getClassLoader.loadClass(name).getMethod("run", classOf[SparkSession]).invoke(null, spark)
      catch { case thrown: InvocationTargetException => println(s"raised ${thrown.getCause.getClass.getName}") }
    }
    output.toString("UTF-8")
  }
}
