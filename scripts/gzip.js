// `node scripts/gzip.js FILE` writes FILE.gz with Zopfli, which packs the wasm file 8% tighter than zlib.
// It needs a process of its own, since the library takes over uncaught errors.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipAsync } from "@gfx/zopfli";

writeFileSync(`${process.argv[2]}.gz`, await gzipAsync(readFileSync(process.argv[2]), { numiterations: 5 }));
