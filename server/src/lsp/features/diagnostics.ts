import type { Feature } from '../session';

export const diagnostics: Feature = {
  register(session) {
    session.files.changed.event((typedIn) => session.publisher.update(typedIn));
  },
};
