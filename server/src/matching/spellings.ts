const FRAGMENT_LENGTH = 4;
/** Below this share of fragments, two stems are alike by chance. */
const MIN_SIMILARITY = 0.3;
const MAX_CACHED_STEMS = 20_000;

export interface NearSpelling<Value> {
  readonly value: Value;
  /** The share of fragments in common. */
  readonly similarity: number;
}

interface Spelling<Value> {
  readonly stem: string;
  readonly value: Value;
  readonly size: number;
}

/** Finds stems that are spelt much like another: typing slips, compounds, and endings that the stemmer leaves. */
export class Spellings<Value> {
  private readonly byFragment = new Map<string, Spelling<Value>[]>();
  private readonly answers = new Map<number, NearSpelling<Value>[]>();
  /** The cached answers that depend on each fragment, so that an edit invalidates few of them. */
  private readonly dependents = new Map<string, Set<number>>();

  add(stem: string, value: Value): void {
    const fragments = fragmentsOf(stem);
    const spelling = { stem, value, size: fragments.length };
    for (const fragment of fragments) {
      const holders = this.byFragment.get(fragment);
      if (holders) holders.push(spelling);
      else this.byFragment.set(fragment, [spelling]);
      this.forgetAnswersWith(fragment);
    }
  }

  remove(stem: string): void {
    for (const fragment of fragmentsOf(stem)) {
      const holders = this.byFragment.get(fragment)?.filter((spelling) => spelling.stem !== stem);
      if (holders?.length) this.byFragment.set(fragment, holders);
      else this.byFragment.delete(fragment);
      this.forgetAnswersWith(fragment);
    }
  }

  /** Without the stem itself. `key` is its hash, which is quicker to look up. */
  near(stem: string, key: number): readonly NearSpelling<Value>[] {
    let answer = this.answers.get(key);
    if (!answer) {
      if (this.answers.size >= MAX_CACHED_STEMS) {
        this.answers.clear();
        this.dependents.clear();
      }
      const fragments = fragmentsOf(stem);
      for (const fragment of fragments)
        this.dependents.set(fragment, (this.dependents.get(fragment) ?? new Set()).add(key));
      this.answers.set(key, (answer = this.search(stem, fragments)));
    }
    return answer;
  }

  private search(stem: string, fragments: readonly string[]): NearSpelling<Value>[] {
    const counts = new Map<Spelling<Value>, number>();
    for (const fragment of fragments)
      for (const spelling of this.byFragment.get(fragment) ?? [])
        if (spelling.stem !== stem) counts.set(spelling, (counts.get(spelling) ?? 0) + 1);
    const found: NearSpelling<Value>[] = [];
    counts.forEach((count, { value, size }) => {
      const similarity = count / Math.sqrt(size * fragments.length);
      if (similarity >= MIN_SIMILARITY) found.push({ value, similarity });
    });
    return found;
  }

  private forgetAnswersWith(fragment: string): void {
    this.dependents.get(fragment)?.forEach((key) => this.answers.delete(key));
    this.dependents.delete(fragment);
  }
}

function fragmentsOf(stem: string): string[] {
  const padded = `_${stem}_`;
  const fragments = new Set<string>();
  for (let at = 0; at + FRAGMENT_LENGTH <= padded.length; at++)
    fragments.add(padded.slice(at, at + FRAGMENT_LENGTH));
  return [...fragments];
}
