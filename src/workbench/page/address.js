// The changes as a query string: the page's address and every request to the server share it.

/** A path ends at the first equals sign outside quotes. */
const ASSIGNMENT = /^((?:"(?:[^"\\]|\\.)*"|'[^']*'|[^=])*)=(.*)$/s;

/**
 * @param {string} assignment
 * @returns {[path: string, value: string]}
 */
export function split(assignment) {
  const [, path = assignment, value = ""] = ASSIGNMENT.exec(assignment) ?? [];
  return [path.trim(), value.trim()];
}

/** @returns {Setup} */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  return { pinned: new Map(query.getAll("pin").map(split)), changed: new Map(query.getAll("set").map(split)) };
}

/**
 * @param {Setup} setup
 * @param {Record<string, string | number>} more
 */
export function queryOf(setup, more = {}) {
  const pairs = [
    ...[...setup.pinned].map((change) => ["pin", change.join("=")]),
    ...[...setup.changed].map((change) => ["set", change.join("=")]),
    ...Object.entries(more).map(([key, value]) => [key, String(value)]),
  ];
  return new URLSearchParams(pairs).toString().replaceAll("%3D", "=");
}

/**
 * The changes with one dial set, or put back if `value` is null. What was set inside that dial goes with it.
 * @param {Changes} changes
 * @param {string} path
 * @param {string | null} value
 * @returns {Changes}
 */
export function withChange(changes, path, value) {
  const kept = new Map([...changes].filter(([other]) => other !== path && !other.startsWith(`${path}.`)));
  return value === null ? kept : kept.set(path, value);
}
