import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { REPOSITORY } from "../../server/test/support/built";
import { notebookOf } from "./support/notebook";
import { useVsCode } from "./support/suite";
import type { VsCode } from "./support/vscode";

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

const CELLS = [
  'sales = spark.table("orders").join(spark.table("customers"), "id")',
  'sales.write.parquet("/first")',
  'sales.write.json("/second")',
];

const NOTEBOOK = notebookOf(CELLS, "Sales by customer");

const EXAMPLE = readFileSync(join(REPOSITORY, "examples/daily_sales.py"));

describe("the packaged extension in VS Code", () => {
  let vscode: VsCode;

  const lens = (): Locator => vscode.page.locator(".codelens-decoration a", { hasText: "sales is computed twice" });
  const heading = (name: string): Promise<void> => vscode.preview.getByRole("heading", { name, level: 1 }).waitFor();

  /** The menu's first row. */
  async function takeFix(hasText: string): Promise<void> {
    await vscode.page.locator(".action-widget .monaco-list-row.focused", { hasText }).waitFor();
    await vscode.page.keyboard.press("Enter");
  }

  async function expand(step: string): Promise<void> {
    const item = vscode.page.locator(".getting-started-step", { hasText: step });
    await vscode.repeatUntil(item.and(vscode.page.locator(".expanded")), () => item.getByText(step).click());
  }

  async function walkthrough(step: string): Promise<void> {
    await vscode.retry(async () => {
      await vscode.commandWith("Welcome: Open Walkthrough...", "Get started with sparkvet");
      await expand(step);
    });
  }

  useVsCode({ ...JOBS, "job.ipynb": NOTEBOOK, "daily_sales.py": EXAMPLE }, (started) => (vscode = started));

  for (const [name, text] of Object.entries(JOBS)) {
    it(`shows a squiggle, explains it, and applies and undoes its fix in ${name}`, async () => {
      await vscode.open(name);
      await vscode.goToSquiggle("sales.coalesce", "coalesce");
      assert.match(await vscode.hoverOn("sales.coalesce", "coalesce", "Safe fix:"), /coalesce-one-write/);
      await vscode.screenshot(`${name}-hover`);

      await vscode.repeatUntil(vscode.line("sales.repartition"), async () => {
        const [fix, ...others] = await vscode.quickFixes("sales.coalesce", "coalesce");
        await vscode.screenshot(`${name}-quick-fix`);
        assert.match(fix ?? "", /repartition/);
        assert.ok(others.includes("Ignore coalesce-one-write here"), others.join());
        await takeFix("repartition");
      });
      await vscode.squiggles.waitFor({ state: "detached" });
      assert.equal(await vscode.text(), text.replace("coalesce", "repartition"));

      await vscode.page.keyboard.press("Control+Z");
      await vscode.squiggles.waitFor();
      assert.equal(await vscode.text(), text);
    });
  }

  it("opens the concept's page from a hover, and the rule's from the diagnostic's code", async () => {
    await vscode.open("daily_sales.py");
    await Promise.all([lens().waitFor(), vscode.squiggles.first().waitFor()]);
    await vscode.hoverOn("partitionBy", "parquet", "Learn more", async (hover) => {
      const [box, why] = [await hover.boundingBox(), await hover.getByText("Why:").boundingBox()];
      assert.ok(box && why && why.y + why.height <= box.y + box.height, "the fix and the reason need no scrolling");
      await vscode.screenshot("trace-hover");
      await hover.getByText("Recomputation and caching").click();
    });
    await heading("Recomputation and caching");
    await vscode.screenshot("concept-page");

    await vscode.tidy();
    await vscode.open("job.py");
    await vscode.squiggles.waitFor();
    await vscode.hoverOn("sales.coalesce", "coalesce", "Learn more", (hover) => hover.locator("a.code-link").click());
    await heading("coalesce-one-write");
  });

  it("shows hints, a lens, and hovers on a frame and a method", async () => {
    await vscode.open("daily_sales.py");
    await vscode.line("orders.join").getByText("shuffle").waitFor();
    await vscode.line("sales.count").getByText("action").waitFor();
    await lens().waitFor();
    await vscode.hoverOn("orders.join", "join", "lazy, shuffles");
    await vscode.hoverOn("partitionBy", "sales", "Computed by", async (hover) => {
      await vscode.screenshot("frame-hover");
      await hover.getByText("line 5").click();
    });
    await vscode.cursorAt("Ln 5,").waitFor();
    await vscode.repeatUntil(vscode.page.getByRole("tab", { name: /Lineage/ }), () => lens().click());
    await vscode.lineage.locator(".node.source", { hasText: "crm.customers" }).waitFor();
  });

  it("finds a fault across a notebook's cells, fixes it in another cell, and follows an edit", async () => {
    await vscode.open("job.ipynb");
    const squiggle = vscode.page.locator(".notebook-editor .squiggly-warning");
    await Promise.all([squiggle.waitFor(), lens().waitFor()]);
    const cached = vscode.page.locator(".view-lines", { hasText: "customers" }).filter({ hasText: "cache()" });
    await vscode.repeatUntil(cached, () =>
      vscode.hoverOn("/second", "json", "Learn more", async (hover) => {
        assert.match(await hover.innerText(), /the write on line 1 of cell 3/);
        await vscode.screenshot("notebook");
        await hover.getByText("Quick Fix...").click();
        await takeFix("Cache sales");
      }),
    );
    await squiggle.waitFor({ state: "detached" });

    await vscode.clickOn("cache()", "sales");
    await vscode.page.keyboard.press("Control+Slash");
    // A cache that is commented out has been weighed, so the repeat comes back as info.
    await vscode.page.locator(".notebook-editor .squiggly-info").waitFor();
  });

  it("restarts, and checks the files that are not open", async () => {
    // The server starts with the first file, and an earlier test may not have opened one.
    await vscode.open("job.ipynb");
    await vscode.restartServer();
    await vscode.command("sparkvet: Check Workspace");
    await vscode.notified(/sparkvet: \d+ findings in 4 files/);
    await vscode.page.locator(".markers-panel .monaco-list-row", { hasText: "daily_sales.py" }).first().waitFor();
    await vscode.screenshot("workspace");
  });

  it("leads from the walkthrough to an untitled example with findings", async () => {
    await walkthrough("Look at a job with faults");
    await vscode.page.getByAltText("A hover explains").evaluate((image: HTMLImageElement) => image.decode());
    await vscode.screenshot("walkthrough");
    await vscode.page.getByText("Open an example").click();
    await vscode.squiggles.first().waitFor();
  });

  for (const [step, link, page] of [
    ["See what Spark will run", "shuffle", "Shuffles"],
    ["Check your own code", "accepted findings", "Old code"],
    ["Put a real run on your code", "Event logs", "Event logs"],
  ] as const) {
    it(`opens a page from a link in the walkthrough's step "${step}"`, async () => {
      await walkthrough(step);
      const links = vscode.preview.locator("a");
      await links.filter({ hasText: link }).first().waitFor();
      for (const target of await links.evaluateAll((all) => all.map((each) => each.getAttribute("href") ?? ""))) {
        if (target.startsWith("https://")) continue;
        const [folder, name]: [string, string] = JSON.parse(
          decodeURIComponent(target.replace("command:sparkvet.openPage?", "")),
        );
        assert.ok(existsSync(join(REPOSITORY, "docs", folder, `${name}.md`)), target);
      }
      const tab = vscode.page.getByRole("tab", { name: /Preview/ }).last();
      await vscode.repeatUntil(tab, () => links.filter({ hasText: link }).first().click());
      await vscode.screenshot(`walkthrough-${page}`);
      await vscode.retry(async () => {
        await tab.click();
        await vscode.command("View: Close Editors in Other Groups");
        await vscode.page.getByRole("tab", { name: /Walkthrough/ }).waitFor({ state: "detached" });
      });
      await vscode.preview.getByRole("heading", { name: page }).first().waitFor();
    });
  }

  it("runs the walkthrough's buttons, and says that Scala's colours need an extension", async () => {
    const press = (name: string) => vscode.page.locator(".step-description-container").getByText(name).click();
    await walkthrough("Put a real run on your code");
    await vscode.repeatUntil(vscode.picker.filter({ hasText: "A Spark event log" }), () => press("Load Event Log"));
    await vscode.closePicker();

    await expand("Check your own code");
    await vscode.page.getByText("its colours need a Scala extension").waitFor();
    await press("Check Workspace");
    await vscode.notified(/sparkvet: \d+ findings/);
    await vscode.page.locator(".markers-panel").waitFor();
    await vscode.command("View: Toggle Panel Visibility");

    await expand("See what Spark will run");
    await press("Choose what is shown");
    await vscode.page.locator(".settings-editor [data-key^='sparkvet.']").first().waitFor();
  });
});
