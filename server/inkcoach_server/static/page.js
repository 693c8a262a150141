// What the teacher's pages share: calling the server and telling her how it went.

/**
 * Replace the page's notices with this one.
 * @param {string} text
 * @param {"" | "warning" | "error"} kind
 */
export function notify(text, kind = "") {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: text });
  document.getElementById("notices").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}

/** With these, the server takes a POST and gives any refusal as JSON. */
export function ourHeaders() {
  return { Accept: "application/json", "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
}

/**
 * GET, or POST when there is a body. A failure is shown as a notice and gives null.
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(url, body) {
  const headers = ourHeaders();
  const post = {
    method: "POST",
    body: JSON.stringify(body),
    headers: { ...headers, "Content-Type": "application/json" },
  };
  try {
    const response = await fetch(url, body === undefined ? { headers } : post);
    const answer = await response.json();
    if (response.ok) return answer;
    notify(answer.message, "error");
  } catch {
    notify(document.getElementById("notices").dataset.offline, "error");
  }
  return null;
}

/**
 * What the server put in `<script type="application/json" id="…">`.
 * @param {string} id
 */
export function embedded(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

/**
 * A fresh copy of the element in a `<template>`.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function stamp(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}
