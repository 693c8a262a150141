// The tablet's side of docs/protocol.md: questions that may go unanswered, and attempts that must not.
import { last } from "../ink.js";
import { connect } from "../link.js";
import { pause } from "./parts.js";

const ANSWER_MS = 8000;
const RETRY_MS = 2000;

export const socket = connect("/tablet", {}, () => location.assign("/join"));
socket.io.timeout(ANSWER_MS); // of a reconnection, which would otherwise hang for 20 s on poor Wi-Fi

/** The acknowledgement, or null when the link is down. */
async function send(event, message) {
  if (!socket.connected) return null;
  return socket
    .timeout(ANSWER_MS)
    .emitWithAck(event, message)
    .catch(() => null);
}

/** The acknowledgement, or null when there is none or it is a refusal. */
export async function ask(event, message = {}) {
  const answer = await send(event, message);
  return answer?.error ? null : answer;
}

/** What is of no use later, such as live ink. */
export function tell(event, message) {
  if (socket.connected) socket.emit(event, message);
}

/** Attempts wait here, across reloads and changes of child, until the server has committed them. */
export class Outbox {
  #waiting = new Map();
  #sending = false;
  #prefix = `outbox/1/${document.body.dataset.classroom}/`;

  /** @param {(attempt: object, answer: object) => void} answered also for a final refusal */
  constructor(answered) {
    this.answered = answered;
    const kept = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    const attempts = kept.map((key) => JSON.parse(localStorage.getItem(key)));
    for (const attempt of attempts.sort((a, b) => a.turn - b.turn)) this.#waiting.set(attempt.uid, attempt);
  }

  holdsWorkOf(child) {
    return [...this.#waiting.values()].some((attempt) => attempt.child === child);
  }

  /** @returns {string} the attempt's uid */
  add(attempt) {
    // randomUUID is absent on plain http, and the order is counted, since a tablet's clock may be anything.
    const uid = Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16).padStart(8, "0")).join("");
    const turn = (last([...this.#waiting.values()])?.turn ?? 0) + 1;
    this.#waiting.set(uid, { uid, turn, ...attempt });
    try {
      localStorage.setItem(this.#prefix + uid, JSON.stringify(this.#waiting.get(uid)));
    } catch {
      // The storage is full: the attempt waits in memory.
    }
    this.flush();
    return uid;
  }

  async flush() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.#waiting.size && socket.connected) {
      // One that the server cannot take yet does not hold up the rest.
      for (const attempt of this.#waiting.values()) {
        const answer = await send("attempt", attempt);
        if (!answer || answer.error === "rate") break;
        if (answer.retry) continue;
        this.#waiting.delete(attempt.uid);
        localStorage.removeItem(this.#prefix + attempt.uid);
        this.answered(attempt, answer);
      }
      if (this.#waiting.size) await pause(RETRY_MS);
    }
    this.#sending = false;
  }
}
