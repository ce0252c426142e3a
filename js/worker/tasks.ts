// What a worker that runs the package's own WebAssembly can be asked to do.
import type { Numbers } from "../arguments.js";
import {
  type Checkable,
  type DetectOptions,
  type Detector,
  type DetectorInfo,
  type DetectorOptions,
  type DetectTokensOptions,
  openDetector,
  type Progress,
} from "../detector.js";
import { Engine, Handle, useModule } from "../engine.js";
import type { Proof, Recheck } from "../proof.js";
import type { Report } from "../report.js";
import type { Curve, SimulationResult } from "../simulation-result.js";
import { readTokenizer } from "../tokenizer.js";
import type { Call } from "./protocol.js";

export type EngineTasks = typeof tasks;

let detector: Detector;

const PROGRESS_EVERY_MS = 80;

function check(call: Call<Progress>, detect: () => Report): Report {
  call.progress({ step: "checking", fraction: 0 });
  const report = detect();
  // Sending it would compute it. The owner has the text.
  Reflect.deleteProperty(report, "textSha256");
  call.move(...Object.values(report.tokens));
  return report;
}

function onSystem<T>(question: "prove" | "recheck") {
  return async (profile: string, tokenizer: Uint8Array, sample: string): Promise<T> => {
    const handle = readTokenizer(await Engine.shared(), tokenizer);
    return JSON.parse(handle.use((loaded, wasm) => wasm[question](profile, loaded, sample))) as T;
  };
}

export const tasks = {
  useModule,

  async open(this: Call<Progress>, options: DetectorOptions): Promise<DetectorInfo> {
    detector = await openDetector(options, this.progress);
    const { name, id, systems, isDated, asOf, exposure, rules } = detector;
    return { name, id, systems, isDated, asOf, exposure, rules };
  },

  detect(this: Call<Progress>, text: Checkable, options?: DetectOptions): Report {
    return check(this, () => detector.detect(text, options));
  },

  detectTokens(this: Call<Progress>, ids: Numbers, options?: DetectTokensOptions): Report {
    return check(this, () => detector.detectTokens(ids, options));
  },

  prove: onSystem<Proof>("prove"),

  recheck: onSystem<Recheck>("recheck"),

  async simulate(this: Call<SimulationResult>, plan: object, total: number): Promise<SimulationResult> {
    const handle = new Handle("simulation", await Engine.shared(), (wasm) => new wasm.Simulation(plan));
    let reported = -Infinity;
    for (let trials = 0; ;) {
      const batch = Math.min(25, total - trials);
      const soFar = {
        trials: (trials += batch),
        curves: handle.use((simulation) => simulation.run(batch) as Curve[]),
      };
      if (trials === total) return soFar;
      if (performance.now() - reported > PROGRESS_EVERY_MS) {
        this.progress(soFar);
        reported = performance.now();
      }
    }
  },
};
