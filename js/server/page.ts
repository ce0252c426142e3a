// The built page, held in memory. Only these names are served, so no path ever reaches the disk.
import { readdir, readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Context } from "hono";
import { getMimeType } from "hono/utils/mime";

type Bytes = Uint8Array<ArrayBuffer>;

/** Undefined for a path that is none of the page's. */
export type Page = (context: Context) => Promise<Response> | undefined;

/** This file is built into dist/chunks. */
const SITE = new URL("../../site/", import.meta.url);

/** These are for checking on the device, where a server's page has no key to check with. */
const OFFLINE_FILES = ["service-worker.js", "pivotmark.html"];

/** A name with a hash in it always has the same contents. */
const HASHED = /-[A-Z\d]{8}\.\w+$/;

/** Undefined in a checkout whose page is not built. */
export async function openPage(signIn: "token" | "sign-on"): Promise<Page | undefined> {
  // By this the page knows to check on its server.
  const tag = `<meta name="pivotmark-server" content="${signIn}" />`;
  const names = await readdir(SITE).catch((): string[] => []);
  if (!names.includes("index.html")) return undefined;
  const files = new Map<string, { name: string; plain: Bytes; packed?: Promise<Bytes> }>();
  for (const name of names.filter((each) => !OFFLINE_FILES.includes(each))) {
    const plain = await readFile(new URL(name, SITE));
    if (name !== "index.html") files.set(`/${name}`, { name, plain });
    else files.set("/", { name, plain: Buffer.from(String(plain).replace("<title>", `${tag}<title>`)) });
  }
  files.set("/index.html", files.get("/")!);

  return (context) => {
    const file = files.get(context.req.path);
    if (!file) return undefined;
    const isPacked = /\bgzip\b(?!;\s*q=0(?![.\d]*[1-9]))/.test(context.req.header("accept-encoding") ?? "");
    const bytes = isPacked ? (file.packed ??= promisify(gzip)(file.plain)) : Promise.resolve(file.plain);
    return bytes.then((body) =>
      context.body(body, 200, {
        "content-type": getMimeType(file.name) ?? "application/octet-stream",
        "cache-control": HASHED.test(file.name) ? "private, max-age=31536000, immutable" : "no-cache",
        vary: "accept-encoding",
        ...(isPacked && { "content-encoding": "gzip" }),
      }),
    );
  };
}
