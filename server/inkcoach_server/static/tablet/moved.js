// Unpacking what moving.js has brought from the laptop's old address.
import { call } from "../page.js";

async function unpack() {
  const { secret, kept } = JSON.parse(decodeURI(location.hash.slice(1)));
  if (!(await call(location.pathname, { secret }))) return;
  for (const [key, value] of kept) localStorage.setItem(key, localStorage.getItem(key) ?? value);
  location.replace("/tablet");
}

if (location.hash) unpack();
else location.replace("/tablet");
