import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { showsSpark } from "../../src/engine/signs";
import { Trees } from "../../src/engine/trees";
import type { Site } from "../../src/flow/execution";
import { startParsers } from "../../src/languages/parsers";
import { languageOf, openDocument } from "../../src/source/open";
import { DEFAULT_CONFIG } from "../../src/workspace/config/config";
import { Workspace } from "../../src/workspace/workspace";
import { GRAMMARS } from "../support/built";
import { FIXTURES } from "../support/fixtures";
import { CLEAN, COALESCE, COALESCE_FIXED, COLLECT } from "../support/jobs";
import { check, inFull } from "../support/mutations";
import { scratch, scratchCopy } from "../support/scratch";

/** The findings in one file, which must be the same with no shortcut taken. */
function findingsIn(files: Record<string, string>, name: string) {
  const folder = scratch(files);
  const [quick = [], exhaustive] = [false, true].map((exhaustive) => {
    const workspace = new Workspace({ config: { ...DEFAULT_CONFIG, exhaustive } });
    return check(workspace, join(folder, name), name).findings.map(inFull);
  });
  assert.deepEqual(quick, exhaustive);
  return quick;
}

const rulesIn = (files: Record<string, string>, name: string) => findingsIn(files, name).map(({ rule }) => rule);

describe("passing over files without Spark", () => {
  before(() => startParsers(GRAMMARS));

  for (const [name, text] of [
    ["prose.py", '"""Sends it to spark.table."""\n# import pyspark\nname = "spark"\nwait = timedelta(1)\n'],
    ["pandas.py", "import pandas as pd\nframe = pd.DataFrame()\nout.write(open(p).read())\n"],
    ["sparkline.py", "def cards(rows):\n    spark = rows[-9:]\n    return {'line': spark}\n"],
    ["package.py", "from app.spark import queue\n"],
    ["Lists.scala", 'package a\nobject A { xs.groupBy(_.id); out.write(bytes); val end = "^a$" }\n'],
    ["Json.scala", "package a\nimport org.json4s.jackson.Serialization.write\nobject A { write(xs) }\n"],
    ["Scio.scala", "package a\nimport com.spotify.scio._\nobject A { sc.parallelize(xs).countByKey }\n"],
  ] as const) {
    it(`sees none in ${name}`, () => {
      assert.equal(showsSpark(openDocument(`/${name}`, text, languageOf(name) ?? "python")), false);
    });
  }

  for (const [what, text] of [
    ["a local that is used as a session", "def run():\n    spark = start()\n    spark.table('a').show()\n"],
    ["the shell's name in another function", "def a():\n    spark = 1\ndef b():\n    run(spark)\n"],
    ["the shell's name after a function", "def a():\n    spark = 1\nrun(spark)\n"],
    ["the shell's name as an argument", "def a():\n    run(\n        spark = spark,\n    )\n"],
  ] as const) {
    it(`sees ${what}`, () => assert.equal(showsSpark(openDocument("/job.py", text, "python")), true));
  }

  for (const [name, text] of [
    ["template.py", `print(f"rows: {spark.table('a').collect()}")\n`],
    ["after-quotes.py", `note = "it's" # don't\n${COLLECT}`],
    ["reader.py", 'rows = (session.read # the source\n  .parquet("/a").collect())\n'],
    ["named-reader.py", 'reader = session.read\nrows = reader.parquet("/a").collect()\n'],
    ["passed-reader.py", 'def rows(reader):\n    return reader.parquet("/a").collect()\nrows(session.read)\n'],
    ["Template.scala", 'package a\nobject A { println(s"${spark.table(name).collect()}") }\n'],
    ["Column.scala", `package a\nobject A { val quote = '"'; def f() = load().filter($"n" > 1).collect() }\n`],
    ["Symbol.scala", "package a\nobject A { def f() = load().select('n).collect() }\n"],
    ["shell.scala", 'load().select(col("n")).collect()\n'],
  ] as const) {
    it(`misses none in ${name}`, () => assert.deepEqual(rulesIn({ [name]: text }, name), ["unbounded-collect"]));
  }

  it("takes no column of Scalding's for one of Spark's", () => {
    const job = "package a\nimport com.twitter.scalding._\nobject A { def f() = load().select('n).collect() }\n";
    assert.deepEqual(rulesIn({ "A.scala": job }, "A.scala"), []);
  });

  it("misses no helper that only hands a frame on to another", () => {
    const files = {
      "main.py": 'import loops\nloops.export(spark.table("a.b").distinct())\n',
      "loops.py": "import sinks\ndef export(rows):\n    for place in places():\n        sinks.save(rows, place)\n",
      "sinks.py": "def save(rows, place):\n    print(place, rows.count())\n",
    };
    assert.deepEqual(rulesIn(files, "loops.py"), ["action-in-loop"]);
  });

  it("offers no fix in a helper that code without Spark calls too", () => {
    const files = {
      "sizes.py": "def size(rows):\n    return len(rows.collect())\n",
      "main.py": 'import sizes\nsizes.size(spark.table("a.b"))\n',
    };
    const local = "import polars, sizes\nsizes.size(polars.scan_csv(path))\n";
    const fixesIn = (all: Record<string, string>) => findingsIn(all, "sizes.py").map(({ fixes }) => fixes.length);
    assert.deepEqual([fixesIn(files), fixesIn({ ...files, "local.py": local })], [[1], [0]]);
  });

  it("finds the one caller among many modules that each have a `run`, before and after it has indexed them", () => {
    const modules = Array.from({ length: 60 }, (_, n): [string, string][] => [
      [`lib/step${n}.py`, "def run(rows):\n    return rows.collect()\n"],
      [`jobs/job${n}.py`, `from lib import step${n}\nstep${n}.run(spark.table("a.b"))\n`],
    ]);
    const folder = scratch(Object.fromEntries(modules.flat()));
    const workspace = new Workspace();
    const counts = () => modules.map((_, n) => check(workspace, join(folder, `lib/step${n}.py`), "").findings.length);
    workspace.setBuffer(join(folder, "jobs/job7.py"), "");
    assert.deepEqual(counts(), Array<number>(60).fill(1).with(7, 0));
    workspace.setBuffer(join(folder, "jobs/job7.py"), modules[7]?.[1]?.[1] ?? "");
    assert.deepEqual(counts(), Array<number>(60).fill(1));
  });
});

