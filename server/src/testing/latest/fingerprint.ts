import { version } from '../../../../package.json';
import type { HostId } from '../../hosts/ids';
import type { EmbeddingChoice } from '../../engines/models/embeddings/embeddings';
import type { ModelChoice } from '../../engines/models/endpoint';
import { catalogOf } from '../../catalog/catalog';
import { whyUnloadable } from '../../catalog/losses';
import type { Registry } from '../../project/registry';
import { agentOf } from '../../engines/engines';
import { intentsOf, type Intents } from '../../engines/intents/store';
import { routableSkillsOf } from '../../engines/routing/filter';
import { definitionOf } from '../../skill/definition';
import { calleesOf } from '../../skill/policy';
import type { Skill } from '../../skill/skill';
import { UserError } from '../../base/faults';
import type { SourceFile } from '../../base/source';
import { withCallees } from '../affected';
import { skillOf } from '../attempt';
import type { EvalCase, TestCase } from '../../skill/tests/case';
import { planProject } from '../evals/agent/project';
import { instructionsOf } from '../evals/answer';
import { filesOfCase, filesOfSkill, type ReadableFiles } from '../evals/readable-files';
import { testFilesOf } from '../../project/tests/find';
import { setupOf, type RunOptions } from '../options';
import { digestOf } from './digest';
import type { Engine } from './engine';
import type { ScriptFiles } from './script-files';

/** All that results depend on besides the files. */
export interface Conditions extends Pick<
  RunOptions,
  'host' | 'strategy' | 'runs' | 'threshold' | 'alsoWithoutSkill' | 'scripts' | 'evalLimits'
> {
  readonly model?: ModelChoice;
  readonly evalAgents?: readonly string[];
  readonly embeddings?: EmbeddingChoice;
  /** Scripts that a run would save first. */
  readonly unsavedScripts?: readonly string[];
}

