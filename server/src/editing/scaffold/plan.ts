export interface SkillPlan {
  readonly shape: 'instruction' | 'executable' | 'composite';
  readonly name: string;
  /** Without one, a placeholder is made from the name. */
  readonly description?: string;
  /** The request of the first routing test. Without one, the words of the name are used. */
  readonly query?: string;
  /** Of an executable skill's entry script; Node by default. */
  readonly script?: 'node' | 'python';
  /** The skills that a composite skill calls, in order. With none, a first step is created beside it. */
  readonly steps?: readonly string[];
}
