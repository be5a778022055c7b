import assert from "node:assert/strict";
import type { FrameLocator, Locator } from "playwright-core";
import { scratch } from "../../server/test/support/scratch";
import { VsCode } from "./support/vscode";

const JOB = `from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()

orders = (
    spark.read.parquet("s3://lake/orders")
    .filter(F.col("status") == "paid")
    .withColumn("day", F.to_date("paid_at"))
    .withColumn("net", F.col("gross") - F.col("tax"))
    .drop("gross", "tax")
)
customers = spark.table("crm.customers").cache()

sales = orders.join(customers, "customer_id")
print(f"{sales.count()} sales")

daily = sales.groupBy("day", "country").agg(F.sum("net"))
daily.write.parquet("s3://lake/daily_sales")

countries = customers.select("country").distinct()
countries.write.saveAsTable("crm.countries")
`;

const FUNCTIONS = `import org.apache.spark.sql.SparkSession

object Job {
  def first(spark: SparkSession): Long = spark.table("<b>bold</b><img src=x>").count()

  def second(spark: SparkSession): Unit = spark.table("events").distinct().show()
}
`;

const CELLS = ['orders = spark.table("orders")', 'big = orders.filter("amount > 9")\nbig.distinct().show()'];
const NOTEBOOK = JSON.stringify({
  nbformat: 4,
  nbformat_minor: 4,
  metadata: { language_info: { name: "python" } },
  cells: CELLS.map((source) => ({ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null })),
});

describe("the lineage view in VS Code", () => {
  let vscode: VsCode;
  let view: FrameLocator;

  const node = (name: RegExp): Locator => view.getByRole("button", { name });
  const focusIsOn = (name: RegExp): Promise<void> => node(name).and(view.locator(":focus")).waitFor();
  const press = (key: string): Promise<void> => vscode.page.keyboard.press(key);
  const cursorIsAt = (text: string): Promise<void> =>
    vscode.page.locator('[id="status.editor.selection"]', { hasText: text }).waitFor();

  async function showLineage(): Promise<void> {
    await vscode.command("sparkvet: Show Lineage");
    await view.locator(".node").first().waitFor();
  }

  before(async () => {
    vscode = await VsCode.start(scratch({ "sales.py": JOB, "Job.scala": FUNCTIONS, "cells.ipynb": NOTEBOOK }));
    view = vscode.page.frameLocator("iframe.webview[src*='sparkvet']").frameLocator("#active-frame");
    await vscode.open("sales.py");
    await vscode.squiggles.first().waitFor();
    await showLineage();
  });

  afterEach(async function () {
    if (this.currentTest?.state === "failed") await vscode.screenshot(`failed ${this.currentTest.title}`);
  });

  after(() => vscode?.stop());

  it("jumps to the code on a click", async () => {
    await node(/^shuffle, sales = join.*computed 2 times/).click();
    await cursorIsAt("Ln 14, Col 20 (4 selected)");
    await vscode.screenshot("lineage");
  });

  it("works from the keyboard", async () => {
    await vscode.command("sparkvet: Show Lineage");
    await focusIsOn(/sales = join/);
    await press("ArrowDown");
    await focusIsOn(/^action, count|daily = agg/);
    await node(/^source, read parquet/).focus();
    await press("ArrowDown");
    await focusIsOn(/^fold, orders = 4 steps/);
    await press("Enter");
    await focusIsOn(/^step, filter/);
    await press("Space");
    await vscode.editor.locator(".active-line-number", { hasText: /^7$/ }).waitFor();
    await press("ArrowDown");
    await focusIsOn(/^step, withColumn, "day"/);
    await press("f");
    await focusIsOn(/^fold/);
    await press("ArrowUp");
    await press("Enter");
    await cursorIsAt("Ln 6, Col 23");
    await vscode.editor.and(vscode.page.locator(".focused")).waitFor();
  });

  it("follows an edit that is not saved, and keeps a fold open", async () => {
    await node(/^fold/).click();
    await node(/sales = join/).click();
    await cursorIsAt("Ln 14");
    await press("End");
    await vscode.page.keyboard.insertText(".cache()");
    await node(/^cache, cache, line 14/).waitFor();
    assert.equal(await view.locator(".node.recomputed").count(), 0);
    assert.equal(await node(/^step, withColumn/).count(), 2);
  });

  it("shows the function at the cursor, and its code as text", async () => {
    await vscode.open("Job.scala");
    await vscode.editor.getByText("Long").click();
    await showLineage();
    await view.getByText("<b>bold</b><img src=x>").first().waitFor();
    assert.equal(await view.locator("main b, img").count(), 0);
    assert.deepEqual(await view.locator("h2 .title").allInnerTexts(), ["Job.first"]);
    await view.getByRole("combobox").selectOption({ label: "Whole file" });
    assert.deepEqual(await view.locator("h2 .title").allInnerTexts(), ["Job.first", "Job.second"]);
  });

  it("jumps to a notebook's cell, and moves aside for a file that was opened over it", async () => {
    await vscode.page.getByRole("treeitem", { name: "cells.ipynb", exact: true }).click();
    await vscode.page.locator(".notebook-editor, .notebookOverlay").getByText("distinct").waitFor();
    await showLineage();
    await node(/^shuffle, distinct, cell 2, line 2/).click();
    await vscode.page.locator(".statusbar-item", { hasText: "Cell 2 of 2" }).waitFor();
    await vscode.page.locator(".notebookOverlay .selected-text").first().waitFor();
    assert.ok(await node(/^shuffle, distinct/).isVisible(), "the notebook must not cover the view");
    await vscode.screenshot("lineage-notebook");
  });
});