describe("what the runs of a file share", () => {
  before(() => startParsers(GRAMMARS));

  const STORE = `class Store:
    def __init__(self, spark, name):
        self.rows = spark.read.json(name).dropDuplicates(["id"])
`;

  it("is no change that one run made to a value of a declared class", () => {
    const job = `from store import Store
import pyspark
def careful(store: Store):
    store.rows = store.rows.limit(5)
    return store.rows.collect()
def careless(store: Store):
    return store.rows.collect()
`;
    const store = STORE.replace("spark, name", "name");
    const found = findingsIn({ "store.py": store, "job.py": job }, "job.py");
    assert.deepEqual(
      found.map(({ rule, start }) => [rule, start]),
      [["unbounded-collect", job.lastIndexOf("collect")]],
    );
  });

  it("is not one instance for two values of that class", () => {
    const job = (second: string) => `from store import Store
import pyspark
def warm(store: Store):
    print(store.rows)
def save(one: Store, other: Store):
    one.rows.write.parquet("/a")
    ${second}.rows.write.parquet("/b")
`;
    const rules = ["one", "other"].map((second) => rulesIn({ "store.py": STORE, "job.py": job(second) }, "job.py"));
    assert.deepEqual(rules, [["uncached-reuse"], []]);
  });

  it("costs none of them its steps, whichever needs it first", () => {
    const constants = Array.from({ length: 300 }, (_, n) => `print(${n})`).join("\n");
    const job = "import pyspark, settings\ndef a():\n    settings.name\ndef b():\n    settings.name\n";
    const traced = new Workspace().trace(join(scratch({ "settings.py": constants, "job.py": job }), "job.py"));
    const [, first, second] = traced.kind === "traced" ? traced.routines.map(({ steps }) => steps) : [];
    assert.ok(first && first < 300);
    assert.equal(first, second);
  });
});

