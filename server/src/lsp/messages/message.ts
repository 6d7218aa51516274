/** The name of a custom message, carrying its types to both ends. */
export interface Request<Params, Result> {
  readonly method: string;
  readonly types?: { readonly params: Params; readonly result: Result };
}

export interface Notification<Params> {
  readonly method: string;
  readonly types?: { readonly params: Params };
}

/** A result of the API as a message holds it. */
export type WithUri<Item> = Omit<Item, 'file'> & { readonly uri: string };

export function request<Params, Result>(name: string): Request<Params, Result> {
  return { method: `skilldesk/${name}` };
}

export function notification<Params>(name: string): Notification<Params> {
  return { method: `skilldesk/${name}` };
}
