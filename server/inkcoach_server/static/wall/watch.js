// Keeping a list of tiles in step with the class, for the wall and the projector.
import { connect } from "../link.js";

const RETRY_MS = 2000;

/**
 * @param {HTMLElement} list
 * @param {object} view
 * @param {(id: number) => {element: HTMLElement, reset: Function, follow: Function}} view.makeTile
 * @param {(snapshot: object, tiles: object[]) => void} view.shown called after each snapshot
 * @param {() => void} [view.followed] called after each frame
 * @param {boolean} [view.projector] the server then sends no name and no verdict
 */
export function watch(list, { makeTile, shown, followed, projector = false }) {
  const socket = connect("/wall", { classroom: list.dataset.classroom, projector }, () => location.reload());
  let tiles = new Map();
  let held = null; // frames that arrive while a snapshot is on its way

  const show = (events) => {
    for (const [child, event] of events) tiles.get(child)?.follow(event);
    followed?.();
  };

  async function catchUp() {
    held ??= [];
    const snapshot = await socket.emitWithAck("snapshot", {}).catch(() => null);
    if (snapshot?.children) {
      tiles = new Map(snapshot.children.map(({ id }) => [id, tiles.get(id) ?? makeTile(id)]));
      for (const child of snapshot.children) tiles.get(child.id).reset(child);
      shown(snapshot, [...tiles.values()]);
    } else if (snapshot?.retry) setTimeout(catchUp, RETRY_MS);
    show(held ?? []);
    held = null;
  }

  socket.on("connect", catchUp);
  socket.on("stale", catchUp);
  socket.on("frame", (events) => (held ? held.push(...events) : show(events)));
  return socket;
}
