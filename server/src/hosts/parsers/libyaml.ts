import type { Schema } from 'js-yaml';
import { attempt, jsYaml } from './fields';

// Codex parses with a port of libyaml. js-yaml descends from the same family and is as lenient about
// indentation, so it stands in, with the differences added here.

let schema: Schema | undefined;

/** Every scalar but null stays text. Undefined for text that libyaml refuses. */
export function parseAsLibyaml(written: string): { readonly value: unknown } | undefined {
  const text = written.replace(/[\x85\u2028\u2029]/g, '\n');
  if (/[^\P{Cc}\t\r\n]/u.test(text) || hasTabIndent(text)) return undefined;
  return attempt(() =>
    jsYaml().load(text, {
      schema: (schema ??= textSchema()),
      json: true,
      listener(event, state) {
        const { anchor, input, position, result } = state as typeof state & { anchor: string | null };
        if (event === 'open') return;
        if (anchor && /[^\w-]/.test(anchor)) throw new SyntaxError('An anchor has an odd name');
        const isQuoted = typeof result === 'string' && input[position - 1] === '"';
        if (isQuoted && /[\u{10000}-\u{10FFFF}\p{Cs}]/u.test(result) && /\\ud[89ab]/i.test(input))
          throw new SyntaxError('A surrogate is escaped');
      },
    }),
  );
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
