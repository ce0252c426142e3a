import { generateKeyPairSync } from "node:crypto";
import { command } from "./command.js";
import { keyFileWriter, refuseTaken, writeWhole } from "./disk.js";
import { note, printable, wrap } from "./terminal.js";

export const signingKey = command({
  summary: "Makes the pair of keys with which a server signs result files.",
  options: {
    out: {
      value: "FILE",
      required: true,
      help: "Where the private key goes. The public one goes to FILE.pub.",
    },
    force: { help: "Replace the two files if they exist." },
  },
  async run({ out, force }) {
    const writePrivate = keyFileWriter(out, force);
    refuseTaken(`${out}.pub`, force);
    const { privateKey, publicKey } = generateKeyPairSync("ed25519", {
      privateKeyEncoding: { type: "pkcs8", format: "pem" },
      publicKeyEncoding: { type: "spki", format: "pem" },
    });
    await writePrivate(privateKey);
    await writeWhole(`${out}.pub`, publicKey, { force });
    const next = `Keep ${out} secret, and give it to serve --signing-key. Publish ${out}.pub, for verify --public-key.`;
    note(wrap(printable(next)));
  },
});
