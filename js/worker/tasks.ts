// What a worker can be asked to do. Each task takes a function for its progress, then its arguments.
import type { Numbers } from "../arguments.js";
import {
  type DetectOptions,
  type Detector,
  type DetectorInfo,
  type DetectorOptions,
  type DetectTokensOptions,
  type OnProgress,
  openDetector,
} from "../detector.js";
import { Engine, Handle } from "../engine.js";
import type { Report } from "../report.js";
import type { Proof } from "../setup.js";
import type { Curve, SimulationResult } from "../simulate.js";
import { readTokenizer } from "../tokenizer.js";

let detector: Detector;

const PROGRESS_EVERY_MS = 80;

export const tasks = {
  async open(onProgress: OnProgress, options: DetectorOptions): Promise<DetectorInfo> {
    detector = await openDetector(options, onProgress);
    return { name: detector.name, rules: detector.rules };
  },

  detect(onProgress: OnProgress, text: string, options?: DetectOptions): Report {
    onProgress({ step: "checking", fraction: 0 });
    return detector.detect(text, options);
  },

  detectTokens(onProgress: OnProgress, ids: Numbers, options?: DetectTokensOptions): Report {
    onProgress({ step: "checking", fraction: 0 });
    return detector.detectTokens(ids, options);
  },

  async prove(_: OnProgress, profile: string, tokenizer: Uint8Array, sample: string): Promise<Proof> {
    const handle = readTokenizer(await Engine.shared(), tokenizer);
    return JSON.parse(handle.use((loaded, wasm) => wasm.prove(profile, loaded, sample))) as Proof;
  },

  async simulate(
    onProgress: (soFar: SimulationResult) => void,
    plan: object,
    total: number,
  ): Promise<SimulationResult> {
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
        onProgress(soFar);
        reported = performance.now();
      }
    }
  },
};