/** Digests of what each case's result depends on, apart from the case itself. Make a new one after any change. */
export class Fingerprints {
  private readonly memos = new Map<string, string>();
  private intents: Intents | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly files: ScriptFiles,
    private readonly conditions: Conditions,
  ) {}

  of(testCase: TestCase, engine: Engine): string {
    try {
      // Another version of Skilldesk may judge differently.
      return digestOf([version, engine, this.inputsOf(testCase, engine)]);
    } catch (error) {
      // A run would end in the same error.
      if (error instanceof UserError) return digestOf(error.message);
      throw error;
    }
  }

  private inputsOf(testCase: TestCase, engine: Engine): unknown {
    const skill = skillOf(this.registry, testCase);
    switch (testCase.kind) {
      case 'routing': {
        const name = testCase.expect.kind === 'skill' ? testCase.expect.name : skill.name;
        const namesakes = this.registry.named(name).map((each) => [each.file, this.isUnloadable(each)]);
        const isEstimate = engine === 'offline' || engine === 'embeddings';
        const intent = isEstimate ? (this.intents ??= intentsOf(this.registry)).of(testCase) : undefined;
        return [this.routing(engine), namesakes, intent];
      }
      case 'run':
      case 'unit':
        return this.scripts(skill, testCase);
      case 'e2e':
        return [
          this.routing(engine),
          this.isUnloadable(skill),
          this.scripts(skill, testCase),
          testCase.answer && skill.source.text,
        ];
      case 'eval':
        return engine === 'agent' ? this.agentEvaluation(skill, testCase) : this.evaluation(skill, testCase);
      case 'broken':
        return undefined;
    }
  }

  private isUnloadable(skill: Skill): boolean {
    return !this.conditions.host && whyUnloadable(this.registry, skill) !== undefined;
  }

  private routing(engine: Engine): string {
    return this.once(`routing ${engine}`, () => {
      const { registry, conditions } = this;
      const { model, embeddings, ...options } = conditions;
      const agent = engine === 'agent' ? agentOf(model) : undefined;
      const { host, strategy, runs, threshold } = setupOf(registry, {
        ...options,
        host: agent ?? options.host,
      });
      const ranking = [host, listingOf(registry, host), embeddings?.baseUrl, embeddings?.model];
      if (engine !== 'model' && engine !== 'agent') return ranking;
      // A model fills in contracts, and an agent reads the frontmatter for itself.
      const details = registry.skills.map((skill) =>
        agent
          ? skill.source.text.slice(0, skill.markdown?.bodyStart)
          : [skill.description, skill.parameters, strategy === 'groups' && [skill.group, skill.shape]],
      );
      return [ranking, this.model, strategy, runs, threshold, details];
    });
  }

  private scripts(skill: Skill, { kind, file }: TestCase): unknown {
    const { python, node, bash, passEnv } = this.conditions.scripts ?? {};
    return [
      [python, node, bash, passEnv, this.conditions.scripts === undefined],
      this.registry.configOf(skill).limits.workflowDepth,
      withCallees(this.registry, [skill]).map((each) =>
        this.once(`script ${each.file}`, () => this.program(each)),
      ),
      kind === 'unit' && this.once(`file ${file}`, () => this.registry.workspace.read(file)?.text),
    ];
  }

  /** Skilldesk itself reads the definition, unsaved edits included; an interpreter reads the rest. */
  private program(skill: Skill): unknown {
    const { registry, files, conditions } = this;
    const definition = definitionOf(skill);
    // Otherwise an edit to one case would outdate all the others.
    const caseLists = testFilesOf(registry, skill)
      .filter(({ cases }) => cases.every(({ kind }) => kind !== 'unit'))
      .map(({ source }) => source);
    const parsed = new Set([...definition, ...caseLists].map(({ path }) => path));
    return [
      [skill.boundary, skill.entryScript, definition.map(contentOf)],
      calleesOf(skill).map(({ text }) => registry.resolve(text, skill)?.file),
      [...files.inputsOf(skill)]
        .filter(([path]) => !parsed.has(path))
        .map(([path, digest]) => `${path} ${conditions.unsavedScripts?.includes(path) ? 'unsaved' : digest}`)
        .sort(),
    ];
  }

  private evaluation(skill: Skill, testCase: EvalCase): unknown {
    const { registry } = this;
    return [
      [this.model, this.conditions.alsoWithoutSkill ?? false],
      this.once(`eval ${skill.file}`, () => [
        instructionsOf(skill),
        this.contentsOf(filesOfSkill(registry, skill).files),
      ]),
      this.contentsOf(filesOfCase(registry, skill, testCase)),
    ];
  }

  private agentEvaluation(skill: Skill, testCase: EvalCase): unknown {
    const { registry, conditions } = this;
    const { evalAgents, evalLimits, runs, threshold, alsoWithoutSkill = false } = conditions;
    const { skills, caseFiles, setupScript } = planProject(registry, skill, testCase);
    return [
      [this.model, evalAgents, evalLimits, runs, threshold, alsoWithoutSkill],
      skills.map((each) => this.once(`script ${each.file}`, () => this.program(each))),
      skills.map((each) =>
        this.once(`copy ${each.file}`, () => this.contentsOf(filesOfSkill(registry, each).files)),
      ),
      this.contentsOf(caseFiles),
      setupScript && contentOf(registry.workspace.read(setupScript)),
    ];
  }

  private contentsOf(files: ReadableFiles): unknown {
    return Array.from(files, ([name, path]) => [name, contentOf(this.registry.workspace.read(path))]);
  }

  private get model(): unknown {
    const { provider, baseUrl, name, toolCalls } = this.conditions.model ?? {};
    return [provider, baseUrl, name, toolCalls];
  }

  private once(key: string, inputs: () => unknown): string {
    const digest = this.memos.get(key) ?? digestOf(inputs());
    this.memos.set(key, digest);
    return digest;
  }
}

/** Skills that are not on offer count too, as they shift the weight of each word in the ranking. */
function listingOf(registry: Registry, host: HostId): unknown {
  const { entryOf } = routableSkillsOf(registry, host);
  return catalogOf(registry, host).entries.map(({ skill, name, alias, listed, description }) => [
    [skill.file, skill.name, entryOf.has(skill)],
    [name, alias, listed, description],
  ]);
}

function contentOf(source: SourceFile | undefined): unknown {
  return source && [source.path, source.text, source.fault];
}
