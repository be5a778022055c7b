import {
  type ClientCapabilities,
  createConnection,
  DidChangeWatchedFilesNotification,
  type ServerCapabilities,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CONFIG_FILE_NAMES } from "../project/config/load";
import { CODE_ACTION_KINDS, codeActions } from "./code-actions";
import { diagnosticsOf, findingsIn } from "./diagnostics";
import { hoverAt } from "./hover";
import { OpenFiles } from "./open-files";
import { RefreshQueue } from "./refresh-queue";
import { SUFFIXES } from "../source/open";
import { NOTEBOOK_SYNC, syncNotebooks } from "./notebook-sync";

const WATCHED_NAMES = [...SUFFIXES.map((suffix) => `*${suffix}`), ".gitignore", ...CONFIG_FILE_NAMES];

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  notebookDocumentSync: NOTEBOOK_SYNC,
  hoverProvider: true,
  codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** Serves one editor over standard input and output, until it leaves. */
export function serve(version: string): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const files = new OpenFiles((message) => connection.console.error(message));
  let client: ClientCapabilities = {};
  let folders: string[] = [];

  const queue = new RefreshQueue((uri) => {
    const file = files.find(uri);
    for (const part of file?.parts ?? []) {
      if (file && part)
        void connection.sendDiagnostics({
          uri: part.uri,
          version: part.version,
          diagnostics: diagnosticsOf(files, file, part.uri),
        });
    }
  });

  function diskChanged(): void {
    files.diskChanged();
    queue.restart(files.uris());
  }

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    folders = workspaceFolders?.map((folder) => folder.uri) ?? (rootUri ? [rootUri] : []);
    files.setFolders(folders);
    return { capabilities: CAPABILITIES, serverInfo: { name: "sparkvet", version } };
  });

  connection.onInitialized(() => {
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      const watchers = WATCHED_NAMES.map((name) => ({ globPattern: `**/${name}` }));
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers })
        .catch((error: unknown) => connection.console.warn(`Files are not watched: ${String(error)}`));
    }
    if (client.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const kept = folders.filter((uri) => !removed.some((folder) => folder.uri === uri));
        folders = [...kept, ...added.map((folder) => folder.uri)];
        files.setFolders(folders);
        queue.restart(files.uris());
      });
    }
  });

  documents.onDidChangeContent(({ document }) => {
    files.update(document);
    queue.restart([document.uri, ...files.uris()]);
  });

  documents.onDidClose(({ document: { uri } }) => {
    files.close(uri);
    void connection.sendDiagnostics({ uri, diagnostics: [] });
    queue.restart(files.uris());
  });

  connection.onDidChangeWatchedFiles(diskChanged);
  // For editors that watch no files, a save is the moment to look at the disk again.
  documents.onDidSave(diskChanged);

  syncNotebooks(connection, files, (uri) => queue.restart([uri, ...files.uris()]));

  connection.onHover(({ textDocument: { uri }, position }) => {
    const file = files.find(uri);
    const outcome = file && files.outcome(file);
    return outcome?.kind === "checked" ? hoverAt(findingsIn(files, outcome, uri), position) : undefined;
  });

  connection.onCodeAction((params) => {
    const file = files.find(params.textDocument.uri);
    const checked = file && files.outcome(file);
    const versionedEdits = client.workspace?.workspaceEdit?.documentChanges === true;
    return file && checked?.kind === "checked" ? codeActions({ files, file, checked, versionedEdits }, params) : [];
  });

  documents.listen(connection);
  connection.listen();
}
