import * as v from "valibot";
import type { ClientCapabilities, InitializeParams } from "vscode-languageserver/node";

/** What the editor said of itself when it connected. */
export interface Client {
  readonly capabilities: ClientCapabilities;
  /** It has the commands `sparkvet.openPage` and `sparkvet.showLineage`, and runs them from links. */
  readonly hasCommands: boolean;
  /** It asks for the diagnostics of a text document, which are then not pushed. A notebook's always are. */
  readonly pulls: boolean;
}

const flag = v.fallback(v.boolean(), false);
const OPTIONS = v.fallback(v.object({ clientCommands: flag, pushDiagnostics: flag }), {
  clientCommands: false,
  pushDiagnostics: false,
});

export function clientOf({
  capabilities,
  initializationOptions,
}: Pick<InitializeParams, "capabilities" | "initializationOptions">): Client {
  const { clientCommands, pushDiagnostics } = v.parse(OPTIONS, initializationOptions);
  const pulls = capabilities.textDocument?.diagnostic !== undefined && !pushDiagnostics;
  return { capabilities, hasCommands: clientCommands, pulls };
}
