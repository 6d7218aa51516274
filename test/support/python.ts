import { execaSync } from 'execa';

function pythonRuns(...args: string[]) {
  const programs = process.platform === 'win32' ? ['python', 'py'] : ['python3'];
  return programs.some((program) => execaSync(program, args, { reject: false }).exitCode === 0);
}

export const hasPython = () => pythonRuns('--version');
export const hasPytest = () => pythonRuns('-c', 'import pytest');
