// Forms under a hurried hand: a double click, and the Back button.

const PATIENCE_MS = 3000; // far longer than a double click; after it, a form that got no answer may be sent again

/** @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < PATIENCE_MS) return event.preventDefault();
  sentAt.set(form, event.timeStamp);
  // A preview has no address of its own, so Back would lead to the browser's error page.
  if (form.dataset.back) history.replaceState(null, "", form.dataset.back);
});
