/** How an action on a page ended. */
export interface Notice {
  readonly kind: 'good' | 'error';
  readonly text: string;
  readonly warnings?: readonly string[];
}
