import type * as vscode from 'vscode';

const SECRET = 'apiKeys.v1';

/** API keys in secret storage, each under the base URL that it was entered for. */
export class Keys {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  async baseUrls(): Promise<string[]> {
    return [...(await this.read()).keys()];
  }

  async get(baseUrl: string): Promise<string | undefined> {
    return (await this.read()).get(baseUrl);
  }

  /** Without a key, forgets the saved one. */
  async set(baseUrl: string, key: string | undefined): Promise<void> {
    const keys = await this.read();
    if (key) keys.set(baseUrl, key);
    else keys.delete(baseUrl);
    await this.secrets.store(SECRET, JSON.stringify([...keys]));
  }

  // One secret holds them all, because VS Code 1.99 cannot list secrets.
  private async read(): Promise<Map<string, string>> {
    return new Map(JSON.parse((await this.secrets.get(SECRET)) ?? '[]') as [string, string][]);
  }
}
