import type { Finding } from "../../project/finding";
import type { Paint } from "../terminal";
import { concise } from "./concise";
import { full } from "./full";
import { json } from "./json";
import { github } from "./github";
import { gitlab } from "./gitlab";
import { sarif } from "./sarif";

type Format = (findings: readonly Finding[], paint: Paint) => string;

export const FORMATS = { full, concise, json, sarif, github, gitlab } satisfies Record<string, Format>;
