import { test } from "node:test";

import { assertSamplesAreClean, assertScopes } from "./highlighting";

test("a selector is told from a declaration that looks like it", async () => {
  await assertScopes("weave", "#face > button:hover, .menu { color:white; background: #fade; }", {
    "#face": "entity.other.attribute-name.id",
    button: "entity.name.tag",
    ":hover": "entity.other.attribute-name.pseudo-class",
    ".menu": "entity.other.attribute-name.class",
    color: "support.type.property-name",
    white: "support.constant.property-value",
    "#fade": "constant.other.color.rgb-value",
  });
});

test("values have variables, functions, units and comments", async () => {
  await assertScopes("weave", "* { --gap: -0.5u; x: /* why; */ var(--gap, 50%) }", {
    "--gap": "variable.other",
    "-0.5u": "constant.numeric",
    " why; ": "comment.block",
    var: "support.function",
    "50%": "constant.numeric",
  });
});

test("an at-rule holds rules, and ends at its own brace or semicolon", async () => {
  const text = '@use "a.weave";\n@media (max-width: 5px) { text { y: 0 } }\n@keyframes shake { 25% { x: 1px; } }\nslider { }';
  await assertScopes("weave", text, {
    "@use": "keyword.control.at-rule",
    '"a.weave"': "string.quoted",
    "max-width": "support.type.property-name",
    text: "entity.name.tag",
    "25%": "constant.numeric",
    slider: "entity.name.tag",
  });
});

test("every sample stylesheet is highlighted to its end", () => assertSamplesAreClean("weave"));
