// Fills `dist/` with what the packaged extension needs: its code as one file, the schemas and the licences.

import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

for (const path of ["schemas/scene.schema.json", "schemas/sheet.schema.json", "LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(`../../${path}`, `dist/${path.split("/").at(-1)}`);
}

const packageFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const bundledPackages = new Set(Object.keys(metafile.inputs).flatMap((path) => path.match(packageFolder) ?? []));
const notices = [...bundledPackages].sort().map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (licence === undefined) {
    throw new Error(`${folder} has no licence file, so it cannot be bundled.`);
  }
  return `== ${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
});
writeFileSync("dist/third-party-licences.txt", notices.join("\n\n"));
