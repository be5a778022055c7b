import type { ClassDefinition, Module, TypeName } from "../../ir/nodes";
import type { Binding } from "../model";
import type { Instance, Value } from "../values";

/** Anything that code can overwrite: a variable, a field, a collection's contents, a temporary view. */
export interface Slot {
  value: Value | undefined;
  /** When its owner was made. A branch need not undo changes to what was made inside it. */
  readonly born: number;
  binding?: Binding;
}

export type Changes = Map<Slot, Value | undefined>;

/** Records overwritten values, so that a branch costs what it changes and not what is in scope. */
export class Journal {
  private marks: { readonly time: number; readonly saved: Changes }[] = [];

  set(slot: Slot, value: Value | undefined): void {
    const mark = this.marks.at(-1);
    if (mark && slot.born < mark.time && !mark.saved.has(slot)) mark.saved.set(slot, slot.value);
    slot.value = value;
  }

  /** Runs `work`, undoes what it changed, and returns the values that it had left. */
  undoing(time: number, work: () => void): Changes {
    const saved: Changes = new Map();
    this.marks.push({ time, saved });
    work();
    this.marks.pop();
    for (const [slot, before] of saved) {
      saved.set(slot, slot.value);
      slot.value = before;
    }
    return saved;
  }

  /** What `work` changes is never undone. A module is loaded once, whichever branch first needs it. */
  keeping<T>(work: () => T): T {
    const outer = this.marks;
    this.marks = [];
    const result = work();
    this.marks = outer;
    return result;
  }
}

export interface ScopeOptions {
  readonly parent?: Scope;
  readonly module: Module;
  readonly owner: number;
  readonly born: number;
  /** The levels of a Scala class hierarchy each have their own surroundings, and share one set of members. */
  readonly slots?: Map<string, Slot>;
  readonly instance?: Instance;
  readonly class?: ClassDefinition;
}

export class Scope {
  readonly parent: Scope | undefined;
  readonly module: Module;
  readonly owner: number;
  readonly born: number;
  readonly slots: Map<string, Slot>;
  /** Where this is the body of a class, or of a Python method. */
  instance: Instance | undefined;
  readonly class: ClassDefinition | undefined;
  /** What `import x._` and `from x import *` opened, latest first. */
  wildcards: (() => Value)[] | undefined;
  implicits: { readonly type: TypeName | undefined; readonly slot: Slot }[] | undefined;
  /** Names that the wildcards are known not to bring. */
  misses: Set<string> | undefined;
  outerNames: Set<string> | undefined;

  constructor(options: ScopeOptions) {
    this.parent = options.parent;
    this.module = options.module;
    this.owner = options.owner;
    this.born = options.born;
    this.slots = options.slots ?? new Map<string, Slot>();
    this.instance = options.instance;
    this.class = options.class;
  }

  child(born: number, owner: number = this.owner): Scope {
    return new Scope({ parent: this, module: this.module, owner, born });
  }

  /** This scope's own slot for a name. */
  slot(name: string): Slot {
    return slotIn(this.slots, name, this.born);
  }

  /** The innermost slot of that name that holds a value. */
  find(name: string): Slot | undefined {
    for (const scope of this.outwards()) {
      const slot = scope.slots.get(name);
      if (slot?.value) return slot;
    }
    return undefined;
  }

  outwards(): Scope[] {
    const scopes: Scope[] = [this];
    for (let scope = this.parent; scope; scope = scope.parent) scopes.push(scope);
    return scopes;
  }
}

export function slotIn(slots: Map<string, Slot>, name: string, born: number): Slot {
  let slot = slots.get(name);
  if (!slot) slots.set(name, (slot = { value: undefined, born }));
  return slot;
}
