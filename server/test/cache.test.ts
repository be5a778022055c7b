import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { Queries } from "../src/engine/queries";
import { Trees } from "../src/engine/trees";
import { startParsers } from "../src/languages/parsers";
import { CACHE } from "../src/limits";
import { DiskCache } from "../src/workspace/disk-cache";
import { Workspace } from "../src/workspace/workspace";
import { CLI, GRAMMARS, REPOSITORY, sparkvet } from "./support/built";
import { FIXTURES } from "./support/fixtures";
import { CLEAN, COALESCE, COLLECT, REUSE } from "./support/jobs";
import { ROUNDS, seeded } from "./support/random";
import { scratch } from "./support/scratch";
import { outcomesOf, upheave } from "./support/upheaval";

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

const AROUND = {
  "sparkvet.toml": 'schemas = ["ddl/*.sql"]\n',
  "requirements.txt": "pyspark==3.5.1\n",
  "spark-defaults.conf": "spark.sql.adaptive.enabled false\n",
  "ddl/orders.sql": "CREATE TABLE shop.orders (id BIGINT, amount DOUBLE);\n",
  "tables.py": 'spark.sql("CREATE TABLE shop.items (id BIGINT)")\n',
  "items.py": 'spark.table("shop.items").select("di").show()\n',
  "typo.py": 'spark.table("shop.orders").select("amont").show()\n',
};

describe("answers that are kept", () => {
  before(() => startParsers(GRAMMARS));

  for (const project of ["python-app", "imports", "scala-app", "scala-packages"]) {
    it(`are those of a first check after random edits, renames and deletions in ${project}`, () => {
      const folder = scratch(AROUND);
      cpSync(join(FIXTURES, project), folder, { recursive: true, filter: (path) => !path.endsWith(".fixed") });
      const changed = upheave(folder, filesUnder(folder), 12 * ROUNDS, seeded(project));
      assert.ok(changed > 3, `only ${changed} steps made a difference`);
    });
  }

  it("spare the parsing of all but what an edit touches", () => {
    const folder = scratch({
      "a.py": 'import lib\nlib.save(spark.table("a").distinct())\n',
      "lib.py": 'def save(rows):\n    rows.write.csv("/a")\n    rows.write.csv("/b")\n',
      "b.py": COALESCE,
      "ddl.py": 'spark.sql("CREATE TABLE a (id INT)")\n',
      "A.scala": `package jobs\nobject A { def run(spark: SparkSession) = Lib.save(spark.table("c")) }\n`,
      "B.scala": "package jobs\nobject Lib { def save(rows: DataFrame) = rows.show() }\n",
    });
    const cache = scratch();
    const parsedByCheck = () => {
      const parsed = new Set<string>();
      const original = Reflect.get(Trees.prototype, "of");
      Trees.prototype.of = function (document) {
        parsed.add(document.path.slice(folder.length + 1));
        return original.call(this, document);
      };
      try {
        const workspace = new Workspace({ cache: new DiskCache(cache, "build") });
        outcomesOf(workspace, workspace.discover([folder]).files);
        workspace.store();
      } finally {
        Trees.prototype.of = original;
      }
      return [...parsed].sort();
    };
    assert.deepEqual(parsedByCheck(), ["A.scala", "B.scala", "a.py", "b.py", "ddl.py", "lib.py"]);
    assert.deepEqual(parsedByCheck(), []);
    writeFileSync(join(folder, "b.py"), COLLECT);
    assert.deepEqual(parsedByCheck(), ["b.py"]);
    writeFileSync(join(folder, "C.scala"), "package jobs\nobject C { def run(spark: SparkSession) = spark.stop() }\n");
    assert.deepEqual(parsedByCheck(), ["C.scala"]);
  });

  it("serve no other build", () => {
    const folder = scratch();
    new DiskCache(folder, "one").save("project", () => ({ ...new Queries().snapshot(), revision: 7 }));
    const revisions = ["one", "two"].map((build) => new DiskCache(folder, build).load("project")?.revision);
    assert.deepEqual(revisions, [7, undefined]);
  });

  it("are removed, the oldest first, beyond the limits, and nothing else is", () => {
    const folder = scratch({ "notes.txt": "mine" });
    const cache = new DiskCache(folder, "build");
    const names = Array.from({ length: CACHE.files + 2 }, (_, n) => `project ${n}`);
    const age = (paths: string[], days: number) =>
      paths.forEach((path) => utimesSync(path, new Date(), new Date(Date.now() - days * 86_400_000)));
    const save = (name: string) => cache.save(name, () => new Queries().snapshot());
    names.slice(0, 2).forEach(save);
    age(filesUnder(folder), 1);
    names.slice(2).forEach(save);
    cache.prune();
    assert.deepEqual(
      names.filter((name) => !cache.load(name)),
      names.slice(0, 2),
    );
    age(filesUnder(folder), CACHE.days + 1);
    cache.prune();
    assert.deepEqual(readdirSync(folder), ["notes.txt"]);
  });
});

