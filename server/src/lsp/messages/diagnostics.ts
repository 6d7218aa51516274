/** The `data` of a diagnostic. */
export interface DiagnosticData {
  readonly isBuiltIntoVsCode: boolean;
}

/** A command of the server; its argument is the file's URI. */
export const REMOVE_BOM_COMMAND = 'skilldesk.removeByteOrderMark';
