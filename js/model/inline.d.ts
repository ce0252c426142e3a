// scripts/build.js inlines such a file.
declare module "*.wasm.gz" {
  const gzippedInBase64: string;
  export default gzippedInBase64;
}
