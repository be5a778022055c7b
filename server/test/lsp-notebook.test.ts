import assert from "node:assert/strict";
import { Editor } from "./support/editor";
import { COALESCE, COALESCE_FIXED } from "./support/jobs";
import { scratch } from "./support/scratch";

const DEFINITION = 'sales = spark.table("a.x").distinct()';
const [FIRST, SECOND] = ['sales.write.parquet("/a")', 'pass\nsales.write.parquet("/b")'];

describe("a notebook in the language server", () => {
  let editor: Editor;

  beforeEach(async () => (editor = await Editor.start(scratch())));
  afterEach(async () => assert.equal(await editor.stop(), 0));

  it("has squiggles, traces and fixes across cells", async () => {
    await editor.openNotebook("job.ipynb", { define: DEFINITION, first: FIRST, second: SECOND });
    const [diagnostic, ...others] = await editor.nextDiagnostics("job.ipynb#second");
    assert.deepEqual([diagnostic?.range, others], [editor.rangeOf("job.ipynb#second", "parquet"), []]);
    assert.equal(diagnostic?.relatedInformation?.at(-1)?.location.uri, editor.uri("job.ipynb#first"));
    assert.match(diagnostic?.message ?? "", /line 1 of cell 2/);
    assert.match((await editor.hover("job.ipynb#second", "parquet")) ?? "", /Cache sales/);
    const [fix] = await editor.actions("job.ipynb#second", "parquet");
    assert.equal(editor.applied("job.ipynb#define", fix), `${DEFINITION}\nsales.cache()`);
  });

  it("keeps them right as cells are added, moved and deleted", async () => {
    const squiggles = async (cell: string) => (await editor.nextDiagnostics(`job.ipynb#${cell}`)).length;
    await editor.openNotebook("job.ipynb", { define: DEFINITION, first: FIRST });
    assert.equal(await squiggles("first"), 0);
    await editor.spliceCells("job.ipynb", 2, 0, { second: SECOND });
    assert.equal(await squiggles("second"), 1);
    await editor.spliceCells("job.ipynb", 1, 2, { second: SECOND, first: FIRST });
    assert.deepEqual(await Promise.all([squiggles("second"), squiggles("first")]), [0, 1]);
    const cleared = squiggles("first");
    await editor.spliceCells("job.ipynb", 2, 1, {});
    assert.deepEqual([await cleared, await squiggles("second")], [0, 0]);
  });

  it("offers fix-all only under the notebook's own kind, for all its cells at once", async () => {
    await editor.openNotebook("job.ipynb", { one: COALESCE, two: `pass\n${COALESCE}` });
    assert.deepEqual(await editor.actions("job.ipynb#one", "spark", ["source.fixAll"]), []);
    const [action] = await editor.actions("job.ipynb#one", "spark", ["notebook.source.fixAll"]);
    assert.deepEqual(
      [editor.applied("job.ipynb#one", action), editor.applied("job.ipynb#two", action)],
      [COALESCE_FIXED, `pass\n${COALESCE_FIXED}`],
    );
  });
});
