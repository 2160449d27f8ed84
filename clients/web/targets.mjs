// The oldest browsers that the web client runs in. docs/web-client.md and static/index.html name them too.

export const OLDEST = { chrome: 79, safari: 15, firefox: 91 };
