// Finding this same Inkcoach at another address.

const PATIENCE_MS = 3000; // a name on the local network is answered within a second, or never

/**
 * @param {string} origin
 * @param {string} mark the path that only this Inkcoach answers
 */
export async function isAt(origin, mark) {
  const late = new AbortController();
  setTimeout(() => late.abort(), PATIENCE_MS);
  try {
    return (await (await fetch(origin + mark, { signal: late.signal })).json()).here === true;
  } catch {
    return false;
  }
}
