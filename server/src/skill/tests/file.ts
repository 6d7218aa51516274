import * as l10n from '@vscode/l10n';
import type { ValueSpec } from '../../formats/keys';
import type { DataNode } from '../../formats/node';
import { mentionOf } from '../mention';
import type { Mention, Skill } from '../skill';
import { describeReadFault } from '../../base/faults';
import { relativePath } from '../../base/paths';
import { shorten } from '../../base/shorten';
import { lineAround, positionAt, type Location, type SourceFile, type Span } from '../../base/source';
import type { CaseBase, Expectation, TestCase } from './case';

export interface TestFile {
  readonly source: SourceFile;
  /** The keys of its format, for hover and completion. */
  readonly spec?: ValueSpec;
  readonly cases: readonly TestCase[];
  /** Each is also a `broken` case. */
  readonly problems: readonly TestProblem[];
  /** Every skill name in the file: `expect` values, and the `skill` or `skill_name` that it says it tests. */
  readonly mentions: readonly SkillMention[];
}

export interface TestProblem extends Location {
  readonly message: string;
  /** The text that was probably meant in place of the span. */
  readonly suggestion?: string;
  /** The same for home-made files that one mapping in `skilldesk.yaml` would explain. */
  readonly shape?: string;
}

interface SkillMention extends Mention {
  readonly role: 'expect' | 'subject';
}

type CaseFields<Case> = Case extends TestCase ? Omit<Case, Exclude<keyof CaseBase, 'name'>> : never;

const MAX_NAME_LENGTH = 200;
const LOOKALIKE_COLON = /^([ -]*\w+)(： ?|:[\u00A0\u3000])/;

/** Collects what a reader finds in one file. */
export class TestFileBuilder {
  private readonly cases: TestCase[] = [];
  private readonly problems: TestProblem[] = [];
  private readonly mentions = new Map<number, SkillMention>();
  private readonly countsByName = new Map<string, number>();
  private readonly idPrefix: string;

  constructor(
    readonly skill: Skill,
    readonly source: SourceFile,
    private readonly spec?: ValueSpec,
  ) {
    // The id includes the skill's folder, as several skills may share one file.
    const way = [relativePath(skill.boundary, skill.folder), relativePath(skill.folder, source.path)];
    this.idPrefix = way.filter(Boolean).join('/');
  }

  add(span: Span, fields: CaseFields<TestCase>): void {
    const name = shorten(fields.name.replace(/\s+/g, ' '), MAX_NAME_LENGTH);
    const key = `${this.idPrefix}#${fields.kind}:${name}`;
    const count = (this.countsByName.get(key) ?? 0) + 1;
    this.countsByName.set(key, count);
    this.cases.push({
      ...fields,
      id: count === 1 ? key : `${key}~${count}`,
      name,
      skill: this.skill.name,
      skillFile: this.skill.file,
      file: this.source.path,
      line: positionAt(this.source, span.start).line + 1,
    });
  }

  /** Adds a case that only says whether a request should reach this skill. */
  addTrigger(span: Span, query: string, shouldTrigger: boolean, weight?: number): void {
    const expect: Expectation = shouldTrigger ? { kind: 'skill', name: this.skill.name } : { kind: 'other' };
    this.add(span, { kind: 'routing', name: query, query, expect, weight });
  }

  /** Runs the reader of one case, which stops at the first thing wrong by throwing `Unreadable`. */
  attempt(read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const { span, message, suggestion } = lookalikeColonAt(this.source, error.span) ?? error;
      this.problems.push({ source: this.source, span, message, suggestion });
      const line = positionAt(this.source, span.start).line + 1;
      const name = `${relativePath(this.skill.folder, this.source.path)}:${line}`;
      this.add(span, { kind: 'broken', name, message });
    }
  }

  get isEmpty(): boolean {
    return this.cases.length === 0;
  }

  mention(node: DataNode | undefined, role: SkillMention['role']): void {
    const mention = mentionOf(this.source, node);
    if (mention) this.mentions.set(mention.span.start, { ...mention, role });
  }

  build(): TestFile {
    const { source, spec, cases, problems, mentions } = this;
    return { source, spec, cases, problems, mentions: [...mentions.values()] };
  }
}

/** A file or folder none of which can be read, as one `broken` case. By default its fault is the reason. */
export function unreadableFile(
  skill: Skill,
  source: SourceFile,
  message: string = describeReadFault(source.fault ?? 'unreadable'),
): TestFile {
  const file = new TestFileBuilder(skill, source);
  file.attempt(() => {
    throw new Unreadable(lineAround(source, 0), message);
  });
  return file.build();
}

export function describeNoCases(): string {
  return l10n.t('This test file holds no case, so it tests nothing. Add one, or remove the file.');
}

export class Unreadable extends Error {
  constructor(
    readonly span: Span,
    message: string,
    readonly suggestion?: string,
  ) {
    super(message);
  }
}

/** A colon from a Chinese keyboard or a web page looks like a real one, so it gets a message of its own. */
function lookalikeColonAt(source: SourceFile, { start }: Span): Unreadable | undefined {
  const lineStart = start - positionAt(source, start).character;
  const [, key, colon] = LOOKALIKE_COLON.exec(source.text.slice(lineStart, lineStart + 100)) ?? [];
  if (!key || !colon) return undefined;
  const colonStart = lineStart + key.length;
  return new Unreadable(
    { start: colonStart, end: colonStart + colon.length },
    l10n.t(
      'A full-width colon or an unusual space follows this key, so it cannot be read. Type ": " instead.',
    ),
    ': ',
  );
}
