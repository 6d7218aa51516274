import type { EventType, Schema, State } from 'js-yaml';
import { attempt, jsYaml } from './fields';

// Codex parses with a port of libyaml. js-yaml descends from the same family and is as lenient about
// indentation, so it stands in, with the differences added here.

let schema: Schema | undefined;

interface LibyamlDocument {
  /** Every scalar but null stays text. */
  readonly value: unknown;
  /** Repeats included. */
  readonly topLevelKeys: readonly string[];
}

/** Undefined for text that libyaml refuses. */
export function parseAsLibyaml(written: string): LibyamlDocument | undefined {
  const text = written.replace(/[\x85\u2028\u2029]/g, '\n');
  if (/[^\P{Cc}\t\r\n]/u.test(text) || hasTabIndent(text)) return undefined;
  const topLevelKeys: string[] = [];
  const escapesSurrogate = /\\u[dD][89abAB]/.test(text);
  let depth = 0;
  const listener = (event: EventType, state: State): void => {
    depth += event === 'open' ? 1 : -1;
    if (event === 'open') return;
    const { anchor, input, position, result } = state as Omit<State, 'result'> & {
      anchor: string | null;
      result: unknown;
    };
    if (anchor && /[^\w-]/.test(anchor)) throw new SyntaxError('An anchor has an odd name');
    if (typeof result !== 'string') return;
    if (depth === 1 && input[position] === ':') topLevelKeys.push(result);
    const isAstral = input[position - 1] === '"' && /[\u{10000}-\u{10FFFF}\p{Cs}]/u.test(result);
    if (isAstral && escapesSurrogate) throw new SyntaxError('A surrogate is escaped');
  };
  const document = attempt(() =>
    jsYaml().load(text, { schema: (schema ??= textSchema()), json: true, listener }),
  );
  return document && { value: document.value, topLevelKeys };
}

/** A tab may start a line only inside quotes or brackets. */
function hasTabIndent(text: string): boolean {
  return text.split(/^(?=\w)/m).some((entry) => /^\t/m.test(entry) && !/^[^:]*:\s*["'[{]/.test(entry));
}

function textSchema(): Schema {
  const { FAILSAFE_SCHEMA, Type } = jsYaml();
  const nothing = new Type('tag:yaml.org,2002:null', {
    kind: 'scalar',
    resolve: (text: string | null) => text === null || /^(~|null|Null|NULL)$/.test(text),
    construct: () => null,
  });
  const anyTag = (['scalar', 'sequence', 'mapping'] as const).map(
    (kind) => new Type('', { kind, multi: true }),
  );
  return FAILSAFE_SCHEMA.extend({ implicit: [nothing], explicit: anyTag });
}
