// What the page and the server say to each other. Both bundle this package, so it may use neither DOM nor Node.
export * from './client-messages';
export * from './compact';
export * from './limits';
export * from './server-messages';
export * from './views';
