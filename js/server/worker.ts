// A worker thread of `serve`. It takes a request's bytes and gives the answer's, so the main thread only moves them.
import { type KeyObject, sign } from "node:crypto";
import {
  type Checkable,
  createDetector,
  type DetectOptions,
  type Detector,
  type DetectorInfo,
  type DetectorOptions,
} from "../detector.js";
import { type Report, reportToJSON, type Verdict } from "../report.js";
import { createResult } from "../result/create.js";
import { signResult } from "../result/envelope.js";
import { verdictOf } from "../words/verdicts.js";
import { isRefusal, serve } from "../worker/serve.js";
import { type Body, type CheckRequest, readPublicRequest, readRequest } from "./request.js";

export type ServerTasks = typeof tasks;

/** What the operator has fixed for every check. */
export interface Policy {
  options: Pick<DetectOptions, "alpha" | "model">;
  pivots: boolean;
  /** For a profile that has no name of its own. */
  profileName: string;
  signer?: { privateKey: KeyObject; publicKey: string } | undefined;
}

export type Wanted = "report" | "result" | "verdict";

export interface Answer {
  json: string;
  /** For the audit log. */
  verdict: Verdict;
  textSha256: string;
}

let detector: Detector;
let policy: Policy;

const tasks = {
  async open(options: DetectorOptions, given: Policy): Promise<void> {
    [detector, policy] = [await createDetector(options), given];
  },

  /** It also tries the policy's options, and the tokenizer. */
  describe(): Pick<DetectorInfo, "name" | "id" | "systems" | "asOf" | "exposure"> & { alpha: number } {
    const { name = policy.profileName, id, systems, asOf, exposure } = detector;
    return { name, id, systems, asOf, exposure, alpha: detector.detect("", policy.options).alpha };
  },

  firstLook,

  /** One that is refused gives undefined. */
  async firstLooks(bundle: [Body, Wanted][]): Promise<(Answer | CheckRequest | undefined)[]> {
    const refused = (error: unknown): undefined => {
      if (!isRefusal(error)) throw error;
    };
    return Promise.all(bundle.map((each) => firstLook(...each).catch(refused)));
  },

  detect: (document: Checkable, options?: DetectOptions): Report => detector.detect(document, options),

  answer,
};

/** The request comes back if its first look asks for a second. */
async function firstLook(body: Body, wanted: Wanted): Promise<Answer | CheckRequest> {
  const request = wanted === "verdict" ? readPublicRequest(body) : await readRequest(body);
  const report = detector.detect(request.document, { ...policy.options, exclude: request.exclude });
  return report.secondLook?.status === "wanted" ? request : answer(request, report, wanted);
}

function answer(request: CheckRequest, report: Report, wanted: Wanted): Answer {
  report.profileName ??= policy.profileName;
  const verdict = verdictOf(report);
  const content =
    wanted === "verdict"
      ? { verdict }
      : {
          report: reportToJSON(report, { pivots: policy.pivots }),
          text: request.wasFile ? request.document.text : undefined,
          result: wanted === "result" ? resultOf(request, report) : undefined,
        };
  return { json: JSON.stringify(content), verdict, textSha256: report.textSha256! };
}

/** Only a check that was made here is signed, so a caller cannot choose what the signature vouches for. */
function resultOf({ name = "Text", exclude, ...request }: CheckRequest, report: Report): string {
  const file = createResult({ ...request, name, options: { exclude }, report, detector });
  const { signer } = policy;
  return signer ? signResult(file, signer.publicKey, (bytes) => sign(null, bytes, signer.privateKey)) : file;
}

serve(tasks);
