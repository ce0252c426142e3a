// `npm start`: builds everything and serves the page.
import { buildPackage } from "./build.js";
import { serve } from "./serve.js";
import { isMain } from "./shell.js";
import { buildSite, SITE } from "./site.js";

if (isMain(import.meta)) {
  await buildPackage();
  await buildSite();
  const { url } = await serve(SITE, Number(process.env.PORT ?? 8080));
  console.log(`Pivotmark is at ${url}`);
}
