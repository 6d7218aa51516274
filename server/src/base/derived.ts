/** One level of the cache for each input. Objects are held weakly, so a value goes when one of its inputs does. */
interface Node {
  value?: unknown;
  byObject?: WeakMap<object, Node>;
  byPrimitive?: Map<unknown, Node>;
}

/**
 * Caches a function by its arguments, which are compared by identity and must be all that it depends on.
 * Every argument counts, so do not hand the result straight to `map`, which adds two of its own.
 */
export function derived<Inputs extends unknown[], Value>(
  compute: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  const root: Node = {};
  return (...inputs) => {
    let node = root;
    for (const input of inputs) node = childOf(node, input);
    if (!('value' in node)) node.value = compute(...inputs);
    return node.value as Value;
  };
}

function childOf(node: Node, input: unknown): Node {
  const isObject = (typeof input === 'object' && input !== null) || typeof input === 'function';
  const children: WeakMap<object, Node> | Map<unknown, Node> = isObject
    ? (node.byObject ??= new WeakMap())
    : (node.byPrimitive ??= new Map());
  let child = children.get(input as object);
  if (!child) children.set(input as object, (child = {}));
  return child;
}
