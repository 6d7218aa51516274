import { isJsonObject, type Json, type JsonObject } from './node';

// For JSON that another program wrote, in which anything may be missing.

export function parseJsonObject(text: string): JsonObject | undefined {
  try {
    const value = JSON.parse(text) as Json;
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function at(value: Json | undefined, ...path: string[]): Json | undefined {
  return path.reduce((parent, key) => (parent as Record<string, Json> | null | undefined)?.[key], value);
}

export function stringAt(value: Json | undefined, ...path: string[]): string {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : '';
}

export function arrayAt(value: Json | undefined, ...path: string[]): Json[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}
