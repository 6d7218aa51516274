import type { Command } from 'commander';

export function addRouteCommand(program: Command): void {
  program.command('route');
}
