import { MAX_LOOK_BACK } from "../limits";
import type { Document } from "./document";
import { applyEdits, type Span } from "./span";
import { CODE, OPERAND, SEAM, stringsIn } from "./strings";

const MASK = "***";

/** A path, an address, a query or a message, without the keys and passwords in it. Mask before you cut. */
export function masked(text: string): string {
  return withMasks(text, literalParts(text, text, placesIn(text)).parts, { start: 0, end: text.length });
}

/** A stretch of a file, masked by what the whole file shows: a password's name may stand on another line. */
export function maskedSource(document: Document, span: Span): string {
  return withMasks(document.text, secretsOf(document), span);
}

const known = new WeakMap<Document, readonly Span[]>();

/** In order, and apart from each other. `recall` may have them from an earlier search of the same text. */
export function secretsOf(
  document: Document,
  recall: () => readonly Span[] = () => secretsIn(document),
): readonly Span[] {
  const secrets = known.get(document) ?? recall();
  known.set(document, secrets);
  return secrets;
}

export function secretsIn(document: Document): Span[] {
  const { text } = document;
  const { prose, literals } = stringsIn(document);
  const owners = literals.map((literal, place) => ownerOf(text, prose, literal, literals[place - 1]));
  const named = literals.filter(({ start, end }, place) => isSecret(owners[place], prose.slice(start, end)));
  const direct = literalParts(text, prose, [...placesIn(prose), ...named]);
  // A variable that is put where a secret goes holds one, whatever its name.
  const variables = new Set([...direct.variables, ...variablesPassedIn(text)]);
  const assigned = literals.filter((_, place) => owners[place]?.isVariable && variables.has(owners[place].name));
  return merged([...direct.parts, ...literalParts(text, prose, assigned).parts]);
}

function withMasks(text: string, secrets: readonly Span[], { start, end }: Span): string {
  const edits = secrets
    .filter((secret) => secret.start < end && start < secret.end)
    .map((secret) => ({ start: Math.max(0, secret.start - start), end: secret.end - start, text: MASK }));
  return applyEdits(text.slice(start, end), edits);
}

// What a name says

const SECRET_NAME = new RegExp(
  [
    String.raw`(?:password|passwd|passphrase|pwd|secret|token|credentials?|authorization|user info|\b(?:pass|pw|sas))(?: (?:value|string|str))?[ \d]*$`,
    String.raw`(?:secret|access|account|api|private|sas|storage|encryption|signing|subscription|license) ?key(?: ?id)?[ \d]*$`,
    // Azure's settings end in the name of the account.
    String.raw`\bfs azure (?:account key|sas(?! token provider)|account oauth2 client secret)\b`,
  ].join("|"),
);
/** Elsewhere than in a URL's query, these are ordinary names. */
const SECRET_PARAMETER = /^(?:sig|key|code|auth|[\w-]*signature)$/i;
const SETTING = /^(?:spark|fs)\./;

/** The name that a value is given to. */
interface Owner {
  readonly name: string;
  readonly isVariable?: boolean;
  /** It is certainly an option or a parameter, and no column. */
  readonly isOption?: boolean;
}

function isSecret(owner: Owner | undefined, value: string): boolean {
  const words = owner?.name.replaceAll(/(?<=[a-z\d])(?=[A-Z])|[\W_]+/g, " ").toLowerCase();
  if (!words || !SECRET_NAME.test(words) || /^(?:true|false)$/i.test(value)) return false;
  // Code that processes language has tokens too: "the", "[PAD]".
  const isWord = /^(?:\W*[A-Z]?[a-z]{0,12}\W*|[[<]\w+[\]>])$/.test(value);
  return owner?.isOption === true || !isWord || !/^(?!.*(?:access|auth|api|sas|session|refresh)).*token$/.test(words);
}

// Literals that code gives to such a name

