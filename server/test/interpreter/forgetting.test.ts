import assert from "node:assert/strict";
import { join } from "node:path";
import { Journal } from "../../src/interpreter/state";
import { unknown } from "../../src/interpreter/values";
import { startParsers } from "../../src/languages/parsers";
import { DEFAULT_CONFIG } from "../../src/workspace/config/config";
import { Workspace } from "../../src/workspace/workspace";
import { GRAMMARS } from "../support/built";
import { check, inFull } from "../support/mutations";
import { scratch } from "../support/scratch";

const HEADER = "import pyspark, settings\ndef as_text(value: str):\n    pass\n";

/** The first function takes the value for a string. If that were remembered, the second would see no frame. */
const twoUsesOf = (value: string, indent = "", self = "") =>
  [
    `def first(${self}):`,
    `    as_text(${value})`,
    `def second(${self}):`,
    `    return ${value}.withColumn("n", pyspark.sql.functions.lit(1)).collect()`,
  ]
    .map((line) => `${indent}${line}\n`)
    .join("");

describe("what a run has learnt", () => {
  before(() => startParsers(GRAMMARS));

  for (const [what, job] of [
    ["a value of the top level", `rows = load()\n${twoUsesOf("rows")}`],
    ["a member of one", `store = load()\n${twoUsesOf("store.rows")}`],
    ["a remainder, whose id is no symbol", `rows = load() % size()\n${twoUsesOf("rows")}`],
    ["a value of a module that the run was the first to load", twoUsesOf("settings.rows")],
    ["a name that nothing defines", twoUsesOf("rows")],
    [
      "a field",
      `class Job:\n    def __init__(self):\n        self.rows = load()\n${twoUsesOf("self.rows", "    ", "self")}`,
    ],
    ["a field that nothing sets", `class Job:\n${twoUsesOf("self.rows", "    ", "self")}`],
    ["a local of the function around it", `def outer():\n    rows = load()\n${twoUsesOf("rows", "    ")}`],
  ] as const) {
    it(`of ${what} is forgotten`, () => {
      const path = join(scratch({ "settings.py": "rows = load()\n", "job.py": HEADER + job }), "job.py");
      const [quick = [], exhaustive] = [false, true].map((exhaustive) =>
        check(new Workspace({ config: { ...DEFAULT_CONFIG, exhaustive } }), path, "job.py").findings.map(inFull),
      );
      assert.deepEqual(quick, exhaustive);
      assert.deepEqual(
        quick.map(({ rule }) => rule),
        ["unbounded-collect"],
      );
    });
  }

  it("of its own values and slots is undone only the long way", () => {
    const leftBy = (journal: Journal) => {
      const values = [unknown()];
      const slots = [1, 3].map((born) => ({ born, value: undefined, isLearnt: false }));
      journal.forgetting(2, () => {
        values.push(unknown());
        for (const value of values) journal.about(value).learn(value, "isForeign", true);
        for (const slot of slots) journal.aboutSlot(slot).learn(slot, "isLearnt", true);
      });
      return [...values.map(({ isForeign }) => isForeign), ...slots.map(({ isLearnt }) => isLearnt)];
    };
    assert.deepEqual(leftBy(new Journal(false)), [false, true, false, true]);
    assert.deepEqual(leftBy(new Journal(true)), [false, false, false, false]);
  });
});
