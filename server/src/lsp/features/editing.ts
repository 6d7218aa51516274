import { writeSafely } from '../../base/write';
import { pathOf } from '../convert';
import { writeFile } from '../protocol';
import type { Feature } from '../session';
import { answerCompletion } from './editing/completion';
import { answerNavigation } from './editing/navigation';
import { answerNewSkill } from './editing/new-skill';
import { answerSymbols } from './editing/symbols';

export const editing: Feature = {
  capabilities: {
    completionProvider: { triggerCharacters: [' ', '"', '/', '$'] },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    renameProvider: { prepareProvider: true },
    documentSymbolProvider: { label: 'Skilldesk' },
    workspaceSymbolProvider: true,
  },
  register(session) {
    answerCompletion(session);
    answerNavigation(session);
    answerSymbols(session);
    answerNewSkill(session);
    session.answer(writeFile, ({ uri, text }) => writeSafely(pathOf(uri), text));
  },
};
