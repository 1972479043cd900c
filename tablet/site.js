// Where this site is, and the names of what it keeps in the browser.

/** The address of the site, with its last slash. */
export const ROOT = new URL(".", import.meta.url).href;

/**
 * Other sites may share this host, so whatever we store or lock is named for our path.
 * @param {string} name
 */
export const ours = (name) => `scorekeeper-${name} ${new URL(ROOT).pathname}`;

/** The name of the IndexedDB database that holds the user's data. It can never change. */
export const DISK = ours("data");
