import { DATAFRAME, HELPERS } from "../catalog/dataframe";
import { CONNECTOR_WRITES } from "../catalog/ecosystem";
import { EVIDENCE_WORDS, GIVEN, LOOKALIKES, PACKAGE_WORDS } from "../catalog/evidence";
import { FUNCTIONS } from "../catalog/functions";
import type { Method } from "../catalog/method";
import type { Document, Language } from "../source/document";
import { oncePer } from "../source/once-per";
import { COMMENT, STRING, withoutComments } from "../source/prose";

// What a file's text shows without parsing. The words come from the catalog, and a sign errs towards Spark.

const { raw } = String;

const WORDS = /[\w\u0080-\uffff]+/g;

function anyOf(...groups: Iterable<string>[]): string {
  return groups.flatMap((group) => [...group]).join("|");
}

/** Comments and strings. The group holds a string that may have code inside it. */
const PROSE: Readonly<Record<Language, string>> = {
  python: `${COMMENT.python}|([fF][rR]?${STRING.python})|${STRING.python}`,
  scala: raw`${COMMENT.scala}|((?<=\w)${STRING.scala})|${STRING.scala}`,
};

const SPARK_IMPORTS = raw`\bapache\W+spark\b|\b(?:import|from)\b.{0,200}?\b(?:${anyOf(PACKAGE_WORDS)})\b`;

const SPARK_IN_BOTH = [
  raw`\b(?:${anyOf(EVIDENCE_WORDS)})\b`,
  // What a shell defines, and the settings of anything with Spark in its name.
  raw`(?<![\w.])(?:${anyOf(GIVEN.keys())})\b|(?:[sS]park|SPARK)\w*\W+conf\b`,
  // A file's `read` and `write` are called. Spark's are not, or lead on to more.
  raw`\.\s*(?:read|write)\b(?![ \t]*[([{])(?<!\bimport .{0,200})|\.\s*write\(\)\s*\.`,
];

const SPARK_USES: Readonly<Record<Language, string>> = {
  python: anyOf(SPARK_IN_BOTH, [raw`\bgroupBy\b`]),
  // Also a column, as `$"name"` or `'name`.
  scala: anyOf(SPARK_IN_BOTH, [raw`\$"|[(,]\s*'\w+\b(?!')`]),
};

/** The methods for which a function's callers are consulted. */
const ACTION_NAMES = anyOf(
  [...DATAFRAME, ...HELPERS, ...CONNECTOR_WRITES].flatMap(([name, method]) => (leadsToJob(method) ? name : [])),
  ["coalesce", "hint", "display"],
);

function leadsToJob(method: Method): boolean {
  if (method.kind === "accessor") return method.role === "writer";
  return method.kind === "action" || method.eager === "action";
}

const HOLES: Readonly<Record<Language, RegExp>> = { python: /\{[^]*\}/g, scala: /\$\w+|\$\{[^]*?\}(?:.*\})?/g };

type Code = Pick<Document, "language" | "text">;

/** A comment may stand in the middle of any sign. */
function codeOf({ language, text }: Document): Code {
  return { language, text: withoutComments(text, language) };
}

/** Makes a test for a pattern in the code itself, outside its strings. */
function inCode(patternFor: (language: Language) => string): (code: Code) => boolean {
  const testFor = (language: Language): ((text: string) => boolean) => {
    const sought = new RegExp(patternFor(language));
    const tokens = new RegExp(`(${sought.source})|${PROSE[language]}`, "g");
    return (text) => {
      if (!sought.test(text)) return false;
      for (const [, found, template] of text.matchAll(tokens))
        if (
          found !== undefined ||
          template?.match(HOLES[language])?.some((hole) => sought.test(hole.replace(/^\$/, "")))
        )
          return true;
      return false;
    };
  };
  const tests: Partial<Record<Language, (text: string) => boolean>> = {};
  return ({ language, text }) => (tests[language] ??= testFor(language))(text);
}

const importsSpark = inCode(() => SPARK_IMPORTS);
const usesSpark = inCode((language) => SPARK_USES[language]);
const usesActions = inCode(() => raw`\b(?:${ACTION_NAMES})\b`);
const importsLookalike = inCode(() => raw`(?<=^|\n)(?:import|from)[ ]+(?:${LOOKALIKES})[.\s]`);
const usesShellNames = inCode(() => raw`(?<![\w.])(?:(?:${anyOf(FUNCTIONS)})\s*\(|DataFrame\b)`);

/** In Python, a function's own `spark` or `sc` is not the shell's. If nothing is called on it, it may be a sparkline. */
function withoutLocalName(part: string, name: string): string {
  if (!part.includes(`${name} = `)) return part;
  const isOwn = new RegExp(raw`^[ \t]+def [^]*^[ \t]+${name} = (?!.*\b${name}\b)`, "m").test(` ${part}`);
  const isReceiver = new RegExp(raw`\b${name}[\s\\)]*\.`).test(part);
  return isOwn && !isReceiver ? part.replaceAll(new RegExp(raw`\b${name}\b`, "g"), "_") : part;
}

function usesSparkBeyondLocals(code: Code): boolean {
  if (!usesSpark(code)) return false;
  if (code.language !== "python") return true;
  const text = code.text
    .split(/^(?=[^\s)]|[ \t]*def )/m)
    .map((part) => [...GIVEN.keys()].reduce(withoutLocalName, part))
    .join("");
  return text === code.text || usesSpark({ ...code, text });
}

/** Otherwise the file cannot prove on its own that any value is Spark's. */
export const showsSpark = oncePer((document: Document) => {
  if (document.isNotebook) return true;
  const code = codeOf(document);
  if (importsSpark(code)) return true;
  const isScript = code.language === "scala" && !/^\uFEFF?package[ \t]+(?!object\b)/m.test(code.text);
  return (usesSparkBeyondLocals(code) || (isScript && usesShellNames(code))) && !importsLookalike(code);
});

/** Otherwise the file itself does nothing to a frame that it is handed for which its callers would be consulted. */
export function showsActions(document: Document): boolean {
  return usesActions(codeOf(document));
}

/** The names that the code may use: not its prose, and not a name that only stands after `def`. */
export const namesUsedIn = oncePer(({ language, text, isNotebook }: Document): ReadonlySet<string> => {
  // A notebook's code can stand in comments.
  if (isNotebook) return new Set(text.match(WORDS));
  const tokens = new RegExp(raw`\bdef +\w+|${PROSE[language]}`, "g");
  // `getattr` takes a name as a string.
  const code = text.replace(
    tokens,
    (token, template?: string) => template ?? (/^["']\w+["']$/.test(token) ? token : " "),
  );
  return new Set(code.match(WORDS));
});
