// Asking the server, over and over, how the worker is getting on.

const POLL_MS = 1000; // a refresh takes about as long

/**
 * A lost link is passed over in silence: it would otherwise replace her notices every second.
 * @param {string} url
 * @param {(answer: any) => void} follow
 */
export function poll(url, follow, everyMs = POLL_MS) {
  setTimeout(async () => {
    const asked = document.hidden ? null : fetch(url, { headers: { Accept: "application/json" } });
    const answer = await asked?.then((response) => (response.ok ? response.json() : null)).catch(() => null);
    if (answer) follow(answer);
    poll(url, follow, everyMs);
  }, everyMs);
}
