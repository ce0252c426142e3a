import { LogitsProcessor } from "@huggingface/transformers";

/** Picks each token itself, so give it the temperature and generate with `do_sample: false`. */
export class PivotmarkProcessor extends LogitsProcessor {
  /**
   * @param {import("pivotmark").Watermarker} watermarker
   * @param {import("pivotmark").SampleOptions} [sampling]
   */
  constructor(watermarker, sampling) {
    super();
    this.watermarker = watermarker;
    this.sampling = sampling;
  }

  _call(inputIds, logits) {
    inputIds.forEach((preceding, row) => {
      const scores = logits[row].data;
      const token = this.watermarker.sample(scores, preceding.map(Number), this.sampling);
      scores.fill(-Infinity);
      scores[token] = 0;
    });
    return logits;
  }
}
