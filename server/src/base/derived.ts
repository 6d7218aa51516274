const UNSET = Symbol();

/** One level of the cache for each input. Objects are held weakly, so a value goes when one of its inputs does. */
export class CacheNode {
  value: unknown = UNSET;
  private byObject: WeakMap<object, CacheNode> | undefined = undefined;
  private byPrimitive: Map<unknown, CacheNode> | undefined = undefined;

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
}

/** The value below `root` for the inputs. Those before `from` have led to `root`. */
export function valueAt<Inputs extends unknown[], Value>(
  root: CacheNode,
  inputs: Inputs,
  from: number,
  compute: (...inputs: Inputs) => Value,
): Value {
  let node = root;
  for (let at = from; at < inputs.length; at++) node = node.child(inputs[at]);
  if (node.value === UNSET) node.value = compute(...inputs);
  return node.value as Value;
}

/**
 * Caches a function by its arguments, which are compared by identity and must be all that it depends on.
 * Those that many calls share should come first, as each value of one gets a table for the next.
 * Every argument counts, so do not hand the result straight to `map`, which adds two of its own.
 */
export function derived<Inputs extends unknown[], Value>(
  compute: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  const root = new CacheNode();
  return (...inputs) => valueAt(root, inputs, 0, compute);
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
    return valueAt(root.child(key), inputs, 1, compute);
  };
}

export function forgetDerivedFromText(source: HasText): void {
  bySource.delete(source);
}
