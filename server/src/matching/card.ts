/** What a model is shown of one skill. */
export interface Card {
  readonly name: string;
  readonly description: string;
  /** When to use it, and when not. */
  readonly usage?: readonly string[];
  readonly disallowed?: readonly string[];
  readonly examples?: readonly { readonly query: string; readonly use: boolean }[];
}
