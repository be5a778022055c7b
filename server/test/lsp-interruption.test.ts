import assert from "node:assert/strict";
import * as lsp from "vscode-languageserver/node";
import { CAPABILITIES, Editor } from "./support/editor";
import { scratch } from "./support/scratch";

const HELPER = `from pyspark.sql import DataFrame

def save(df: DataFrame):
    df.coalesce(1).write.parquet("s3://lake/out")
    return spark.range(3).select("id")
`;

const CALLER = `from pyspark.sql import SparkSession
from helper import save

spark = SparkSession.builder.getOrCreate()
df = spark.table("sales.orders")
${Array.from({ length: 600 }, (_, step) => `df = df.where("n > ${step}")`).join("\n")}
save(df.join(spark.table("sales.items"), "id"))
`;

describe("while a helper's callers are run", () => {
  const callers = Object.fromEntries(Array.from({ length: 30 }, (_, place) => [`job${place}.py`, CALLER]));
  const folder = scratch({ "helper.py": HELPER, ...callers });
  let editor: Editor;
  let textDocument: lsp.TextDocumentIdentifier;

  const pull = (token = lsp.CancellationToken.None) =>
    editor.connection.sendRequest(lsp.DocumentDiagnosticRequest.type, { textDocument }, token);
  const linesOf = (report: lsp.DocumentDiagnosticReport) =>
    report.kind === "full" && report.items.map(({ code, range }) => [code, range.start.line]);
  const addLine = () => editor.change("helper.py", { range: lsp.Range.create(0, 0, 0, 0), text: "\n" });

  /** Messages are taken in order, so once this has its answer, the check that was asked for before it has begun. */
  async function complete() {
    const position = { line: 4, character: HELPER.lastIndexOf("id") - HELPER.lastIndexOf("    return") };
    const items = await editor.connection.sendRequest(lsp.CompletionRequest.type, { textDocument, position });
    return Array.isArray(items) && items.map(({ label }) => label);
  }

  beforeEach(async () => {
    editor = await Editor.start(folder, { textDocument: { ...CAPABILITIES.textDocument, diagnostic: {} } });
    textDocument = { uri: editor.uri("helper.py") };
    void editor.open("helper.py", HELPER);
  });
  afterEach(() => editor.stop());

  it("a completion does not wait, and the check still ends", async () => {
    const checked = pull();
    assert.deepEqual(await Promise.race([checked, complete()]), ["id"]);
    assert.deepEqual(linesOf(await checked), [["coalesce-one-write", 3]]);
  });

  it("an edit starts the check again, and ends a question about the old text", async () => {
    const [checked, hovered] = [pull(), editor.hover("helper.py", "coalesce")];
    await complete();
    await addLine();
    await assert.rejects(hovered, { code: lsp.LSPErrorCodes.ContentModified });
    assert.deepEqual(linesOf(await checked), [["coalesce-one-write", 4]]);
  });

  it("a question can be taken back, and the next is answered", async () => {
    const source = new lsp.CancellationTokenSource();
    const checked = pull(source.token);
    await complete();
    source.cancel();
    await assert.rejects(checked, { code: lsp.LSPErrorCodes.RequestCancelled });
    assert.deepEqual(linesOf(await pull()), [["coalesce-one-write", 3]]);
  });
});
