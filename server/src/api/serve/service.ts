import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { disk } from '../../base/disk';
import { toCorePath } from '../../base/paths';
import { Tracer } from '../../runtime/traces/tracer';
import { Deployment } from '../../runtime/versions/deployment';
import { Views } from '../../runtime/versions/views';
import { selectionOf, type ProjectOptions } from '../project';
import type { ScriptSettings } from '../run';
import type { Engines } from '../types';
import { Session, type SessionContext, type SessionOptions } from './session';

interface ServiceOptions extends ProjectOptions {
  readonly scripts: ScriptSettings;
  readonly timeoutSeconds?: number;
  readonly engines?: Engines;
  /** The file that traces are appended to. */
  readonly trace?: string;
  /** A file changed that may bear on a skill. */
  readonly onChange?: () => void;
  readonly onWarning?: (message: string) => void;
}

/** A project's skills, served to any number of sessions. */
export class Service {
  private readonly context: SessionContext;
  private readonly sessions = new Set<Session>();
  private isClosed = false;

  constructor(paths: readonly string[], options: ServiceOptions) {
    const {
      cwd,
      hosts,
      scripts,
      timeoutSeconds,
      engines,
      onChange = () => {},
      onWarning = () => {},
    } = options;
    const { roots, isChosen } = selectionOf(disk, paths, cwd);
    const trace = options.trace && toCorePath(resolve(cwd, options.trace));
    const tracer = new Tracer(trace, onWarning);
    const deployment = new Deployment(roots, { hosts, scripts, ignored: trace, onChange, onWarning });
    const { registry } = deployment;
    this.context = {
      ...{ deployment, tracer, scripts, timeoutSeconds, engines },
      views: new Views(registry),
      isChosen: (skill) => isChosen(registry, skill),
      onClose: (session) => this.sessions.delete(session),
    };
  }

  /** After `close`, it is a closed session, whose calls fail as data. */
  async session({ id = randomUUID(), followsEdits }: Partial<SessionOptions> = {}): Promise<Session> {
    const release = await this.context.deployment.release();
    const session = new Session(this.context, { id, followsEdits }, release);
    this.sessions.add(session);
    if (this.isClosed) await session.close();
    return session;
  }

  /** Cancels the calls that are running, and waits until they have ended and are traced. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.sessions].map((session) => session.close()));
    await this.context.deployment.close();
  }
}
