import type { ClassDefinition, Module, TypeName } from "../ir/nodes";
import { type Instance, latestSymbol, type Slot, slotIn, type Unknown, type Value } from "./values";

export type Changes = ReadonlyMap<Slot, Value | undefined>;

export const NO_CHANGES: Changes = new Map();

/** Most arms change nothing from outside, and most scopes bind nothing, so both make their map when it is first needed. */
interface Mark {
  readonly time: number;
  saved: Map<Slot, Value | undefined> | undefined;
}

const NO_SLOTS: ReadonlyMap<string, Slot> = new Map();

export type Notes = Pick<Journal, "learn" | "append">;

/** For what dies with its run. To undo it would keep it alive until then, with all that it holds. */
const NEVER_UNDONE: Notes = {
  learn: (owner, key, value) => (owner[key] = value),
  append: (list, item) => void list.push(item),
};

/** Records overwritten values, so that a branch costs what it changes and not what is in scope. */
export class Journal {
  private mark: Mark | undefined;

  /** Undoes what the current run has found out. Absent while a module is loaded. */
  private trail: (() => void)[] | undefined;

  /** A slot that is born after this time, and a symbol above this one, die with the current run. */
  private runStart = 0;
  private lastingSymbols = 0;

  constructor(private readonly isExhaustive: boolean) {}

  /** Where to note what is learnt of a slot, or of the name that it has given to a value. */
  aboutSlot({ born }: Slot): Notes {
    return born > this.runStart && !this.isExhaustive ? NEVER_UNDONE : this;
  }

  /** Where to note what is learnt of a value. */
  about({ id }: Unknown): Notes {
    // An id above every symbol is a digest, which has no age.
    return id > this.lastingSymbols && id <= latestSymbol() && !this.isExhaustive ? NEVER_UNDONE : this;
  }

  /** Call it after keeping a value where later runs will find it. */
  keepSymbols(): void {
    this.lastingSymbols = latestSymbol();
  }

  /** Notes what a value has turned out to be. That holds in every branch, but in no other run. */
  learn<T extends object, Key extends keyof T>(owner: T, key: Key, value: T[Key]): T[Key] {
    const before = owner[key];
    if (before !== value) this.trail?.push(() => (owner[key] = before));
    return (owner[key] = value);
  }

  append<T>(list: T[], item: T): void {
    list.push(item);
    this.trail?.push(() => list.splice(list.lastIndexOf(item), 1));
  }

  /** Runs `work` from the time `start`, and forgets what it learnt of all that outlives it. */
  forgetting(start: number, work: () => void): void {
    const { trail: outer, runStart } = this;
    const trail: (() => void)[] = [];
    [this.trail, this.runStart] = [trail, start];
    this.keepSymbols();
    work();
    for (const undo of trail.reverse()) undo();
    [this.trail, this.runStart] = [outer, runStart];
  }

  set(slot: Slot, value: Value | undefined): void {
    const { mark } = this;
    if (mark && slot.born < mark.time && !mark.saved?.has(slot)) (mark.saved ??= new Map()).set(slot, slot.value);
    slot.value = value;
  }

  /** Runs `work`, undoes what it changed, and returns the values that it had left. */
  undoing(time: number, work: () => void): Changes {
    const mark: Mark = { time, saved: undefined };
    this.under(mark, work);
    const { saved } = mark;
    saved?.forEach((before, slot) => {
      saved.set(slot, slot.value);
      slot.value = before;
    });
    return saved ?? NO_CHANGES;
  }

  /** What `work` changes is never undone. A module is loaded once, whichever branch first needs it. */
  keeping<T>(work: () => T): T {
    const { trail } = this;
    this.trail = undefined;
    const result = this.under(undefined, work);
    this.trail = trail;
    this.keepSymbols();
    return result;
  }

  private under<T>(mark: Mark | undefined, work: () => T): T {
    const outer = this.mark;
    this.mark = mark;
    const result = work();
    this.mark = outer;
    return result;
  }
}

export interface ScopeOptions {
  readonly parent?: Scope;
  readonly module: Module;
  readonly owner: number;
  readonly born: number;
  /** The levels of a Scala class hierarchy each have their own surroundings, and share one set of members. */
  readonly sharing?: Scope;
  readonly instance?: Instance;
  readonly class?: ClassDefinition;
}

export class Scope {
  readonly parent: Scope | undefined;
  readonly module: Module;
  readonly owner: number;
  readonly born: number;
  private bound: Map<string, Slot> | undefined;
  /** Where this is the body of a class, or of a Python method. */
  instance: Instance | undefined;
  readonly class: ClassDefinition | undefined;
  /** What `import x._` and `from x import *` opened, latest first. */
  wildcards: (() => Value)[] | undefined;
  implicits: { readonly type: TypeName | undefined; readonly slot: Slot }[] | undefined;
  /** Names that the wildcards are known not to bring. */
  misses: Set<string> | undefined;
  /** Of a Scala file: names that its packages are known not to hold. */
  packageMisses: Set<string> | undefined;
  /** Its wildcards are being searched. */
  isSearched = false;
  outerNames: Set<string> | undefined;
  /** Of a module: what each name that nothing defines is taken for. */
  assumed: Map<string, Value> | undefined;

  constructor(options: ScopeOptions) {
    this.parent = options.parent;
    this.module = options.module;
    this.owner = options.owner;
    this.born = options.born;
    this.bound = options.sharing && (options.sharing.bound ??= new Map<string, Slot>());
    this.instance = options.instance;
    this.class = options.class;
  }

  get slots(): ReadonlyMap<string, Slot> {
    return this.bound ?? NO_SLOTS;
  }

  /** What the name holds in this very scope. */
  own(name: string): Value | undefined {
    return this.bound?.get(name)?.value;
  }

  child(born: number, owner: number = this.owner): Scope {
    return new Scope({ parent: this, module: this.module, owner, born });
  }

  /** This scope's own slot for a name. */
  slot(name: string): Slot {
    return slotIn((this.bound ??= new Map<string, Slot>()), name, this.born);
  }

  /** The innermost slot of that name that holds a value. */
  find(name: string): Slot | undefined {
    const slot = this.bound?.get(name);
    return slot?.value ? slot : this.parent?.find(name);
  }

  /** The model's entities that this very scope holds. */
  entities(): Value[] {
    const entities: Value[] = [];
    for (const { value } of this.slots.values())
      if (value?.kind === "modelled" && value.role === "entity") entities.push(value);
    return entities;
  }

  get outermost(): Scope {
    return this.parent?.outermost ?? this;
  }

  outwards(): Scope[] {
    const scopes: Scope[] = [this];
    for (let scope = this.parent; scope; scope = scope.parent) scopes.push(scope);
    return scopes;
  }
}
