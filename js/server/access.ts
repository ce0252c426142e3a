// Who is calling, and whether they came by a way that the operator has named.
import { hash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { BlockList, isIP, isIPv6 } from "node:net";
import { PivotmarkError } from "../error.js";
import { Allowance } from "./limits.js";
import { NotNow } from "./refusal.js";

export interface AccessOptions {
  /** The header in which a sign-on proxy names the user, in lower case. */
  userHeader: string | undefined;
  /** The IP addresses of the proxies whose headers are believed. */
  proxies: string[];
}

export interface Caller {
  by: "token" | "sign-on" | "public";
  /** The token's name, the user's, or the public's network address. */
  who: string;
}

export const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

/** A random token of this length has over 64 bits, and cannot be guessed through a network. */
export const STRONG_TOKEN_LENGTH = 16;
const GUESSES_A_MINUTE = 30;

const familyOf = (address: string): "ipv4" | "ipv6" => (isIPv6(address) ? "ipv6" : "ipv4");
const unauthorized = (message: string): PivotmarkError => new PivotmarkError("unauthorized", message);

export class Access {
  /** The addresses at which browsers reach the server, besides loopback. */
  readonly origins: URL[] = [];
  readonly #proxies = new BlockList();
  readonly #guesses = new Allowance(GUESSES_A_MINUTE, 60_000);
  /** By each token's hash, so that the time of a look-up says nothing of a token. */
  #names = new Map<string, string>();
  #isGuessable = false;

  constructor(private readonly options: AccessOptions) {
    for (const address of options.proxies) this.#proxies.addAddress(address, familyOf(address));
  }

  /** From each token to its holder's name. */
  set tokens(tokens: Map<string, string>) {
    this.#names = new Map(Array.from(tokens, ([token, name]) => [hash("sha256", token), name]));
    this.#isGuessable = [...tokens.keys()].some((token) => token.length < STRONG_TOKEN_LENGTH);
  }

  /** Refuses another site's page, and a host name that another site has pointed at this address. */
  checkOrigin({ headers: { host = "", origin } }: IncomingMessage): void {
    const { origins } = this;
    const name = host.replace(/:\d+$/, "").toLowerCase();
    const isLoopback = LOOPBACK_NAMES.includes(name);
    if (!isLoopback && !origins.some(({ hostname }) => hostname === name)) {
      const message =
        "This server does not answer to that host name. Its operator can add one with --origin.";
      throw new PivotmarkError("other-host", message);
    }
    if (origin === undefined || (isLoopback && origin === `http://${host}`)) return;
    if (origins.some((own) => own.origin === origin)) return;
    const message = "This server answers only its own page. Its operator names that address with --origin.";
    throw new PivotmarkError("other-origin", message);
  }

  staff(request: IncomingMessage): Caller {
    const { userHeader } = this.options;
    const users = userHeader && this.#isProxy(request) ? request.headersDistinct[userHeader] : undefined;
    if (users && users.length > 1)
      throw unauthorized("The proxy named more than one user. It must replace the header, not add to it.");
    // Node reads a header as Latin-1, and proxies send names as UTF-8.
    if (users?.[0]) return { by: "sign-on", who: Buffer.from(users[0], "latin1").toString() };

    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    if (!token) throw unauthorized("Sign in, or send a token in the header Authorization: Bearer TOKEN.");
    // Limiting guesses lets a guesser lock others out, so it is kept for where guessing could succeed.
    const network = this.#isGuessable ? this.#networkOf(request) : undefined;
    const wait = network === undefined ? 0 : this.#guesses.wait(network);
    if (wait > 0) throw new NotNow("rate-limited", "Too many wrong tokens were sent.", wait);
    const who = this.#names.get(hash("sha256", token));
    if (who !== undefined) return { by: "token", who };
    if (network !== undefined) this.#guesses.take(network);
    throw unauthorized("This token is not known here. Check it, or ask the server's operator for one.");
  }

  stranger(request: IncomingMessage): Caller {
    return { by: "public", who: this.#networkOf(request) };
  }

  #isProxy({ socket: { remoteAddress } }: IncomingMessage): boolean {
    return remoteAddress !== undefined && this.#proxies.check(remoteAddress, familyOf(remoteAddress));
  }

  /** Only the last forwarded address is the proxy's own word. The caller may have written the others. */
  #networkOf(request: IncomingMessage): string {
    const forwarded = String(request.headers["x-forwarded-for"]).split(",").at(-1)!.trim();
    const isBelieved = isIP(forwarded) && this.#isProxy(request);
    return networkOf(isBelieved ? forwarded : (request.socket.remoteAddress ?? ""));
  }
}

/** An IPv4 address, or the first half of an IPv6 one, since one household holds every second half. */
function networkOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)|%.*/i, "");
  if (!isIPv6(plain)) return plain;
  const [head = [], tail = []] = plain.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  const prefix = groups.slice(0, 4).map((group) => parseInt(group, 16).toString(16));
  return `${prefix.join(":")}::/64`;
}
