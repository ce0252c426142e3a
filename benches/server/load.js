// A load generator on plain sockets. It shares the cores with the server, where Node's HTTP client would take half of them.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const ANSWER_WITHIN_MS = 30_000;

/** A connection to this computer. `ask` resolves with the status of the answer, or "lost". */
async function open(port) {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  let [settle, status, missing] = [() => {}, undefined, 0];
  socket.on("data", (chunk) => {
    if (missing === 0) {
      const head = chunk.toString("latin1", 0, chunk.indexOf("\r\n\r\n") + 4);
      [status, missing] = [head.slice(9, 12), head.length + Number(/content-length: (\d+)/i.exec(head)[1])];
    }
    if ((missing -= chunk.length) === 0) settle(status);
  });
  socket.setTimeout(ANSWER_WITHIN_MS, () => socket.destroy());
  socket.on("error", () => {}).on("close", () => settle("lost"));
  await once(socket, "connect");
  return {
    ask: (request) =>
      socket.destroyed ? "lost" : new Promise((resolve) => ((settle = resolve), socket.write(request))),
    close: () => socket.destroy(),
  };
}

/**
 * Sends `count` of the `requests` in turn: as fast as they are answered, or `perSecond` of them. Gives the seconds taken,
 * and the waits in ms by status. A wait runs from when its request was due.
 */
export async function load(port, requests, { count, connections, perSecond }) {
  const lines = await Promise.all(Array.from({ length: connections }, () => open(port)));
  const [waits, start] = [{}, performance.now()];
  let next = 0;
  async function work(line) {
    for (let index; (index = next++) < count;) {
      const due = perSecond ? start + (1000 * index) / perSecond : performance.now();
      if (due > performance.now()) await sleep(due - performance.now());
      const status = await line.ask(requests[index % requests.length]);
      (waits[status] ??= []).push(performance.now() - due);
    }
    line.close();
  }
  await Promise.all(lines.map(work));
  return { seconds: (performance.now() - start) / 1000, waits };
}
