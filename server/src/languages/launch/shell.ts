import type { Launches, LaunchSetting } from "../../ir/launch";
import type { Cell } from "../../source/document";
import type { Span } from "../../source/span";

interface Word extends Span {
  /** As written, with its quotes. */
  readonly raw: string;
  readonly text: string;
}

/** A substitution is part of its word, unless it may start Spark: then it is a command of its own. */
const TOKEN =
  /\\\r?\n|(?<comment>#.*)|<<<|<<-?[ \t]*["'\\]?(?<heredoc>[A-Za-z_]\w*)["']?|(?<end>[\n;|&()`])|(?<word>(?:\$\{[^}\n]*\}|\$\((?![^()\n]*spark)[^()\n]*\)|`(?![^`\n]*spark)[^`\n]*`|'[^']*'|"(?:[^"\\]|\\[^])*"|\\.|[^\s;|&()`'"\\<])+)/g;
const LAUNCHER = /(^|\/)(spark\d?-(submit|shell|sql)|pyspark)$|^\$\{?spark_?submit\w*\}?$/i;
const ONLY_PRINTS = /^(echo|printf)$/;
const TAKES_NO_VALUE = /^(-v|--verbose|--supervise|--load-spark-defaults)$/;
const OPTIONS = new Map([
  ["--master", "spark.master"],
  ["--driver-memory", "spark.driver.memory"],
  ["--executor-memory", "spark.executor.memory"],
  ["--executor-cores", "spark.executor.cores"],
]);

/** The `spark-submit` commands of a shell script, and those of Spark's shells. */
export function readShell(cell: Cell): Launches {
  const { commands, comments } = commandsOf(cell);
  return { applications: commands.map(settingsOf).filter((settings) => settings.length > 0), comments };
}

function commandsOf({ code, start: offset }: Cell): { commands: Word[][]; comments: Span[] } {
  const commands: Word[][] = [[]];
  const comments: Span[] = [];
  const tokens = new RegExp(TOKEN);
  let terminator: string | undefined;
  for (let token = tokens.exec(code); token; token = tokens.exec(code)) {
    const { comment, heredoc, end, word } = token.groups ?? {};
    const span = { start: offset + token.index, end: offset + tokens.lastIndex };
    if (comment) comments.push(span);
    if (word) commands.at(-1)?.push({ ...span, raw: word, text: word.replace(/\\\r?\n|["'\\]/g, "") });
    if (end) commands.push([]);
    terminator ??= heredoc;
    if (end === "\n" && terminator) {
      // A here-document is text, and its quotes need not pair.
      const last = new RegExp(`^\\t*${terminator}$`, "gm");
      last.lastIndex = tokens.lastIndex;
      if (last.test(code)) tokens.lastIndex = last.lastIndex;
      terminator = undefined;
    }
  }
  return { commands, comments };
}

function settingsOf(words: readonly Word[]): LaunchSetting[] {
  const launcher = words.findIndex(({ text }) => LAUNCHER.test(text));
  if (launcher < 0 || words.slice(0, launcher).some(({ text }) => ONLY_PRINTS.test(text))) return [];
  const statement = { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
  const settings: LaunchSetting[] = [];
  const add = (word: Word, written: string, key: string, value: string): void => {
    const at = word.raw.indexOf(written);
    if (at < 0 || key.includes("$")) return;
    const start = word.start + at;
    settings.push({
      start,
      end: start + written.length,
      key,
      value: /[$`]/.test(value) ? undefined : value,
      statement,
    });
  };
  const rest = words.slice(launcher + 1);
  for (let word = rest.shift(); word; word = rest.shift()) {
    // A bare variable may hold more options. What follows the application's file is the application's own.
    if (TAKES_NO_VALUE.test(word.text) || /^\$(\w+|@|\{[^}]*\})$/.test(word.text)) continue;
    if (!word.text.startsWith("-")) break;
    const [option, attached] = splitAtEquals(word.text);
    const holder = attached === undefined ? rest.shift() : word;
    if (!holder) break;
    const given = attached ?? holder.text;
    const [key, value] = splitAtEquals(given);
    const meant = OPTIONS.get(option);
    if (meant) add(word, option, meant, given);
    else if ((option === "--conf" || option === "-c") && value !== undefined) add(holder, key, key, value);
  }
  return settings;
}

function splitAtEquals(text: string): [before: string, after: string | undefined] {
  const at = text.indexOf("=");
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}
