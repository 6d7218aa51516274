// Every custom message between client and server. The only server file that the client imports.
export * from './messages/message';
export * from './messages/edits';
export * from './messages/settings';
export * from './messages/registry';
export * from './messages/diagnostics';
export * from './messages/catalog';
export * from './messages/impact';
export * from './messages/models';
export * from './messages/routing';
export * from './messages/running';
export * from './messages/testing';
export * from './messages/history';
export * from './messages/tuning';
export * from './messages/editing';
export * from './messages/shipping';
export * from './messages/usage';
