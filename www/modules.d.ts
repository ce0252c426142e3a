/** Made by scripts/site.js. */
declare module "demo:tokenizer" {
  const json: string;
  export default json;
}