describe("running only the functions that lead to a place", () => {
  before(() => startParsers(GRAMMARS));

  it("leaves out none that makes a frame there", () => {
    const workspace = new Workspace();
    const makersOf = (path: string, offset: number, towards?: number) => {
      const traced = workspace.trace(path, towards);
      assert.equal(traced.kind, "traced");
      const makers = traced.routines.filter(({ plan }) =>
        plan.frames.some(({ site, order }) => order > plan.start && isAt(site, path) && site.span.start === offset),
      );
      return { names: makers.map(({ names }) => names.join(".")), runs: traced.routines.length };
    };
    const isAt = (site: Site, path: string) => site.module.document.path === path;
    const copy = scratchCopy(join(FIXTURES, "calls"));
    let [shared, spared] = [0, 0];
    for (const path of workspace.discover([copy, scratchCopy(join(FIXTURES, "scala-app"))]).files) {
      const traced = workspace.trace(path);
      const sites = traced.kind === "traced" ? traced.routines.flatMap(({ plan }) => plan.frames) : [];
      for (const offset of new Set(sites.flatMap(({ site }) => (isAt(site, path) ? site.span.start : [])))) {
        const [all, some] = [makersOf(path, offset), makersOf(path, offset, offset)];
        assert.deepEqual(some.names, all.names, `${path} at ${offset}`);
        shared += Number(all.names.length > 1);
        spared += all.runs - some.runs;
      }
    }
    assert.ok(shared > 0 && spared > 0);
  });
});

describe("what is kept in memory", () => {
  before(() => startParsers(GRAMMARS));

  it("is not a project whose last file has been checked", () => {
    const job = { ".git/HEAD": "", "job.py": COLLECT };
    const paths = [scratch(job), scratch(job)].map((folder) => join(folder, "job.py"));
    const workspace = new Workspace();
    const treeOf = (path: string) => {
      const traced = workspace.trace(path);
      return traced.kind === "traced" ? traced.routines[0]?.plan.module : assert.fail(traced.reason);
    };
    const during = Array.from(workspace.releasing(paths, paths), treeOf);
    assert.deepEqual(
      paths.map((path, place) => treeOf(path) === during[place]),
      [false, true],
    );
  });

  it("is the trees that were used last, within a budget", () => {
    const trees = new Trees(2 * CLEAN.length);
    const documents = ["a", "b", "c", "d"].map((name) => openDocument(`/${name}.py`, CLEAN, "python"));
    const first = documents.map((document) => {
      trees.trim();
      return trees.of(document);
    });
    const isKept = documents.map((document, place) => trees.of(document) === first[place]);
    assert.deepEqual([isKept[0], isKept[3]], [false, true]);
  });

  it("is every tree of one evaluation, however small the budget", () => {
    const trees = new Trees(1);
    const documents = ["a", "b"].map((name) => openDocument(`/${name}.py`, CLEAN, "python"));
    const first = documents.map((document) => trees.of(document));
    const areKept = () => documents.map((document, place) => trees.of(document) === first[place]);
    assert.deepEqual(areKept(), [true, true]);
    trees.trim();
    assert.deepEqual(areKept(), [false, false]);
  });

  it("is not a notebook's outputs, which a fix reads again and keeps, unless the file has changed", () => {
    const notebook = (source: string) =>
      JSON.stringify({ cells: [{ cell_type: "code", source, outputs: [{ text: "A".repeat(300_000) }] }] });
    const folder = scratch({ "a.ipynb": notebook(COALESCE), "b.ipynb": notebook(COALESCE) });
    const workspace = new Workspace();
    const [a, b] = [join(folder, "a.ipynb"), join(folder, "b.ipynb")];
    for (const path of [a, b]) check(workspace, path, path);
    writeFileSync(b, notebook(CLEAN));
    const [fixed, stale] = [workspace.fix(a, "safe"), workspace.fix(b, "safe")];
    assert.equal(fixed.kind === "fixed" && workspace.write(fixed).kind, "fixed");
    assert.equal(readFileSync(a, "utf8"), notebook(COALESCE_FIXED));
    assert.match(stale.kind === "failed" ? stale.reason : "", /changed while it was being checked/);
  });
});
