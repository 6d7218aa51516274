import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { activateCatalog } from './catalog/activate';
import { activateDiagnostics } from './diagnostics/activate';
import { activateEditing } from './editing/activate';
import type { Services } from './feature';
import { activateHistory } from './history/activate';
import { activateImpact } from './impact/activate';
import { activateModels } from './models/activate';
import { activateOverlap } from './overlap/activate';
import { activateRegistry } from './registry/activate';
import { activateRouting } from './routing/activate';
import { activateRunning } from './running/activate';
import { Server } from './server';
import { activateShipping } from './shipping/activate';
import { activateStatus } from './status/activate';
import { activateTesting } from './testing/activate';
import { activateTuning } from './tuning/activate';
import { activateUsage } from './usage/activate';

const features = [
  activateStatus,
  activateRegistry,
  activateDiagnostics,
  activateEditing,
  activateCatalog,
  activateOverlap,
  activateImpact,
  activateModels,
  activateRouting,
  activateRunning,
  activateTesting,
  activateHistory,
  activateTuning,
  activateShipping,
  activateUsage,
];

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  // For the labels that are shared with the server.
  if (vscode.l10n.bundle) l10n.config({ contents: vscode.l10n.bundle });
  const log = vscode.window.createOutputChannel('Skilldesk', { log: true });
  server = new Server(context, log);
  const services: Services = { context, server, log };
  context.subscriptions.push(log);
  for (const feature of features) feature(services);
  void server.startIfNeeded();
}

export function deactivate(): Promise<void> | undefined {
  return server?.dispose();
}
