import type { Finding } from "../../project/finding";
import type { Paint } from "../terminal";
import { concise } from "./concise";
import { full } from "./full";
import { json } from "./json";

type Format = (findings: readonly Finding[], paint: Paint) => string;

export const FORMATS = { full, concise, json } satisfies Record<string, Format>;