describe("the command line's cache", () => {
  const ARGS = ["check", "--output-format", "json"];
  const report = (folder: string, cache: string, ...args: string[]) => {
    const { status, stdout, stderr } = sparkvet(folder, [...ARGS, ...args], { SPARKVET_CACHE_DIR: cache });
    return { status, stdout, stderr };
  };
  const uncached = (folder: string) => report(folder, scratch(), "--no-cache");

  it("lies outside the project, where only its owner can read it, and is not made with --no-cache", () => {
    const [folder, home] = [scratch({ "job.py": REUSE }), scratch()];
    const env = { SPARKVET_CACHE_DIR: undefined, XDG_CACHE_HOME: home, HOME: home };
    const stored = () => filesUnder(home).filter((path) => path.endsWith(".answers"));
    sparkvet(folder, ["check", "--no-cache"], env);
    assert.deepEqual(stored(), []);
    sparkvet(folder, ["check"], env);
    assert.deepEqual([readdirSync(folder), stored().map((path) => statSync(path).mode & 0o777)], [["job.py"], [0o600]]);
  });

  describe("of the program's own bytecode", () => {
    const checkWith = (home: string, folder: string, ...args: string[]) => {
      const env = { SPARKVET_CACHE_DIR: join(folder, ".cache"), XDG_CACHE_HOME: home, HOME: home, LOCALAPPDATA: home };
      const { status, stdout } = sparkvet(folder, ["check", ...args], env);
      return { status, stdout };
    };

    it("is never in a folder that the environment names, and is not made with --no-cache", () => {
      const [folder, home] = [scratch({ "job.py": REUSE }), scratch()];
      checkWith(home, folder, "--no-cache");
      assert.deepEqual(filesUnder(home), []);
      checkWith(home, folder);
      assert.deepEqual(
        [filesUnder(home).map(extname), filesUnder(folder).map(extname)],
        [[".code"], [".answers", ".py"]],
      );
    });

    it("is made once, and serves short and long checks alike", () => {
      const [short, home] = [scratch({ "job.py": REUSE }), scratch()];
      const long = scratch({ "job.py": REUSE, "data.py": "# padding\n".repeat(40_000) });
      const first = checkWith(home, long);
      const made = filesUnder(home).map((path) => statSync(path).ino);
      assert.deepEqual(checkWith(home, short), first);
      assert.deepEqual([made.length, filesUnder(home).map((path) => statSync(path).ino)], [1, made]);
    });

    it("is passed over, and made anew, when it was damaged", () => {
      const [folder, home] = [scratch({ "job.py": REUSE }), scratch()];
      const first = checkWith(home, folder);
      const [file = ""] = filesUnder(home);
      const bad = readFileSync(file).fill(0xff, 1000, 100_000);
      writeFileSync(file, bad);
      assert.deepEqual(checkWith(home, folder), first);
      assert.ok(!readFileSync(file).equals(bad));
    });
  });

  it("masks the same secrets as a first check, also after an edit has moved them", () => {
    const job = (lead: string) => `${lead}pw = "hunter2"; rows = spark.read.option("password", pw).json("a").distinct()
rows.write.parquet("b")
rows.write.parquet("c")
`;
    const [folder, cache] = [scratch(), scratch()];
    for (const lead of ["", "x = 1; "]) {
      writeFileSync(join(folder, "job.py"), job(lead));
      const [first, ...later] = [["--no-cache"], [], []].map(
        (args) => sparkvet(folder, ["check", ...args], { SPARKVET_CACHE_DIR: cache }).stdout,
      );
      assert.match(first ?? "", /pw = "\*\*\*"/);
      assert.deepEqual(later, [first, first]);
    }
  });

  it("sees an edit that keeps a file's size and time", () => {
    const [folder, cache] = [scratch({ "job.py": COALESCE }), scratch()];
    const path = join(folder, "job.py");
    utimesSync(path, 1000, 1000);
    assert.equal(report(folder, cache).status, 1);
    writeFileSync(path, CLEAN.padEnd(COALESCE.length, "\n"));
    utimesSync(path, 1000, 1000);
    assert.equal(report(folder, cache).status, 0);
  });

  it("follows the config and the project's pins", () => {
    const job = `${REUSE}spark.conf.set("spark.sql.adaptive.enabled", "false")\nspark.table("a").rdd.count()\n`;
    const [folder, cache] = [scratch({ "job.py": job }), scratch()];
    const reports = [report(folder, cache).stdout];
    for (const [name, text] of [
      ["requirements.txt", "pyspark==2.4.8\n"],
      ["sparkvet.toml", 'platform = "databricks-serverless"\nspark-version = "3.5"\n'],
    ] as const) {
      writeFileSync(join(folder, name), text);
      const cached = report(folder, cache);
      assert.deepEqual(cached, uncached(folder));
      reports.push(cached.stdout);
    }
    assert.equal(new Set(reports).size, 3);
  });

  it("follows saved measurements as they come and go", () => {
    const [folder, cache] = [scratch(), scratch()];
    cpSync(join(REPOSITORY, "test-fixtures/runs/python-3.5"), folder, { recursive: true });
    const log = readdirSync(folder).find((name) => !name.endsWith(".py")) ?? "";
    const without = report(folder, cache);
    assert.equal(sparkvet(folder, ["profile", log, "--save"]).status, 0);
    const measured = uncached(folder);
    assert.notDeepEqual(measured, without);
    assert.deepEqual([report(folder, cache), report(folder, cache)], [measured, measured]);
    rmSync(join(folder, "sparkvet-measurements.json"));
    assert.deepEqual(report(folder, cache), without);
  });

  for (const [what, damaged] of Object.entries<(bytes: Buffer) => Buffer | string>({
    "cut short": (bytes) => bytes.subarray(0, -20),
    emptied: () => "",
    "changed and still JSON": (bytes) => bytes.toString().replace('"revision":1', '"revision":0'),
  })) {
    it(`is passed over, and made anew, when it was ${what}`, () => {
      const [folder, cache] = [scratch({ "job.py": REUSE }), scratch()];
      const first = report(folder, cache);
      const [file = ""] = filesUnder(cache);
      const bad = damaged(readFileSync(file));
      writeFileSync(file, bad);
      assert.deepEqual(report(folder, cache), first);
      assert.notEqual(readFileSync(file, "utf8"), bad.toString());
    });
  }

  it("is passed over in silence where it cannot be written", () => {
    const folder = scratch({ "job.py": REUSE });
    assert.deepEqual(report(folder, join(scratch({ file: "" }), "file/cache")), uncached(folder));
  });

  it("serves checks that run at once", async () => {
    const names = ["a.py", "b.py", "c.py", "d.py"];
    const [folder, cache] = [scratch(Object.fromEntries(names.map((name) => [name, REUSE]))), scratch()];
    const options = { cwd: folder, env: { ...process.env, SPARKVET_CACHE_DIR: cache } };
    await Promise.all(
      names.map((name) => promisify(execFile)(process.execPath, [CLI, ...ARGS, "--exit-zero", name], options)),
    );
    assert.deepEqual([filesUnder(cache).length, report(folder, cache)], [1, uncached(folder)]);
  });

  it("holds none of the code's strings in a form that can be read", () => {
    const job = `url = "jdbc:postgresql://db/x?password=hunter2"
spark.sql("CREATE TABLE a.b (id INT) USING jdbc OPTIONS (password 'hunter2')")
rows = spark.read.option("password", "hunter2").jdbc(url, "t").where("pin = 'hunter2'").distinct()
print(len(rows.where("pin = 'hunter2'").collect()), rows.count(), spark.table("a.b").select("hunter2"))
`;
    const launch = "spark.ssl.keyPassword hunter2\nspark.sql.adaptive.enabled false\n";
    const [folder, cache] = [scratch({ "job.py": job, "spark-defaults.conf": launch }), scratch()];
    assert.equal(report(folder, cache).status, 1);
    const stored = readFileSync(filesUnder(cache)[0] ?? "", "utf8");
    const blobs = stored.match(/[\w+/]{40,}/g) ?? [];
    assert.ok(blobs.length > 0);
    for (const text of [stored, ...blobs.map((blob) => Buffer.from(blob, "base64").toString())])
      assert.doesNotMatch(text, /hunter2/);
  });
});
