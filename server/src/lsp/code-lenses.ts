import type { CodeLens, CodeLensParams } from "vscode-languageserver/node";
import { describeRepeats } from "./hovers/frame";
import { placeName } from "./links";
import { rangeOf } from "./ranges";
import type { Session } from "./session";

const MAX_ACTIONS = 3;

export function codeLenses(
  { files, client, settings }: Session,
  { textDocument: { uri } }: CodeLensParams,
): CodeLens[] {
  const view = settings.recomputedLens && files.view(uri);
  if (!view) return [];
  const frames = files.insight(view.file)?.recomputed() ?? [];
  return frames
    .filter((frame) => files.partAt(frame) === view.part)
    .map((frame) => {
      const range = rangeOf(frame.document, frame);
      const actions = frame.actions.map((each) => `${each.message.replaceAll("`", "")} on ${placeName(each, frame)}`);
      const listed = [...actions.slice(0, MAX_ACTIONS), ...(actions.length > MAX_ACTIONS ? ["…"] : [])].join(", ");
      const title = `${frame.name} is ${describeRepeats(frame)}: ${listed}`;
      const command = client.hasCommands
        ? { title, command: "sparkvet.showLineage", arguments: [uri, range.start.line] }
        : { title, command: "" };
      return { range, command };
    });
}
