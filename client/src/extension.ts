import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  client = new LanguageClient(
    "sparkvet",
    "sparkvet",
    // A module runs on the editor's own Node, so users need none.
    { module: context.asAbsolutePath("dist/cli.js"), args: ["server"], transport: TransportKind.stdio },
    {
      documentSelector: [
        ...["python", "scala"].map((language) => ({ scheme: "file", language })),
        ...["python", "scala", "sql"].map((language) => ({ notebook: "jupyter-notebook", language })),
      ],
    },
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
