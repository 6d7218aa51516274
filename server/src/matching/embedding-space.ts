import { derived } from '../base/derived';

/** A text's embedding, of length 1. Undefined while it is not known. */
export type Vectors = (text: string) => Float32Array | undefined;

/** The cosine of two texts' embeddings. Undefined unless both are known. It always gives the same answer. */
export type TextSimilarity = (a: string, b: string) => number | undefined;

/** Texts on unrelated subjects. Their mean is the offset that all of a model's vectors share. */
const UNRELATED = [
  'bird guide: Identifies a wild bird from its song and feathers. Use when the user has seen a bird.',
  'knitting: Works out yarn and stitch counts for a sweater.',
  'tide table: Use when the user asks when the water is high or low at a harbour.',
  'chess openings: Explains an opening and the plans behind its moves.',
  'font kerning: Adjusts the spacing of letter pairs in a typeface file.',
  'beekeeping: Keeps a record of hive inspections and honey yields.',
  'serial port: Reads and writes bytes on an RS-232 line. Use for baud rate and parity settings.',
  'heraldry: Describes a coat of arms in formal blazon.',
  'How often should I water a cactus in winter?',
  'Please tune my cello a half step lower.',
  '书法临摹：讲解楷书的笔画和结构。当用户想练习毛笔字时使用。',
  '陶器上釉以后要烧多久？',
];

/** Each pair means much the same and shares no character: only a model that reads Chinese can match them. */
const CHINESE_PAIRS = [
  ['这件衣服太贵了', '商品价格过高'],
  ['小猫正在睡觉', '宠物躺着休息'],
  ['明天会下雨吗', '查询未来的气象预报'],
  ['头疼该吃什么药', '请医生治疗疾病'],
] as const;

export const REFERENCE_TEXTS: readonly string[] = [...UNRELATED, ...CHINESE_PAIRS.flat()];

/**
 * Compares texts on one scale for all models. Raw cosines will not do: unrelated texts get 0.05 from
 * one model and 0.75 from another. With the common part taken out, they get about 0 from each.
 */
export class EmbeddingSpace {
  private readonly centre: readonly number[];
  private readonly centred = derived((vector: Float32Array) =>
    unitVector(vector.map((value, at) => value - (this.centre[at] ?? 0))),
  );
  private readonly readsChinese: boolean;

  /** `vectors` must know the `REFERENCE_TEXTS`. */
  constructor(private readonly vectors: Vectors) {
    const known = UNRELATED.flatMap((text) => vectors(text) ?? []);
    this.centre = Array.from(
      known[0] ?? [],
      (_, at) => known.reduce((sum, vector) => sum + (vector[at] ?? 0), 0) / known.length,
    );
    const matched = CHINESE_PAIRS.filter(([text, paraphrase]) =>
      CHINESE_PAIRS.every(
        ([, other]) =>
          other === paraphrase || (this.cosine(text, other) ?? 0) < (this.cosine(text, paraphrase) ?? 0),
      ),
    );
    this.readsChinese = matched.length === CHINESE_PAIRS.length;
  }

  /** False once the vectors come from a model with another number of dimensions. */
  get isCurrent(): boolean {
    return UNRELATED.every((text) => this.vectors(text)?.length === this.centre.length);
  }

  /** Whether the text's vector is known, and the model reads its language. */
  understands(text: string): boolean {
    return (
      this.vectors(text) !== undefined && (this.readsChinese || !/\p{sc=Han}{4}/u.test(text.slice(0, 80)))
    );
  }

  /** About 0 for unrelated texts, and 1 for the same. */
  cosine(a: string, b: string): number | undefined {
    const [first, second] = [this.directionOf(a), this.directionOf(b)];
    return first && second && dot(first, second);
  }

  /** Among just these texts, so that vectors fetched later do not change what was derived from it. */
  similarityAmong(texts: readonly string[]): TextSimilarity {
    const known = new Set(texts.filter((text) => this.understands(text)));
    return (a, b) => (known.has(a) && known.has(b) ? this.cosine(a, b) : undefined);
  }

  private directionOf(text: string): Float32Array | undefined {
    const vector = this.vectors(text);
    return vector && this.centred(vector);
  }
}

/** Shorter than this, a vector is rounding noise and has no direction. */
const MIN_LENGTH = 1e-5;

export function unitVector(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => (length < MIN_LENGTH ? 0 : value / length));
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}
