// The file that a teacher traces over, kept in her browser from one letter's page to the next.

const STORE = "tracing";

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Resolves once what `act` did is on disk, since the page may be left at once. */
async function withStore(mode, act) {
  const opening = indexedDB.open("inkcoach-studio");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await done(opening);
  const transaction = database.transaction(STORE, mode);
  const request = act(transaction.objectStore(STORE));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
  return request.result;
}

export const keep = (key, value) => withStore("readwrite", (store) => store.put(value, key));
export const kept = (key) => withStore("readonly", (store) => store.get(key));
export const forget = (key) => withStore("readwrite", (store) => store.delete(key));
