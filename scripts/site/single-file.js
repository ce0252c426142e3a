import { NOTICES } from "../notices.js";
import { bundlePage, integrityOf, pageHtml } from "./page.js";

/** The whole page as one HTML file, under a policy that names no origin and so allows no request. */
export async function singleFile(notices) {
  const { outputFiles } = await bundlePage({ outdir: "single", write: false });
  const output = (extension) => outputFiles.find(({ path }) => path.endsWith(extension)).text;
  // esbuild escapes "</script" but not "<!--", after which a parser can miss the script's end.
  const [script, style] = [output(".js").replaceAll("<!--", "\\x3C!--"), output(".css")];
  const html = pageHtml(
    { script: `'${integrityOf(script)}'`, worker: "blob:", style: `'${integrityOf(style)}'`, img: "data:" },
    `<style>${style}</style>`,
    `<script type="module">${script}</script>`,
  );
  const inlined = `data:text/plain;charset=utf-8;base64,${Buffer.from(notices).toString("base64")}`;
  return html.replace(`href="${NOTICES}"`, `href="${inlined}"`);
}
