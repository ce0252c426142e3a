import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { refuse } from "./app.js";
import { invalidRequest } from "./refusal.js";

export interface Listening {
  port: number;
  /** Takes no new connection, and resolves once the requests in hand are answered, or `seconds` have passed. */
  stop(seconds: number): Promise<void>;
}

const TIMEOUTS = {
  headersTimeout: 10_000,
  requestTimeout: 60_000,
  connectionsCheckingInterval: 2000,
  // Longer than proxies keep an idle connection, so that none sends a request on one that is closing.
  keepAliveTimeout: 75_000,
};
const BACKLOG = 4096;
const SWEEP_MS = 50;

const errorHandler = (): Response => refuse(invalidRequest("The path or the Host header is malformed."));

export async function listen(
  answer: Parameters<typeof getRequestListener>[0],
  host: string,
  port: number,
): Promise<Listening> {
  const handle = getRequestListener(answer, { errorHandler });
  const server = createServer(TIMEOUTS, (request, response: ServerResponse) => {
    if (!server.listening) response.setHeader("connection", "close");
    void handle(request, response);
  });
  await once(server.listen({ host, port, backlog: BACKLOG }), "listening");
  // Running out of file descriptors costs a connection, not the process.
  server.on("error", () => {});
  return {
    port: (server.address() as AddressInfo).port,
    async stop(seconds) {
      const sweep = setInterval(() => server.closeIdleConnections(), SWEEP_MS);
      const deadline = setTimeout(() => server.closeAllConnections(), 1000 * seconds);
      await once(server.close(), "close");
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
