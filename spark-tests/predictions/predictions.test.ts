import assert from "node:assert/strict";
import { startParsers } from "../../server/src/languages/parsers";
import { GRAMMARS } from "../../server/test/support/built";
import { type Cost, type Session, SESSIONS } from "../support/session";
import { compare, type Comparison, emptyComparison } from "./compare";
import { pipelines, SETUP } from "./pipelines";

const PIPELINES = pipelines(200, Number(process.env.PIPELINE_SEED ?? 2));

async function compareAll(session: Session): Promise<Comparison> {
  const comparison = emptyComparison();
  for (const { text, measured } of PIPELINES) {
    const { result } = await session.run<Cost[]>(measured, { setup: SETUP });
    compare(text, result, session.version, comparison);
  }
  return comparison;
}

describe(`${PIPELINES.length} random pipelines`, () => {
  let comparisons: Comparison[];
  before(async () => {
    await startParsers(GRAMMARS);
    comparisons = await Promise.all(SESSIONS.map(compareAll));
    comparisons.forEach((comparison, place) => {
      const counts = Object.entries<string[]>({ ...comparison }).map(([kind, cases]) => `${kind} ${cases.length}`);
      process.stdout.write(`    Spark ${SESSIONS[place]?.version}: ${counts.join(", ")}\n`);
    });
  });

  SESSIONS.forEach(({ version }, place) => {
    describe(`on Spark ${version}`, () => {
      const outcome = (): Comparison => comparisons[place] ?? assert.fail("not compared");

      it("read each table in full in the actions that the lineage names", () => {
        const { right, wrong } = outcome();
        assert.ok(right.length > PIPELINES.length && wrong.length === 0, wrong.join("\n\n"));
      });

      it("repeat every step that uncached-reuse warns of", () => {
        const { real, unreal } = outcome();
        assert.ok(real.length > 50 && unreal.length === 0, unreal.join("\n\n"));
      });

      it("repeat little that goes unreported", () => {
        const { reported, missed } = outcome();
        assert.ok(missed.length <= reported.length / 4, missed.join("\n\n"));
      });
    });
  });
});