const PREFIX = String.raw`[a-zA-Z]{0,2}["']+$`;
const ASSIGNED = new RegExp(String.raw`(?<!\w)(\w+)\s*(?::\s*[\w[\]]+\s*)?:?=\s*(?:(?:Some)?\(\s*)?${PREFIX}`);
const ENTRY = new RegExp(String.raw`^["']+\s*(?::|->|\]\s*=|\)\s*=)\s*${PREFIX}`);
const NEXT_ARGUMENT = new RegExp(String.raw`^["']+\s*,\s*(?:\w+\s*=\s*)?${PREFIX}`);
const SETTER = String.raw`\b(?:option|config|conf|set\w*|put|get|getenv|getOrElse|getProperty)\(\s*(?:\w+\s*=\s*)?`;
/** Not any call: `select("password", "email")` names two columns. */
const OPENS_PAIR = new RegExp(String.raw`(?:${SETTER}|[[(,]\s*\(\s*)${PREFIX}`);
const PASSED = new RegExp(
  String.raw`(?:${SETTER}[a-z]?["']([^"'\n]+)["']\s*,|["']([^"'\n]{1,200})["']\s*(?::|->)|\b(\w+)=)\s*([\w.]+)\s*[,)}]`,
  "g",
);

function ownerOf(text: string, prose: string, literal: Span, previous: Span | undefined): Owner | undefined {
  const before = (offset: number): string => text.slice(Math.max(0, offset - MAX_LOOK_BACK), offset);
  const gap = text.slice(Math.max(previous?.end ?? 0, literal.start - MAX_LOOK_BACK), literal.start);
  if (previous) {
    const name = prose.slice(previous.start, previous.end);
    // A name that ends in an added expression has its closing quote behind it.
    const link = name.endsWith(OPERAND) ? `"${gap}` : gap;
    if (ENTRY.test(link)) return { name };
    if (
      NEXT_ARGUMENT.test(link) &&
      (SETTING.test(name) || name.startsWith("--") || OPENS_PAIR.test(before(previous.start)))
    )
      return { name, isOption: true };
  }
  const name = ASSIGNED.exec(gap)?.[1];
  return name === undefined ? undefined : { name, isVariable: true };
}

function variablesPassedIn(text: string): string[] {
  return Array.from(text.matchAll(PASSED)).flatMap(([, option, key, keyword, variable = ""]) =>
    isSecret({ name: option ?? key ?? keyword ?? "", isOption: option !== undefined }, "")
      ? variable.split(".").slice(-1)
      : [],
  );
}

// Places in text

const END = String.raw`\s\x60${CODE}`;
const IN_URL = `[^${END}"@]`;
/** In each, the group is the secret. */
const SHAPES = [
  // The password may hold `/`, as AWS secrets do, and `@`. What follows a port is no password.
  String.raw`://[^${END}:/"']{0,200}:(?!\d{1,5}[/;?,](?![\w+/]{34,38}@))(${IN_URL}{1,500}(?:@[^${END}"@/?;]{0,100}(?=@))*)@`,
  String.raw`\bhttps?://([\w${SEAM}-]{20,500})@`,
  String.raw`\bjdbc:oracle:\w+:[^${END}/@:]{1,200}/(\\?"[^"\n]{1,200}"|[^${END}@]{1,200})@`,
  String.raw`\b(?:Bearer|Authorization: Basic) +([\w.~+/=${SEAM}${OPERAND}-]{6,})`,
  String.raw`\b(?:IDENTIFIED BY +['"]?|identified by +['"])([^${END}'";]+)`,
  String.raw`-----BEGIN [A-Z ]*PRIVATE KEY-----([^${CODE}-]+)`,
  String.raw`\b((?:AKIA|ASIA)[A-Z\d]{16}|dapi[\da-f]{32}|(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza)[\w-]{20,})`,
  String.raw`(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`,
].map((shape) => new RegExp(shape, "dg"));

const NAME_PART = String.raw`[\w.${SEAM}${OPERAND}-]`;
const NAME = new RegExp(String.raw`(?<!${NAME_PART})${NAME_PART}+(?:\$?\{\w+\}${NAME_PART}*)*`, "g");
/** After a name: JAAS, SQL's OPTIONS, JSON, a shell. */
const QUOTED_VALUE = new RegExp(
  String.raw`(?:\\?["'\x60])?(?:\s*(?:=>?|:)\s*|[ \t]+)(\\?["'])((?:(?!\1)[^\n${CODE}]){1,4000})\1`,
  "dy",
);
/** It ends where the next property begins, or the quotes around them all end. */
const BARE_VALUE = new RegExp(
  String.raw`([ \t]*[=:][ \t]*|[ \t]+)(?![="'\\])((?:\{[^}\n${CODE}]{0,200}\}|(?![;&][ ${SEAM}]*(?:[\w .${SEAM}-]{1,60}=|[${END}${OPERAND}]|$)|["'](?:[${END},);]|$))[^${END}])+)`,
  "dy",
);

