import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findingsIn, sparkvet } from "./support/built";
import { Editor } from "./support/editor";
import { COALESCE, TO_PANDAS } from "./support/jobs";
import { scratch } from "./support/scratch";

const NAME = "sparkvet-baseline.txt";
const OLD = 'def load():\n    return spark.table("a.x").where("n > 0").toPandas()\n';

function accepted(files: Record<string, string>) {
  const folder = scratch(files);
  assert.equal(sparkvet(folder, ["check", "--write-baseline"]).status, 0);
  return {
    folder,
    write: (name: string, text: string) => writeFileSync(join(folder, name), text),
    entries: () => readFileSync(join(folder, NAME), "utf8").trim().split("\n").slice(1),
    lines: (...args: string[]) => findingsIn(folder, ...args).map(({ line }) => line),
  };
}

describe("a baseline", () => {
  it("follows a file that is renamed or moved, but not one that is copied", () => {
    const { folder, write, lines, entries } = accepted({ "job.py": OLD + COALESCE, "jobs/keep.py": "" });
    write("copy.py", OLD + COALESCE);
    assert.deepEqual(lines(), [2, 3]);
    rmSync(join(folder, "copy.py"));
    rmSync(join(folder, "job.py"));
    write("jobs/daily.py", OLD + COALESCE + TO_PANDAS);
    assert.deepEqual(lines(), [4]);
    sparkvet(folder, ["check", "--prune-baseline"]);
    assert.deepEqual(
      entries().map((entry) => entry.split(" ")[0]),
      ['"jobs/daily.py"', '"jobs/daily.py"'],
    );
  });

  it("covers old findings when lines move and code is reformatted, and no new one", () => {
    const { folder, write, lines } = accepted({ "job.py": OLD });
    assert.match(sparkvet(folder, ["check"]).stderr, /no findings\.\nThe baseline covers 1 more finding/);
    const reformatted =
      "import os\n\n\ndef load():\n    return (\n        spark.table('a.x')  # all\n        .where('n > 0',)\n        .toPandas()\n    )\n";
    write("job.py", reformatted);
    assert.deepEqual([lines(), lines("--no-baseline"), lines("--isolated")], [[], [8], [8]]);
    write("job.py", TO_PANDAS + reformatted);
    assert.deepEqual(lines(), [1]);
  });

  for (const option of ["--prune-baseline", "--write-baseline"]) {
    it(`keeps the entries of a file with gaps through ${option}, each once`, () => {
      const { folder, write, entries } = accepted({
        "broken.py": TO_PANDAS + OLD,
        "job.py": "from helper import load\nload().toPandas()\n",
        "helper.py": 'def load():\n    return spark.table("a.x")\n',
      });
      const before = entries();
      assert.equal(before.length, 3);
      write("broken.py", `${TO_PANDAS}def load(\n`);
      write("helper.py", "\0");
      assert.match(sparkvet(folder, ["check", option]).stderr, /2 files were only partly analysed/);
      assert.deepEqual(entries(), before);
    });
  }

  it("does not cover a copy of an old fault", () => {
    const { write, lines } = accepted({ "job.py": TO_PANDAS });
    write("job.py", TO_PANDAS + TO_PANDAS);
    assert.deepEqual(lines(), [2]);
  });

  it("in format 1 stays readable", () => {
    const folder = scratch({
      "a b/job.py": OLD,
      [NAME]: 'sparkvet baseline, format 1\r\n"a b/job.py" unbounded-collect 0c00b023abd41754\r\n',
    });
    assert.deepEqual(findingsIn(folder), []);
  });

  it("covers a finding whose severity and message have changed", () => {
    const { folder, write, lines } = accepted({ "job.py": TO_PANDAS });
    const [before] = findingsIn(folder, "--no-baseline");
    write("sparkvet.toml", 'sizes.d = "900 GB"');
    const [after] = findingsIn(folder, "--no-baseline");
    assert.notEqual(after?.severity, before?.severity);
    assert.notEqual(after?.message, before?.message);
    assert.deepEqual(lines(), []);
  });

  it("covers a warning that has moved from a look-up to the costlier frame that is made from it", () => {
    const job = [
      'staff = spark.table("hr.people").join(spark.table("hr.badges"), "person")',
      'staff.write.parquet("/out/staff")',
      'sales = spark.table("shop.lines").join(spark.table("shop.orders"), "order").join(spark.table("shop.items"), "sku")',
      'prizes = sales.join(staff, "person", "left")',
      'prizes.write.parquet("/out/prizes")\n',
    ].join("\n");
    const { write, lines } = accepted({ "job.py": job });
    const warned = (): number[] => lines("--no-baseline", "--min-severity", "warning");
    const before = warned();
    write("job.py", `${job}prizes.write.json("/out/prizes.json")\n`);
    assert.deepEqual([before, warned(), lines()], [[5], [6], []]);
  });

  it("can be named on the command line or in the config", () => {
    const folder = scratch({ "jobs/job.py": OLD });
    sparkvet(folder, ["check", "--write-baseline", "old.txt", "jobs"]);
    assert.deepEqual(
      [findingsIn(folder).length, findingsIn(join(folder, "jobs"), "--baseline", "../old.txt").length],
      [1, 0],
    );
    writeFileSync(join(folder, "sparkvet.toml"), 'baseline = "old.txt"');
    assert.deepEqual(findingsIn(folder), []);
  });

  it("is pruned of what is gone, and takes nothing new", () => {
    const { folder, write, entries, lines } = accepted({ "a.py": OLD, "b.py": OLD, "c.py": OLD });
    write("a.py", COALESCE);
    rmSync(join(folder, "b.py"));
    assert.match(sparkvet(folder, ["check", "--prune-baseline"]).stderr, /Removed 2 findings/);
    assert.deepEqual([entries().map((entry) => entry.split(" ")[0]), lines()], [['"c.py"'], [1]]);
  });

  it("keeps the files and rules that a partial run did not check", () => {
    const { folder, entries } = accepted({ "a.py": OLD + COALESCE, "b.py": OLD });
    const before = entries();
    sparkvet(folder, ["check", "--select", "coalesce-one-write", "--write-baseline", "a.py"]);
    assert.deepEqual([entries(), readFileSync(join(folder, "a.py"), "utf8")], [before, OLD + COALESCE]);
  });

  it("merges in git when two branches each fix a file", () => {
    const { folder, write } = accepted({ "a.py": OLD, "b.py": OLD, "c.py": OLD });
    const base = readFileSync(join(folder, NAME), "utf8");
    const without = (name: string) => base.replace(new RegExp(`^"${name}.*\\n`, "m"), "");
    write("ours", without("a"));
    write("theirs", without("c"));
    const { status, stdout } = spawnSync("git", ["merge-file", "-p", "ours", NAME, "theirs"], {
      cwd: folder,
      encoding: "utf8",
    });
    assert.deepEqual([status, stdout.match(/\w\.py/g)], [0, ["b.py"]]);
  });

  for (const [content, cause] of [
    ["notes\n", /not a sparkvet baseline/],
    ["sparkvet baseline, format 2\n", /needs a newer sparkvet/],
    ["sparkvet baseline, format 1\n<<<<<<< HEAD\n", /:2: an unresolved merge conflict/],
  ] as const) {
    it(`that cannot be read is neither used nor overwritten: ${cause.source}`, () => {
      const folder = scratch({ "job.py": OLD, "old.txt": content });
      for (const option of ["--baseline", "--write-baseline"]) {
        const { status, stderr } = sparkvet(folder, ["check", option, "old.txt"]);
        assert.deepEqual([status, cause.test(stderr)], [2, true]);
      }
      assert.equal(readFileSync(join(folder, "old.txt"), "utf8"), content);
    });
  }

  it("and the config give the editor the findings of the command line", async () => {
    const config =
      '[rules]\ncoalesce-one-write = "error"\n[per-file-rules]\n"reports/" = { coalesce-one-write = "info" }\n';
    const { folder, write } = accepted({ "job.py": OLD, "reports/job.py": "", "sparkvet.toml": config });
    const editor = await Editor.start(folder);
    const seen = [];
    for (const name of ["job.py", "reports/job.py"]) {
      write(name, OLD + COALESCE);
      for (const { message, range, severity = 0 } of await editor.open(name, OLD + COALESCE)) {
        seen.push([name, range.start.line + 1, ["", "error", "warning", "info"][severity], message]);
      }
    }
    await editor.stop();
    assert.deepEqual(
      seen.map((finding) => finding[2]),
      ["error", "info", "info"],
    );
    assert.deepEqual(
      seen,
      findingsIn(folder).map(({ path, line, severity, message }) => [path, line, severity, message]),
    );
  });
});
