import type * as vscode from 'vscode';

/** The editor's `http` settings as variables, since its own proxy support does not reach a forked server. */
export function networkVariables(
  http: Pick<vscode.WorkspaceConfiguration, 'inspect'>,
): Record<string, string> {
  // Only the user's own values: a repository must not redirect requests.
  const proxy = http.inspect<string>('proxy')?.globalValue;
  const noProxy = http.inspect<string[]>('noProxy')?.globalValue?.join(',');
  const usesSystemCertificates = http.inspect<boolean>('systemCertificates')?.globalValue ?? true;
  return {
    ...(proxy && { http_proxy: proxy, https_proxy: proxy }),
    ...(noProxy && { no_proxy: noProxy }),
    ...(usesSystemCertificates && { NODE_USE_SYSTEM_CA: '1' }),
  };
}
