import { basename } from "node:path";
import {
  CodeLensRefreshRequest,
  createConnection,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  DocumentDiagnosticReportKind,
  ErrorCodes,
  LSPErrorCodes,
  type MessageReader,
  ResponseError,
  type ServerCapabilities,
  StreamMessageWriter,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { FORGET_LOG_COMMAND, READ_LOG_COMMAND } from "../../../protocol/event-log";
import { CONFIG_FILE_NAMES } from "../workspace/config/load";
import { startAnalysis } from "../workspace/home";
import { CODE_ACTION_KINDS, codeActions } from "./code-actions";
import { codeLenses } from "./code-lenses";
import { completions, definitions, TRIGGER_CHARACTERS } from "./columns";
import { diagnosticsOf } from "./diagnostics";
import { EventLog } from "./event-log";
import { hover } from "./hovers/hover";
import { DEBOUNCE_MS, IdleWork } from "./idle-work";
import { inlayHints } from "./inlay-hints";
import { lifecycleGuard, type Phase } from "./lifecycle";
import { serveLineage } from "./lineage-request";
import { Mistakes } from "./mistakes";
import { NOTEBOOK_SYNC, syncNotebooks } from "./notebook-sync";
import { OpenFiles } from "./open-files";
import { Questions } from "./questions";
import { type Client, clientOf, editorSettingsOf, SETTINGS_SECTION } from "./session";
import { pathOfUri } from "./uris";
import { isProjectWatched, matters, WATCHERS } from "./watching";
import { CHECK_COMMAND, WorkspaceCheck } from "./workspace-check";

function capabilitiesFor({ pulls, capabilities }: Client): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    notebookDocumentSync: NOTEBOOK_SYNC,
    ...(pulls && { diagnosticProvider: { interFileDependencies: true, workspaceDiagnostics: false } }),
    hoverProvider: true,
    completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
    definitionProvider: true,
    inlayHintProvider: true,
    codeLensProvider: {},
    // Without this, a client takes only commands for an answer, and no edits.
    ...(capabilities.textDocument?.codeAction?.codeActionLiteralSupport && {
      codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS },
    }),
    executeCommandProvider: { commands: [CHECK_COMMAND, READ_LOG_COMMAND, FORGET_LOG_COMMAND], workDoneProgress: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

/** Serves one editor over standard input and output, until it leaves. */
export async function serve(version: string): Promise<void> {
  await startAnalysis();
  let phase: Phase = "starting";
  const writer = new StreamMessageWriter(process.stdout);
  // Given the stream itself, the library ends the process when that ends. Its types know no such mixed pair.
  const connection = createConnection(process.stdin as unknown as MessageReader, writer, {
    messageStrategy: lifecycleGuard(writer, () => phase),
    connectionStrategy: {
      // While one text is being checked, the editor asks about later ones, and takes back all but its last questions.
      cancelUndispatched: () => ({
        jsonrpc: "2.0",
        id: null,
        error: { code: LSPErrorCodes.RequestCancelled, message: "cancelled" },
      }),
    },
  });
  const documents = new TextDocuments(TextDocument);
  const mistakes = new Mistakes(connection);
  const files = new OpenFiles(
    (message) => connection.console.error(message),
    (error, path) => mistakes.found(error, path),
  );
  const session = { files, client: clientOf({ capabilities: {} }), settings: editorSettingsOf(undefined) };
  const workspaceCheck = new WorkspaceCheck(connection, session);
  const eventLog = new EventLog(files, findingsChanged);
  const questions = new Questions(files);
  const refresh = new IdleWork(refreshNext);
  const savedConfigs = new Set<string>();
  let waiting: string[] = [];
  let folders: string[] = [];
  let isWatching = false;

  function refreshLater(uris: readonly string[]): void {
    waiting = [...new Set(uris)];
    refresh.resumeAfter(DEBOUNCE_MS);
  }

  function refreshNext(): boolean {
    const [uri] = waiting;
    if (uri !== undefined) {
      if (isPushed(uri) && files.prepare(uri)) return true;
      waiting.shift();
      pushDiagnostics(uri);
      return true;
    }
    // A config that has just been saved shows its mistake, though none of its files is open.
    for (const config of savedConfigs) files.check(config);
    savedConfigs.clear();
    mistakes.settle((witness) => files.check(witness));
    refreshViews();
    return false;
  }

  function isPushed(uri: string): boolean {
    return !session.client.pulls || files.find(uri)?.isNotebook === true;
  }

  function pushDiagnostics(uri: string): void {
    const file = files.find(uri);
    if (!file || !isPushed(uri)) return;
    for (const { uri, version } of file.parts.filter((part) => part !== undefined))
      void connection.sendDiagnostics({ uri, version, diagnostics: diagnosticsOf(session, uri) });
  }

  /** An editor asks again by itself only for the document that was edited. */
  function refreshViews(): void {
    const { pulls, capabilities } = session.client;
    const { workspace } = capabilities;
    if (pulls && workspace?.diagnostics?.refreshSupport) ask(connection.languages.diagnostics.refresh());
    if (workspace?.inlayHint?.refreshSupport) ask(connection.languages.inlayHint.refresh());
    if (workspace?.codeLens?.refreshSupport) ask(connection.sendRequest(CodeLensRefreshRequest.type));
  }

  /** The server carries on without what an editor refuses. */
  function ask(request: Promise<unknown>): void {
    request.catch((error: unknown) => connection.console.warn(`The editor refused a request: ${String(error)}`));
  }

  function diskChanged(): void {
    files.diskChanged();
    mistakes.diskChanged();
    findingsChanged();
  }

  function findingsChanged(): void {
    refreshLater(files.uris());
    workspaceCheck.diskChanged();
  }

  function editorChanged(uri: string): void {
    workspaceCheck.editorChanged(files.find(uri)?.path ?? pathOfUri(uri));
    refreshLater([uri, ...files.uris()]);
  }

  async function readSettings(pushed?: Readonly<Record<string, unknown>> | null): Promise<void> {
    const section: unknown = session.client.capabilities.workspace?.configuration
      ? await connection.workspace.getConfiguration(SETTINGS_SECTION)
      : pushed?.[SETTINGS_SECTION];
    const before = session.settings;
    session.settings = editorSettingsOf(section);
    if (session.settings.minSeverity !== before.minSeverity) {
      files.setMinSeverity(session.settings.minSeverity);
      findingsChanged();
    }
    refreshViews();
  }

  connection.onInitialize((params) => {
    const { workspaceFolders, rootUri } = params;
    session.client = clientOf(params);
    files.linksClosedCells = session.client.opensCells;
    folders = workspaceFolders?.map((folder) => folder.uri) ?? (rootUri ? [rootUri] : []);
    files.setFolders(folders);
    phase = "serving";
    return { capabilities: capabilitiesFor(session.client), serverInfo: { name: "sparkvet", version } };
  });

  connection.onShutdown(() => {
    phase = "shut down";
    refresh.stop();
    workspaceCheck.stop();
  });

  connection.onInitialized(() => {
    const { workspace } = session.client.capabilities;
    if (workspace?.configuration) ask(readSettings());
    if (workspace?.didChangeConfiguration?.dynamicRegistration)
      ask(connection.client.register(DidChangeConfigurationNotification.type, { section: SETTINGS_SECTION }));
    if (workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      const registered = connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: WATCHERS });
      ask(registered.then(() => (isWatching = true)));
    }
    if (session.client.checksWorkspace) workspaceCheck.runWhenIdle();
    if (workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const kept = folders.filter((uri) => !removed.some((folder) => folder.uri === uri));
        folders = [...kept, ...added.map((folder) => folder.uri)];
        files.setFolders(folders);
        diskChanged();
      });
    }
  });

  documents.onDidChangeContent(({ document }) => {
    files.update(document);
    editorChanged(document.uri);
  });

  documents.onDidClose(({ document: { uri } }) => {
    files.close(uri);
    if (!session.client.pulls) void connection.sendDiagnostics({ uri, diagnostics: [] });
    editorChanged(uri);
  });

  syncNotebooks(connection, files, editorChanged);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const relevant = changes.filter((change) => matters(files, change));
    for (const path of relevant.map(({ uri }) => pathOfUri(uri)))
      if (CONFIG_FILE_NAMES.includes(basename(path))) savedConfigs.add(path);
    if (relevant.length > 0) diskChanged();
  });
  // Where the editor does not watch, a save is the moment to look at the disk again.
  documents.onDidSave(({ document }) => {
    if (!isWatching || !isProjectWatched(files, document.uri)) diskChanged();
  });
  connection.onDidChangeConfiguration(({ settings }) => ask(readSettings(settings as Record<string, unknown> | null)));

  connection.languages.diagnostics.on(
    questions.ofLatestText(({ textDocument: { uri } }) => ({
      kind: DocumentDiagnosticReportKind.Full,
      items: files.find(uri)?.isNotebook ? [] : diagnosticsOf(session, uri),
    })),
  );
  connection.onHover(questions.ofSameText((params) => hover(session, params)));
  connection.onCompletion((params) => completions(session, params));
  connection.onDefinition(questions.ofSameText((params) => definitions(session, params)));
  connection.languages.inlayHint.on(questions.ofSameText((params) => inlayHints(session, params)));
  connection.onCodeLens(questions.ofSameText((params) => codeLenses(session, params)));
  connection.onCodeAction(questions.ofSameText((params) => codeActions(session, params)));
  connection.onExecuteCommand(({ command, arguments: args }, token, progress) => {
    if (command === READ_LOG_COMMAND) return eventLog.read(args?.[0], token, progress);
    if (command === FORGET_LOG_COMMAND) return eventLog.forget();
    if (command !== CHECK_COMMAND) return new ResponseError(ErrorCodes.InvalidParams, `Unknown command: ${command}`);
    // The user may be asking because of a change that nothing has reported.
    files.diskChanged();
    mistakes.diskChanged();
    refreshLater(files.uris());
    return workspaceCheck.run(token, progress);
  });

  serveLineage(connection, files, questions);

  documents.listen(connection);
  connection.listen();
}
