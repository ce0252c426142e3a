// The page's link to its server. It is the only source of the views' detector there.
import { connectDetector, type RemoteDetector } from "pivotmark/remote";
import { detector, type PageDetector, Store } from "../session.js";
import { SERVER_MODE } from "./mode.js";

export interface Link {
  remote?: RemoteDetector | undefined;
  isConnecting?: boolean;
  /** The last attempt's, or a later check's that was no fault of its text. */
  failure?: unknown;
}

export const link = new Store<Link>({});

const TOKEN_KEY = "pivotmark-token";
const PASSING_FAILURES = ["unreachable", "signed-out", "busy", "rate-limited", "audit-failed"];

const codeOf = (error: unknown): string => Object(error).code;

/** The tab's own storage, so that a reload keeps the teacher signed in. A browser may refuse it. */
function stored<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

let token = stored((storage) => storage.getItem(TOKEN_KEY)) ?? undefined;

export const canConnect = (): boolean => token !== undefined || SERVER_MODE === "sign-on";

/** Every view then checks its texts again. */
export async function connect(given = token): Promise<void> {
  if (link.value.isConnecting) return;
  link.set({ remote: link.value.remote, isConnecting: true });
  try {
    const remote = await connectDetector(".", { token: given });
    token = given;
    if (given) stored((storage) => storage.setItem(TOKEN_KEY, given));
    detector.set(forPage(remote));
    link.set({ remote });
  } catch (failure) {
    if (codeOf(failure) === "unauthorized") signOut(failure);
    else link.set({ remote: link.value.remote, failure });
  }
}

export function signOut(failure?: unknown): void {
  token = undefined;
  stored((storage) => storage.removeItem(TOKEN_KEY));
  detector.set(undefined);
  link.set({ failure });
}

function forPage(remote: RemoteDetector): PageDetector {
  const isCurrent = (): boolean => link.value.remote === remote && !link.value.isConnecting;
  const noticing = (failure: unknown): never => {
    if (isCurrent() && codeOf(failure) === "unauthorized") signOut(failure);
    if (isCurrent() && PASSING_FAILURES.includes(codeOf(failure))) link.set({ remote, failure });
    throw failure;
  };
  return {
    ...remote,
    rules: [],
    isDemo: remote.exposure === "demo",
    createResult: (text, options) => remote.createResult(text, options).catch(noticing),
    async detect(text, { exclude, signal } = {}) {
      const report = await remote.detect(text, { exclude, signal }).catch(noticing);
      // The operator has loaded another profile, and one list must not mix the two.
      if (isCurrent() && report.profileId !== remote.id) void connect();
      return report as Awaited<ReturnType<PageDetector["detect"]>>;
    },
  };
}