/** Where secrets stand in text that is not code. */
function placesIn(prose: string): Span[] {
  const places = SHAPES.flatMap((shape) => Array.from(prose.matchAll(shape), (match) => spanOf(match, 1)));
  let covered = 0;
  for (const { 0: written, index } of prose.matchAll(NAME)) {
    const name = written.replaceAll(SEAM, "");
    const lead = prose.charAt(index - 1);
    const isParameter = (lead === "?" || lead === "&") && SECRET_PARAMETER.test(name);
    if (index < covered || (!isParameter && !isSecret({ name, isOption: true }, ""))) continue;
    QUOTED_VALUE.lastIndex = BARE_VALUE.lastIndex = index + written.length;
    const match = QUOTED_VALUE.exec(prose) ?? bareValueOf(name, BARE_VALUE.exec(prose));
    const isOption = /[?&;]/.test(lead) || SETTING.test(name) || name.startsWith("--");
    if (!match || !(isParameter || isSecret({ name, isOption }, match[2] ?? ""))) continue;
    places.push(spanOf(match, 2));
    covered = match.index + match[0].length;
  }
  return places;
}

/** Without quotes it may as well be a sentence, or SQL that compares two columns. */
function bareValueOf(name: string, match: RegExpExecArray | null): RegExpExecArray | undefined {
  if (!match) return undefined;
  const [whole, link = "", value = ""] = match;
  if (link === "=") return name.includes(".") && value.endsWith(name.slice(name.lastIndexOf("."))) ? undefined : match;
  const endsThere = `\r\n;${CODE}`.includes(match.input.charAt(match.index + whole.length));
  const isInList = match.input
    .slice(0, match.index - name.length)
    .trimEnd()
    .endsWith(";");
  return name.startsWith("--") || (endsThere && (SETTING.test(name) || link.includes(":") || isInList))
    ? match
    : undefined;
}

function spanOf(match: RegExpMatchArray, group: number): Span {
  const [start, end] = match.indices?.[group] ?? [0, 0];
  return { start, end };
}

// What of such a place is written out

const GAP = new RegExp(String.raw`[${SEAM}\r\n…]+|${OPERAND}+|\$?\{[^{}\n]*\}|\$\w+|^%s$`, "g");
const CALL = /^\$?\{[\w.]+[([].*[)\]]\}$/;
const VARIABLE = /^\$?\{?[\w.]+\}?$/;

/** Leaves out line ends and what is interpolated, and names the variables that are. */
function literalParts(text: string, prose: string, places: readonly Span[]): { parts: Span[]; variables: string[] } {
  const parts: Span[] = [];
  const variables: string[] = [];
  let inCode: ReadonlySet<string> | undefined;
  // ODBC quotes with braces, and a password may hold a dollar sign. A variable is named in the code too.
  const isExpression = (hole: string, name: string): boolean =>
    CALL.test(hole) || (VARIABLE.test(hole) && (inCode ??= namesInCode(text, prose)).has(name));
  for (const place of places) {
    let start = place.start;
    for (const { 0: gap, index } of prose.slice(place.start, place.end).matchAll(GAP)) {
      const [from, to] = [place.start + index, place.start + index + gap.length];
      const names = gap.startsWith(SEAM) || gap === "%s" ? undefined : text.slice(from, to).match(/\w+/g);
      if (names && !gap.startsWith(OPERAND) && !isExpression(gap, names[0])) continue;
      variables.push(...(names?.slice(-1) ?? []));
      parts.push({ start, end: from });
      start = to;
    }
    parts.push({ start, end: place.end });
  }
  return { parts: merged(parts.filter(({ start, end }) => start < end)), variables };
}

function namesInCode(text: string, prose: string): Set<string> {
  return new Set(
    Array.from(text.matchAll(/\w+/g)).flatMap(({ 0: word, index }) => (prose[index] === CODE ? word : [])),
  );
}

function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && span.start <= last.end)
      result[result.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
    else result.push(span);
  }
  return result;
}
