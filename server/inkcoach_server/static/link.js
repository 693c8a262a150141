// The page's socket to the server.
import { io } from "./vendor/socket.io.esm.min.js";

const RETRY_MS = 1500;

/**
 * Connect to a namespace, and keep trying for as long as the server might still let us in.
 * @param {string} namespace
 * @param {object} auth sent with every connection
 * @param {() => void} unwelcome called when this device is not, or no longer, let in
 */
export function connect(namespace, auth, unwelcome) {
  const socket = io(namespace, { auth, transports: ["websocket"], reconnectionDelay: 500, reconnectionDelayMax: 3000 });
  // Socket.IO retries a lost link by itself, but neither a refusal nor a close by the server.
  socket.on("connect_error", (error) => {
    if (error.message === "unauthorised") unwelcome();
    else if (!socket.active) setTimeout(() => socket.connect(), RETRY_MS);
  });
  socket.on("disconnect", (reason) => {
    if (reason === "io server disconnect") socket.connect();
  });
  return socket;
}
