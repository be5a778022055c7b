/** A file that cannot be checked, for a reason that its message gives the user. Not a bug. */
export class Refusal extends Error {}
