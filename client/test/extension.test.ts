import assert from "node:assert/strict";
import { scratch } from "../../server/test/support/scratch";
import { VsCode } from "./support/vscode";

const JOBS = {
  "job.py": `from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()

sales = spark.table("orders").join(spark.table("customers"), "id")
sales.coalesce(1).write.csv("/out")
`,
  "Job.scala": `import org.apache.spark.sql.SparkSession

object Job {
  def run(spark: SparkSession): Unit = {
    val sales = spark.table("orders").join(spark.table("customers"), "id")
    sales.coalesce(1).write.csv("/out")
  }
}
`,
};

describe("the packaged extension in VS Code", () => {
  let vscode: VsCode;

  before(async () => {
    vscode = await VsCode.start(scratch(JOBS));
  });

  afterEach(async function () {
    if (this.currentTest?.state === "failed") await vscode.screenshot(`failed ${this.currentTest.title}`);
  });

  // Still unset if the start failed.
  after(() => vscode?.stop());

  for (const [name, text] of Object.entries(JOBS)) {
    it(`shows a squiggle, explains it and applies its fix in ${name}`, async () => {
      await vscode.open(name);
      await vscode.goToSquiggle();
      assert.match(await vscode.hover("Fix:"), /coalesce-one-write/);
      await vscode.screenshot(`${name}-hover`);

      const [fix, ...others] = await vscode.quickFixes();
      await vscode.screenshot(`${name}-quick-fix`);
      assert.match(fix ?? "", /repartition/);
      assert.ok(others.includes("Ignore coalesce-one-write here"), others.join());

      await vscode.page.keyboard.press("Enter");
      await vscode.editor.locator(".view-line", { hasText: "repartition" }).waitFor();
      await vscode.squiggles.waitFor({ state: "detached" });
      assert.equal(await vscode.text(), text.replace("coalesce", "repartition"));
    });
  }
});
