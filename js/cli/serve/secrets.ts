// The tokens and the signing key. No message here quotes either.
import { createPrivateKey, createPublicKey } from "node:crypto";
import { toText } from "../../bytes.js";
import { PivotmarkError } from "../../error.js";
import type { Policy } from "../../server/worker.js";
import { usageError } from "../command.js";
import { readWhole } from "../disk.js";

/** What a header can carry unchanged. */
const TOKEN = /^[!-~]+$/;

/** From each token to its holder's name. PIVOTMARK_TOKEN's is "token". */
export async function readTokens(path: string | undefined): Promise<Map<string, string>> {
  const own = process.env.PIVOTMARK_TOKEN?.trim();
  if (own && !TOKEN.test(own)) throw usageError("PIVOTMARK_TOKEN must be ASCII, with no spaces.");
  const tokens = new Map(own ? [[own, "token"]] : []);
  const lines = path ? toText(await readWhole(path, "list of tokens")).split(/\r\n?|\n/) : [];
  for (const [index, line] of lines.map((each) => each.trim()).entries()) {
    if (!line || line.startsWith("#")) continue;
    const token = line.split(/\s/).at(-1)!;
    const name = line.slice(0, -token.length).trim();
    const fault =
      !name || !TOKEN.test(token)
        ? "must be a name, a space and a token in ASCII"
        : tokens.has(token) && "repeats a token";
    if (fault) throw new PivotmarkError("invalid-tokens", `Line ${index + 1} of ${path} ${fault}.`);
    tokens.set(token, name);
  }
  return tokens;
}

export async function readSigner(path: string): Promise<Policy["signer"]> {
  const pem = await readWhole(path, "signing key");
  try {
    const privateKey = createPrivateKey(pem);
    const publicKey = String(createPublicKey(privateKey).export({ type: "spki", format: "pem" }));
    if (privateKey.asymmetricKeyType === "ed25519") return { privateKey, publicKey };
  } catch {
    // It is no private key at all.
  }
  const message =
    "The signing key must be a private Ed25519 key in PEM form. Make one with pivotmark signing-key.";
  throw new PivotmarkError("invalid-key", message);
}
