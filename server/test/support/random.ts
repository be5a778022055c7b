/** Raise it, or change the seed, for a longer search. */
export const ROUNDS = Number(process.env["PROPERTY_ROUNDS"] ?? 3);
const SEED = Number(process.env["PROPERTY_SEED"] ?? 1);

/** A whole number from 0 to just under `bound`. */
export type Random = (bound: number) => number;

/** Each name has its own sequence, so that a new fixture changes no other's cases. */
export function seeded(name: string): Random {
  let state = Buffer.from(name).reduce((hash, byte) => Math.imul(hash, 31) + byte, SEED);
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}
