import { type Connection, RequestType } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import type { LineageAnswer, LineageNode, LineageQuestion } from "../../../protocol/lineage";
import { listColumns } from "../insight/columns/listing";
import { describePlace } from "../insight/graph/captions";
import { graphsOf } from "../insight/graph/graphs";
import { type GraphNode, remarksOn, summaryOf } from "../insight/graph/model";
import { MAX_LISTED_COLUMNS } from "../limits";
import type { Document } from "../source/document";
import type { OpenFile, OpenFiles } from "./open-files";
import type { Questions } from "./questions";
import { pathOfUri } from "./uris";

/** Asks about a file, a notebook, or any cell of an open one. */
export const LINEAGE_REQUEST = new RequestType<LineageQuestion, LineageAnswer, void>("sparkvet/lineage");

export function serveLineage(connection: Connection, files: OpenFiles, questions: Questions): void {
  // A view outlasts its file's tab. What is known of a file is kept by its object, so that is reused.
  let closed: OpenFile | undefined;
  connection.onRequest(
    LINEAGE_REQUEST,
    questions.ofLatestText(({ textDocument: { uri }, outline }) => {
      const file = files.find(uri) ?? (closed = closed?.uri === uri ? closed : onDisk(uri));
      return file ? lineageOf(files, file, outline) : { graphs: [], problem: "it is neither open nor on disk" };
    }),
  );
}

function onDisk(uri: string): OpenFile | undefined {
  return URI.parse(uri).scheme === "file" ? { uri, path: pathOfUri(uri), isNotebook: false, parts: [] } : undefined;
}

function lineageOf(files: OpenFiles, file: OpenFile, outline: boolean | undefined): LineageAnswer {
  const outcome = files.outcome(file);
  if (outcome?.kind !== "checked") return { graphs: [], problem: outcome?.reason ?? "the config excludes it" };
  const traced = files.trace(file);
  if (!traced) return { graphs: [], problem: "its analysis failed" };
  const graphs = graphsOf(traced, { outline }).map((graph) => ({
    ...graph,
    summary: summaryOf(graph),
    definition: graph.definition && files.locate(graph.definition),
    nodes: graph.nodes.map((node) => located(files, traced.document, node)),
  }));
  return { graphs };
}

function located(files: OpenFiles, home: Document, node: GraphNode): LineageNode {
  const { place, steps, heading, calls: _, ...rest } = node;
  const { cell, line } = place.document.position(place.start);
  return {
    ...rest,
    columns: heading && listColumns(heading, MAX_LISTED_COLUMNS.view),
    notes: remarksOn(node),
    location: files.locate(place),
    where: describePlace(place, home),
    mark: `${place.document.path === home.path ? "" : "↗"}${cell === undefined ? "" : `[${cell}]`}:${line}`,
    steps: steps?.map((step) => located(files, home, step)),
  };
}
