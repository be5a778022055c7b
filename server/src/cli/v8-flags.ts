import { setFlagsFromString } from "node:v8";

const SHORT_LIFE = [
  // The evaluator's functions all call one another. Inlining more than the smallest costs more to compile than it gains.
  "--max-inlined-bytecode-size-cumulative=0",
  // A run calls a small part of the SQL parser.
  "--wasm-lazy-validation",
  // Otherwise garbage may grow to thrice what is alive.
  "--heap-growing-percent=30",
  // What ran early is wanted for the compiled code that is kept.
  "--no-flush-bytecode",
].join(" ");

/** V8's own settings suit a process that lives for minutes. The choice holds for the WebAssembly that is loaded next. */
export function setFlags(webAssembly: "optimised" | "plain"): void {
  const no = webAssembly === "plain" ? "no-" : "";
  setFlagsFromString(`${SHORT_LIFE} --${no}wasm-dynamic-tiering --${no}wasm-tier-up`);
}
