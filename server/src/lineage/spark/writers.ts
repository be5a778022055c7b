import { methodIn } from "../../spark/api";
import { ONLY_WRITERS } from "../../spark/evidence";
import { FORMAT_METHODS, STREAM_WRITER, WRITER } from "../../spark/io";
import { argument, isNone, stringOf, unknown } from "../basics";
import { writtenArguments } from "../evaluator/arguments";
import { callWith } from "../evaluator/calls";
import { iterate } from "../evaluator/loops";
import type { Machine } from "../evaluator/machine";
import { importsLookalike } from "../evaluator/names";
import { onOnePath } from "../facts/paths";
import type { Destination, Frame, Partitioning } from "../model";
import type { Handle, Invocation, Value } from "../values";
import { act, destinationAt, WRITE } from "./actions";
import { columnList } from "./columns";
import { derive, prove } from "./frames";
import { handle, optionsOf, setOption, setOptions } from "./handles";
import { inOrder } from "./steps";

export function openWriter(m: Machine, frame: Frame, { name, args, site }: Invocation): Handle {
  const writer = handle(m, name === "writeStream" ? "stream-writer" : "writer", {
    frame,
    maker: name,
    opened: m.moment(site),
  });
  setOption(m, writer, "table", args.positional[0]);
  return writer;
}

export function writerMethod(m: Machine, writer: Handle, call: Invocation): Value | undefined {
  const { name, args, site } = call;
  const { frame } = writer;
  const method = methodIn(WRITER, name, m.language);
  if (!frame) return undefined;
  if (ONLY_WRITERS.has(name) && !importsLookalike(site.module)) prove(frame);
  // Connectors add methods of their own, such as `avro` and `synapsesql`, which take where to write.
  if (!method)
    return frame.proof.proven && args.positional.length === 1
      ? act(m, frame, WRITE, call, destinationOf(m, writer, call, []))
      : undefined;
  if (method.kind === "action")
    return act(m, frame, method, call, destinationOf(m, writer, call, method.parameters ?? []));
  if (name === "partitionBy" || name === "partitionedBy") {
    m.visit(site);
    writer.partitioning = {
      site,
      arm: m.at.arm,
      keys: columnList(args.positional),
      written: writtenArguments(call),
    };
  } else if (name === "format" || name === "using")
    setOption(m, writer, "format", argument(args, 0, "source", "provider"));
  else if (name === "mode") setOption(m, writer, name, argument(args, 0, "saveMode"));
  else if (name.startsWith("option") || name === "tableProperty") setOptions(m, writer, args);
  return writer;
}

function destinationOf(m: Machine, writer: Handle, call: Invocation, parameters: readonly string[]): Destination {
  const { name, args } = call;
  const options = optionsOf(writer);
  for (const [key, value] of args.named) options.set(key.toLowerCase(), value);
  inOrder(args, parameters).forEach((value, place) => {
    const parameter = parameters[place];
    if (parameter && value && !isNone(value) && (place === 0 || m.language === "python"))
      options.set(parameter.toLowerCase(), value);
  });
  const table = options.get("name") ?? options.get("tablename") ?? options.get("dbtable") ?? options.get("table");
  const mode = options.get("mode");
  const overwrites =
    /overwrite/i.test(mode?.kind === "external" ? mode.path : (stringOf(mode) ?? "")) ||
    /^(create|createOrReplace|replace)$/.test(name);
  const chained =
    writer.partitioning && onOnePath({ ...writer.partitioning, order: 0 }, m.moment(call.site))
      ? writer.partitioning
      : undefined;
  const { label, location, isTable } = destinationAt(
    table ?? options.get("path") ?? args.positional[0],
    table !== undefined,
  );
  return {
    label,
    location,
    isTable,
    format: FORMAT_METHODS.has(name) ? name : stringOf(options.get("format"))?.toLowerCase(),
    overwrites,
    options,
    partitioning: keywordPartitioning(m, call, parameters) ?? chained,
    opened: writer.opened,
  };
}

function keywordPartitioning(m: Machine, call: Invocation, parameters: readonly string[]): Partitioning | undefined {
  const { site } = call;
  const place = parameters.indexOf("partitionBy");
  const written = writtenArguments(call).find(([{ name, spread }], at) =>
    name ? name === "partitionBy" : at === place && !spread,
  );
  if (!written || isNone(written[1]) || m.language !== "python") return undefined;
  const [given, value] = written;
  const keyword = { ...site, span: given.name ? { start: given.start, end: given.start + given.name.length } : given };
  m.visit(keyword);
  return { site: keyword, arm: m.at.arm, keys: columnList([value]), written: [written] };
}

export function streamWriterMethod(m: Machine, writer: Handle, call: Invocation): Value | undefined {
  const method = methodIn(STREAM_WRITER, call.name, m.language);
  if (method?.kind !== "accessor" || method.role === "metadata") return undefined;
  if (method.role === "apply") {
    const { site } = call;
    const body = (): undefined => {
      const step = {
        operation: "source",
        method: call.name,
        api: "dataframe",
        site,
        parents: [],
        source: { kind: "batch" },
      } as const;
      const taint = m.impure(writer.taint);
      const batch = derive(m, { ...step, inputs: [unknown(taint)] }, { sourceLoop: taint.loop });
      callWith(m, argument(call.args, 0, "func"), site, batch, unknown(taint, "number"));
    };
    iterate(m, { site, over: undefined, certain: true, kind: "batch", body });
  }
  return writer;
}
