// The commands that compare rules. They need no key.
import { efficiency, simulate } from "../index.js";
import { counted, formatCount } from "../words/format.js";
import { command, count, number, oneOf } from "./command.js";
import { columns, jsonLine, print, withProgress, wrap } from "./terminal.js";

const scheme = {
  value: "gumbel|inverse",
  required: true,
  parse: oneOf("gumbel", "inverse"),
  help: "Gumbel-max or inverse transform.",
} as const;

const scoreName = oneOf("ars", "log", "neg", "opt");
const ruleName = oneOf("ars", "log", "neg", "opt", "trgof");

const rounded = (value: number): string => String(Number(value.toPrecision(5)));

export const efficiencyCommand = command({
  summary: "Gives a rule's worst-case efficiency, and the tokens that it needs.",
  options: {
    scheme,
    rule: {
      value: "R",
      required: true,
      parse: scoreName,
      help: "ars, log or opt for gumbel; neg or opt for inverse.",
    },
    delta: {
      value: "D",
      required: true,
      parse: number,
      help: "The class: no next token has a probability above 1 − D. opt is tuned to it.",
    },
    alpha: {
      value: "A",
      parse: number,
      help: "The false-positive rate, for the tokens needed. Default 1e-5.",
    },
    power: { value: "P", parse: number, help: "The share of marked texts to find. Default 0.95." },
    json: { help: "Print one JSON object." },
  },
  async run({ scheme, rule, delta, alpha = 1e-5, power = 0.95, json }) {
    const { rate, ...rest } = await efficiency({ scheme, rule, delta, alpha, power });
    if (json) return print(jsonLine({ rate, ...rest, scheme, rule, delta, alpha, power }));
    const needed = rest.tokensNeeded ? formatCount(rest.tokensNeeded) : "over a billion";
    const rates =
      scheme === "inverse"
        ? [
            ["Rate R, large-vocabulary limit", rounded(rate)],
            ["Rate in the worst case", rounded(rest.worstRate)],
          ]
        : [["Rate R", rounded(rate)]];
    const table = columns([
      ...rates,
      ["Least favourable P*", describeLaw(rest.leastFavourable)],
      ["Scored tokens needed", `${needed}, for power ${power} at α = ${alpha} in the worst case`],
    ]);
    return print(
      `Scheme ${scheme}, rule ${rule}, Δ = ${delta}\n\n${table}\nOver n tokens, misses fall like exp(−n·R).\n`,
    );
  },
});

/** P* can have a thousand equal entries. */
function describeLaw(law: number[]): string {
  const shares = law.map(rounded);
  const grouped = [...new Set(shares)].map((share) => {
    const times = shares.filter((other) => other === share).length;
    return times > 1 ? `${share} × ${times}` : share;
  });
  return `(${grouped.join(", ")})`;
}

function lengths(text: string, flag: string): number[] {
  return [...new Set(text.split(",").map((length) => count(length, flag)))].sort((a, b) => a - b);
}

export const simulateCommand = command({
  summary: "Measures a rule's power and Type I error on simulated texts.",
  options: {
    scheme,
    rule: {
      value: "R",
      required: true,
      parse: ruleName,
      help: "ars or log for gumbel; neg for inverse; opt or trgof.",
    },
    delta: { value: "D", parse: number, help: "The Δ that opt is tuned to. Default 0.1." },
    "delta-max": {
      value: "M",
      required: true,
      parse: number,
      help: "Each text draws its Δ uniformly from 0.001 to M.",
    },
    tokens: {
      value: "N",
      required: true,
      parse: lengths,
      help: "The length, or several with commas between.",
    },
    trials: { value: "T", parse: count, help: "Texts of each kind, marked and unmarked. Default 5000." },
    alpha: { value: "A", parse: number, help: "The false-positive rate. Default 0.05." },
    seed: { value: "S", parse: number, help: "The same seed gives the same figures. Default 0." },
    json: { help: "Print a line of JSON for each length." },
  },
  async run({
    scheme,
    rule,
    delta,
    "delta-max": deltaMax,
    tokens,
    trials = 5000,
    alpha = 0.05,
    seed = 0,
    json,
  }) {
    const plan = {
      scheme,
      rules: [delta === undefined ? { rule } : { rule, delta }],
      deltaMax,
      tokens,
      trials,
      alpha,
      seed,
    };
    let done = 0;
    const { curves } = await withProgress(
      () => `Simulated ${formatCount(done)} of ${counted(trials, "trial")}`,
      () => simulate(plan, { onProgress: (soFar) => (done = soFar.trials) }),
    );
    const { power, typeOne } = curves[0]!;
    const rows = tokens.map((length, at) => ({ power: power[at]!, typeOne: typeOne[at]!, tokens: length }));
    if (json) return print(rows.map((row) => jsonLine({ ...row, trials, alpha, seed })).join(""));
    const tuned = rule === "opt" && delta !== undefined ? ` at Δ = ${delta}` : "";
    const title = `Scheme ${scheme}, rule ${rule}${tuned}, Δ up to ${deltaMax}, α = ${alpha}, ${counted(trials, "trial")}, seed ${seed}`;
    const cells = rows.map((row) => [formatCount(row.tokens), row.power.toFixed(4), row.typeOne.toFixed(4)]);
    return print(`${wrap(title)}\n\n${columns([["Tokens", "Power", "Type I error"], ...cells])}`);
  },
});
