// The files that the language server is told about. They are chosen by name and not by language,
// because TOML is a language only to those who have installed an extension for it.

export const scenarioFiles = { scheme: "file", pattern: "**/*.scenario.toml" };

export const servedFiles = [
  scenarioFiles,
  { scheme: "file", pattern: "**/sindri.toml" },
  { scheme: "file", pattern: "**/*.{decay,weave}" },
  // The `?` leaves out the shell's `.profile`.
  { scheme: "file", pattern: "**/?*.{scene,prefab,sheet,tileset,actions,profile}" },
  { scheme: "file", pattern: "**/*.{scene,prefab,sheet,tileset,actions,profile}.json" },
];
