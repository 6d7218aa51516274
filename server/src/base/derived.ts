/** One level of the cache for each input. Objects are held weakly, so a value goes when one of its inputs does. */
export class CacheNode {
  isSet = false;
  value: unknown = undefined;
  private byObject: WeakMap<object, CacheNode> | undefined = undefined;
  private byPrimitive: Map<unknown, CacheNode> | undefined = undefined;

  at(inputs: readonly unknown[], from = 0): CacheNode {
    return from < inputs.length ? this.child(inputs[from]).at(inputs, from + 1) : this;
  }

  child(input: unknown): CacheNode {
    let child: CacheNode | undefined;
    if ((typeof input === 'object' && input !== null) || typeof input === 'function') {
      child = (this.byObject ??= new WeakMap()).get(input);
      if (!child) this.byObject.set(input, (child = new CacheNode()));
    } else {
      child = (this.byPrimitive ??= new Map<unknown, CacheNode>()).get(input);
      if (!child) this.byPrimitive.set(input, (child = new CacheNode()));
    }
    return child;
  }

  set(value: unknown): unknown {
    this.isSet = true;
    return (this.value = value);
  }
}

/**
 * Caches a function by its arguments, which are compared by identity and must be all that it depends on.
 * Every argument counts, so do not hand the result straight to `map`, which adds two of its own.
 */
export function derived<Inputs extends unknown[], Value>(
  compute: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  const root = new CacheNode();
  return (...inputs) => {
    const node = root.at(inputs);
    return (node.isSet ? node.value : node.set(compute(...inputs))) as Value;
  };
}

const bySource = new WeakMap<object, CacheNode>();

type HasText = { readonly text: string } | { readonly source: { readonly text: string } };

/** Like `derived`, for a value that follows from a file's text and may hold on to it. Only the first input's file counts. */
export function derivedFromText<Inputs extends [HasText, ...unknown[]], Value>(
  compute: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  const key = Symbol();
  return (...inputs) => {
    const source = 'source' in inputs[0] ? inputs[0].source : inputs[0];
    let root = bySource.get(source);
    if (!root) bySource.set(source, (root = new CacheNode()));
    const node = root.child(key).at(inputs, 1);
    return (node.isSet ? node.value : node.set(compute(...inputs))) as Value;
  };
}

export function forgetDerivedFromText(source: HasText): void {
  bySource.delete(source);
}
