// usage: node serve.js FOLDER
// Serves a folder's files to this machine alone, on a free port.
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

const types = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".wasm", "application/wasm"],
]);

/** @param {string} folder */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const name = request.url?.split("?")[0].slice(1) || "index.html";
    try {
      // Only a name from the folder's own list is read, so no path leads out of it.
      if (!(await readdir(folder, { recursive: true })).includes(name)) throw new Error("not listed");
      const bytes = await readFile(join(folder, name));
      response.writeHead(200, { "Content-Type": types.get(extname(name)) ?? "text/plain" }).end(bytes);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { address, port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://${address}:${port}/` };
}

if (basename(process.argv[1]) === "serve.js") {
  const { url } = await serve(process.argv[2]);
  console.log(`The playground is at ${url} (Ctrl+C stops it)`);
}
