import type { Document, Language } from "../../source/document";
import { DATAFRAME, HELPERS } from "../../spark/dataframe";
import { GIVEN, ONLY_DATAFRAMES, ONLY_RDDS, ONLY_SESSIONS } from "../../spark/evidence";
import { CONNECTOR_WRITES } from "../../spark/ecosystem";
import type { Method } from "../../spark/method";
import { perDocument } from "./per-document";

// What a file's text shows without parsing. Each pattern must match wherever the evaluator would find its evidence.

const { raw } = String;

function anyOf(...groups: Iterable<string>[]): string {
  return groups.flatMap((group) => [...group]).join("|");
}

function quoted(mark: string): string {
  return raw`${mark}{3}[^]*?${mark}{3}|${mark}[^${mark}\\\n]*(?:\\[^][^${mark}\\\n]*)*${mark}`;
}

/** Comments and strings. The group holds a string that may have code inside it. */
const PROSE: Readonly<Record<Language, string>> = {
  python: raw`#.*|((?:[fF][rR]?)(?:${quoted('"')}|${quoted("'")}))|${quoted('"')}|${quoted("'")}`,
  scala: raw`//.*|/\*[^]*?(?:\*/|$)|'\\?.'|((?<=\w)(?:${quoted('"')}))|${quoted('"')}`,
};

const SPARK_IN_BOTH = [
  raw`\b(?:${anyOf(ONLY_DATAFRAMES, ONLY_RDDS, ONLY_SESSIONS)}|parallelize|writeTo|mergeInto)\b`,
  raw`(?<![\w.])(?:${anyOf(GIVEN.keys())})\b`,
  raw`(?:[sS]park|SPARK)\w*[\s\\]*\.\s*conf\b`,
  raw`\b(?:import|from)\b.{0,200}?\b(?:delta|dlt|databricks|sparknlp|synapse|xgboost)\b`,
];

const SPARK: Readonly<Record<Language, string>> = {
  python: anyOf(SPARK_IN_BOTH, [raw`\b(?:pyspark|awsglue|groupBy)\b`, raw`\.\s*(?:read|write)\b(?!\()`]),
  scala: anyOf(SPARK_IN_BOTH, [
    raw`\b(?:apache\W+spark|services\.glue|toDF|toDS)\b`,
    raw`\.\s*(?:read|write)\b(?![ ]*[[{]|\([^)])`,
    // A column, as `$"name"` or `'name`.
    raw`\$"|[(,]\s*'\w+\b(?!')`,
  ]),
};

/** The methods for which a function's callers are consulted. */
const ACTION_NAMES = anyOf(
  [...DATAFRAME, ...HELPERS, ...CONNECTOR_WRITES].flatMap(([name, method]) => (leadsToJob(method) ? name : [])),
  ["coalesce", "hint"],
);

function leadsToJob(method: Method): boolean {
  if (method.kind === "accessor") return method.role === "writer";
  return method.kind === "action" || method.eager === "action";
}

const ACTIONS: Readonly<Record<Language, string>> = {
  python: raw`\.\s*(?:${ACTION_NAMES})\b|\bdisplay\(`,
  scala: raw`\b(?:${ACTION_NAMES})\b`,
};

/** Makes a test for a pattern in the code itself, outside its comments and strings. */
function inCode(patterns: Readonly<Record<Language, string>>): (document: Document) => boolean {
  const testFor = (language: Language): ((text: string) => boolean) => {
    const sought = new RegExp(patterns[language]);
    const tokens = new RegExp(`(${patterns[language]})|${PROSE[language]}`, "g");
    return (text) => {
      if (!sought.test(text)) return false;
      for (const [, found, template = ""] of text.matchAll(tokens)) {
        const hole = template.search(/[{$]/);
        if (found !== undefined || (hole >= 0 && sought.test(template.slice(hole)))) return true;
      }
      return false;
    };
  };
  const tests = { python: testFor("python"), scala: testFor("scala") };
  return ({ language, text }) => tests[language](text);
}

const hasSparkCode = inCode(SPARK);

/** A notebook, or a Scala script, is given Spark's names before its first line. */
function isGivenSpark({ isNotebook, language, text }: Document): boolean {
  return isNotebook || (language === "scala" && !/^\uFEFF?[ \t]*package[ \t]+(?!object\b)/m.test(text));
}

/** Otherwise the file cannot prove on its own that any value is Spark's. */
export const showsSpark = perDocument((document) => isGivenSpark(document) || hasSparkCode(document));

/** Otherwise the file itself does nothing to a frame that it is handed for which its callers would be consulted. */
export const showsActions = perDocument(inCode(ACTIONS));
